"""Explains a record's links when somebody asks, so that other requests do not pay for it."""

from functools import cached_property

from msgspec.structs import replace

from annotator.drafts import DraftMention
from annotator.linking.linker import Linker
from annotator.options import Options
from annotator.pipeline import Drafter
from annotator.records import Document, GivenMention, Mention, Record


class Reasons:
    """Annotating is a pure function, so doing it again with a linker that explains gives the reasons that held."""

    def __init__(self, drafter: Drafter, options: Options) -> None:
        self._plain = drafter
        self._options = replace(options, explain=True)

    @cached_property
    def _drafter(self) -> Drafter:
        plain = self._plain
        return Drafter(plain.kb, plain.analyser, Linker.load(plain.kb, self._options), plain.slots, plain.produced_by)

    def added_to(self, record: Record) -> Record:
        if not record.mentions:
            return record
        document = Document(record.id, record.text, record.title, record.published, language=record.language)
        again = self._drafter.draft(document).mentions
        if list(map(_decision, again)) != list(map(_decision, record.mentions)):  # its sender gave the mentions
            given = [GivenMention(mention.start, mention.end, mention.field) for mention in record.mentions]
            again = self._drafter.draft(replace(document, mentions=given)).mentions
        reasons = {_decision(mention): mention.explanation for mention in again}
        return replace(record, mentions=[replace(m, explanation=reasons.get(_decision(m))) for m in record.mentions])


def _decision(mention: Mention | DraftMention) -> tuple[str, int, int, float]:
    return mention.field, mention.start, mention.end, mention.confidence
