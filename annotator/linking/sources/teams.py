"""A sports report calls a team by its place: "Seattle beat Boston", "a defeat by Italy"."""

import re
from collections.abc import Callable, Iterator

from annotator.kb.entries import KbEntity
from annotator.kb.store import KnowledgeBase
from annotator.kb.terms import HASH_MASK, term_hash

SPORT_WORDS = frozenset(
    """football soccer baseball basketball hockey cricket rugby volleyball handball nba nfl nhl mlb fifa uefa ncaa
    league cup championship championships tournament playoff playoffs qualifier qualifiers qualifying semifinal
    semifinals quarterfinal quarterfinals finals standings match matches game games season team teams coach goal goals
    scored scorers scoring inning innings homer pitcher touchdown quarterback rebounds wicket wickets batsman striker
    midfielder defender goalkeeper halftime overtime penalties beat beaten unbeaten""".split()
)
REPORT_WORDS, WORDS_FOR_ANOTHER = 2, 250  # so many of them make a sports report, and one more for so many tokens
MOST_TEAMS = 4
_TEAM_TERMS = frozenset(map(term_hash, SPORT_WORDS | {"club", "draft", "roster", "stadium", "series"}))
_NO_TEAM = re.compile("University|College|School|League|Association|Federation|Conference|Times|Post| in | and | of ")


def is_sports_report(words: list[str]) -> bool:
    """Takes lower-case tokens."""
    return len(SPORT_WORDS.intersection(words)) >= REPORT_WORDS + min(len(words) // WORDS_FOR_ANOTHER, 3)


def is_team(kb: KnowledgeBase, entity: KbEntity) -> bool:
    if entity.type != "ORG" or entity.name[0].isdigit():
        return False
    if entity.name.endswith(" team"):
        return True
    terms = (term & HASH_MASK for term in memoryview(kb.terms(entity.number)).cast("I"))
    return not _NO_TEAM.search(entity.name) and not _TEAM_TERMS.isdisjoint(terms)


def teams_of(kb: KnowledgeBase, entity: Callable[[int], KbEntity], place: str) -> Iterator[KbEntity]:
    """The teams that have the place in their names, the most linked first."""
    words = place.lower().split()
    for named in map(entity, kb.named(min(words, key=kb.name_frequency, default=""))):
        if f" {' '.join(words)} " in f" {named.name.lower()} " and is_team(kb, named):
            yield named
