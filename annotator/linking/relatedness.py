"""Milne and Witten's relatedness: the Normalised Google Distance between two entities' sets of links.

The sets are read as bottom-k sketches, so the cost is the same for "United States" as for a village.
"""

from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from annotator.kb.graph import scramble
from annotator.linking.lists import Lists

# A sorted key is a home, a page's hash, and an owner: twice a row, plus 1 if the page is that row's own.
_OWNER_BITS = 19
_HOME_SHIFT = 32 + _OWNER_BITS


class Cast(NamedTuple):
    """The entities to relate. Each array has an entry for each row."""

    numbers: np.ndarray
    home: np.ndarray
    group: np.ndarray
    chosen: np.ndarray


class Relatedness(NamedTuple):
    """The pairs of one of the `rows` and one of the chosen `others` that have something in common."""

    rows: np.ndarray
    others: np.ndarray
    milne_witten: np.ndarray
    overlap: np.ndarray  # the share of the row's links that the other has too
    direct: np.ndarray  # whether the other's own page is among the row's links


class Graph(NamedTuple):
    """One kind of link. Each row's sketch holds up to `k` of `universe` pages."""

    sketches: list[bytes]
    k: int
    universe: int


def relate(cast: Cast, *graphs: Graph) -> list[Relatedness]:
    """For each graph, relates each row to the chosen rows of its home that are of another group and another entity."""
    # The graphs go through each step together, as further rows with homes of their own.
    count = len(cast.numbers)
    graph = np.arange(len(graphs)).repeat(count)
    cast = Cast(*[np.concatenate([column] * len(graphs)) for column in cast])
    cast = cast._replace(home=cast.home * len(graphs) + graph)
    sketches = Lists.of(chain.from_iterable([each.sketches for each in graphs]))
    k, universe = np.array([(each.k, each.universe) for each in graphs])[graph].T
    rows, others, counts, direct = _shared_pages(sketches, cast)
    apart = ((cast.group[rows] != cast.group[others]) & (cast.numbers[rows] != cast.numbers[others])).nonzero()[0]
    rows, others = rows[apart], others[apart]

    # A full sketch holds the links whose hash is at most its last, so that hash gives the rate of sampling.
    lengths = sketches.lengths()
    rates = np.ones(len(lengths), np.float32)
    rates[lengths == k] = sketches.values[sketches.bounds[1:][lengths == k] - 1] * 2**-32
    sizes = np.maximum(lengths / rates, 1, dtype=np.float32)
    own, other = sizes[rows], sizes[others]
    fewer, more = np.minimum(own, other), np.maximum(own, other)
    shared = np.minimum(counts[apart] / np.minimum(rates[rows], rates[others]), fewer)
    distance = np.log(more / (shared + 1e-9)) / np.log(np.maximum(universe[rows] / fewer, 2))
    columns = rows % count, others % count, np.maximum(1 - distance, 0), shared / own, direct[apart]
    edges = pairwise(rows.searchsorted(np.arange(len(graphs) + 1) * count).tolist())
    return [Relatedness(*[column[start:end] for column in columns]) for start, end in edges]


def _shared_pages(sketches: Lists, cast: Cast) -> tuple[np.ndarray, ...]:
    """Pairs of a row and a chosen row, how many pages both sketches hold, and whether the first holds the second's."""
    numbers, home, _, chosen = cast
    marks = home << _HOME_SHIFT | np.arange(0, 2 * len(home), 2)
    hashes = np.concatenate([sketches.values, scramble(numbers[chosen])], dtype=np.int64)
    keys = np.concatenate([marks.repeat(sketches.lengths()), marks[chosen] + 1]) | hashes << _OWNER_BITS
    keys.sort()

    # Most pages occur once in their home, and are dropped.
    pages = keys >> _OWNER_BITS
    again = np.zeros(len(keys) + 1, bool)
    np.equal(pages[1:], pages[:-1], out=again[1:-1])
    kept = (again[:-1] | again[1:]).nonzero()[0]
    owners = (keys[kept] & (1 << _OWNER_BITS) - 1).astype(np.int32)
    bounds = np.append((~again[kept]).nonzero()[0], len(kept)).astype(np.int32)
    rows, own = owners >> 1, owners & 1

    # One product counts both: a shared page adds 1, and the other's own page a half.
    shape = len(home), len(bounds) - 1
    holding = csc_array(((1 - own).astype(np.float32), rows, bounds), shape)
    wanted = chosen[rows]
    wanted_bounds = np.append(0, wanted.cumsum())[bounds].astype(np.int32)
    held = csr_array(((1 - own[wanted] / 2).astype(np.float32), rows[wanted], wanted_bounds), shape[::-1])
    sums = holding.tocsr() @ held
    counts = np.floor(sums.data)
    return np.arange(len(home)).repeat(np.diff(sums.indptr)), sums.indices.astype(np.intp), counts, sums.data > counts
