"""The candidates of many names, from one article or several, side by side, so that each step is one array step."""

from itertools import chain as joined
from typing import NamedTuple

import numpy as np

from annotator.linking.evidence import Evidence, Shortlist
from annotator.linking.lists import Lists, Sets
from annotator.linking.meanings import SIDE, name_and_window
from annotator.network import Floats
from annotator.text.analysis import Analysis, Chain

Columns = dict[str, np.ndarray]

_GAP = np.zeros(SIDE, np.uint32)


class Stretch(NamedTuple):
    """Some chains of one article, which are each other's context, and the tokens that they are read with."""

    article: int
    analysis: Analysis
    tokens: slice
    chains: list[Chain]
    shortlists: list[Shortlist]


class Scene:
    """Row r is a candidate of chain `group[r]`; the rows of chain c begin at `starts[c]`, likeliest first.

    Chain c is of stretch `chain_home[c]`, and row r of stretch `home[r]`. No row's features depend on another stretch.
    """

    def __init__(self, stretches: list[Stretch]) -> None:
        self.stretches = stretches
        self.chains = list(joined.from_iterable([stretch.chains for stretch in stretches]))
        self.shortlists = shortlists = list(joined.from_iterable([stretch.shortlists for stretch in stretches]))
        self.portraits = list(joined.from_iterable([shortlist.portraits for shortlist in shortlists]))
        self.numbers = np.array([portrait.number for portrait in self.portraits])
        self.sizes = np.array([len(shortlist.portraits) for shortlist in shortlists])
        self.starts = self.sizes.cumsum() - self.sizes
        self.group = np.arange(len(shortlists)).repeat(self.sizes)
        self.chain_home = np.arange(len(stretches)).repeat([len(stretch.chains) for stretch in stretches])
        self.home = self.chain_home[self.group]
        rows = np.frombuffer(b"".join([shortlist.rows for shortlist in shortlists]), np.float32)
        self.evidence = Evidence(*rows.reshape(len(self.group), -1).T.copy())
        self.profiles = Lists.of([portrait.terms for portrait in self.portraits])
        self._read_words()

    def _read_words(self) -> None:
        """Sets each stretch's `words`. Each chain gets the terms of its first name, and `windows` around two names."""
        texts = [stretch.analysis.terms[stretch.tokens] for stretch in self.stretches]
        terms = np.concatenate([_GAP, *joined.from_iterable([(text, _GAP) for text in texts])])
        lengths = np.array(list(map(len, texts))) + SIDE
        self.words = Sets(np.arange(len(texts)).repeat(lengths), terms[SIDE:], len(texts))

        pairs = [(chain.names[0], chain.names[len(chain.names) > 1]) for chain in self.chains]
        edges = np.array([(a.first, a.last, b.first, b.last) for a, b in pairs]).reshape(-1, 2, 2)
        ends = lengths.cumsum()
        shifts = ends - [stretch.tokens.stop for stretch in self.stretches]
        edges += shifts[self.chain_home, None, None]
        ends = ends[self.chain_home]
        beyond = edges[:, 1, 1] > ends  # the second name lies in a later stretch
        edges[beyond, 1] = edges[beyond, 0]
        names, self.windows = name_and_window(terms, *np.minimum(edges, ends[:, None, None]).transpose(2, 0, 1))
        self.names = names[:, 0]

    def total(self, column: Floats) -> Floats:
        """For each candidate, the sum over its chain's candidates."""
        return np.add.reduceat(column, self.starts)[self.group]

    def share(self, column: Floats) -> Floats:
        return column / (self.total(column) + 1e-9)

    def behind(self, column: Floats) -> Floats:
        """How far each candidate is below the best of its chain."""
        return np.maximum.reduceat(column, self.starts)[self.group] - column

    def best(self, scores: Floats) -> np.ndarray:
        """The row of each chain's highest score."""
        return np.lexsort((-scores, self.group))[self.starts]

    def tally(self, rows: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """For each candidate, how often it is among `rows`, or with what weight."""
        return np.bincount(rows, weights, len(self.group))

    def most(self, rows: np.ndarray, values: np.ndarray) -> np.ndarray:
        """For each candidate, the greatest of the values that it has among `rows`, or 0."""
        greatest = np.zeros(len(self.group), values.dtype)
        np.maximum.at(greatest, rows, values)
        return greatest
