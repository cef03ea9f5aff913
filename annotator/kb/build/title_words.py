"""What the rest of the dump says of a title's words: "Textile" is a common noun, and "Dominion" is no given name."""

from collections import Counter
from zlib import crc32

import numpy as np

from annotator.kb.arrays import Array
from annotator.kb.build.kinds import Kind
from annotator.kb.build.pages import Head
from annotator.kb.build.parsing import Article
from annotator.kb.build.workspace import Shard, Workspace
from annotator.kb.names import split_label

BUCKETS = 1 << 21  # words are counted by their hashes, so that memory does not grow with the dump
_FIRST, _SECOND, _NEXT_TO_LAST, _LAST, _ONLY = _PLACES = range(5)
_ROLES = np.array([0, 1, 1, 2, 3])  # of each place: the inner two are counted together
_TYPES = list(dict.fromkeys(kind.type for kind in Kind))
_COLUMNS = np.array([_TYPES.index(kind.type) for kind in Kind])
_NO_PUNCTUATION = bytes.maketrans(b',.;:!?"()', b" " * 9)


def gather_title_words(work: Workspace, shard: Shard, heads: list[Head], articles: list[Article]) -> None:
    """Saves the words of each title by their place, and how often each word stands in the pages' openings."""
    work.save_array("title words", np.array([_by_place(head.title) for head in heads], dtype=np.int32), shard.name)
    counts = Counter(word for article in articles for word in _words(article.opening))
    work.save_array("word counts", np.array([[*map(_bucket, counts)], [*counts.values()]], dtype=np.int32), shard.name)


def _words(text: str) -> list[bytes]:
    return text.encode().translate(_NO_PUNCTUATION).split()


def _bucket(word: bytes) -> int:
    """Even for a word with a capital, and the next number for the same word in lower case. 0 stands for no word."""
    return 2 * (1 + crc32(word.lower()) % (BUCKETS // 2 - 1)) + word.islower()


def _by_place(title: str) -> tuple[int, ...]:
    words = [*map(_bucket, _words(split_label(title)[0].partition(", ")[0]))] or [0]
    if len(words) == 1:
        return 0, 0, 0, 0, words[0]
    return words[0], words[1] * (len(words) > 2), words[-2] * (len(words) > 3), words[-1], 0


class TitleWords:
    """Counts each word in prose, and by its place in the titles of each kind. `kinds` is UNKNOWN where not known."""

    def __init__(self, work: Workspace, kinds: Array) -> None:
        self.kinds = kinds
        self.words = np.concatenate([work.array("title words", shard.name).copy() for shard in work.shards()])
        self.in_prose = np.zeros(BUCKETS, dtype=np.float32)
        for shard in work.shards():
            buckets, counts = work.array("word counts", shard.name)
            np.add.at(self.in_prose, buckets, counts.astype(np.float32))
        known = np.flatnonzero(kinds)
        self.in_titles = np.zeros((BUCKETS, _ROLES.max() + 1, len(_TYPES)), dtype=np.int32)
        np.add.at(self.in_titles, (self.words[known], _ROLES, _COLUMNS[kinds[known], None]), 1)

    def of(self, pages: Array) -> Array:
        """A row for each page. Its own title is left out of the counts, or it would give its kind away."""
        words, kinds = self.words[pages], self.kinds[pages]
        words[:, _LAST] += words[:, _ONLY]
        words = words[:, :_ONLY]
        titles, known = self.in_titles[words], np.flatnonzero(kinds)
        for place in _PLACES:
            own = words[known] == self.words[pages[known], place, None]
            titles[known, :, _ROLES[place], _COLUMNS[kinds[known]]] -= own
        counts = np.dstack([titles.reshape(*words.shape, -1), self.in_prose[words & ~1], self.in_prose[words | 1]])
        present = words > 0
        features = np.dstack([np.log1p(counts.astype(np.float32)) / 2, words % 2 == 1, present])
        return (features * present[..., None]).reshape(len(pages), -1)
