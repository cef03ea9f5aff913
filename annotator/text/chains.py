"""Name coreference, built for precision: each spelling joins a fuller one only where rules and types agree."""

from bisect import bisect_left
from collections import defaultdict
from operator import attrgetter, mul

from annotator.kb.names import LEGAL_FORMS, fold_words
from annotator.records import ENTITY_TYPES
from annotator.text.analysis import Chain, Name
from annotator.text.cache import WordCache
from annotator.text.genders import Genders, title_gender
from annotator.text.groups import Group, Scores
from annotator.text.known import CACHED_NAMES, Known, KnownNames
from annotator.text.reading import GPE, LOC, MISC, ORG, PER
from annotator.text.short_forms import (
    are_related,
    is_firm,
    is_short_for_organisation,
    is_short_for_person,
    is_short_for_storm,
    without_legal_form,
)
from annotator.text.similarity import acronym_letters, initialisms
from annotator.text.wordlists import KIN, SPEECH_VERBS, TITLES

MOST_RIVALS = 12  # fuller names compared for each word, which keeps time linear in a list of thousands
OWN_WEIGHT = 0.7  # of a mention's own type scores, against those of all mentions spelt like it
LIKELY = 0.3  # a type score at which a mention may join a fuller name of that type
POSSIBLE = 0.08  # the same, where the KB does not know the short name as a place
FAMOUS = 20  # links to an acronym, from which an unknown name with those initials does not explain it

_BY_POSITION = attrgetter("start", "end")
_PERSON = [float(kind == PER) for kind in range(len(ENTITY_TYPES))]


