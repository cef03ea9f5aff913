"""How much a mention's surroundings have in common with those of each cluster, for all clusters at once."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from annotator.clustering.context import ENTITY, FULL_WEIGHT, KIND_MASK, KINDS, NAME, REGION, TERM, WEIGHT_BITS

_ARTICLE = np.isin(range(len(KINDS)), (TERM, ENTITY, REGION, NAME)).astype(float)  # pages only repeat entities
_LAST = np.array([0xFFFFFFFF], np.uint32).tobytes()  # of no kind, and above every key, so a search ends on it


class Overlaps(NamedTuple):
    """Each has a row for every cluster, and all but `article` a column for every kind of key."""

    closest: np.ndarray  # the cosine with the cluster's most similar sighting
    usual: np.ndarray  # the mean of the cosines
    amount: np.ndarray  # the most that one sighting shares, counted in keys of full weight
    both: np.ndarray  # whether both sides have such keys
    article: np.ndarray  # the greatest cosine of the articles' words, entities and names together


def overlaps(me: bytes, clusters: Sequence[Sequence[bytes]], ignored: Iterable[int]) -> Overlaps:
    """Compares a mention's keys with those of each sighting of each cluster. The `ignored` keys match none."""
    sightings = [me, *chain.from_iterable(clusters)]
    mine = np.frombuffer(me + _LAST, np.uint32).copy()
    mine.sort()
    marks, own_weights = mine >> WEIGHT_BITS, mine & FULL_WEIGHT
    for key in ignored:
        own_weights[marks == key >> WEIGHT_BITS] = 0

    keys = np.frombuffer(b"".join(sightings), np.uint32)
    sought, weights = keys >> WEIGHT_BITS, keys & FULL_WEIGHT
    places = marks.searchsorted(sought)
    size = len(sightings) * len(KINDS)
    cells = np.arange(0, size, len(KINDS)).repeat([len(each) >> 2 for each in sightings]) + (sought & KIND_MASK)
    shared = (marks.take(places) == sought) * own_weights.take(places) * weights
    products = np.bincount(cells, shared, size).reshape(-1, len(KINDS))[1:]
    squares = np.bincount(cells, weights * weights, size).reshape(-1, len(KINDS))

    counts = list(map(len, clusters))
    starts = np.array([0, *accumulate(counts[:-1])])
    lengths = squares[1:] * squares[0]
    cosines = products / np.sqrt(lengths + 1)
    wholes = squares @ _ARTICLE
    return Overlaps(
        np.maximum.reduceat(cosines, starts),
        np.add.reduceat(cosines, starts) / np.array(counts)[:, None],
        np.maximum.reduceat(products, starts) / FULL_WEIGHT**2,
        np.logical_or.reduceat(lengths, starts),
        np.maximum.reduceat(products @ _ARTICLE / np.sqrt(wholes[1:] * wholes[0] + 1), starts),
    )
