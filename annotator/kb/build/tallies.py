"""Counts of hashed words by entity, too many for memory: each is a uint64 of the owner, the hash and the count."""

from collections.abc import Iterator

import numpy as np

from annotator.kb.arrays import Array, group_starts
from annotator.kb.build.runs import merge_keys
from annotator.kb.build.workspace import Workspace

_COUNT_BITS = 14
_HASH_BITS = 24  # which leaves 26 for the owner: 67 million pages
FULL = (1 << _COUNT_BITS) - 1  # counts stop here


def tally(owners: Array, hashes: Array, count: int = 1) -> Array:
    """`hashes` are uint32, of which the top 24 bits are kept."""
    keys = owners.astype(np.uint64) << _HASH_BITS | hashes >> (32 - _HASH_BITS)
    return keys << _COUNT_BITS | np.uint64(count)


def write_tallies(work: Workspace, name: str, part: str, tallies: list[Array]) -> None:
    work.save_array(name, _added(np.sort(np.concatenate(tallies))), part)


def read_tallies(work: Workspace, name: str) -> Iterator[tuple[Array, Array, Array]]:
    """Owners, 24-bit hashes and counts, in order, and a range of whole owners at a time."""
    for keys in map(_added, merge_keys(work, name, _COUNT_BITS + _HASH_BITS)):
        hashes = (keys >> _COUNT_BITS).astype(np.uint32) & ((1 << _HASH_BITS) - 1)
        yield (keys >> (_COUNT_BITS + _HASH_BITS)).astype(np.int32), hashes, (keys & FULL).astype(np.float32)


def _added(keys: Array) -> Array:
    starts = group_starts(keys >> _COUNT_BITS)
    return keys[starts] >> _COUNT_BITS << _COUNT_BITS | np.minimum(np.add.reduceat(keys & FULL, starts), FULL)
