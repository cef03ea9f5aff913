"""A shard's words as hashes, and where its pages and links lie among them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from annotator.kb.arrays import Array, ranges
from annotator.kb.build.parsing import FoldedProse
from annotator.kb.build.titles import NOWHERE
from annotator.kb.build.workspace import Shard, Workspace
from annotator.kb.graph import scramble
from annotator.kb.terms import fold_prose, word_hashes

MOST_CONTEXTS = 128  # links to one entity that are looked at, on average: more would change little and cost much
_CHUNK = 1 << 20


@dataclass(frozen=True)
class HashedTexts:
    """Text n has the words from `bounds[n]` up to `bounds[n + 1]`."""

    hashes: Array
    bounds: Array

    @classmethod
    def of(cls, texts: Iterable[str]) -> "HashedTexts":
        return cls.of_words([fold_prose(text).split() for text in texts])

    @classmethod
    def of_words(cls, texts: list[list[bytes]]) -> "HashedTexts":
        hashes = word_hashes([word for words in texts for word in words])
        return cls(hashes, np.cumsum([0, *map(len, texts)]))

    def words(self, texts: Array, most: int = 1 << 30) -> tuple[Array, Array]:
        """The first words of these texts, and for each word its text's place in `texts`."""
        starts = self.bounds[texts]
        places, owners = ranges(starts, np.minimum(self.bounds[texts + 1], starts + most))
        return self.hashes[places], owners


def hash_prose(work: Workspace, shard: Shard) -> None:
    prose = work.load("prose", shard.name, FoldedProse)
    is_letter = np.frombuffer(prose.text, dtype=np.uint8) != ord(" ")
    starts = np.flatnonzero(np.diff(is_letter, prepend=False, append=False))[::2]
    cuts = [0, *starts[_CHUNK::_CHUNK].tolist(), len(prose.text)]
    hashes = [word_hashes(prose.text[start:end].split()) for start, end in pairwise(cuts)]
    links = work.array("links", shard.name)
    work.save_array("words", np.concatenate(hashes), shard.name)
    work.save_array("word bounds", np.searchsorted(starts, prose.bounds), shard.name)
    work.save_array("link words", np.searchsorted(starts, [links["start"], links["end"]]).astype(np.int32), shard.name)


class ShardWords:
    """`links` are a sample of the shard's links. In prose, link n has the words from `first[n]` up to `last[n]`."""

    def __init__(self, work: Workspace, shard: Shard) -> None:
        self.prose = HashedTexts(work.array("words", shard.name), work.array("word bounds", shard.name))
        self.all_links = links = work.array("links", shard.name)
        draws = scramble(np.arange(len(links)) + shard.first) / 2**32
        chosen = draws * work.array("inlinks")[links["target"]] < MOST_CONTEXTS
        self.places = np.flatnonzero(chosen & (links["target"] != NOWHERE))
        self.links = links[self.places]
        self.in_prose = self.links["start"] >= 0
        self.first, self.last = work.array("link words", shard.name)[:, self.places]

    def beside(self, offset: int) -> tuple[Array, Array]:
        """The word so far before (-) or after (+) each link in prose, and that link's target."""
        places = (self.first + offset) if offset < 0 else (self.last + offset - 1)
        units = self.links["unit"]
        within = self.in_prose & (places >= self.prose.bounds[units]) & (places < self.prose.bounds[units + 1])
        return self.prose.hashes[places[within]], self.links["target"][within]
