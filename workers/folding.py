"""Folds one message of the drafts log. The live resolver and a replay of the drafts both do it here."""

from typing import Any

from annotator.drafts import Draft, decode_entry
from annotator.errors import AnnotatorError
from annotator.formats.documents import encode_document
from annotator.formats.messages import ENCODED_TYPE
from annotator.records import DeadLetter, Record
from annotator.resolving.resolver import Resolver
from workers.kafka.letters import dead_letter, from_later_release
from workers.settings import KafkaSettings


def fold_draft(
    resolver: Resolver, kafka: KafkaSettings, message: Any, refused: int | None
) -> list[Record | DeadLetter]:
    """What the message publishes. One that is damaged, or at the offset that an operator `refused`, is a letter."""
    try:
        if message.offset == refused:
            raise AnnotatorError("the operator refused its draft")
        entry = decode_entry(message.value or b"")
    except AnnotatorError as error:
        if message.offset != refused and from_later_release(message.value):
            raise
        resolver.counts["refused"] += 1
        return [draft_letter(kafka, message, "refused_draft", str(error))]
    try:
        return resolver.apply(entry)
    except Exception as error:
        error.add_note(f"At offset {message.offset} of {kafka.topic('drafts')}. --refuse-draft passes over it.")
        raise


def draft_letter(kafka: KafkaSettings, message: Any, cause: str, error: str) -> DeadLetter:
    """Holds the draft's document where it has one, so that a retry annotates that again."""
    place, key, value = (kafka.topic("drafts"), 0, message.offset), message.key, message.value or b""
    try:
        entry = decode_entry(value)
    except AnnotatorError:
        entry = None
    content_type = None
    if isinstance(entry, Draft) and entry.origin:
        place = kafka.topic("documents"), entry.origin.partition, entry.origin.offset
        key, value, content_type = entry.document.id.encode(), encode_document(entry.document), ENCODED_TYPE
    return dead_letter(place, key, value, cause, error, kafka.max_message_bytes, content_type)
