"""Gathers what the resolver needs from the text and the KB, since it sees neither."""

import math
from bisect import bisect_left
from functools import lru_cache
from itertools import islice

from msgspec import Struct

from annotator.clustering.context import (
    ENTITY,
    FULL_WEIGHT,
    NAME,
    PAGE,
    PLACE,
    REGION,
    TIE,
    TITLE,
    WEIGHT_BITS,
    key_of,
    pack,
    unpack,
)
from annotator.clustering.copies import sketch
from annotator.clustering.names import MAX_NAME_LENGTH, spelling
from annotator.clustering.neighbours import neighbours
from annotator.clustering.rarity import name_rarity
from annotator.clustering.words import weigh_words, weightiest
from annotator.drafts import Clues, Draft, DraftFill, EntityClues
from annotator.kb.entries import KbEntity
from annotator.kb.store import KnowledgeBase
from annotator.kb.terms import HASH_MASK
from annotator.linking.link import Link
from annotator.records import ENTITY_TYPES
from annotator.text.analysis import Analysis, Chain

# With its words, these bound an article's context at about 600 bytes.
MAX_ENTITIES = 24
MAX_NAMES = 16
RELATED_ENTITIES = 5
PAGES_EACH = 10
MAX_FACTS = 12

FEW_INLINKS = 10  # an entity with this many is no newcomer to the KB, so no cluster is waiting for it
NAMED_ONCE = 0.7  # the weight of an entity that the article names in passing
REGION_STEP = 2  # the weight that each mention of a region adds
MEMO_LENGTH = 1 << 15
PLACE_SLOTS = ("birth", "death", "residence", "headquarters", "origin")


class _Anchor(Struct, gc=False):
    """A linked entity as context. `pages` samples its inlinks in the same way for every entity, so that the overlap
    of two samples grows with Milne and Witten's relatedness. They are read when first needed."""

    number: int
    key: int  # without a weight
    region: bool
    specificity: float
    pages: bytes | None = None


