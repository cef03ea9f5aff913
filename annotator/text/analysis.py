"""What the text stage hands to the later ones. Token ranges and offsets are end exclusive."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec import Struct

from annotator.records import EntityType
from annotator.text.labels import DATE_BEGINS, NUMBER_BEGINS
from annotator.text.runs import ranges


class Name(Struct, gc=False):
    """A named mention: characters `start` to `end`, tokens `first` to `last`."""

    start: int
    end: int
    first: int
    last: int
    text: str
    type: EntityType
    confidence: float = 1.0
    chain: int = -1
    reported: bool = True  # False for names that only serve as context, beside a document's given mentions


class Reference(Struct, gc=False):
    """A pronoun or a nominal ("the company") that stands for a chain."""

    first: int
    last: int
    chain: int
    kind: Literal["pronoun", "nominal"]
    confidence: float


class Value(Struct, gc=False):
    """A date or a number."""

    first: int
    last: int
    kind: Literal["DATE", "NUMBER"]


class Chain(Struct, gc=False):
    """The names that stand for one entity, in text order. `head` is the fullest of them."""

    names: list[Name]
    head: Name
    type: EntityType
    type_scores: tuple[float, ...]  # probabilities, in the order of ENTITY_TYPES


class Syntax(Struct, gc=False):
    """One sentence's parse. Lists are indexed from its first token, and so are `heads`; the root heads itself."""

    heads: list[int]
    labels: list[str]  # the dependency labels of spaCy's English pipelines
    tags: list[str]  # Penn Treebank


@dataclass(slots=True)
class Analysis:
    """A text's tokens, names and coreference. White space makes no tokens.

    `syntax(n)` parses sentence n, on demand. `annotator.text.spacy_doc.to_doc` gives all this as a spaCy `Doc`.
    """

    text: str
    words: list[str]
    lower: list[str]
    offsets: list[int]
    ends: list[int]
    terms: np.ndarray  # each token's `kb.terms.term_hash`, as uint32. That of a mark is 0
    sentences: list[tuple[int, int]]
    names: list[Name]
    chains: list[Chain]
    references: list[Reference]
    value_classes: np.ndarray  # each token's class among `labels.VALUES`
    syntax: Callable[[int], Syntax]

    @property
    def values(self) -> list[Value]:
        """The dates and numbers that are no part of a name, worked out on demand."""
        begins = np.isin(self.value_classes, (DATE_BEGINS, NUMBER_BEGINS))
        begins[[first for first, _ in self.sentences]] = True
        named = {token for name in self.names for token in range(name.first, name.last)}
        return [
            Value(first, last, "DATE" if self.value_classes[first] < NUMBER_BEGINS else "NUMBER")
            for first, last in ranges(self.value_classes > 0, begins)
            if named.isdisjoint(range(first, last))
        ]
