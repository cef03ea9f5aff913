"""What patterns know of a name: its possible types, the lexicons that it belongs to, and what kind of place it is."""

from functools import lru_cache

from annotator.kb.store import KnowledgeBase
from annotator.linking.link import Link
from annotator.records import ENTITY_TYPES, EntityType
from annotator.slots.automaton import Symbol
from annotator.slots.vocabulary import Vocabulary, Word
from annotator.text.analysis import Chain

# The tagger often mistakes the type of a name that it has never seen, and "founded Lumora" says more than it knew.
# So an unlinked name may also stand as any type that has this probability. The classifier weighs the doubt.
SECOND_TYPE = 0.04
_SECOND_TYPES = ENTITY_TYPES[:3]
CACHED_NAMES = 20_000
_TITLE = "@title_word"
TITLES = frozenset([_TITLE, "@top_word", "@official_word", "@legislator_word"])
_NO_NAMES = TITLES | {"@portfolio", "@degree"}
_TAKEN_FOR_PEOPLE = frozenset(["@award_word", "@religion", "@disease_word"])  # Oscar is a prize; Baker is no baker
_NO_LEXICONS: frozenset[str] = frozenset()
_DATE_WORDS = frozenset(["@month", "DIGITS", "DAY", ","])
Sense = tuple[
    frozenset[str], str | None
]  # of a linked entity: the lexicons that its classes put it in, and its kind of place


class Names:
    def __init__(self, vocabulary: Vocabulary, kb: KnowledgeBase) -> None:
        self.vocabulary = vocabulary
        self.kb = kb
        self.institutions = frozenset(word for word, tags in vocabulary.in_names.items() if "@institution" in tags)
        self.symbol = lru_cache(CACHED_NAMES)(self._symbol)
        self._lexicons = lru_cache(CACHED_NAMES)(self._lexicons_of)

    def types(self, chain: Chain, link: Link) -> tuple[EntityType, ...]:
        """The tagger's type, then the others that the chain may stand as."""
        kind = chain.type
        types: tuple[EntityType, ...]
        if (entity := link.entity) is not None:
            types = (kind,) if entity.type is None or entity.type == kind else (kind, entity.type)
        else:
            types = (kind,)
            for other, score in zip(_SECOND_TYPES, chain.type_scores, strict=False):
                if score >= SECOND_TYPE and other != kind:
                    types += (other,)
        if kind != "PER" and "ORG" not in types and not self.institutions.isdisjoint(chain.head.text.lower().split()):
            return (*types, "ORG")
        return types

    def sense(self, kind: EntityType, link: Link) -> Sense | None:
        if (entity := link.entity or link.known) is None:
            return None
        return _NO_LEXICONS if kind == "PER" else self._lexicons(entity.number), entity.place

    def _lexicons_of(self, entity: int) -> frozenset[str]:
        return _NO_LEXICONS.union(*filter(None, map(self.vocabulary.kb_classes.get, self.kb.classes(entity))))

    def _symbol(self, capitals: bool, types: tuple[str, ...], sense: Sense | None, *words: Word) -> Symbol | None:
        """None for what the tagger took for a name but is a title, a degree, a date or an address."""
        vocabulary = self.vocabulary
        tags = {"ANY", "NAME", *types, "ACRONYM" if capitals else "ANY"}
        normals = [word.normal for word in words if word.normal != "-"]
        if not normals or _is_no_name(words):
            return None
        phrase = vocabulary.lookup(normals[1:] if normals[0] == "the" else normals)
        if types[0] == "PER":
            tags.update(_TAKEN_FOR_PEOPLE.intersection(phrase.tags) if phrase else ())
        else:
            tags.update(phrase.tags if phrase else (), *filter(None, map(vocabulary.in_names.get, normals)))
            if len(normals) == 1 and normals[0] in vocabulary.literals:
                tags.add(normals[0])
            if not _NO_NAMES.isdisjoint(tags) and not (sense and types[0] in ("ORG", "GPE")):
                return None
            tags.update(sense[0] if sense else ())
        place = sense[1] if sense else None
        if ("@nationality" in tags and "@country" not in tags) or ("@religion" in tags and types[0] != "PER"):
            tags -= {"PER", "ORG", "GPE"}
        elif ("GPE" in tags or (types[0] == "LOC" and place)) and not tags & {"@region", "@institution"}:
            tags |= {"PLACE", _place_kind(tags, place)}
        return vocabulary.symbol(tags)


def title_length(words: list[Word], first: int, last: int) -> int:
    """How many of a name's first tokens are a title, as in "Pope Francis"."""
    length, phrase = 0, words[first].phrase
    for position in range(first + 1, last):
        if phrase is None:
            break
        if _TITLE in phrase.tags and "@given_name" not in phrase.tags:
            length = position - first
        phrase = phrase.longer.get(words[position].normal)
    return length


def _is_no_name(words: tuple[Word, ...]) -> bool:
    first = words[0].normal
    party = first in ("d", "r") and (len(words) == 1 or words[1].normal == "-")  # a legislator's: R-Texas
    dated = len(words) > 1 and all(not _DATE_WORDS.isdisjoint(word.symbol.tags) for word in words)
    return party or dated or first.startswith(("www.", "http"))


def _place_kind(tags: set[str], known: str | None) -> str:
    """What the KB says, else the gazetteers, as in PolyU. Most places that neither knows are towns."""
    if known:
        return known.upper()
    return "COUNTRY" if "@country" in tags else "STATE" if "@state" in tags else "CITY"
