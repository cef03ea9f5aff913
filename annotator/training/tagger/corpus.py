"""Training text as flat arrays, one row a token, with the targets that each source of labels can give."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from itertools import chain
from typing import Self

import numpy as np

from annotator.records import ENTITY_TYPES
from annotator.text.labels import BEGINS, CONTINUES, DATE_BEGINS, NUMBER_BEGINS, OUTSIDE, RELATIONS, TAGS
from annotator.text.runs import ranges
from annotator.text.stock import NUMBER_LABELS
from annotator.training.tagger.teachers import Labels

IGNORED = -100  # PyTorch's mark for a token without a target


@dataclass
class Corpus:
    """A row of `edges` or `types` that is all zero teaches nothing."""

    words: np.ndarray  # of str objects
    opens: np.ndarray  # whether the token begins a passage
    edges: np.ndarray
    types: np.ndarray
    values: np.ndarray
    starts: np.ndarray
    tags: np.ndarray
    relations: np.ndarray
    heads: np.ndarray  # distances; meaningful only where `relations` is not IGNORED

    @classmethod
    def unlabelled(cls, passages: list[list[str]]) -> Self:
        words = np.array(list(chain.from_iterable(passages)), object)
        opens = np.zeros(len(words), bool)
        opens[np.cumsum([0, *map(len, passages[:-1])])] = True
        edges, types = (np.zeros((len(words), width), np.float32) for width in (3, len(ENTITY_TYPES)))
        return cls(words, opens, edges, types, *(np.full(len(words), IGNORED, np.int16) for _ in range(5)))

    @classmethod
    def parsed(cls, passages: list[list[str]], syntax: Labels) -> Self:
        """With everything but names taken from the syntax teacher."""
        corpus = cls.unlabelled(passages)
        begins = DATE_BEGINS * (syntax["entities"] == "DATE") + NUMBER_BEGINS * np.isin(
            syntax["entities"], NUMBER_LABELS
        )
        corpus.values[:] = begins + ((begins > 0) & ~syntax["entity_starts"])
        corpus.starts[:] = syntax["starts"]
        corpus.tags[:] = _numbered(syntax["tags"], TAGS, "XX")
        corpus.relations[:] = _numbered(syntax["relations"], RELATIONS, "dep")
        corpus.heads[:] = syntax["heads"]
        return corpus

    @classmethod
    def joined(cls, parts: Iterable["Corpus"]) -> Self:
        return cls(*map(np.concatenate, zip(*(part.columns() for part in parts), strict=True)))

    def columns(self) -> list[np.ndarray]:
        return [getattr(self, field.name) for field in fields(self)]

    def __len__(self) -> int:
        return len(self.words)

    def take(self, tokens: np.ndarray) -> Self:
        return type(self)(*(column[tokens] for column in self.columns()))

    def passage_numbers(self) -> np.ndarray:
        return self.opens.cumsum() - 1

    def mark(self, first: int, last: int, kind: int | None) -> None:
        """Makes a range one name, of a type or of the types that it has."""
        self.edges[first:last] = 0
        self.edges[first, BEGINS] = self.edges[first + 1 : last, CONTINUES] = 1
        if kind is not None:
            self.types[first:last] = 0
            self.types[first:last, kind] = 1

    def mark_outside(self, tokens: slice | np.ndarray) -> None:
        self.edges[tokens] = np.eye(3)[OUTSIDE]
        self.types[tokens] = 0

    def names(self) -> list[tuple[int, int]]:
        """The ranges that the targets make names."""
        edges = self.edges.argmax(axis=1)
        return ranges(edges != OUTSIDE, (edges == BEGINS) | self.opens)


def _numbered(labels: np.ndarray, known: list[str], fallback: str) -> np.ndarray:
    distinct, inverse = np.unique(labels, return_inverse=True)
    return np.array([known.index(label if label in known else fallback) for label in distinct])[inverse]
