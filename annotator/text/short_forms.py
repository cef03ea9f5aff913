"""Whether one name may be short for another: the rules for persons and for organisations."""

from rapidfuzz.distance import Levenshtein

from annotator.text.groups import Group
from annotator.text.known import Known
from annotator.text.wordlists import (
    FUNCTION_WORDS,
    GENERATIONS,
    INSTITUTION_NOUNS,
    KIN,
    LEGAL_FORMS,
    STORMS,
    TRADE_WORDS,
)

SHORTEST_RESPELT = 6  # letters; below this, one edit makes another name ("Kim", "Lim")
LONGEST_REST = 2  # words that a short name may drop; "Internet" is not short for ICANN's full name
ESTABLISHED = 3  # links that show a short name to have a meaning of its own

LONGEST_RELATION = 10  # tokens between two names that a word such as "father" relates
MOST_CHECKED = 10  # mentions of each; relatives are introduced early

_RELATIONS = KIN | frozenset("married marries wed divorced subsidiary unit division affiliate parent".split())
_NICKNAMES = frozenset(
    tuple(pair.split(":"))
    for pair in (
        "bill:william billy:william bob:robert bobby:robert dick:richard rick:richard jim:james jimmy:james joe:joseph "
        "mike:michael tom:thomas tony:anthony ted:edward ted:theodore jack:john chuck:charles charlie:charles "
        "dave:david steve:stephen nick:nicholas andy:andrew larry:lawrence hank:henry harry:henry jerry:gerald "
        "bernie:bernard liz:elizabeth beth:elizabeth betty:elizabeth kate:catherine kate:katherine maggie:margaret "
        "peggy:margaret sue:susan jenny:jennifer becky:rebecca debbie:deborah"
    ).split()
)
_PARTICLES = frozenset("de del della di du da dos la le van von der den al el bin binti ibn abu".split())


def is_short_for_person(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """Whether the words of `short` are some of those of `full`, allowing initials, nicknames and a respelt surname."""
    if len(short) == 1:
        return short[0] in full and len(short[0]) > 1 and short[0] not in _PARTICLES
    if (short[-1] in GENERATIONS or full[-1] in GENERATIONS) and short[-1] != full[-1]:
        return False  # father and son
    if any(full[start : start + len(short)] == short for start in range(len(full) - len(short) + 1)):
        return True
    if not _is_same_given_name(short[0], full[0]):
        return False
    if short[-1] not in full[1:] and not _is_respelt(short[-1], full[-1]):
        return False
    middle, fuller = short[1:-1], full[1:-1]
    return not middle or (len(middle) == len(fuller) and all(map(_is_same_given_name, middle, fuller)))


def _is_same_given_name(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    # One more letter often makes another person's name: Daniel and Daniela, Paul and Paula.
    clipped = long.startswith(short) and (len(short) == 1 or len(long) - len(short) > 2)
    return a == b or clipped or (a, b) in _NICKNAMES or (b, a) in _NICKNAMES


def _is_respelt(a: str, b: str) -> bool:
    return len(a) >= SHORTEST_RESPELT and a[-1] == b[-1] and Levenshtein.distance(a, b, score_cutoff=1) <= 1


def is_short_for_organisation(short: Group, full: Group) -> bool:
    """The full name less its legal form or trade words, or its distinctive start or end."""
    words, fuller = short.words, full.words
    bare = without_legal_form(words)
    if full.names[0].text[1:2] == "." and fuller[0] != words[0] and len(fuller) > 2 and is_firm(full):
        fuller = fuller[1:]  # initials: "Morgan" begins "J.P. Morgan and Co"
    if fuller[: len(bare)] == bare:
        rest = fuller[len(bare) :]
        if LEGAL_FORMS.issuperset(rest):
            return bool(rest) or bare != words
        return bare == words and _is_short_start(short, full, rest)
    whole = without_legal_form(fuller)
    if whole[-len(bare) :] != bare or short.is_distinct_from(full):
        return False
    # "the Bills" and "the Commission" look back, and "America" is not short for "Bank of America".
    return whole[-len(bare) - 1] not in FUNCTION_WORDS and _looks_back(short, full)


def _is_short_start(short: Group, full: Group, rest: tuple[str, ...]) -> bool:
    """Whether a name may drop its last words, which are more than a legal form."""
    known = short.known
    if rest[0] in FUNCTION_WORDS - {"and"}:  # "the Bank", after "Bank of France"
        generic = len(short.words) == 1 or not short.is_distinct_from(full)
        return short.words[-1] in INSTITUTION_NOUNS and generic and _looks_back(short, full)
    # A firm in the text outweighs a namesake town or person in the KB, but not another organisation.
    if known and known.links >= ESTABLISHED and (kind := known.entity.type) and (kind == "ORG" or not is_firm(full)):
        if short.is_distinct_from(full) or (full.known and _is_other_body(known, full.known)):
            return False
        if not full.known:  # "Sony" is not short for "Sony Pictures"
            return TRADE_WORDS.issuperset(rest)
    return TRADE_WORDS.issuperset(rest) or len(without_legal_form(rest)) <= LONGEST_REST


def _looks_back(short: Group, full: Group) -> bool:
    return full.names[0].first < short.names[-1].first


def is_firm(group: Group) -> bool:
    """Whether the name ends in a legal form."""
    return len(group.words) > 1 and group.words[-1] in LEGAL_FORMS


def _is_other_body(short: Known, full: Known) -> bool:
    """The name "Boeing" is a firm's own, even if it is now and then linked to Boeing Commercial Airplanes."""
    return short.titled and short.entity.type == "ORG" and short.entity.number != full.entity.number


def without_legal_form(words: tuple[str, ...]) -> tuple[str, ...]:
    while len(words) > 1 and words[-1] in LEGAL_FORMS:
        words = words[:-1]
    return words


def is_short_for_storm(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    return full[0] in STORMS and short == full[-1:]


def are_related(a: Group, b: Group, lower: list[str]) -> bool:
    """Whether the text makes one the other's relative or subsidiary, as in "Saberi's father, Reza Saberi"."""
    for one in a.names[:MOST_CHECKED]:
        for other in b.names[: min(b.spelt, MOST_CHECKED)]:
            start, end = (one.last, other.first) if one.first < other.first else (other.last, one.first)
            if 0 < end - start <= LONGEST_RELATION and "." not in (between := lower[start:end]):
                words = [word for word in between if word not in (",", "of", "to", "the")]
                if words and words[-1] in _RELATIONS:
                    return True
    return False
