"""A given span may describe an entity, as "the country" and "Lumora's new phone" do. The article names it elsewhere."""

from collections.abc import Callable

from annotator.kb.entries import KbEntity
from annotator.kb.store import KnowledgeBase
from annotator.kb.terms import has_term, term_hash
from annotator.linking.query import Lookup, Via
from annotator.linking.sources.nations import Nations
from annotator.linking.sources.stored import Stored
from annotator.text.analysis import Chain
from annotator.text.wordlists import PLACE_NOUNS

STRENGTHS = (1.0, 0.5, 0.25)  # of the names that fit, the most frequent first
_DETERMINERS = ("the", "this")
_PLACES = PLACE_NOUNS | {"state": "state", "capital": "city"}


class Descriptions:
    def __init__(
        self,
        kb: KnowledgeBase,
        entity: Callable[[int], KbEntity],
        stored: Callable[[str], Stored | None],
        nations: Nations,
    ) -> None:
        self._kb = kb
        self._entity = entity
        self._stored = stored
        self._nations = nations

    def described(self, phrase: Chain, lower: list[str], known: list[Chain]) -> list[Lookup]:
        """The article's names that fit a phrase's last noun: a place of that kind, or one whose profile has it."""
        head = phrase.head
        noun = lower[head.last - 1]
        if lower[head.first] not in _DETERMINERS and noun not in _PLACES:
            return []
        named = sorted([chain for chain in known if chain.head.text[0].isupper()], key=lambda chain: -len(chain.names))
        fitting = dict.fromkeys(filter(None, (self._fit(chain, noun) for chain in named if chain is not phrase)))
        return [(name, Via.DESCRIPTION, strength) for name, strength in zip(fitting, STRENGTHS, strict=False)]

    def _fit(self, chain: Chain, noun: str) -> str | None:
        stored = self._stored(chain.head.text)
        if not stored or not stored.likely:
            return None
        entity = self._nations.realm(chain.head.text) or self._entity(stored.likely[0][0].entity)
        if noun in _PLACES:
            return entity.wikipedia if entity.place == _PLACES[noun] else None
        fits = entity.type not in ("GPE", None) and has_term(self._kb.terms(entity.number), term_hash(noun))
        return entity.wikipedia if fits else None
