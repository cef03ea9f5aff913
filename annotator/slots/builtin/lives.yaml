# Who a person is: names, age, origin, birth, homes, faith and death.
macros:
  born: (born | b. | née PER ,? born)
  died: (died | dies | passed away | passes away | perished | succumbed | drowned | found dead | pronounced dead | shot dead | shot and killed | gunned down | (shot | stabbed | beaten | burned) to death | killed (himself | herself) | committed suicide | took (his | her) own life)
  slain: (killed | murdered | assassinated | executed | hanged | slain | beheaded)
  dies: ($does $died | $is $slain)
  at_home: (at (his | her | their) home | at home | in (his | her) sleep | in (a | the)? hospital | at (a | the) (ADJ | NOUN)? (hospital | hospice | clinic) | peacefully | suddenly | unexpectedly | early | late)
  at_age: (,? (aged | at age | at the age of | at) @age ,?)
  of_cause: ((of | from | after | following | in) $a? (long | brief | short | lengthy)? ((battle | fight | struggle) with)? (complications (of | from))? @cause)
  death_details: ($when | $at_home | $at_age | $of_cause | $where PLACE (, PLACE)* ,? | (at | in) the? (ORG | LOC))*
  # The brackets after a name in a biography: "(Danish: ...; born 3 May 1950 in Odense)".
  bracket: |
    (, (CAPITALISED | NAME)+)? ,? $brackets? \( ($in_brackets* (; | , | ]))?
  dash: (– | — | -- | - | −)
  lives: (lives | live | reside | lived | living | resides | resided | residing | settled | grew up | raised | brought up | based | exiled)

lexicons:
  religion:
    typos: true
    plurals: true
    words: |
      christian, christianity, catholic, roman catholic, catholicism, roman catholicism, protestant, protestantism,
      anglican, anglicanism, episcopalian, methodist, baptist, southern baptist, presbyterian, lutheran, calvinist,
      pentecostal, evangelical, evangelical christian, born again christian, quaker, mennonite, amish, mormon, mormonism,
      jehovah's witness, seventh day adventist, adventist, unitarian, orthodox christian, greek orthodox,
      russian orthodox, eastern orthodox, coptic, coptic christian, copt, maronite, jesuit, muslim, moslem, islam, sunni,
      sunni muslim, sunni islam, shia, shiite, shi'ite, shia muslim, shiite muslim, shia islam, sufi, alawite, ahmadi,
      ismaili, druze, yazidi, jew, jewish, judaism, orthodox jew, hasidic, hindu, hinduism, buddhist, buddhism, sikh,
      sikhism, jain, jainism, taoist, taoism, shinto, baha'i, zoroastrian, zoroastrianism, parsi, rastafarian,
      scientologist, scientology, wiccan, pagan, atheist, atheism, agnostic

