"""Drafts made by hand, so that the resolver is tested apart from the tagger and the KB."""

import random

from annotator.clustering.context import BESIDE, ENTITY, NAME, NEAR, PAGE, REGION, ROLE, TERM, TIE, TITLE, key_of, pack
from annotator.clustering.copies import sketch
from annotator.drafts import Clues, Draft, DraftEntity, DraftFill, DraftMention, EntityClues
from annotator.kb.terms import term_hashes
from annotator.records import ENTITY_TYPES, Document, ProducedBy, Record
from annotator.resolving.resolver import Resolver
from annotator.resolving.state import StateStore

COMMON_WORDS = {"john": 1.8, "smith": 2.5, "city": 2.0, "council": 2.2}
OWN_KINDS = [NEAR, NEAR, ROLE, BESIDE, TITLE, TIE]
CONTEXT_KINDS = [NAME] * 2 + [ENTITY] * 4 + [REGION] + [PAGE] * 5 + [TERM] * 20


def prose(seed, words=120):
    generator = random.Random(str(seed))
    return " ".join("".join(generator.choices("abcdefghijklmnopqrstuvwxyz", k=5)) for _ in range(words))


def name_clues(name, type="PER", own=(), born=None):
    rarities = [COMMON_WORDS.get(word, 6.0) for word in name.lower().split()]
    types = tuple(100 * (type == other) for other in ENTITY_TYPES)
    return EntityClues(name, sum(rarities), max(rarities), types, pack(own), born)


def article(id, *names, facts=(), topic=None, text=None, kb="kb1", born=None, origin=None, **fields):
    """A name is "Name", "Name/TYPE" or "Name/TYPE/id". A fact is (subject, slot, value), where a number stands for a
    name. Articles with the same `topic`, or with several in a list, share the context of each."""
    document = Document(id, text or prose((id, names, facts, topic)), **fields)
    topics = topic if isinstance(topic, list) else [topic or id]
    entities, mentions, clues = [], [], []
    for number, written in enumerate(names):
        name, type, link = (*written.split("/"), None, None)[:3]
        type = type or "PER"
        entities.append(DraftEntity(link, name, type, link and name, 0.5, 0.9))
        mentions.append(DraftMention(0, 1, name, type, number, 0.9))
        own = [key_of(kind, f"{topic} {n}") for topic in topics for n, kind in enumerate(OWN_KINDS)]
        clues.append(name_clues(name, type, own, born))
    fills = []
    for number, (subject, slot, value) in enumerate(facts):
        entity = value if isinstance(value, int) else None
        value = value if entity is None else entities[entity].name
        fills.append(DraftFill(subject, slot, value, entity, 0.9, (0, 1), (1, 2), (0, 9 + number), slot == "per:age"))
    context = [key_of(kind, f"{topic} {n}") for topic in topics for n, kind in enumerate(CONTEXT_KINDS)]
    found = Clues(sketch(term_hashes(document.text)), pack(context), clues)
    return Draft(document, ProducedBy("a", kb, "m", "s"), mentions, entities, fills, found, origin)


def cancel(id, version=1, **fields):
    return Draft(Document(id, version=version, status="canceled", **fields), ProducedBy("a", "kb1", "m", "s"))


class Stream(Resolver):
    def __init__(self, store=None):
        self.store = store or StateStore(None)
        super().__init__(self.store)

    def ids(self, draft):
        """Applies a draft, and gives the id of each of its names."""
        (record,) = self.apply(draft)
        assert isinstance(record, Record)
        return [mention.entity for mention in record.mentions]

    def id(self, draft):
        return self.ids(draft)[0]

    def save(self):
        changes = self.flush()
        self.store.write(changes.rows)
        return changes

    def support(self, id, slot):
        return {answer.value: answer.support for answer in self.profile(id).slots.get(slot, [])}

    def evidence(self, id, slot):
        return {item.document for answer in self.profile(id).slots.get(slot, []) for item in answer.evidence}
