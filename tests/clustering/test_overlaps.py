from math import hypot

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.clustering.context import FULL_WEIGHT, KINDS, NAME, key_of, pack
from annotator.clustering.overlaps import overlaps

bags = st.dictionaries(st.tuples(st.integers(0, len(KINDS) - 1), st.sampled_from("abc")), st.integers(1, FULL_WEIGHT))


def keys(bag):
    return pack(key_of(kind, word, weight) for (kind, word), weight in bag.items())


def cosine(a, b, kind):
    these, those = ([bag.get((kind, word), 0) for word in "abc"] for bag in (a, b))
    return sum(x * y for x, y in zip(these, those, strict=True)) / hypot(hypot(*these) * hypot(*those), 1)


@given(bags, st.lists(st.lists(bags, min_size=1, max_size=3), min_size=1, max_size=3))
def test_each_kind_of_key_has_its_cosine_with_each_cluster(me, clusters):
    found = overlaps(keys(me), [list(map(keys, cluster)) for cluster in clusters], ())
    for number, cluster in enumerate(clusters):
        for kind in range(len(KINDS)):
            cosines = [cosine(me, bag, kind) for bag in cluster]
            assert found.closest[number, kind] == pytest.approx(max(cosines))
            assert found.usual[number, kind] == pytest.approx(sum(cosines) / len(cosines))


def test_an_ignored_key_is_not_shared_at_any_weight():
    found = overlaps(keys({(NAME, "a"): 7}), [[keys({(NAME, "a"): 7})]], [key_of(NAME, "a")])
    assert not found.amount.any() and found.both[0, NAME]