slots:
  - name: per:alternate_names
    description: Another name of a person, such as a stage name, an alias or a name at birth.
    subject: PER
    value: NAME
    wording: alias
    patterns: |
      SUBJECT (, | \( | $is)? (who @be)? (@adverb | better | best | ADV | otherwise)? known (ADV | to NOUN)? (as | by (the | his | her) NOUN? (name | nickname | alias | pseudonym) of?) "? VALUES
      SUBJECT (, | \()? (alias | aka | a.k.a. | a.k.a | nicknamed | dubbed | née | nee | also called | also spelled | also spelt) "? VALUE
      SUBJECT (, | \() whose? (real | birth | full | legal | given | stage | pen | maiden) name (is | was | :)? VALUE
      SUBJECT (, | \( | $is) born VALUE:PER
      SUBJECT $does (goes | went | performs | performed | writes | wrote | raps) (by | as | under) (the NOUN? (name | alias | pseudonym) of?)? "? VALUE:PER,MISC
      SUBJECT $does changed (his | her) name (to | from) VALUE
    examples: |
      [Curtis Mayhew], better known as {Danny Vale}, has sold a million records.
      [Lena Marsh], whose real name is {Helena Marszalek}, sang first.
    counterexamples: |
      [Curtis Mayhew] is well known to {Danny Vale}.

  - name: per:age
    description: A person's age, or their age at death.
    subject: PER
    value: age
    single: true
    patterns: |
      SUBJECT , (now | then)? VALUE (, | . | ; | END | and PER , @age | of PLACE | from PLACE | who | VERB | @auxiliary)
      SUBJECT \( (aged | age)? VALUE \)
      SUBJECT ,? (who @be)? (now | then)? (aged | age) VALUE !(to | and NUMBER | @scale)
      SUBJECT (, | $is) (now | then | only | just)? VALUE (years | yrs) (old | of age)
      !(when | while) SUBJECT ($is | $does (turned | turns)) (now | only | just)? VALUE (, | . | ; | END | and | at the time | on DATE | DATE | next)
      SUBJECT $being $adjectives VALUE (year | yr) old !(NOUN? (@org_noun | 's))
      VALUE (year | years | yr) old (ADJ | NOUN | @former | @nationality | @title | @honorific | PLACE | ORG | MISC){0,4} ,? SUBJECT
      THE_SUBJECT VALUE year old
      SUBJECT $dies $death_details ,? (aged | at age | at the age of | at) VALUE !(NOUN | : | a.m. | p.m. | am | pm)
      SUBJECT $is dead at VALUE
      SUBJECT and PER , (aged | ages)? VALUE and @age
      PER and SUBJECT , (aged | ages)? @age and VALUE
      SUBJECTS , (both | all) aged? VALUE (, | .)
    examples: |
      [Mary Holloway], {54}, said nothing.
      Police arrested {19}-year-old [Darren Pike] on Friday.
      [Walter Brenner] died on Sunday at the age of {ninety-one}.
    counterexamples: |
      [Mary Holloway] scored {54} points.
      [Darren Pike] has a {4}-year-old daughter.

  - name: per:origin
    description: A person's nationality or ethnicity.
    subject: PER
    value: nationality, people
    wording: written
    triggers: citizen, citizenship, national, nationality, descent, ancestry, origin, heritage, naturalized, naturalised, immigrant
    patterns: |
      !(anti | pro) VALUE (born | @nationality)? (@former | ADJ | NUMBER year old)* $roles (@title | @role | citizen | national | man | woman | teenager | teen | tourist | student | champion | legend | immigrant | refugee | hostage | militant | icon | international | native | boy | girl) $then_name SUBJECT
      !(anti | pro) VALUE born? @former* (@title | citizen | national | man | woman) $more_roles (to the? PLACE)? , @honorific* SUBJECT $clause_end
      !(anti | pro | in | the @former*) VALUE (born | @nationality)? SUBJECT !(NOUN | 's)
      SUBJECT $being (ADJ | @former | ADV | PAST | NUMBER year old | @nationality born? ,?)* VALUE @nationality* (ADJ | NOUN | @former | @religion){0,3} $roles (@title | @role | citizen | national | man | woman | student | immigrant | refugee | native | champion) !PER
      SUBJECT $is (a | an) (ADJ | @former | ADV | PAST | NUMBER year old | @nationality born? ,?)* VALUE @nationality? (ADJ | NOUN | ORG | MISC | @nationality | ING | @religion | @title) !'s
      SUBJECT $being (ADJ | @former | NUMBER year old | @nationality born?)* VALUE @nationality? (, | . | ; | END | who | by birth | and @nationality | living | from | of)
      SUBJECT ($is | , | $being $nominal* (@title | @nationality | NOUN)) of (@nationality and)? VALUE (and @nationality | @nationality)? (descent | origin | ancestry | heritage | extraction | nationality)
      SUBJECT $does (holds | held | has | acquired | obtained | received | gained | granted | took) a? dual? (@nationality and?)? VALUE:@nationality,COUNTRY (and? @nationality)? (citizenship | nationality | passport)
      SUBJECT $being $adjectives (citizen | national) of the? VALUE:COUNTRY
      SUBJECT $being $adjectives naturalized? VALUE:COUNTRY (citizen | national)
      VALUE:COUNTRY (citizen | national) ,? SUBJECT
      SUBJECT (, NUMBER ,)? of the? VALUE:COUNTRY !(NOUN | ORG | 's | @title)
      VALUE:COUNTRY 's SUBJECT !'s
      THE_SUBJECT (@former | NUMBER year old)* VALUE
    examples: |
      {Brazilian} striker [Paulo Teixeira] scored twice.
      [Amina Diallo], a {Senegalese} journalist, was freed on Monday.
      [Tomas Brandvold] is of {Norwegian} descent.
    counterexamples: |
      [Paulo Teixeira] met {Brazilian} officials on Monday.
      [Amina Diallo] speaks {French}.

  - name: per:date_of_birth
    description: When a person was born.
    subject: PER
    value: DATE
    single: true
    group: lifetime
    triggers: born, b., birth, birthday
    patterns: |
      SUBJECT ($is | , | $bracket) $born PER? ($where PLACE (, PLACE)* ,?)? (on | in | : | c. | circa)? VALUE
      SUBJECT $bracket born PER , VALUE
      SUBJECT $bracket (c.)? VALUE (,? in? PLACE (, PLACE)*)? $dash (died | d.)? DATE
      born PER? ($where PLACE (, PLACE)* ,?)? (on | in)? VALUE (,? $where PLACE (, PLACE)*)? , @honorific* SUBJECT
    paths: |
      SUBJECT $to_verb born (>prep (on|in) >pobj | >npadvmod) VALUE
    examples: |
      [Walter Brenner] was born on {March 4, 1931} in Leeds.
      Born in {1968}, [Priya Raman] grew up by the sea.
    counterexamples: |
      [Walter Brenner] said that his son was born in {1961}.

  - name: per:place_of_birth
    description: Where a person was born.
    subject: PER
    value: PLACE
    single: true
    by_kind:
      CITY: per:city_of_birth
      STATE: per:stateorprovince_of_birth
      COUNTRY: per:country_of_birth
      nationality: per:country_of_birth
    triggers: born, birthplace, native, b., birth, originally from
    patterns: |
      SUBJECT ($is | , | $bracket) $born (and (raised | bred | brought up))? PER? $when? (to $bit+)? $where $places VALUE
      SUBJECT $bracket $born? DATE (, | in) $places VALUE
      born (and raised)? PER? $when? $where $places VALUE (, PLACE)* (,? $when)? ,? @honorific* SUBJECT
      VALUE:PLACE,@nationality born (ADJ | NOUN | @nationality | @former){0,3} @title? SUBJECT
      SUBJECT $being VALUE:PLACE,@nationality born
      SUBJECT $being $adjectives native of $places VALUE
      SUBJECT $being VALUE (, PLACE ,?)? native
      VALUE native SUBJECT
      a native of $places VALUE (, PLACE)* , @honorific* SUBJECT
      SUBJECT 's (native | birthplace (, | of | in)? | native @locality of) VALUE
    paths: |
      SUBJECT $to_verb born (>conj raised)? >prep (in|at) >pobj (@locality >prep of >pobj)? $listed VALUE
    examples: |
      [Walter Brenner] was born in {Houston}, {Texas}, in 1931.
      Born in {Kenya}, [Priya Raman] later studied law.
    counterexamples: |
      [Walter Brenner] said that the idea was born in {Houston}.

  - name: per:places_of_residence
    description: Where a person lives or has lived.
    subject: PER
    value: PLACE
    by_kind:
      CITY: per:cities_of_residence
      STATE: per:stateorprovinces_of_residence
      COUNTRY: per:countries_of_residence
    triggers: |
      lives, lived, living, live, resides, resided, residing, reside, resident, residence, moved, moving, relocated,
      relocating, settled, settling, emigrated, immigrated, migrated, grew up, growing up, raised, hometown, home,
      based, childhood, hails, originally from, exile, returned to, spent, move to
    patterns: |
      @spouse ,? SUBJECT ,? (live | lived | reside) in $within $places VALUE
      SUBJECT $aside? and (his | her) (@spouse | family) (,? PER ,?)? (live | lived | reside | settled) in $within $places VALUE
      SUBJECTS $does (born and)? $lives (ADV | alone | with $bit{1,6} | for NUMBER years)? (in | near | outside) $within $places VALUES
      SUBJECT $does (moved | relocated | emigrated | immigrated | migrated | retired) back? (with (his | her) NOUN | from the? PLACE)? to $within $places VALUE
      SUBJECT $does (moved | relocated | emigrated | immigrated) from $places VALUE
      SUBJECT $does (hails | comes | is | was) originally? from $within $places VALUE
      SUBJECT , aged? @age , (formerly | originally)? (of | from) $within $places VALUE
      SUBJECT ,? (both | formerly | originally)? (of | from) (CITY ,)? VALUE:CITY,STATE !(NOUN | ORG | @title)
      SUBJECT $being $nominal* (resident | native) of $places VALUE
      SUBJECT $being $nominal* (@title | student | mother of NUMBER | father of NUMBER | man | woman | @party) (from | based in | living in | who lives in) $within $places VALUE
      SUBJECT $being $adjectives (PLACE ,)? VALUE (, PLACE ,?)? (resident | based $nominal{0,2} @title | man | woman)
      VALUE (, PLACE ,?)? (resident | based $nominal{0,2} @title | man | woman | teenager | teen) ,? SUBJECT
      originally from $places VALUE (, PLACE)* , @honorific* SUBJECT
      resident of $places VALUE (, PLACE)* , @honorific* SUBJECT
      SUBJECT 's $adjectives (home | house | apartment | flat | residence | mansion | ranch | farm | villa) (in | near | outside) $within $places VALUE
      SUBJECT 's (hometown | home town | home (state | city | country)) (of | ,) $places VALUE
      SUBJECT 's VALUE (, PLACE ,?)? (home | house | apartment | flat | residence | mansion | ranch)
      VALUE:CITY,STATE state? (@party | @former)? @legislator SUBJECT
      @legislator (from | for | of) VALUE:CITY,STATE ,? SUBJECT
    paths: |
      SUBJECT $to_verb (lives|lived|living|resides|resided|residing|settled) >prep in >pobj (@locality >prep of >pobj)? $listed VALUE
      SUBJECT $to_verb (moved|relocated|emigrated|immigrated) >prep to >pobj $listed VALUE
    examples: |
      [Mary Holloway] lives in {Chicago} with her two dogs.
      [Darren Pike], 19, of {Dayton}, {Ohio}, was arrested.
      [Amina Diallo] emigrated to {Canada} in 1998.
    counterexamples: |
      [Mary Holloway] arrived in {Chicago} on Monday.
      [Amina Diallo] has never lived in {Canada}.

  - name: per:date_of_death
    description: When a person died.
    subject: PER
    value: DATE
    single: true
    group: lifetime
    triggers: died, dies, death, passed away, dead, killed, murdered, assassinated, assassination, executed, d., suicide
    patterns: |
      SUBJECT $dies $death_details (on | in)? (earlier | early | late)? VALUE
      SUBJECT $bracket ($born? c.? DATE (,? in? PLACE (, PLACE)*)? ($dash | , | ;))? (died | d.) (on | in)? VALUE
      SUBJECT $bracket $born? c.? DATE (,? in? PLACE (, PLACE)*)? $dash VALUE
      SUBJECT 's $adjectives (death | assassination | murder | execution | suicide | passing | killing) $death_details (on | in)? VALUE
      (death | assassination | murder | execution | killing) of $relative SUBJECT (in PLACE)? (on | in) VALUE
      VALUE (death | assassination | murder | execution | killing | slaying) of (his $kin NOUN ,)? $relative NOUN{0,2} SUBJECT
    paths: |
      SUBJECT $to_verb died (>prep (on|in) >pobj | >npadvmod) VALUE
    examples: |
      [Walter Brenner] died on {June 3, 2019}, at his home.
      The firm has struggled since [Walter Brenner]'s death in {2019}.
    counterexamples: |
      [Walter Brenner] said on {June 3, 2019} that two people had died.

  - name: per:place_of_death
    description: Where a person died.
    subject: PER
    value: PLACE
    single: true
    by_kind:
      CITY: per:city_of_death
      STATE: per:stateorprovince_of_death
      COUNTRY: per:country_of_death
    triggers: died, dies, passed away, found dead, shot dead, assassinated, murdered
    patterns: |
      VALUE where SUBJECT died
      SUBJECT $dies $death_details (in $a $nominal{0,2} (crash | accident | attack | strike | explosion | raid))? $where $places VALUE
      SUBJECT $dies $death_details (at | in) ($a | his | her) VALUE (hospital | home | hospice | hotel | apartment | clinic | prison | nursing home)
      SUBJECT 's (death | assassination | murder) $when? $where $places VALUE
      (death | assassination | murder | killing) of $relative SUBJECT in $places VALUE
      SUBJECT $bracket $born? DATE (,? in? PLACE (, PLACE)*)? $dash DATE (, | in) $places VALUE
    paths: |
      SUBJECT $to_verb died (>prep (at|in) >pobj (home|hospital))? >prep in >pobj $listed VALUE
    examples: |
      [Walter Brenner] died on Sunday at his home in {Houston}, {Texas}.
      [Paulo Teixeira] was killed in {Iraq} in 2006.
    counterexamples: |
      [Walter Brenner] said that two people had died in {Houston}.

  - name: per:religion
    description: A person's faith.
    subject: PER
    value: religion
    single: true
    patterns: |
      SUBJECT $being (ADJ | @former | ADV | practising | practicing | committed | lapsed | @nationality | self described)* VALUE:SINGULAR (, | . | ; | END | and | who | from | by | convert | @title $clause_end)
      SUBJECT $does (converted | converts | converting) (from @religion)? to VALUE
      SUBJECT $being convert to VALUE
      SUBJECT $does (raised | brought up | baptised | baptized) as? $a? ADJ? VALUE !NOUN
      SUBJECT $does (practises | practices | practised | practiced | embraced | follows) VALUE !NOUN
      SUBJECT 's ADJ? VALUE (faith | beliefs | upbringing)
      VALUE:SINGULAR (cleric | priest | bishop | archbishop | cardinal | monk | nun | pastor | preacher | imam | rabbi | convert | scholar | theologian) (@honorific | @title)* ,? SUBJECT
      (START | ,) a ADJ? VALUE , SUBJECT
    examples: |
      [Mary Holloway], a devout {Catholic}, opposed the bill.
      [Darren Pike] converted to {Islam} in prison.
    counterexamples: |
      [Mary Holloway] met {Catholic} leaders on Monday.
      [Darren Pike] is not a {Muslim}.
