"""A user's list of the entities to link to. A sense outside it is LCC's "known NIL"."""

import logging
from pathlib import Path

from annotator.errors import AnnotatorError
from annotator.kb.custom import wikipedia_title
from annotator.kb.store import KnowledgeBase

log = logging.getLogger(__name__)


def read_targets(path: Path, kb: KnowledgeBase) -> frozenset[str]:
    """The ids of the entities that the file lists, one a line, by id, title or address. "#" begins a comment."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise AnnotatorError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    entries = [entry for line in lines if (entry := line.strip().strip('"')) and not entry.startswith("#")]
    found = {
        entry: kb.by_id(entry) or kb.by_id(entry.upper()) or kb.by_title(entry)
        for entry in map(wikipedia_title, entries)
    }
    unknown = [entry for entry, entity in found.items() if entity is None]
    if len(unknown) == len(found):
        example = f", such as {unknown[0]!r}" if unknown else ""
        raise AnnotatorError(f"{path} lists no entity of the KB{example}. Give one id, like Q42, on each line.")
    if unknown:
        log.warning("%s: %d of %d targets are not in the KB, such as %r", path, len(unknown), len(found), unknown[0])
    return frozenset(entity.id for entity in found.values() if entity)
