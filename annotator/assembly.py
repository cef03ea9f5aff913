"""Joins a document's headline and text for the stages, and puts what they found into a draft."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from annotator.drafts import Draft, DraftEntity, DraftFill, DraftMention
from annotator.linking.link import Link
from annotator.linking.salience import salience
from annotator.records import Document, Field, ProducedBy, Span
from annotator.text.analysis import Analysis, Chain


class Layout(Struct, frozen=True):
    """The headline, a blank line and the text, as one string. The text begins at `body`."""

    text: str
    body: int
    given: list[Span] | None

    @classmethod
    def of(cls, document: Document) -> Self:
        headline = f"{document.title}\n\n" if document.title else ""
        shift = {"title": 0, "text": len(headline)}
        given = None
        if document.mentions is not None:
            given = [(m.start + shift[m.field], m.end + shift[m.field]) for m in document.mentions]
        return cls(headline + document.text, len(headline), given)

    def locate(self, offset: int) -> tuple[Field, int]:
        """The field in which an offset lies, and where that field begins."""
        return ("text", self.body) if offset >= self.body else ("title", 0)


def assemble(
    document: Document,
    layout: Layout,
    analysis: Analysis,
    links: list[Link],
    fills: list[DraftFill],
    produced_by: ProducedBy,
) -> tuple[Draft, dict[int, int]]:
    """Makes the draft, and says which of its entities each chain became. Chains with one sense become one entity.

    `fills` come in referring to chains and to the joined text, and go out referring to entities and fields.
    """
    names = [name for name in analysis.names if name.reported]
    if layout.given is None:  # "Biology" in a heading is no name
        names = [name for name in names if not (name.type == "MISC" and links[name.chain].ordinary)]
    used = {name.chain for name in names}
    used.update(chain for fill in fills for chain in (fill.subject, fill.entity) if chain is not None)
    groups: dict[str | int, list[int]] = {}
    for chain in sorted(used):
        sense = links[chain].entity or links[chain].known
        groups.setdefault(sense.id if sense else chain, []).append(chain)
    entity_of_chain = {chain: number for number, group in enumerate(groups.values()) for chain in group}

    confidences = {chain: round(links[chain].confidence, 3) for chain in entity_of_chain}
    chains = [list(map(analysis.chains.__getitem__, group)) for group in groups.values()]
    entities = [
        _entity(members[0], links[group[0]], weight, confidences[group[0]])
        for group, members, weight in zip(groups.values(), chains, salience(chains, layout.body), strict=True)
    ]
    mentions = []
    for name in names:
        chain, (field, shift) = name.chain, layout.locate(name.start)
        start, end, kind = name.start - shift, name.end - shift, analysis.chains[chain].type
        entity, explanation = entity_of_chain[chain], links[chain].explanation
        mentions.append(DraftMention(start, end, name.text, kind, entity, confidences[chain], field, explanation))
    placed = [_place(fill, layout, entity_of_chain) for fill in fills]
    # Two chains may turn out to be one entity, and nobody is their own relative.
    kept = [fill for fill in placed if fill.subject != fill.entity]
    return Draft(document, produced_by, mentions, entities, kept), entity_of_chain


def _entity(chain: Chain, link: Link, weight: float, confidence: float) -> DraftEntity:
    if sense := link.entity:
        return DraftEntity(sense.id, sense.name, chain.type, sense.wikipedia, weight, confidence, kb_type=sense.type)
    name = " ".join(chain.head.text.split())
    return DraftEntity(None, name, chain.type, None, weight, confidence, link.known.id if link.known else None)


def _place(fill: DraftFill, layout: Layout, entity_of_chain: dict[int, int]) -> DraftFill:
    field, shift = layout.locate(fill.evidence[0])
    return replace(
        fill,
        subject=entity_of_chain[fill.subject],
        entity=None if fill.entity is None else entity_of_chain[fill.entity],
        subject_span=(fill.subject_span[0] - shift, fill.subject_span[1] - shift),
        value_span=(fill.value_span[0] - shift, fill.value_span[1] - shift),
        evidence=(fill.evidence[0] - shift, fill.evidence[1] - shift),
        field=field,
    )
