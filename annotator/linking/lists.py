"""Many lists or sets of hashes in one array, so that a step is taken for all of them at once."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from annotator.kb.arrays import distinct, pair
from annotator.kb.graph import Numbers

_SIEVE_SHIFT = 15  # leaves a table that stays in the processor's cache, and that a scene's words fill to 3%


class Lists(NamedTuple):
    """List n is `values[bounds[n] : bounds[n + 1]]`."""

    values: Numbers
    bounds: np.ndarray

    @classmethod
    def of(cls, packed: Iterable[bytes]) -> Self:
        """From lists of uint32 as the KB stores them."""
        lists = [b"", *packed]
        lengths = np.fromiter(map(len, lists), np.int32, len(lists))
        return cls(np.frombuffer(b"".join(lists), np.uint32), lengths.cumsum(dtype=np.int32) >> 2)

    def masked(self, mask: int) -> Self:
        return self._replace(values=self.values & np.uint32(mask))

    def lengths(self) -> np.ndarray:
        return self.bounds[1:] - self.bounds[:-1]

    def owners(self) -> np.ndarray:
        """The list that each value is in."""
        return np.arange(len(self.bounds) - 1).repeat(self.lengths())


class Sets:
    """Set n holds the `hashes` whose owner is n."""

    def __init__(self, owners: np.ndarray, hashes: Numbers, count: int) -> None:
        self._keys = distinct(pair(owners, hashes))
        bounds = self._keys.searchsorted(np.arange(count + 1, dtype=np.uint64) << 32)
        self.lists = Lists(self._keys.astype(np.uint32), bounds.astype(np.int32))
        self._sieve = np.zeros(1 << 32 - _SIEVE_SHIFT, bool)
        self._sieve[hashes >> _SIEVE_SHIFT] = True

    def find(self, lists: Lists, sets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Looks for the values of list n in set `sets[n]`. Gives the places and lists of those that are there."""
        places = self._sieve.take(lists.values >> _SIEVE_SHIFT).nonzero()[0]
        owners = lists.owners()[places]
        keys = pair(sets[owners], lists.values[places])
        there = self._keys.take(self._keys.searchsorted(keys), mode="clip") == keys
        return places[there], owners[there]
