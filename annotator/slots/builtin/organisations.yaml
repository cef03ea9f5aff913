# What an organisation is: its names, history, seat, size and leanings.
macros:
  founded: (founded | co founded | cofounded | established | co established | set up | created | formed | started | launched | incorporated | chartered)
  founder: (founder | co founder | cofounder | founders | co founders | cofounders | founding (father | member | partner) | creator)
  # "Acme, a maker of rockets" and "Acme is a company that"
  a_body: $being ($nominal | NAME | , ADJ | and)* @org_noun (of $nominal{1,3})? ,? (that | which)? (@auxiliary | @adverb)*
  body_does: ($does ,? | $a_body)
  seat: (based | headquartered | headquarters | located | domiciled | registered | situated)
  sector: (ADJ | NOUN | @title_modifier | @portfolio | state (owned | run) | and NOUN | ING){0,4}
  roughly: (about | around | some | roughly | nearly | almost | approximately | over | more than | just over | an estimated | up to | close to | at least | a total of)?
  staff: (full time | part time | permanent | active | registered | paying | ADJ)? (employees | workers | staff | staffers | members | personnel)

lexicons:
  ideology:
    typos: true
    words: |
      conservative, liberal, libertarian, socialist, communist, marxist, marxist leninist, maoist, trotskyist, anarchist,
      social democratic, christian democratic, nationalist, ultranationalist, fascist, neo nazi, populist, progressive,
      centrist, leftist, rightist, left wing, right wing, far left, far right, left leaning, right leaning, centre left,
      centre right, center left, center right, secular, secularist, monarchist, royalist, unionist, loyalist, zionist,
      islamist, islamic, jihadist, salafist, hindu nationalist, eurosceptic, separatist

