from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.kb.graph import scramble
from annotator.linking.relatedness import Cast, Graph, relate

UNIVERSE = 100_000


def related(link_sets, k, size=100):
    sketches = [np.sort(scramble(sorted(pages)))[:k].tobytes() for pages in link_sets]
    everyone = np.arange(len(link_sets))
    cast = Cast(everyone, everyone // size, everyone, everyone >= 0)
    _, pairs = relate(cast, Graph(sketches[::-1], k, UNIVERSE), Graph(sketches, k, UNIVERSE))
    measures = np.zeros((2, len(link_sets), len(link_sets)))
    measures[:, pairs.rows, pairs.others] = pairs.milne_witten, pairs.direct
    return measures


def milne_witten(a, b):
    fewer, more = sorted((len(a), len(b)))
    return max(0, 1 - log(more / len(a & b)) / log(UNIVERSE / fewer)) if a & b else 0


@given(st.lists(st.frozensets(st.integers(0, 200), max_size=100), min_size=1, max_size=6), st.integers(1, 6))
def test_short_lists_give_the_exact_measure_within_each_home(link_sets, size):
    measure, direct = related(link_sets, 128, size)
    places = np.arange(len(link_sets))
    others = (places[:, None] != places) & (places[:, None] // size == places // size)
    assert measure == pytest.approx(others * [[milne_witten(a, b) for b in link_sets] for a in link_sets], abs=1e-4)
    assert (direct == others * [[page in a for page in places] for a in link_sets]).all()


def test_sketches_of_long_lists_come_close():
    rng = np.random.default_rng(0)
    a, b = (frozenset(rng.choice(8000, size, replace=False).tolist()) for size in (3000, 2000))
    assert related([a, b], 128)[0, 0, 1] == pytest.approx(milne_witten(a, b), abs=0.08)
