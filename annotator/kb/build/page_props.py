"""Reads the page_props table, which gives pages their Wikidata ids and marks disambiguation pages."""

import re
from pathlib import Path

import numpy as np

from annotator.kb.arrays import Array, pair
from annotator.kb.build.dumps import sql_rows
from annotator.kb.build.runs import batched
from annotator.kb.build.workspace import Workspace

_ROW = re.compile(rb"\((\d+),'(?:wikibase_item','Q(\d+)'|disambiguation',)")


def read_props(work: Workspace, paths: tuple[Path, ...]) -> None:
    """Saves sorted pairs of a page id and its item's number, and the ids of the disambiguation pages."""
    found = [np.zeros((0, 2), dtype=np.int64)]
    for path in paths:
        for rows in batched(sql_rows(path, "page_props", _ROW)):
            found.append(np.array([(int(page), int(item or 0)) for page, item in rows], dtype=np.int64))
    pages, items = np.concatenate(found).T
    work.save_array("page items", np.sort(pair(pages[items > 0], items[items > 0])))
    work.save_array("disambiguation ids", pages[items == 0])


def items_of(work: Workspace, page_ids: Array) -> Array:
    """The number in each page's Wikidata id, or 0."""
    pairs = work.array("page items")
    if not len(pairs):
        return np.zeros(len(page_ids), dtype=np.uint32)
    found = pairs[np.searchsorted(pairs, page_ids.astype(np.uint64) << 32).clip(max=len(pairs) - 1)]
    return np.where(found >> 32 == page_ids, found.astype(np.uint32), 0)