class Chainer:
    """Groups a text's names into chains."""

    def __init__(self, known: KnownNames, genders: Genders) -> None:
        self._known = known
        self._genders = genders
        self._spellings = WordCache(_spelling, CACHED_NAMES)

    def chains(
        self, names: list[Name], scores: list[Scores], lower: list[str], acronyms: list[tuple[Name, Name]]
    ) -> list[Chain]:
        """Sets each name's `chain` and `type`. `acronyms` pairs short forms with the long ones that define them."""
        groups: dict[str, Group] = {}
        for name, score in zip(names, scores, strict=True):
            key, words = self._spellings[name.text]
            if group := groups.get(key):
                group.names.append(name)
                group.scores.append(score)
                group.spelt += 1
            else:
                groups[key] = Group(words, self._known[name.text], [name], [score], 1)
        for short, long in acronyms:
            _join(groups[self._spellings[short.text][0]], groups[self._spellings[long.text][0]])
        if len(groups) > 1:
            self._join_acronyms([group for group in groups.values() if group.names], lower)
            self._join_short_forms([group for group in groups.values() if group.names], lower)

        chains = [_chain(group) for group in groups.values() if group.names]
        chains.sort(key=lambda chain: chain.names[0].start)
        for number, chain in enumerate(chains):
            for name in chain.names:
                name.chain, name.type = number, chain.type
        return chains

    def _join_acronyms(self, groups: list[Group], lower: list[str]) -> None:
        """Acronyms that no definition explains: exact initials, or a bracket straight after an organisation."""
        shorts = [
            (group, letters)
            for group in groups
            if len(group.words) == 1 and len(group.words[0]) <= 6 and (letters := acronym_letters(group.names[0].text))
        ]
        if not shorts:
            return
        longs = [group for group in groups if len(group.words) > 1]
        by_start = defaultdict(list)
        for group in longs:
            by_start[group.words[0][0]].append(group)
        by_end = {group.names[0].last: group for group in longs}
        for short, letters in shorts:
            if long := _introducer(short, letters, by_end, lower):
                _join(short, long)
                continue
            fits = [
                long
                for long in by_start[letters[0]][:MOST_RIVALS]
                if long.names and letters in initialisms(long.names[0].text) and _may_abbreviate(short, long)
            ]
            if len({without_legal_form(long.words) for long in fits}) == 1:
                _join(short, fits[0])

    def _join_short_forms(self, groups: list[Group], lower: list[str]) -> None:
        fuller: dict[str, list[tuple[Group, int]]] = {}
        for group in sorted(groups, key=lambda group: (-len(group.words), -len(group.names[0].text))):
            words = group.words
            rivals = fuller.get(words[0], [])
            if len(words) > 1 and words[-1] in fuller:
                rivals = list(dict.fromkeys(rivals + fuller[words[-1]]))
            if rivals and (hosts := [rival for rival in rivals if _is_short_for(group, *rival, lower)]):
                self._share_out(group, hosts, lower)
            if group.names and len(words) > 1:
                mean = group.mean()
                entry = (group, mean.index(max(mean)))
                for word in words:
                    if len(listed := fuller.setdefault(word, [])) < MOST_RIVALS and entry not in listed:
                        listed.append(entry)

    def _share_out(self, short: Group, hosts: list[tuple[Group, int]], lower: list[str]) -> None:
        """Gives each mention to the fuller name that it stands for, if any: "Washington" may be a man and a city."""
        short.scores = [
            _PERSON if _acts_as_person(name, lower) else scores
            for name, scores in zip(short.names, short.scores, strict=True)
        ]
        mean = short.mean()
        needed = {kind: _needed(short, kind) for _, kind in hosts}
        # A firm's short name is often taken for a town or a surname, so it needs only not to stand where a town would.
        has_firm = any(kind == ORG and is_firm(host) for host, kind in hosts) and not _is_region(short.known)
        kept = []
        for name, scores in zip(short.names, short.scores, strict=True):
            fit, kind = max((OWN_WEIGHT * scores[kind] + (1 - OWN_WEIGHT) * mean[kind], kind) for kind in needed)
            host = None
            if scores[kind] and (fit >= needed[kind] or (has_firm and kind == ORG and not _acts_as_place(name, lower))):
                candidates = [host for host, host_kind in hosts if host_kind == kind]
                host = candidates[0] if len(candidates) == 1 else self._choose(name, short, candidates, kind, lower)
            if host:
                host.names.append(name)
                host.scores.append(scores if fit > 0.5 else host.scores[0])
            else:
                kept.append((name, scores))
        short.names, short.scores = [name for name, _ in kept], [scores for _, scores in kept]
        short.spelt = len(kept)

    def _choose(self, name: Name, short: Group, hosts: list[Group], kind: int, lower: list[str]) -> Group | None:
        """Among namesakes: by surname, honorific, who is not brought in as a relative, past short uses, recency."""
        if kind != PER:
            return _choose_body(short, hosts)
        gender = title_gender(lower, name.first)

        def rank(host: Group) -> tuple[bool, bool, bool, int, int]:
            introduced = host.names[0].first
            earlier = bisect_left(host.names, name.first, hi=host.spelt, key=attrgetter("first"))
            return (
                host.words[-1] == short.words[-1],
                bool(gender) and gender == (title_gender(lower, introduced) or self._genders.get(host.words[0])),
                KIN.isdisjoint(lower[max(0, introduced - 2) : introduced]),
                len(host.names) - host.spelt,
                host.names[earlier - 1].first if earlier else -introduced,
            )

        return max(hosts, key=rank)


def _spelling(text: str) -> tuple[str, tuple[str, ...]]:
    words = fold_words(text) or [text or " "]
    if words[0] == "the" and len(words) > 1:
        del words[0]
    return "".join(words), tuple(words)


def _join(short: Group, long: Group) -> None:
    if short is not long and long.names:
        long.names += short.names
        long.scores += [long.scores[0]] * len(short.names)
        short.names, short.scores = [], []


def _introducer(short: Group, letters: str, by_end: dict[int, Group], lower: list[str]) -> Group | None:
    """The organisation that an acronym first follows, in brackets or between commas."""
    first, last = short.names[0].first, short.names[0].last
    marks = "".join(lower[first - 1 : last + 1 : last - first + 1])
    long = by_end.get(first - 1)
    if not long or not long.names or min(long.mean()[ORG], short.mean()[ORG]) <= 0.5:
        return None
    name = long.names[0].text
    if marks in ("()", "[]") and len(letters) > 2 and not short.is_distinct_from(long):
        return long
    spelt = any(initials.endswith(letters) for initials in initialisms(name))
    return long if marks in ("()", "[]", ",,") and spelt else None