slots:
  - name: org:alternate_names
    description: Another name of an organisation, such as an acronym or an earlier name.
    subject: ORG
    value: NAME
    wording: alias
    patterns: |
      SUBJECT \( "? VALUE "? \)
      SUBJECT , or VALUE:ACRONYM (, | .)
      SUBJECT (, | \( | $is)? (which @be)? (@adverb | better | best | ADV | otherwise)? (known | referred to | abbreviated) ADV? (as | by (the | its) @nationality? (acronym | initials | abbreviation | name)) the? "? VALUE
      SUBJECT (, | \() (formerly | previously | originally | now | then | also | later) (called | named)? the? VALUE:ORG (, | . | \))
      SUBJECT ,? (aka | a.k.a. | doing business as | trading as | dba) VALUE
      SUBJECT $does (renamed itself? | rebranded itself? | changed its name) $when? (as | to | from)? the? VALUE
    examples: |
      The [Federal Aviation Administration] ({FAA}) opened an inquiry.
      [Halden Systems Inc.], formerly known as {Norvex Corp.}, cut jobs.
    counterexamples: |
      [Microsoft] ({Redmond}) hired 300 people.

  - name: org:founded_by
    description: Who founded an organisation.
    subject: ORG
    value: PER, ORG
    triggers: |
      founded, founder, founders, cofounder, cofounded, founding, established, created, started, formed, launched, set up,
      brainchild, creator, forming, establishing, starting, launching, creating, opened, incorporated
    patterns: |
      VALUES:PER $does (helped | helped to)? ($founded | found | start) the? (PLACE based)? ($sector @org_noun ,?)? SUBJECT !(NOUN | PER)
      (founded | co founded | established | set up | started) the? SUBJECT $when? with $relative VALUES:PER
      VALUE:ORG $does (founded | co founded | established | set up) the? SUBJECT !NOUN
      SUBJECT $body_does $founded ($when | $where PLACE (, PLACE)* ,? | as $a? ($nominal | NAME)+)* by the? (brothers | sisters)? $relative VALUES
      SUBJECT $post_of $founder $then_name ,? @honorific* VALUE:PER
      SUBJECT $post_of (founders | cofounders | co founders) ,? (PER ,)* PER ,? and VALUE:PER
      VALUE:PER $post $founder $more_roles $of_org SUBJECTS
      VALUE:PER $being the? SUBJECT ('s)? $roles $founder !PER
      $founder $more_roles of the? SUBJECT ,? @honorific* VALUE:PER
      $founded $when? by $relative (PER $and)* VALUE:PER ($and PER)* $when? , the? SUBJECT
      SUBJECT , which VALUE:PER (@auxiliary | @adverb | helped)* ($founded | found)
      SUBJECT , $a $nominal* @org_noun (that | which)? VALUE:PER (@auxiliary | @adverb | helped)* ($founded | found)
      SUBJECT $being brainchild of $relative VALUES:PER
    paths: |
      SUBJECT $to_verb (founded|established|created|started|formed) >agent by >pobj $listed VALUE
      SUBJECT (<appos ANY)? <dobj (founded|established|cofounded) (<conj ANY)* (>nsubj | <relcl) $listed VALUE
    examples: |
      {Ilse Varnhagen} founded [Lumora] in Seattle.
      [Halden Systems Inc.] was founded in 1998 by {Priya Raman} and {Colin Ashworth}.
      [Microsoft] co-founder {Paul Allen} bought the team.
    counterexamples: |
      {Priya Raman} denied that she founded [Halden Systems Inc.]
      {Colin Ashworth} met the founder of [Microsoft].

  - name: org:founded
    description: When an organisation began.
    subject: ORG
    value: DATE
    single: true
    group: existence
    triggers: founded, established, formed, created, started, incorporated, founding, inception, founder, creation, forming, establishing, launched, set up, began, cofounded, organized, est., dates back
    patterns: |
      SUBJECT $body_does $founded ($where PLACE (, PLACE)* ,? | by $relative NAME ($and NAME)* | as $a? ($nominal | NAME)+)* (in | on | back in)? (the | early | late | mid)* VALUE !(NOUN | by NUMBER)
      (founded | co founded | established | set up | formed | started) the? SUBJECT (with $relative PER | $where PLACE (, PLACE)* ,?)* (in | on)? VALUE
      $founded (in PLACE (, PLACE)* ,?)? (in | on) the? VALUE (by $relative NAME ($and NAME)* | in PLACE (, PLACE)* | as $a? ($nominal | NAME)+)* , the? SUBJECT
      SUBJECT $body_does opened (its doors)? ($where PLACE (, PLACE)* ,?)? in VALUE !NOUN
      SUBJECT 's (founding | inception | creation | establishment | formation | foundation) (in | on) VALUE
      (founding | creation | establishment | formation) of the? SUBJECT (in | on) VALUE
      (in | on) VALUE ,? (PER ($and PER)* | he | she | they) (founded | co founded | established | set up | formed | started) the? SUBJECT
    paths: |
      SUBJECT $to_verb (founded|established|formed|incorporated) >prep (in|on) >pobj VALUE
    examples: |
      [Halden Systems Inc.] was founded in {1998}.
      The [Halden Art Museum] opened in {1962}.
      Established in {1945}, the [United Nations] has 193 members.
    counterexamples: |
      [Microsoft] launched a new phone in {2010}.
      [Halden Systems Inc.], a pump maker based in Oslo, opened its first factory in {2010}.

  - name: org:dissolved
    description: When an organisation ceased to exist.
    subject: ORG
    value: DATE
    single: true
    group: existence
    patterns: |
      SUBJECT $body_does (dissolved | disbanded | abolished | liquidated | wound up | folded | defunct | broke up | split up | closed down | closed its doors | ceased (operations | trading | publication | to exist) | went out of business | shut down for good) ADV? (in | on | since)? (early | late)? VALUE
      SUBJECT 's (dissolution | demise | liquidation | disbandment | abolition | collapse) (in | on) VALUE
      (dissolution | demise | liquidation | disbandment | abolition) of the? SUBJECT (in | on) VALUE
      (dissolved | disbanded | abolished | liquidated) the? SUBJECT (in | on) VALUE
      (dissolved | disbanded | abolished) in VALUE , the? SUBJECT
    examples: |
      [Halden Systems Inc.] was dissolved in {2011}.
      [Norvex Airlines] ceased operations on {March 3, 2008}.
    counterexamples: |
      [Microsoft] closed a factory in {2011}.

  - name: org:place_of_headquarters
    description: Where an organisation has its seat.
    subject: ORG
    value: PLACE
    single: true
    by_kind:
      CITY: org:city_of_headquarters
      STATE: org:stateorprovince_of_headquarters
      COUNTRY: org:country_of_headquarters
      nationality: org:country_of_headquarters
    triggers: based, headquartered, headquarters, located, head office, situated, hq, home office, main office
    patterns: |
      VALUE (, PLACE)? (based | headquartered) $sector ,? SUBJECT
      SUBJECT $body_does $seat (in | at | out of | near | outside) $within (the? (LOC | ORG) (, | in))? $places VALUE
      SUBJECT $being $adjectives (PLACE ,)? VALUE (, PLACE)? based
      SUBJECT (, | $does) (with | has | have | maintains | moved) (its | their)? ADJ? (headquarters | head office | base | hq) (in | to) $within $places VALUE
      SUBJECT (, whose | 's)? (ADJ | NOUN)? (headquarters | head office | hq) (@be ADV? located?)? (in | at | near) $within $places VALUE
      SUBJECT 's VALUE (, PLACE ,?)? (headquarters | head office | hq)
      VALUE (, PLACE ,?)? (headquarters | head office) of the? SUBJECT
      (based | headquartered | located) in $within $places VALUE (, PLACE)* , the? SUBJECT
      SUBJECT $a_body (in | from) $within $places VALUE !NOUN
      SUBJECT (of | in) (CITY ,)? VALUE:CITY,STATE (, | . | @said | @auxiliary)
      !(anti | pro) VALUE:@nationality,PLACE $sector @org_noun ,? SUBJECT
      VALUE:PLACE 's (ORDINAL | ADJ)* $sector @org_noun ,? SUBJECT
      VALUE:COUNTRY 's SUBJECT !(@title | PER | 's)
      SUBJECT $being (ADJ | @former | state (owned | run))* VALUE:@nationality,PLACE $sector @org_noun
      SUBJECT $being VALUE:PLACE 's (ORDINAL | ADJ | second | third)+ $sector @org_noun
      THE_SUBJECT (PLACE ,)? VALUE (, PLACE)? based
      THE_SUBJECT VALUE:@nationality $sector @org_noun
    paths: |
      SUBJECT ($to_verb | $to_noun ANY (>acl|>relcl)) (based|headquartered|located) >prep in >pobj (@locality >prep of >pobj)? $listed VALUE
    examples: |
      {Seattle}-based [Halden Systems Inc.] cut 300 jobs.
      [Norvex Corp.], which is headquartered in {Houston}, {Texas}, makes pumps.
      {German} carmaker [Volkswagen] raised its forecast.
    counterexamples: |
      [Microsoft] opened a shop in {Paris}.
      [Norvex Corp.] may move its headquarters to {Houston}.

  - name: org:number_of_employees/members
    description: How many people an organisation employs, or how many members it has.
    subject: ORG
    value: NUMBER
    single: true
    patterns: |
      SUBJECT $body_does (employs | employed | employing) $roughly VALUE !(% | percent | per cent)
      SUBJECT ($body_does (has | had | have | counts | claims | boasts | represents) | ,? with) $roughly VALUE $staff
      SUBJECT ($body_does (has | had) | ,? with) a (staff | workforce | membership) of $roughly VALUE
      SUBJECT 's $roughly VALUE ($staff | strong | person workforce)
      SUBJECT 's (staff | workforce | membership) of $roughly VALUE
      VALUE (member | strong | employee | nation) SUBJECT
      SUBJECT $being VALUE (member | strong | employee | person | nation)
      with $roughly VALUE $staff $bit{0,4} , the? SUBJECT
    examples: |
      [Halden Systems Inc.] employs about {4,200} people.
      The {27}-member [European Union] agreed to the plan.
    counterexamples: |
      [Halden Systems Inc.] laid off {300} employees.

  - name: org:website
    description: The address of an organisation's own site.
    subject: ORG
    value: URL
    single: true
    wording: written
    patterns: |
      SUBJECT ('s | , whose)? official? (website | web site | site | homepage | home page) (, | : | \( | is | at | is at | address is)? VALUE
      SUBJECT \( VALUE \)
      (about | on) the? SUBJECT ,? please? (visit | see | go to | @be available at | can be found at) (its website at?)? :? VALUE
      (visit | find) the? SUBJECT online? at VALUE
      SUBJECT $is online at VALUE
    examples: |
      Details are on [Halden Systems Inc.]'s website, {www.haldensystems.com}.
      For more information about [Oxfam], visit {https://www.oxfam.org}.
    counterexamples: |
      [Microsoft] sued the owner of {www.cheapkeys.com}.

  - name: org:political/religious_affiliation
    description: The politics or the faith that an organisation stands for.
    subject: ORG
    value: ideology, religion
    patterns: |
      !(anti | non | against) VALUE:SINGULAR (ADJ | @nationality | militant | rebel | opposition | ruling | advocacy | NOUN){0,2} (@org_noun | militia | faction | bloc | sect) (, | such as)? the? SUBJECT
      !(anti | non | against) VALUE:@ideology (opposition | ruling)? SUBJECT !(@title | PER | NOUN)
      SUBJECT $being (ADJ | @nationality | PLACE based? | ,)* VALUE:SINGULAR (ADJ | @nationality | NOUN | ,){0,3} (@org_noun | militia | faction | bloc | sect)
      SUBJECT $does (describes | calls) itself as? VALUE
      SUBJECT $is affiliated with the VALUE
    examples: |
      The {Islamist} group [Hamas] rejected the offer.
      The [Heritage Foundation], a {conservative} think tank, backed the bill.
    counterexamples: |
      [Microsoft] met {conservative} lawmakers.
