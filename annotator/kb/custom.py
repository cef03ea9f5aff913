"""Reads users' entities from CSV or JSON Lines, and merges them into those that a KB has already."""

import ast
import logging
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from annotator.errors import AnnotatorError, RefusedInput
from annotator.formats.tables import id_in_cell, read_table
from annotator.kb.build.kinds import Kind, kind_of
from annotator.kb.layer import Entry, base_entity
from annotator.kb.names import fold, fold_words
from annotator.kb.store import KnowledgeBase

log = logging.getLogger(__name__)

MOST_ENTRIES = 200_000  # the layer is read into each process's memory when it starts
LONGEST_NAME = 200
COLUMNS = {
    "id": ("entity id", "identifier", "key"),
    "name": ("label", "entity name", "full name", "canonical name", "entity"),
    "type": ("entity type", "kind", "category"),
    "aliases": ("alias", "also known as", "aka", "synonyms", "other names", "alternate names"),
    "wikipedia": ("wikipedia title", "wiki title", "wikidata", "wikidata id", "qid"),
    "description": ("context", "keywords"),
    "block": ("blocked", "blocked aliases", "block aliases", "blocks"),
}
_KINDS = {"location": Kind.LOC, "place": Kind.LOC, "facility": Kind.LOC, "fac": Kind.LOC, "people": Kind.PER}
_KINDS |= dict.fromkeys(("other", "product", "brand", "work", "ukn"), Kind.MISC)
_KINDS |= {kind.name.lower(): kind for kind in Kind if kind not in (Kind.UNKNOWN, Kind.CONCEPT)}
_NOTHING = ("-", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan")  # what exports put in an empty cell
_LIST = re.compile(r"\[\s*(?:['\"].*)?\]", re.DOTALL)
_GAPS = re.compile(r"[\s\x00-\x1f]+")
_WIKI_ADDRESS = re.compile(r"https?://(?:en\.(?:m\.)?wikipedia|www\.wikidata)\.org/(?:wiki|entity)/(.+)")


def read_entries(path: str | Path, base: KnowledgeBase, earlier: Iterable[Entry] = ()) -> list[Entry]:
    """The `earlier` entries with the file's merged in. Raises at the first bad row, so a file counts whole or not."""
    entries = {(entry.id or entry.wikipedia): entry for entry in earlier}
    named: dict[str, tuple[str, int]] = {}
    line, ignored = 0, set[str]()
    for line, values in read_table(path, COLUMNS, ()):
        ignored |= values.keys() - COLUMNS.keys()
        try:
            entry = _entry({column: cell for column, cell in values.items() if cell not in _NOTHING})
            key = entry.id or entry.wikipedia
            name, first = named.setdefault(key, (entry.name, line)) if entry.name else ("", line)
            if fold(name) != fold(entry.name) and not entry.wikipedia:
                raise ValueError(f"line {first} gives the id {key!r} to {name!r}, and this one to {entry.name!r}")
            entries[key] = entry = _merged(entries.get(key, Entry()), entry)
            if key and not entry.name and not base_entity(base, entry):
                raise ValueError(f"the KB has no {entry.wikipedia or key!r}. To add it as a new entity, give its name")
            if len(entries) > MOST_ENTRIES:
                raise ValueError(f"a KB takes {MOST_ENTRIES:,} of your own entities at most")
        except (ValueError, RefusedInput) as error:
            raise AnnotatorError(f"{path}, line {line}: {error}. Nothing was added.") from error
    if not line:
        raise AnnotatorError(f"{path} has no rows. A table needs them under its header, and JSON must begin the file.")
    if ignored:
        log.warning(
            "%s: only %s are read, and not %.200s", path, ", ".join(COLUMNS), ", ".join(map(repr, sorted(ignored)))
        )
    return list(entries.values())


def wikipedia_title(written: str) -> str:
    """A title or a Wikidata id, which users often paste as the page's address."""
    address = _WIKI_ADDRESS.fullmatch(written)
    return unquote(address[1]) if address else written


def _entry(values: dict[str, Any]) -> Entry:
    id, name, wikipedia, type, description = (
        _text(values.get(column, ""), column) for column in ("id", "name", "wikipedia", "type", "description")
    )
    aliases, blocked = _names(values.get("aliases", []), "aliases"), _names(values.get("block", []), "block")
    if not (id or name or wikipedia) and (aliases or not blocked):
        raise ValueError("the row has no name, id or wikipedia")
    for text in filter(None, (name, *aliases, *blocked)):
        if not fold(text) or len(text) > LONGEST_NAME:
            raise ValueError(
                f"{text[:40]!r} is no name: it needs a letter or digit, and {LONGEST_NAME} characters at most"
            )
    kind = _KINDS.get(type.lower()) or kind_of(type)
    if type and kind in (Kind.UNKNOWN, Kind.CONCEPT):
        raise ValueError(f"{type!r} is not a type. Use PER, ORG, GPE, LOC or MISC, or city, state or country")
    id = id_in_cell(id).removeprefix("custom:") or "-".join(fold_words(name))
    return Entry(
        id, wikipedia_title(wikipedia), name, kind.type if type else None, kind.place, description, aliases, blocked
    )


def _text(value: object, column: str) -> str:
    if not isinstance(value, str | int | float) or isinstance(value, bool):
        raise ValueError(f"{column} must be text, not {value!r:.40}")
    return _GAPS.sub(" ", str(value)).strip()


def _names(value: object, column: str) -> tuple[str, ...]:
    """A list, or a cell with "|", ";" or line breaks between names. A comma is part of a name: "Lumora, Inc."."""
    if isinstance(value, str) and _LIST.fullmatch(value):  # as pandas writes a list into a cell
        try:
            value = ast.literal_eval(value)
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            raise ValueError(f"{column} is not a list of names: {value!r:.40}") from None
    items = value if isinstance(value, list) else re.split(r"[|;\n]", value) if isinstance(value, str) else [value]
    return tuple(name for item in items if (name := _text(item, column)))


def _merged(old: Entry, new: Entry) -> Entry:
    """Names add up. Where an alias and a block disagree, the later row counts."""
    allowed, blocked = {fold(name) for name in (new.name, *new.aliases)}, {fold(name) for name in new.blocked}
    renamed = (old.name,) if old.name and new.name not in ("", old.name) else ()
    aliases = (name for name in (*renamed, *old.aliases, *new.aliases) if fold(name) not in blocked)
    return Entry(
        new.id,
        new.wikipedia or old.wikipedia,
        new.name or old.name,
        new.type or old.type,
        new.place if new.type else old.place,
        new.description or old.description,
        tuple(dict.fromkeys(aliases)),
        tuple(dict.fromkeys([*(name for name in old.blocked if fold(name) not in allowed), *new.blocked])),
    )