def _may_abbreviate(short: Group, long: Group) -> bool:
    """The types must agree, and an unknown long form does not take a famous acronym without defining it."""
    mean = long.mean()
    kind = mean.index(max(mean))
    if kind == PER or short.mean()[kind] < POSSIBLE:
        return False
    known, letters = short.known, len(short.words[0])
    if not known or not known.entity.type:
        return True
    if not long.known:
        return known.links < FAMOUS or letters > 3
    # Three initials seldom agree by chance, so the text outweighs the KB unless they are an entity's very name.
    return not short.is_distinct_from(long) or (letters > 2 and kind == ORG and not known.titled)


def _is_short_for(short: Group, full: Group, kind: int, lower: list[str]) -> bool:
    return _fits(short, full, kind) and not are_related(short, full, lower)


def _fits(short: Group, full: Group, kind: int) -> bool:
    if kind == PER:
        distinct = len(short.words) > 1 and short.is_distinct_from(full) and short.known and short.known.titled
        return is_short_for_person(short.words, full.words) and not distinct
    if kind == ORG:
        return is_short_for_organisation(short, full)
    return kind == MISC and is_short_for_storm(short.words, full.words)


def _choose_body(short: Group, hosts: list[Group]) -> Group | None:
    """Among namesake organisations: the one that the KB means by the short name, or else the barest firm."""
    for host in hosts:
        if short.known and host.known and host.known.entity.number == short.known.entity.number:
            return host
    lengths = [len(without_legal_form(host.words)) for host in hosts]
    barest = hosts[lengths.index(min(lengths))]
    return (
        barest if lengths.count(min(lengths)) == 1 and barest.words[0] == short.words[0] and is_firm(barest) else None
    )


def _is_region(known: Known | None) -> bool:
    return bool(known and known.entity.place in ("state", "country"))


def _acts_as_place(name: Name, lower: list[str]) -> bool:
    *_, earlier, before = "", "", *lower[max(0, name.first - 2) : name.first]
    after = lower[name.last : name.last + 2]
    if before == "of":  # "Lumora Inc of Houston", "Ilse Varnhagen of Houston, Texas"
        return earlier.rstrip(".") in LEGAL_FORMS or earlier == "," or after[:1] == [","]
    return before in ("in", "near", "outside") or after == ["-", "based"]


def _acts_as_person(name: Name, lower: list[str]) -> bool:
    after = lower[name.last : name.last + 2]
    if len(after) == 2 and after[0] in SPEECH_VERBS and after[1] in ("he", "she"):
        return True
    return name.first > 0 and lower[name.first - 1].rstrip(".") in TITLES


def _needed(short: Group, kind: int) -> float:
    """The score for `kind` that a mention needs, which depends on what else its spelling is known to mean."""
    if kind == MISC:
        return 0.0
    if not short.known:
        return 0.0 if len(short.words) == 1 and kind == PER else POSSIBLE
    types = short.known.types
    if types[kind] >= 0.5:
        return 0.0
    return LIKELY if kind == ORG or types[GPE] + types[LOC] + types[MISC] > LIKELY else POSSIBLE


def _chain(group: Group) -> Chain:
    names, head = group.names, group.names[0]
    if len(names) > 1:
        head = next((name for name in names[: group.spelt] if _has_both_cases(name.text)), head)
        names.sort(key=_BY_POSITION)
    scores = _with_prior(group.mean(), group.known)
    return Chain(names, head, ENTITY_TYPES[scores.index(max(scores))], tuple(scores))


def _has_both_cases(text: str) -> bool:
    return not (text.isupper() or text.islower())


def _with_prior(scores: Scores, known: Known | None) -> Scores:
    if known is None:
        return scores
    weighted = list(map(mul, scores, known.prior))
    total = sum(weighted)
    return [score / total for score in weighted]
