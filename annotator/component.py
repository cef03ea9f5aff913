"""The spaCy component: `nlp.add_pipe("kbp_annotator")` sets `ent.kb_id_`."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from annotator.batching import BATCH_DOCUMENTS, batches
from annotator.errors import RefusedInput
from annotator.formats.items import text_id
from annotator.records import Document, GivenMention, Record

NOT_NAMES = frozenset({"DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"})  # of OntoNotes' labels


class Component:
    """Links the entities that earlier components have set or, where there is none such, finds its own."""

    def __init__(self, overwrite: bool, settings: dict[str, Any]) -> None:
        from annotator.api import Annotator  # spaCy imports this module for every pipeline, used or not

        self.annotator = Annotator.load(**settings)
        self.overwrite = overwrite
        Doc.set_extension("kbp", default=None, force=True)
        Span.set_extension("wikipedia", getter=_wikipedia, force=True)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = BATCH_DOCUMENTS) -> Iterator[Doc]:
        """What `nlp.pipe` calls. It is faster than one call for each, and gives the same."""
        from annotator.api import NotPublished

        for batch in batches(docs, lambda doc: len(doc.text), batch_size):
            documents = list(map(self._document, batch))
            for doc, document, outcome in zip(batch, documents, self.annotator.submit_many(documents), strict=True):
                if isinstance(outcome, RefusedInput):
                    raise outcome
                if outcome.record is None:
                    raise NotPublished(outcome)
                doc.set_ents(_found(doc, outcome.record) if document.mentions is None else _linked(doc, outcome.record))
                doc._.kbp = msgspec.to_builtins(outcome.record)  # plain values, which DocBin and processes can carry
                yield doc

    def _document(self, doc: Doc) -> Document:
        text = doc.text
        if self.overwrite or not doc.has_annotation("ENT_IOB"):
            return Document(text_id(text), text)
        given = [GivenMention(ent.start_char, ent.end_char) for ent in doc.ents if ent.label_ not in NOT_NAMES]
        return Document(text_id(f"{given}{text}"), text, mentions=given)  # other spans make another article


@Language.factory(
    "kbp_annotator",
    default_config={"overwrite": False, "settings": {}},
    assigns=["doc.ents", "token.ent_iob", "token.ent_type", "token.ent_kb_id"],
)
def make_component(nlp: Language, name: str, overwrite: bool, settings: dict[str, Any]) -> Component:
    """`settings` are the arguments of `Annotator.load`."""
    return Component(overwrite, settings)


def _found(doc: Doc, record: Record) -> list[Span]:
    spans = (doc.char_span(m.start, m.end, m.type, m.entity, alignment_mode="expand") for m in record.mentions)
    return filter_spans(span for span in spans if span is not None)


def _linked(doc: Doc, record: Record) -> list[Span]:
    ids = {mention.start: mention.entity for mention in record.mentions}
    return [Span(doc, e.start, e.end, e.label, kb_id=ids.get(e.start_char, ""), span_id=e.id) for e in doc.ents]


def _wikipedia(span: Span) -> str | None:
    entities = span.doc._.kbp["entities"] if span.doc._.kbp else ()
    return next((entity["wikipedia"] for entity in entities if entity["id"] == span.kb_id_), None)
