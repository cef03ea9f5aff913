"""The keys of what stands beside an entity's names: telling words, the words for its role, and other names."""

from bisect import bisect_left
from operator import attrgetter

from annotator.clustering.context import BESIDE, FULL_WEIGHT, NEAR, ROLE, WEIGHT_BITS
from annotator.kb.terms import HASH_MASK
from annotator.text.analysis import Analysis, Chain, Name

MENTIONS = 4  # an entity is described where it is first named
NEAR_TOKENS = 6  # on each side: enough for "Leeds plumber John Smith, 34, of Acme"
LEAST_NEAR_WEIGHT = 2  # a word on one page in five tells nothing
ROLE_WEIGHTS = (15, 11, 9, 8)  # of the words before a name, from the nearest back
APPOSITION_WEIGHT = 9
NAME_TOKENS = 14  # how far another name may be, losing a step of weight with each token
NAMES_EACH_SIDE = 2

_JOINING = frozenset(("-", "'s", "’s"))
_first = attrgetter("first")


def neighbours(analysis: Analysis, chain: Chain, words: list[int], chains: list[int]) -> list[int]:
    """`words` holds each token's weighed word, and `chains` a key for each chain."""
    lower, weights = analysis.lower, {}
    near: set[int] = set()
    for name in reversed(chain.names[:MENTIONS]):  # so that the first mention's weights stand
        first, last = name.first, name.last
        near.update(words[max(0, first - NEAR_TOKENS) : first], words[last : last + NEAR_TOKENS])
        if last - first > 1 and lower[last : last + 1] == [","]:
            for place in range(last + 1, min(len(words), last + 1 + NEAR_TOKENS)):
                if lower[place] in ",.":
                    break
                if term := words[place] & HASH_MASK:
                    weights[term | ROLE << WEIGHT_BITS] = APPOSITION_WEIGHT
        for place, weight in zip(range(first - 1, -1, -1), ROLE_WEIGHTS, strict=False):
            if lower[place] not in _JOINING:
                if not (term := words[place] & HASH_MASK):
                    break
                weights[term | ROLE << WEIGHT_BITS] = weight

        for other in _around(analysis.names, name):
            gap = max(first - other.last, other.first - last, 0)
            if gap <= NAME_TOKENS and other.chain != name.chain:
                weights[chains[other.chain] & HASH_MASK | BESIDE << WEIGHT_BITS] = FULL_WEIGHT - gap
    keys = [word | NEAR << WEIGHT_BITS for word in sorted(near) if word & FULL_WEIGHT >= LEAST_NEAR_WEIGHT]
    return keys + [mark | weight for mark, weight in weights.items()]


def _around(names: list[Name], name: Name) -> list[Name]:
    place = bisect_left(names, name.first, key=_first)
    return names[max(0, place - NAMES_EACH_SIDE) : place + NAMES_EACH_SIDE + 1]
