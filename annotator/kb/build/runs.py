"""Sorting in bounded memory: tasks write sorted runs to disk, and a later one reads them all in order."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from annotator.kb.arrays import Array
from annotator.kb.build.workspace import Workspace

T = TypeVar("T")

ROWS_A_CHUNK = 256  # a merge holds one chunk of every run, and English Wikipedia makes about 4,000 runs
ROWS_A_BATCH = 50_000
KEYS_A_RANGE = 4_000_000  # 32 MB, and several times that while they are worked on
_SAMPLE_STEP = 4096


def write_run(work: Workspace, name: str, part: object, rows: list[Any]) -> None:
    """Rows are tuples of plain values."""
    rows.sort()
    with work.path(name, part).open("wb") as file:
        for chunk in batched(rows, ROWS_A_CHUNK):
            packed = msgspec.msgpack.encode(chunk)
            file.write(len(packed).to_bytes(4) + packed)


def merge_runs(work: Workspace, name: str, row: Any) -> Iterator[Any]:
    decoder = msgspec.msgpack.Decoder(list[row])
    return heapq.merge(*(_read_run(path, decoder) for path in work.parts(name)))


def _read_run(path: Path, decoder: msgspec.msgpack.Decoder) -> Iterator[Any]:
    position, size = 0, path.stat().st_size
    while position < size:
        with path.open("rb", buffering=0) as file:  # there may be more runs than a process may keep open
            file.seek(position)
            packed = file.read(int.from_bytes(file.read(4)))
        position += 4 + len(packed)
        yield from decoder.decode(packed)


def batched(rows: Iterable[T], size: int = ROWS_A_BATCH) -> Iterator[list[T]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        yield batch


def write_keys(work: Workspace, name: str, part: object, keys: Array) -> None:
    """A run of uint64, for what is too plentiful to be tuples."""
    work.save_array(name, np.sort(keys), part)


def merge_keys(work: Workspace, name: str, shift: int) -> Iterator[Array]:
    """All runs' keys, in sorted ranges. Keys that agree above their lowest `shift` bits come in one range."""
    parts = [path.name for path in work.parts(name)]
    samples = [work.array(name, part)[::_SAMPLE_STEP].copy() for part in parts]
    step = max(KEYS_A_RANGE // _SAMPLE_STEP, 1)
    sample = np.sort(np.concatenate([np.zeros(0, np.uint64), *samples]))
    bounds = np.unique(sample[step::step] >> shift << shift)
    cuts = [[0, *np.searchsorted(work.array(name, part), bounds).tolist(), None] for part in parts]
    for index in range(len(bounds) + 1 if parts else 0):
        taken = [
            work.array(name, part)[cut[index] : cut[index + 1]].copy() for part, cut in zip(parts, cuts, strict=True)
        ]
        if len(keys := np.concatenate(taken)):
            keys.sort()
            yield keys
