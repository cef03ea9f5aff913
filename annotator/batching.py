"""Cuts a stream of documents into the batches that are annotated together."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

# A batch is large enough to spread each stage's fixed cost, and small enough to stay in the processor's caches.
BATCH_CHARACTERS = 100_000
BATCH_DOCUMENTS = 128


def batches(
    items: Iterable[T], length: Callable[[T], int], most: int = BATCH_DOCUMENTS, room: int = BATCH_CHARACTERS
) -> Iterator[list[T]]:
    """A batch ends with its `most`th item, or with the one that fills its `room`, as `length` measures it.

    >>> [len(batch) for batch in batches(["word " * 8000] * 5, len)]
    [3, 2]
    """
    batch: list[T] = []
    filled = 0
    for item in items:
        batch.append(item)
        filled += length(item)
        if len(batch) >= most or filled >= room:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch
