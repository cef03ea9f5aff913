"""Counts, for every form, the pages whose prose has it and those whose prose links it.

A form's key has no spaces, so it is matched by a polynomial hash of its letters. Running sums give that hash for
every stretch of words in a shard at once.
"""

import numpy as np

from annotator.kb.arrays import Array, distinct, group_starts, pair
from annotator.kb.build.parsing import FoldedProse
from annotator.kb.build.runs import merge_keys
from annotator.kb.build.workspace import Shard, Workspace

LONGEST_FORM = 6  # words; a longer one is counted only where it is linked
_UNIT_BITS = 20  # a hash leaves these free for the page that has it
_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 1 << 64)


class Words:
    """The words of folded text. `starts` are their byte offsets."""

    def __init__(self, folded: bytes) -> None:
        content = np.frombuffer(folded, dtype=np.uint8)
        is_letter = content != ord(" ")
        self.starts, ends = np.flatnonzero(np.diff(is_letter, prepend=False, append=False)).reshape(-1, 2).T
        lengths = ends - self.starts
        terms = _powers(_BASE, int(lengths.sum()))
        terms *= content[is_letter]
        self._sums = np.zeros(len(lengths) + 1, dtype=np.uint64)
        self._sums[1:] = np.cumsum(terms, out=terms)[np.cumsum(lengths) - 1]
        self._shifts = np.ones(len(lengths) + 1, dtype=np.uint64)
        self._shifts[1:] = np.cumprod(_powers(_INVERSE, int(lengths.max(initial=0)))[lengths - 1])

    def hashes(self, first: Array | slice, last: Array | slice) -> Array:
        """Of the words from each `first` up to each `last`."""
        return (self._sums[last] - self._sums[first]) * self._shifts[first] >> _UNIT_BITS


def _powers(base: int, count: int) -> Array:
    powers = np.full(count, base, dtype=np.uint64)
    return np.cumprod(powers, out=powers)


def key_hashes(keys: list[str]) -> Array:
    return Words(" ".join(keys).encode()).hashes(slice(0, -1), slice(1, None))


def list_forms(work: Workspace) -> None:
    ranges = map(distinct, merge_keys(work, "form hash runs", 0))
    work.save_array("form hashes", np.concatenate([*ranges, np.array([(1 << 64) - 1], dtype=np.uint64)]))


def count_forms(work: Workspace, shard: Shard) -> None:
    """Saves rows of a form's index, the pages that have it, and the pages that link it."""
    forms, links = work.array("form hashes"), work.array("links", shard.name)
    links = links[links["start"] >= 0]
    prose = work.load("prose", shard.name, FoldedProse)
    # A page with no links at all says nothing about what editors link.
    text = bytearray(b" " * len(prose.text))
    for unit in distinct(links["unit"]).tolist():
        text[prose.bounds[unit] : prose.bounds[unit + 1]] = prose.text[prose.bounds[unit] : prose.bounds[unit + 1]]
    words = Words(bytes(text))
    units = np.repeat(np.arange(len(prose.bounds) - 1), np.diff(np.searchsorted(words.starts, prose.bounds)))

    def known(hashes: Array, pages: Array) -> Array:
        keys = np.sort(pair(hashes, pages, _UNIT_BITS))  # sorted keys are found many times faster
        index = np.searchsorted(forms, keys >> _UNIT_BITS)
        return pair(index, keys & ((1 << _UNIT_BITS) - 1), _UNIT_BITS)[forms[index] == keys >> _UNIT_BITS]

    spans = np.searchsorted(words.starts, links["start"]), np.searchsorted(words.starts, links["end"])
    linked = distinct(known(words.hashes(*spans), links["unit"]))
    seen = [linked]
    for length in range(1, min(LONGEST_FORM, len(units)) + 1):
        hashes = words.hashes(slice(0, -length), slice(length, None))
        within = units[: len(hashes)] == units[length - 1 :]
        seen.append(known(hashes[within], units[: len(hashes)][within]))
    found = distinct(np.concatenate(seen)) >> _UNIT_BITS
    starts = group_starts(found)
    linking = np.bincount(np.searchsorted(found[starts], linked >> _UNIT_BITS), minlength=len(starts))
    rows = np.stack([found[starts].astype(np.int64), np.diff(starts, append=len(found)), linking])
    work.save_array("form counts", rows.astype(np.int32), shard.name)


class LinkProbabilities:
    def __init__(self, work: Workspace) -> None:
        self._forms = work.array("form hashes")
        self._counts = np.zeros((2, len(self._forms)), dtype=np.int32)
        for shard in work.shards():
            rows = work.array("form counts", shard.name)
            self._counts[:, rows[0]] += rows[1:]

    def of(self, keys: list[str]) -> list[float]:
        """Smoothed by Jeffreys' prior, so a form that no prose has gets one half. Two digits are kept."""
        seen, linked = self._counts[:, np.searchsorted(self._forms, key_hashes(keys))]
        shares = (linked + 0.5) / (seen + 1)
        scale = 10 ** (1 - np.floor(np.log10(shares)))
        return (np.round(shares * scale) / scale).tolist()
