"""Raw messages to their entries, and the line between a document's fault and ours."""

import logging
from collections.abc import Iterator
from itertools import chain

import lmdb
from msgspec.structs import replace

from annotator.batching import batches
from annotator.drafts import Draft, Refusal, encode_entry
from annotator.errors import AnnotatorError, RefusedInput
from annotator.formats.messages import parse_message
from annotator.pipeline import Drafter
from annotator.records import Document
from workers.drafting.protocol import Drafted, Setup, Source
from workers.kafka.letters import FRAME_BYTES

log = logging.getLogger(__name__)

OUR_FAULTS = (AnnotatorError, OSError, lmdb.Error)  # no document causes these, unless it is a RefusedInput
CANARY = Document("canary", "Ilse Varnhagen, 41, founded Lumora Inc. in Seattle. She met Barack Obama in Paris.")


def draft_messages(drafter: Drafter, sources: list[Source], setup: Setup) -> Drafted:
    """Annotates the articles of all the messages together."""
    stages: list[tuple[str, float]] = []

    def draft(documents: list[Document]) -> Iterator[Draft | RefusedInput]:
        try:
            yield from drafter.draft_many(documents, lambda *stage: stages.append(stage))
        except Exception as error:
            if len(documents) == 1:
                yield _blame(drafter, error, f"for {documents[0].id!r}")
            else:
                yield from chain.from_iterable(draft([document]) for document in documents)

    messages = [_read(drafter, source, setup) for source in sources]
    documents = (item for items in messages for item in items if isinstance(item, Document))
    drafts = chain.from_iterable(map(draft, batches(documents, lambda document: len(document.text))))
    entries = [
        _entries(source, [next(drafts) if isinstance(item, Document) else item for item in items], setup.max_bytes)
        for source, items in zip(sources, messages, strict=True)
    ]
    return Drafted(entries, stages)


def check(drafter: Drafter) -> None:
    """Raises if even a harmless article cannot be annotated. Then no document is to blame for a failure."""
    drafter.draft(CANARY)


def _read(drafter: Drafter, source: Source, setup: Setup) -> list[Document | RefusedInput]:
    key = source.key.decode(errors="replace") if source.key else None
    try:
        return parse_message(source.value, setup.input_options, key, source.content_type)
    except Exception as error:
        return [_blame(drafter, error, f"at {source}")]


def _entries(source: Source, items: list[Draft | RefusedInput], max_bytes: int) -> list[bytes]:
    """A draft for each article of a message, and one refusal for whatever else is in it.

    The dead letter holds the whole message. Sending that again is safe, since its good articles are then repeats.
    """
    entries: list[Draft | Refusal] = [item for item in items if isinstance(item, Draft)]
    if faults := [item for item in items if isinstance(item, RefusedInput)]:
        entries.append(source.refusal(faults[0].cause, "; ".join(dict.fromkeys(map(str, faults))), max_bytes))
    encoded = [encode_entry(replace(entry, origin=replace(source.origin, item=n))) for n, entry in enumerate(entries)]
    if (size := max(map(len, encoded))) > max_bytes - FRAME_BYTES:
        error = f"the annotations take {size:,} bytes, which is over --max-message-mib"
        return [encode_entry(source.refusal("too_large", error, max_bytes))]
    return encoded


def _blame(drafter: Drafter, error: Exception, where: str) -> RefusedInput:
    """The error as a fault of the input. Raises if it is ours."""
    if isinstance(error, RefusedInput):
        return error
    if isinstance(error, OUR_FAULTS):
        raise error
    try:
        check(drafter)
    except Exception as cause:
        raise AnnotatorError(f"The pipeline is broken: {type(cause).__name__}: {cause}") from cause
    log.error("Annotating failed %s", where, exc_info=error)
    return RefusedInput("annotation_failed", f"annotating failed: {type(error).__name__}: {error}")
