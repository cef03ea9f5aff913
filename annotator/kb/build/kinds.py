"""The kinds of entity that the builder tells apart, and the head nouns that give them away."""

import re
import tomllib
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import Literal

from annotator.records import EntityType


class Kind(IntEnum):
    """A type, with places split by level. GPE is what lies between a city and a state, or beside them."""

    UNKNOWN = 0
    PER = 1
    ORG = 2
    CITY = 3
    STATE = 4
    COUNTRY = 5
    GPE = 6
    LOC = 7
    MISC = 8
    CONCEPT = 9

    @property
    def type(self) -> EntityType | None:
        return _TYPES.get(self, "GPE")

    @property
    def place(self) -> Literal["city", "state", "country"] | None:
        return _PLACES.get(self)


_TYPES: dict[Kind, EntityType | None] = {
    Kind.PER: "PER",
    Kind.ORG: "ORG",
    Kind.LOC: "LOC",
    Kind.MISC: "MISC",
    Kind.UNKNOWN: "MISC",
    Kind.CONCEPT: None,
}
_PLACES: dict[Kind, Literal["city", "state", "country"]] = {
    Kind.CITY: "city",
    Kind.STATE: "state",
    Kind.COUNTRY: "country",
}
NOUNS = {
    noun.replace("_", " "): Kind[kind]
    for kind, nouns in tomllib.loads(Path(__file__).with_name("nouns.toml").read_text("utf-8")).items()
    for noun in nouns.split()
}

_COPULA = re.compile(r" (?:is|was|are|were) (?:an?|the|one of the) ")
_ASIDE = re.compile(r" ?\([^()]*\)")
_PHRASE_END = re.compile(
    r"[;:(\n]|(?<=[a-z]{3})\.(?: |$)| (?:of|in|on|at|for|from|by|with|to|as|that|which|who|whose|where|when|near"
    r"|between|within|about|under|during|since|along|off|into|over|through|across|above|below|after|before|around|among|against"
    r"|and is|and was|and the|and an?|but|best|the|an?) "
)
_CONJUNCTION = re.compile(r", (?:and )?| and | or ")
_WORD = re.compile(r"[^\W_]+")
_MODIFIER = re.compile(
    r".{2,}(?:ed|ing|ly)|.{4,}(?:able|ible|ous)|known|born|built|held|written|made|found|set|run|given|spoken|broadcast"
    r"|also|now|first|most|north|south|east|west|native|similar|active"
)


def singular(noun: str) -> str:
    if noun in NOUNS or not noun.endswith("s") or noun.endswith(("ss", "us", "is", "ics")):
        return noun
    if noun[:-1] in NOUNS:
        return noun[:-1]
    if noun.endswith("ies"):
        return noun[:-3] + "y"
    return noun[:-2] if noun.endswith(("ches", "shes", "sses", "xes")) else noun[:-1]


@lru_cache(maxsize=1 << 16)
def head_noun(phrase: str) -> str:
    """The singular noun, or known pair of words, that a noun phrase is about.

    >>> head_noun("Defunct radio stations in Ohio"), head_noun("1994 American film directed by Tim Burton")
    ('radio station', 'film')
    """
    end = _PHRASE_END.search(phrase + " ")
    heads = [_last_noun(part) for part in _CONJUNCTION.split(phrase[: end.start()] if end else phrase)]
    known = [head for head in heads if head in NOUNS]
    # "Film and television actor" and "state or provincial capital" are one phrase each, where "city and port" is two.
    foremost = (head for kind in (Kind.PER, Kind.CITY) for head in known if NOUNS[head] == kind)
    return next(foremost, known[0] if known else heads[-1])


def _last_noun(phrase: str) -> str:
    words = _WORD.findall(phrase.lower().replace(".", ""))
    for place in range(1, len(words)):  # "film starring ..."
        if words[place - 1] in NOUNS and _is_modifier(words[place]) and words[-1] not in NOUNS:
            del words[place:]
            break
    while words and (_is_modifier(words[-1]) or words[-1].isdecimal()):
        words.pop()
    if not words:
        return ""
    last = singular(words[-1])
    both = " ".join([*words[-2:-1], last])
    return both if both in NOUNS else last


def _is_modifier(word: str) -> bool:
    return word not in NOUNS and _MODIFIER.fullmatch(word) is not None


def definition(opening: str) -> str:
    """What follows "is a" in an article's first sentences."""
    copula = _COPULA.search(opening := _ASIDE.sub("", opening))
    return opening[copula.end() : copula.end() + 160] if copula else ""


def kind_of(phrase: str) -> Kind:
    return NOUNS.get(head_noun(phrase), Kind.UNKNOWN) if phrase else Kind.UNKNOWN


def kind_of_label(label: str) -> Kind:
    """A label says what its page is, unless it is itself a name. Several people are a group.

    >>> [kind_of_label(label).name for label in ("Prince album", "United Kingdom", "artists")]
    ['MISC', 'UNKNOWN', 'ORG']
    """
    kind, noun = kind_of(label), head_noun(label).rpartition(" ")[2]
    if noun.title() in label and noun not in label:
        return Kind.UNKNOWN
    return Kind.ORG if kind == Kind.PER and f"{noun}s" in label.split() else kind
