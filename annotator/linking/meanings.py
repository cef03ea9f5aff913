"""Dense vectors for entities and contexts, made of their words' vectors, so that they serve any KB.

They tell that "beat" and "penalty" speak for a team, or "shares" for a firm, where its profile lacks those words.
"""

from pathlib import Path
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from annotator.kb.graph import Numbers
from annotator.kb.terms import WEIGHT_MASK
from annotator.linking.lists import Lists
from annotator.network import Floats, product

SIDE = 4  # tokens that are read on each side of a name
NAME_WORDS = 3  # of a name, that are left out of its article's topic
NO_WORD = 1  # the row of the vectors for punctuation and the text's edge. Row 0 is for an unknown word
_SLOT_SHIFT = 12  # one unknown word in twenty then falls on a known one's slot


def name_and_window(terms: Numbers, firsts: np.ndarray, lasts: np.ndarray) -> tuple[Numbers, Numbers]:
    """For each range of tokens, its first terms and those on both sides, along a new last axis. Pad `terms` by SIDE."""
    firsts, lasts, steps = firsts[..., None], lasts[..., None], np.arange(SIDE)
    inside = firsts + steps[:NAME_WORDS]
    return terms[inside] * (inside < lasts), terms[np.concatenate([firsts - SIDE + steps, lasts + steps], axis=-1)]


class Vocabulary:
    def __init__(self, hashes: Numbers) -> None:
        """Takes the term hashes of the words, commonest first. They get the rows after NO_WORD."""
        self._rows = np.zeros(1 << 32 - _SLOT_SHIFT, np.uint16)
        self._rows[hashes[::-1] >> _SLOT_SHIFT] = np.arange(len(hashes))[::-1] + NO_WORD + 1
        self._rows[0] = NO_WORD

    def rows(self, terms: Numbers) -> np.ndarray:
        return self._rows.take(terms >> _SLOT_SHIFT).astype(np.int32)


class Meanings:
    """An entity's vector is its title's beside its profile's. A context has two, of the same length as that."""

    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        self.arrays = arrays
        self.vocabulary = Vocabulary(arrays["hashes"])
        self._vectors = arrays["vectors"] * arrays["step"]
        self._weighted = self._vectors * arrays["weights"][:, None]
        self._topic, self._inner, self._outer = (
            arrays[name].astype(np.float64) for name in ("topic", "inner", "outer")
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(dict(arrays))

    def save(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, **self.arrays)

    def entities(self, titles: Lists, profiles: Lists) -> Floats:
        weights = (profiles.values & WEIGHT_MASK).astype(np.float32)
        return np.hstack([_unit(self._sums(titles)), _unit(self._sums(profiles, weights))])

    def contexts(self, texts: Lists, home: np.ndarray, names: Numbers, windows: Numbers) -> tuple[Floats, Floats]:
        """For each name, the vectors of its article's topic and of its place in the sentence.

        `texts` hold distinct terms, and `home` is each name's text. Each has a row of `names`, and two `windows`.
        """
        rows = self.vocabulary.rows
        topic = _unit(self._sums(texts)[home] - self._weighted[rows(names)].sum(axis=1))
        around = self._vectors[rows(windows)].reshape(2 * len(topic), -1)
        hidden = np.maximum(product(np.hstack([topic.repeat(2, axis=0), around]), self._inner) + self.arrays["bias"], 0)
        hidden = (hidden[::2] + hidden[1::2]) / 2
        return product(topic, self._topic), product(hidden, self._outer)

    def _sums(self, lists: Lists, weights: Floats | None = None) -> Floats:
        rows = self.vocabulary.rows(lists.values)
        weights = np.ones(len(rows), np.float32) if weights is None else weights
        return csr_array((weights, rows, lists.bounds), (len(lists.bounds) - 1, len(self._weighted))) @ self._weighted


def _unit(vectors: Floats) -> Floats:
    """Each row at length 1, or 0 if it is next to nothing."""
    return vectors / np.sqrt(np.square(vectors).sum(axis=1, keepdims=True) + 1e-2)
