import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from annotator.linking.lists import Lists, Sets
from annotator.linking.portrait import packed

HASHES = st.lists(st.sampled_from([0, 1, 2, 1 << 15, 1 << 31, (1 << 32) - 1]), max_size=5)


@given(st.lists(st.tuples(HASHES, HASHES), min_size=1, max_size=5))
def test_values_are_found_in_their_own_set_alone(pairs):
    held, asked = (Lists.of(map(packed, lists)) for lists in zip(*pairs, strict=True))
    places, owners = Sets(held.owners(), held.values, len(pairs)).find(asked, np.arange(len(pairs)))
    wanted = [(number, value) for number, (some, values) in enumerate(pairs) for value in values if value in some]
    assert list(zip(owners.tolist(), asked.values[places].tolist(), strict=True)) == wanted
