# The words and stretches of English that many slots' patterns share.
macros:
  and: (, | ,? (and|\&|plus) | ; and?) the? $described?
  described: "@former* @nationality? @title? @honorific*"
  # Any word of a phrase, but no punctuation that would end it.
  bit: (WORD | NAME | ODD | DIGITS | ORDINAL | DECADE | 's | ' | \& | " | / | \$ | %)
  a: (a | an | the)
  in_brackets: |
    $bit | , | ; | : | . | – | — | [ | ] | YEARS | \( $bit* \)
  brackets: \( $in_brackets* \)
  aside: |
    , (who|whose|which|a|an|the|aged|age|of|from|now|then|one|born|known|also|NUMBER|@former|@title|@nationality|NAME 's|NOUN of) $bit* (, PLACE)? ,
    | of the? (PLACE | ORG) (, PLACE ,)?
    | , NUMBER , (of|from|a|an|who) $bit* (, PLACE)? ,
    | ,? $brackets+ (,? (who|also|better|known|ADV|usually|often) $bit* ,)?
    | ,? (aka | a.k.a. | ADV? (also | better | best)? known as) "? NAME "? ,? $brackets?
  # From a subject to its verb: "Holloway, 54, who has long".
  does: $aside? ,? (who|which|that)? (@auxiliary | @adverb | ADV | long | first)*
  is: $aside? ,? (who|which)? (@have | @adverb | ADV | long)* @be (@adverb | ADV)*
  # From a name to the noun phrase that describes it, with or without a verb.
  being: (($aside | , NUMBER)? , | $is | – | — | --) (@adverb | ADV)* ($a | one of the)?
  adjectives: ($plain (, | and)?)* $plain?
  plain: (ADJ | @former | @nationality | ORDINAL | NUMBER year old)
  nominal: (ADJ | NOUN | ADV | @former | @nationality | ORDINAL | CAPITALISED | NUMBER year old | (NOUN|ADV|ADJ|PLACE) (PAST|ING))
  # What stands between a relation word and the person's name: "his wife, the actress Ana Ruiz".
  naming: (, | :)? $a? (NUMBER year old)? $described
  places: (the? (PLACE | LOC) ,)* the?
  within: (the? $nominal? @locality of | @compass | the $nominal? @locality of)? the?
  where: (in | at | near) (the? (ORG | LOC) (, | in))? $within
  when: ((on | in)? (early | late)? DATE ,?)
  clause_end: (, | . | ; | \) | END | " | – | — | -- | and | who | @said)
  roles: (($a | @former)* (@title | @role) (, | and | , and | \& | /))*
  more_roles: ((, | and | , and | \& | /) ($a | @former)* (@title | @role))*
  # Dependency steps from a subject to the verb, or from a name to a noun that describes it.
  to_verb: (<conj ANY | <appos ANY)* (<nsubj | <nsubjpass | >relcl | >acl) (ANY (>conj | >advcl | >xcomp))*
  to_passive: (<conj ANY | <appos ANY)* (<nsubjpass | >relcl | >acl) (ANY (>conj | >advcl) (ANY >pcomp)?)*
  to_noun: (>appos | <appos | (<nsubj | >relcl) @be >attr) (ANY >conj)*
  listed: (ANY (>conj | >appos))*

lexicons:
  be:
    words: is, are, was, were, be, been, being, am, remains, remained, became, becomes, become, becoming
  have:
    words: has, have, had, having
  auxiliary:
    words: is, are, was, were, be, been, being, am, has, have, had, having, did, does, do, got
  adverb:
    words: |
      also, now, then, still, later, once, already, just, since, both, all, currently, previously,
      formerly, originally, recently, most recently, earlier, subsequently, eventually, reportedly, allegedly, again,
      himself, herself, today, presently, initially, soon, used to, went on to, continues to
  preposition:
    words: of, for, to, with, by, at, from, against, in, on, about, near, under, between, into
  function_word:
    words: |
      a, an, the, and, or, but, nor, as, than, that, which, who, whom, whose, what, when, where, while, why, how, if,
      after, before, because, although, though, until, during, over, through, out, up, down, off, per, via, amid, among,
      this, these, those, he, she, it, they, we, you, i, him, her, them, us, me, his, its, their, our, my, your, there,
      here, some, any, each, every, other, another, such, no, not, never, so, very, more, most, many, much, several,
      will, would, can, could, may, might, must, shall, should, whether, unless, without, despite, including, like,
      within, across, around, behind, outside, inside, toward, towards, upon, along, according, following, only, even,
      itself, themselves, however, yet, either, neither, onto, alongside, ago, last, next, yesterday, tomorrow
  said:
    words: |
      said, says, say, told, tells, added, wrote, stated, noted, explained, announced, confirmed, commented, warned,
      argued, declined, agreed, called, described, reported, claimed, insisted, testified
  former:
    words: |
      former, ex, then, late, current, incumbent, outgoing, incoming, new, longtime, long time, onetime, one time,
      retired, veteran, ousted, deposed, exiled, disgraced, embattled, jailed, legendary, famed, famous, renowned,
      prominent, noted, acclaimed, leading, top, popular, influential, powerful, controversial, fellow, first, sitting,
      founding, well known, award winning, newly elected, newly appointed, recently appointed, slain, murdered,
      detained, imprisoned, female, male, young, local, immediate past, past, previous, best selling, bestselling
  honorific:
    words: |
      mr, mr., mrs, mrs., ms, ms., miss, dr, dr., sir, dame, lord, lady, hon, hon., honorable, honourable,
      datuk, dato, dato', datin, datuk seri, dato seri, dato sri, seri, tan sri, puan sri, tun, sheikh, sheik, shaikh, alhaji,
      haji, shri, smt, madam, mme, mx, mx., prof, prof.

  # What is denied or supposed is no fact: see modality.py.
  denial:
    words: |
      not, n't, never, neither, nor, no, nobody, cannot, falsely, wrongly, mistakenly, erroneously, incorrectly,
      denied, denies, deny, denying, refuted, untrue, false that, hoax, failed to, refused to, declined to, unlikely,
      almost, narrowly, pretended, pretending, posed as, posing as, far from, instead of, rather than, yet to,
      ruled out, turned down, mistaken for, cleared of
  supposition:
    words: |
      if, unless, whether, would, could, might, may, should, will, 'll, wo, shall, perhaps, possibly, maybe, suppose,
      supposing, imagine, assuming, rumored, rumoured, rumor, rumour, rumors, rumours, speculation, speculated,
      plans to, plan to, planned to, planning to, hopes to, hope to, hoped to, hoping to, wants to, want to, wanted to,
      intends to, intended to, expected to, expects to, set to, due to be, likely to, about to, going to, tipped,
      seeking to, seeks to, aims to, poised to, talks to become, talks to buy, considering, considered for, dreams of, dreamed of,
      reports that, claims that, offered to, bid to, bid for, threatened to, tried to become, wishes,
      running for, ran for, run for, runs for, candidate for, nominee for, nominated for, nominated to, nominated as,
      shortlisted, urged to, asked to
  no_denial:
    words: |
      not guilty, no contest, not only, not just, no longer, not for profit, no less, no stranger, no fewer than,
      would later, would go on, would eventually, almost two, almost three, almost a

  month:
    words: |
      january, february, march, april, may, june, july, august, september, october, november, december,
      jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec,
      jan., feb., mar., apr., jun., jul., aug., sep., sept., oct., nov., dec.
  whole_month:
    words: january, february, march, april, june, july, august, september, october, november, december
  weekday:
    words: monday, tuesday, wednesday, thursday, friday, saturday, sunday
  number_word:
    words: |
      one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen,
      seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety
  scale:
    words: dozen, hundred, thousand, million, billion
  date:
    read_as: date
    pattern: |
      (@weekday ,?)? (@month DAY | DAY of? @month) (,? YEAR | (last|this) year)?
      @month (, | of)? YEAR
      (last | this)? @whole_month (of? (last|this) year)?
      last may | may (last|this) year
      YEAR | YEARS | DECADE | ISO_DATE | YEAR - DIGITS - DIGITS
      (last | this)? @weekday (morning | afternoon | evening | night)?
      (today | yesterday) (morning | afternoon | evening)? | tonight | last night | this (morning | afternoon | evening)
      (last | this) (week | month | year)
      (@number_word @number_word? | AGE) (days | weeks | months | years) ago
      (one | 1)? (day | week | month | year) ago
  number:
    read_as: number
    pattern: |
      (DIGITS | @number_word @number_word?) @scale*
      @scale+
  age:
    read_as: number
    pattern: AGE | @number_word @number_word?
  url:
    pattern: WEB_ADDRESS
