"""Tells the resolver, which never opens a KB, what a new one holds."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from annotator.clustering.names import MAX_NAME_LENGTH
from annotator.clustering.rarity import name_rarity
from annotator.drafts import EntityClues, KbChange, KbEntry
from annotator.errors import AnnotatorError
from annotator.kb.changes import added_entities, renamed_entities
from annotator.kb.entries import KbEntity
from annotator.kb.store import KnowledgeBase, open_kb
from annotator.records import ENTITY_TYPES

ENTITIES_AN_ENTRY = 200  # keeps an entry of the log small, and quick to apply
MAX_NAMES = 8


def changes_since(version: str | None, kb: KnowledgeBase, directory: str | Path | None) -> Iterator[KbChange]:
    """The control records that take a state from an earlier version of the KB to `kb`, which is in `directory`.

    If that version is not there to compare with, they announce the user's own entities. Other clusters then point on as
    later articles link their names.
    """
    if version is None or version == kb.version:
        return iter(())
    try:
        old = open_kb(directory, version)
    except AnnotatorError:
        old = open_kb(directory, kb.manifest.base or kb.version)
    return kb_changes(kb, added_entities(old, kb), renamed_entities(old, kb))


def kb_changes(
    kb: KnowledgeBase, added: Iterable[KbEntity], renamed: Iterable[tuple[str, KbEntity]] = ()
) -> Iterator[KbChange]:
    """The control records for entities of `kb` that are new, or that had another id. They may be applied twice."""
    moved = ((old, kb_entry(kb, entity)) for old, entity in renamed)
    while part := dict(islice(moved, ENTITIES_AN_ENTRY)):
        yield KbChange(renamed=part)
    new = (kb_entry(kb, entity) for entity in added if entity.type)
    while entries := list(islice(new, ENTITIES_AN_ENTRY)):
        yield KbChange(added=entries)


def kb_entry(kb: KnowledgeBase, entity: KbEntity) -> KbEntry:
    type = entity.type or "MISC"
    types = tuple(100 * (type == other) for other in ENTITY_TYPES)
    names = list(dict.fromkeys(name[:MAX_NAME_LENGTH] for name in (entity.name, *entity.aliases)))[:MAX_NAMES]
    clues = [EntityClues(name, *name_rarity(kb.name_frequency, name, type == "PER"), types) for name in names]
    return KbEntry(entity.id, entity.name, type, entity.wikipedia, clues)
