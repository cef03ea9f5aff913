"""Answer projection (LCC, section 3.3): a fact that the KB knows, confirmed in a sentence.

LCC took any sentence that held both the entity and the value. But "Obama visited Honolulu" is no evidence of where he
was born, so here the sentence must also hold a trigger of the slot, and the classifier weighs the match.
"""

from functools import lru_cache

from annotator.kb.names import fold
from annotator.kb.store import KnowledgeBase
from annotator.linking.link import Link
from annotator.slots.candidates import Candidate
from annotator.slots.definitions import Definitions

CACHED_ENTITIES = 5_000


class Projector:
    def __init__(self, kb: KnowledgeBase, definitions: Definitions) -> None:
        self.kb = kb
        self.relations = {name: slot.name for name, slot in definitions.published.items()}
        self.facts = lru_cache(CACHED_ENTITIES)(self._facts)

    def _facts(self, entity: int) -> dict[str, set[int | str]]:
        """Each slot's values, by their entities and by their words. Of a date, the year is enough."""
        known: dict[str, set[int | str]] = {}
        for fact in self.kb.facts(entity):
            if relation := self.relations.get(fact.slot):
                values = known.setdefault(relation, set())
                values.add(fact.value[:4] if fact.value[:4].isdigit() else fold(fact.value))
                if fact.entity is not None:
                    values.add(fact.entity)
        return known

    def knows(self, candidate: Candidate, links: list[Link], text: str) -> bool:
        slot, value = candidate.slot, candidate.value
        if (subject := _sense(links, candidate.subject.chain)) is None:
            return False
        filler = _sense(links, value.chain)
        if filler is not None and slot.inverse and subject in self.facts(filler).get(slot.inverse, ()):
            return True
        if (known := self.facts(subject).get(slot.name)) is None:
            return False
        words = text[value.span[0] : value.span[1]]
        forms = words.replace(",", " ").split() if value.label == "date" else [fold(words)]
        return filler in known or not known.isdisjoint(forms)


def _sense(links: list[Link], chain: int | None) -> int | None:
    entity = None if chain is None else links[chain].entity or links[chain].known
    return entity.number if entity else None