class ClueGatherer:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._anchors: dict[int, _Anchor] = {}
        self._frequency = lru_cache(MEMO_LENGTH)(kb.name_frequency)

    def gather(self, draft: Draft, analysis: Analysis, links: list[Link], entity_of_chain: dict[int, int]) -> Clues:
        # Newspapers write their own headlines, so copies are found by the rest.
        body = bisect_left(analysis.offsets, len(draft.document.title or ""))
        prints = sketch(analysis.terms[body:])
        entities: list[EntityClues | None] = [None] * len(draft.entities)
        chains = analysis.chains
        wanted = [number for number in entity_of_chain if self._may_cluster(links[number], chains[number])]
        if not wanted:
            return Clues(prints, b"", entities)

        words = weigh_words(self._kb, analysis.terms)
        listed = words.tolist()
        chain_keys, context = self._names(chains, links)
        for link, chain in zip(links, chains, strict=True):
            if not (link.entity or link.known):  # an unknown name has a key of its own
                for name in chain.names:
                    words[name.first : name.last] = 0
        facts, fills = _facts(draft, {entity_of_chain[number] for number in wanted})
        for number in wanted:
            index, chain = entity_of_chain[number], chains[number]
            if entities[index] is None:
                text = " ".join(chain.head.text.split())[:MAX_NAME_LENGTH]
                entities[index] = EntityClues(
                    text,
                    *name_rarity(self._frequency, text, chain.type == "PER"),
                    _types(chain),
                    pack([*islice(facts.get(index, ()), MAX_FACTS), *neighbours(analysis, chain, listed, chain_keys)]),
                    _born(fills[index], draft.document.published) if index in fills else None,
                    draft.entities[index].salience,
                    len(chain.names),
                )
        return Clues(prints, context + weightiest(words), entities)

    def _may_cluster(self, link: Link, chain: Chain) -> bool:
        """Whether a cluster can stand for the chain: it is unknown, or linked to what may be new in the KB."""
        if link.known:
            return False
        return not link.entity or link.entity.inlinks < FEW_INLINKS or chain.head.text in self._kb.custom_names

    def _names(self, chains: list[Chain], links: list[Link]) -> tuple[list[int], bytes]:
        """A key for each chain, and the article's keys: unknown names, then entities, the most telling first."""
        chain_keys = []
        unknown: dict[int, int] = {}
        anchors: dict[int, _Anchor] = {}
        mentions: dict[int, int] = {}
        for chain, link in zip(chains, links, strict=True):
            if entity := link.entity or link.known:
                anchor = self._anchors.get(entity.number) or self._anchor(entity)
                key = anchor.key
                anchors[key], mentions[key] = anchor, mentions.get(key, 0) + len(chain.names)
            else:
                name = spelling(chain.head.text[:MAX_NAME_LENGTH], chain.type == "PER")
                key = key_of(NAME, name.core, FULL_WEIGHT if len(name.words) > 1 else FULL_WEIGHT // 2)
                unknown[key] = len(chain.names)
            chain_keys.append(key)

        telling = {key: a.specificity * (1 if mentions[key] > 1 else NAMED_ONCE) for key, a in anchors.items()}
        weights = {
            key: min(FULL_WEIGHT, REGION_STEP * mentions[key])
            if anchors[key].region
            else math.ceil(FULL_WEIGHT * share)
            for key, share in telling.items()
        }
        ranked = sorted(telling, key=telling.__getitem__, reverse=True)
        kept = sorted(weights, key=weights.__getitem__, reverse=True)[:MAX_ENTITIES]
        keys = sorted(unknown, key=unknown.__getitem__, reverse=True)[:MAX_NAMES] + [key | weights[key] for key in kept]
        return chain_keys, b"".join([pack(keys), *[self._pages(anchors[key]) for key in ranked[:RELATED_ENTITIES]]])

    def _anchor(self, entity: KbEntity) -> _Anchor:
        if len(self._anchors) >= MEMO_LENGTH:
            self._anchors.clear()
        region = entity.type == "GPE"
        specificity = max(0.0, 1 - math.log1p(entity.inlinks) / math.log(self._kb.pages + 2))
        anchor = _Anchor(entity.number, key_of(REGION if region else ENTITY, entity.id, 0), region, specificity)
        self._anchors[entity.number] = anchor
        return anchor

    def _pages(self, anchor: _Anchor) -> bytes:
        if anchor.pages is None:
            # Pages are numbered anew in each build of the KB, so samples from two builds must not seem to overlap.
            salt, rest = self._kb.pages, PAGE << WEIGHT_BITS | math.ceil(FULL_WEIGHT * anchor.specificity)
            sample = unpack(self._kb.inlink_sketch(anchor.number))[:PAGES_EACH]
            anchor.pages = pack([(page ^ salt) << 8 & HASH_MASK | rest for page in sample])
        return anchor.pages


def _types(found: Chain) -> tuple[int, ...]:
    """Percentages. A fact may have overruled the tagger ("founded Lumora"), and then its type comes first."""
    scores = [int(100 * score) for score in found.type_scores]
    chosen, best = ENTITY_TYPES.index(found.type), scores.index(max(scores))
    scores[chosen], scores[best] = scores[best], scores[chosen]
    return tuple(scores)


def _facts(draft: Draft, wanted: set[int]) -> tuple[dict[int, dict[int, None]], dict[int, list[DraftFill]]]:
    """The keys of the facts that each wanted entity has a part in, and the fills that it is the subject of."""
    keys: dict[int, dict[int, None]] = {}
    fills: dict[int, list[DraftFill]] = {}
    for fill in draft.fills:
        if fill.subject in wanted:
            fills.setdefault(fill.subject, []).append(fill)
            if fill.slot == "per:title":
                keys.setdefault(fill.subject, {})[key_of(TITLE, fill.concept or _core(fill.value))] = None
            elif fill.entity is not None:
                kind = PLACE if fill.slot.endswith(PLACE_SLOTS) else TIE
                keys.setdefault(fill.subject, {})[key_of(kind, _core(draft.entities[fill.entity].name))] = None
        if fill.entity is not None and fill.entity in wanted:
            keys.setdefault(fill.entity, {})[key_of(TIE, _core(draft.entities[fill.subject].name))] = None
    return keys, fills


def _core(name: str) -> str:
    return spelling(name[:MAX_NAME_LENGTH], False).core


def _born(fills: list[DraftFill], published: str | None) -> int | None:
    """The year of birth, as stated or from an age. In an undated article an age counts back from the year 0."""
    year = int(published[:4]) if published and published[:4].isdecimal() else 0
    for fill in fills:
        if fill.slot == "per:date_of_birth" and fill.value[:4].isdecimal():
            return int(fill.value[:4])
        if fill.slot == "per:age" and fill.value.isdecimal() and len(fill.value) <= 3:
            return year - int(fill.value)
    return None
