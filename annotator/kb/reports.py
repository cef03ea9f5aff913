"""What `kb info` and `kb lookup` say, as plain data."""

import datetime
from pathlib import Path
from typing import Any

import msgspec

from annotator.kb import versions
from annotator.kb.entries import KbEntity, Source
from annotator.kb.store import KnowledgeBase

LEAST_SCORE = 0.2  # a hit below this shares only a word such as "the" with the query


def describe_kb(kb: KnowledgeBase, directory: Path) -> dict[str, Any]:
    manifest = kb.manifest
    made = (versions.version_folder(directory, kb.version) / versions.MANIFEST).stat().st_mtime
    return {
        "directory": str(directory),
        "format": versions.FORMAT,
        "version": kb.version,
        "base": manifest.base,
        "made": datetime.datetime.fromtimestamp(made, datetime.UTC).isoformat(timespec="seconds"),
        "entities": kb.size,
        "linking pages": kb.pages,
        **manifest.counts,
        "bytes": sum(path.stat().st_size for path in kb.folder.iterdir()),
        "earlier versions": list(reversed(versions.read_pointer(directory).history)),
        "sources": list(manifest.sources),
        "credit": manifest.credit,
    }


def look_up(kb: KnowledgeBase, name: str, context: str, limit: int) -> dict[str, Any]:
    """The senses of a name; else the entity that has it as its id; else what a search finds."""
    report: dict[str, Any] = {"name": name}
    if (form := kb.form(name)) and not kb.by_id(name):
        if not any(sense.sources & Source.CUSTOM for sense in form.senses):  # a user's name has made-up counts
            report |= {"links": form.links, "link_probability": form.link_probability}
        found = [
            (
                kb.entity(sense.entity),
                sense.links / max(form.links, 1),
                [str(s.name).lower() for s in Source(sense.sources)],
            )
            for sense in form.senses[:limit]
        ]
    elif entity := kb.by_id(name):
        found = [(entity, 1.0, ["id"])]
    else:
        hits = kb.search(name, context, limit, LEAST_SCORE)
        found = [(kb.entity(hit.entity), hit.score, ["spelling" if hit.fuzzy else "search"]) for hit in hits]
    senses = [_describe(kb, entity) | {"score": round(score, 3), "sources": how} for entity, score, how in found]
    return report | {"senses": senses}


def _describe(kb: KnowledgeBase, entity: KbEntity) -> dict[str, Any]:
    facts: dict[str, list[str]] = {}
    for fact in kb.facts(entity.number):
        facts.setdefault(fact.slot, []).append(fact.value)
    return msgspec.structs.asdict(entity) | {"facts": facts, "classes": kb.classes(entity.number)}
