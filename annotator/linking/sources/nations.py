"""News leaves out the country that Wikipedia's titles give: "the Senate" of an article on Nigeria.

Such a title is put together by rule, and by analogy with the name's senses for other countries.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache

from annotator.kb.entries import KbEntity
from annotator.linking.query import Lookup, Via
from annotator.linking.sources.demonyms import demonyms, singular
from annotator.linking.sources.institutions import is_institution, national_names
from annotator.linking.sources.mentions import ends_in_lower_case
from annotator.linking.sources.stored import SETTLED, Stored
from annotator.text.analysis import Chain

LEAST_SHARE = 0.08  # of a word's links, for it to stand for a country: "Finnish" mostly leads to the language
MOST_PATTERNS = 4
LONGEST_BODY = 4  # words
REALMS = (1.0, 0.5, 0.25)  # how far the countries and states that are named nearest and most often count
MOST_NAMES = 4  # of a chain, that are counted
NEAR = 10  # tokens at which a name counts half
# Where a title may name its country, and how the title then reads for any country or its adjective.
_SHAPES = (
    (re.compile(r"(.+? (?:of|in|against)) (?:the )?([A-Z].+)"), ("{1} {{country}}", "{1} the {{country}}")),
    (re.compile(r"(.+) \(([A-Z].+)\)"), ("{1} {{country}}",)),
)
_OWNER = re.compile(r"(?:[Tt]he )?((?:(?:United|North|South|New|Saudi|Sri) )?[A-Z][\w.]+?)(?: ?['’]s)? (.+)")


class Nations:
    def __init__(self, entity: Callable[[int], KbEntity], stored: Callable[[str], Stored | None]) -> None:
        self._entity = entity
        self._stored = stored
        self.realm = lru_cache(1 << 14)(self._realm)
        self._bodies = lru_cache(1 << 12)(self._find_bodies)
        self._patterns = lru_cache(1 << 12)(self._find_patterns)
        self._adjective = lru_cache(1 << 10)(self._find_adjective)

    def institutions(self, lower: list[str], chains: list[Chain]) -> dict[int, list[Lookup]]:
        """By chain. A body belongs to the country that its name begins with, or else to one that the article names."""
        heads = [chain.head for chain in chains]
        named = [
            head for head in heads if is_institution(lower[head.first : head.last]) or ends_in_lower_case(head, lower)
        ]
        bodies = {head.chain: head for head in named if not self._is_settled(head.text)}
        if not bodies:
            return {}
        owners = {number: owned for number, head in bodies.items() if (owned := self._owner(head.text))}
        places: dict[str, list[int]] = {}  # the tokens at which each realm is named
        words: dict[str, str] = {}
        for chain in chains:
            name = chain.head.text
            realm = self.realm(name) if chain.type != "PER" and name[0].isupper() else None
            if owned := owners.get(chain.head.chain):
                realm, name, _ = owned
            if realm is None:
                continue
            places.setdefault(realm.name, []).extend([each.first for each in chain.names[:MOST_NAMES]])
            if chain.type != "GPE" and name != realm.name and name[-1].islower():
                words[realm.name] = next(singular(name), name)
        lookups = {}
        for number, head in bodies.items():
            owned = owners.get(number)
            body, realms = (owned[2], [owned[0].name]) if owned else (head.text, _nearest(places, head.first))
            lookups[number] = [
                (name, via, strength * weight)
                for realm, weight in zip(realms, REALMS, strict=False)
                for name, via, strength in self._bodies(body, realm, words.get(realm))
            ]
        return lookups

    def _is_settled(self, name: str) -> bool:
        """Whether a name of several words all but always means one body, as "European Commission" does."""
        stored = self._stored(name) if " " in name and name.istitle() else None
        return bool(stored and stored.likely and stored.likely[0][1] >= SETTLED)

    def _realm(self, name: str) -> KbEntity | None:
        """The country or state that a name or an adjective stands for."""
        stored = self._stored(name)
        likely = stored.likely if stored else []
        senses = (self._entity(sense.entity) for sense, share in likely if share >= LEAST_SHARE)
        return next((entity for entity in senses if entity.place in ("country", "state")), None)

    def _owner(self, name: str) -> tuple[KbEntity, str, str] | None:
        """For "Iran's navy" or "Iranian navy": the country, the word for it, and the rest."""
        found = _OWNER.fullmatch(name)
        realm = self.realm(found[1]) if found else None
        return (realm, found[1], found[2]) if found and realm else None

    def _find_bodies(self, body: str, country: str, adjective: str | None) -> list[Lookup]:
        """The titles that the KB has for this country's body of this name."""
        if body.count(" ") >= LONGEST_BODY:
            return []
        adjective = adjective or self._adjective(country)
        lookups = [(name, Via.INSTITUTION, 1.0) for name in national_names(body, country, adjective)]
        for pattern, share in self._patterns(body.lower().removeprefix("the ")):
            lookups += [(pattern.replace("{country}", word), Via.ANALOGY, share) for word in (country, adjective)]
        return [lookup for lookup in dict.fromkeys(lookups) if self._stored(lookup[0])]

    def _find_adjective(self, country: str) -> str:
        words = (word for word in demonyms(country) if (realm := self.realm(word)) and realm.name == country)
        return next(words, country)

    def _find_patterns(self, body: str) -> list[tuple[str, float]]:
        """The commonest ways in which the name's senses are titled after a country, with their shares of the links."""
        stored = self._stored(body)
        if stored is None:
            return []
        links: Counter[str] = Counter()
        for sense in stored.form.senses:
            for pattern in self._generalised(self._entity(sense.entity).wikipedia or ""):
                links[pattern] += sense.links
        return [(pattern, count / (stored.form.links + 1)) for pattern, count in links.most_common(MOST_PATTERNS)]

    def _generalised(self, title: str) -> Iterator[str]:
        for shape, patterns in _SHAPES:
            if (found := shape.fullmatch(title)) and self.realm(found[2]):
                yield from (pattern.format(None, found[1]) for pattern in patterns)
                return
        if owned := self._owner(title):
            yield f"{{country}} {owned[2]}"


def _nearest(places: dict[str, list[int]], token: int) -> list[str]:
    def pull(realm: str) -> float:
        return sum([NEAR / (NEAR + abs(token - place)) + (0 < token - place <= 2) for place in places[realm]])

    return sorted(places, key=pull, reverse=True)
