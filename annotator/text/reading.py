"""What a tagger makes of tokens, before any rule or KB has had its say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from annotator.records import ENTITY_TYPES
from annotator.text.analysis import Syntax
from annotator.text.runs import Range
from annotator.text.tokenizer import Tokens

PER, ORG, GPE, LOC, MISC = range(len(ENTITY_TYPES))

WAVERING = 0.25  # the probability from which the KB is asked about words that a tagger left out


@dataclass(slots=True)
class Reading:
    """Names and sentences never cross a block's edge."""

    names: list[Range]
    wavering: list[Range]  # the runs of tokens that have at least the probability WAVERING
    scores: np.ndarray  # a column for each token: the probability that it is in a name, then of ENTITY_TYPES if it is
    kinds: list[int]  # each token's likeliest type
    value_classes: np.ndarray  # see `Analysis`
    sentence_starts: list[int]
    parse: Callable[[int, int], Syntax]  # the tree of a range of tokens

    @property
    def inside(self) -> np.ndarray:
        return self.scores[0]


Reader = Callable[[Sequence[Tokens]], list[Reading]]
