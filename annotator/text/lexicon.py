"""What the tagger knows of words before it reads them: vectors, counts, and the KB's names as hashed phrases."""

import re
import string
import struct
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self
from zlib import crc32

import numpy as np

from annotator.kb.terms import HASH_MASK, term_hash
from annotator.text.genders import HE, SHE, Genders

COMMON_WORD = 0.8  # a word is common if it has a capital in less than this share of its uses within sentences
CAPITALISED_COLUMN = 0  # of the vectors, where that share is kept, from 0 to 255

# Each token has one row of the embedding table from each of these ranges.
RANGES = {"word": 8192, "prefix": 3072, "suffix": 4096, "shape": 512, "place": 16, "phrase start": 40, "phrase end": 40}
WORD, PREFIX, SUFFIX, SHAPE, PLACE, PHRASE_START, PHRASE_END = np.cumsum([0, *RANGES.values()])[:-1].tolist()

# A word's description begins with its first four ids, and goes on with these columns. ROW is its row of the vectors,
# and 0 for an unknown word. CAPITAL and SMALL say what its first letter is.
COLUMNS = 10
HASH, ROW, TERM, LENGTH, CAPITAL, SMALL = range(4, COLUMNS)
_pack = struct.Struct(f"{COLUMNS}I").pack

LONGEST_PHRASE = 6  # tokens
PHRASE_BITS = 21  # a slot of the phrase table holds the hash's other 11 bits, and a class in 3
_MULTIPLIER = np.uint32(0x9E3779B1)

_PLAIN = str.maketrans(
    {**dict.fromkeys("“”", '"'), **dict.fromkeys("‘’", "'"), **dict.fromkeys("‐‑", "-"), **dict.fromkeys("–—", "--")}
)
_SHAPES = bytes.maketrans((string.ascii_letters + string.digits).encode(), b"x" * 26 + b"X" * 26 + b"d" * 10)
_RUNS = re.compile(rb"(.)\1{4,}")


def plain(word: str) -> str:
    """The word without accents or typographic marks."""
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFKD", word.translate(_PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)) or word


@lru_cache(maxsize=4096)
def _shape(pattern: bytes) -> tuple[int, bool, bool]:
    """The id of a word's shape, and whether it begins with a capital or with a small letter."""
    shape = _RUNS.sub(rb"\1" * 5, pattern)
    return SHAPE + crc32(shape) % (PLACE - SHAPE), shape.startswith(b"X"), shape.startswith(b"x")


def _letter_class(character: str) -> str:
    return "X" if character.isupper() else "x" if character.isalpha() else character if character.isascii() else "*"


def word_hash(word: str) -> int:
    return crc32(plain(word).lower().encode())


def phrase_hashes(hashes: np.ndarray) -> np.ndarray:
    """Row n holds the hash of the n + 2 words that begin at each token."""
    padded = np.concatenate([hashes, np.zeros(LONGEST_PHRASE, np.uint32)])
    phrases = np.empty((LONGEST_PHRASE - 1, len(hashes)), np.uint32)
    rolling = hashes * _MULTIPLIER
    for row in range(len(phrases)):
        rolling = np.multiply(rolling ^ padded[row + 1 : row + 1 + len(hashes)], _MULTIPLIER, out=phrases[row])
    return phrases


def phrase_slots(hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each phrase belongs in the table, and the check that the slot must hold."""
    return hashes >> (32 - PHRASE_BITS), hashes & ((1 << (32 - PHRASE_BITS)) - 1)


@dataclass(slots=True)
class Features:
    """The network's input for each token. `before` and `after` count the tokens to the edges of its block."""

    ids: np.ndarray
    rows: np.ndarray
    before: np.ndarray
    after: np.ndarray


class Lexicon:
    """Words are in order of frequency, and are looked up in lower case."""

    def __init__(self, hashes: np.ndarray, vectors: np.ndarray, phrases: np.ndarray, genders: Genders) -> None:
        self.vectors = vectors
        self.genders = genders
        self._phrases = phrases
        self._rows = dict(zip(hashes.tolist(), range(1, len(hashes) + 1), strict=True))

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / "lexicon.npz") as arrays:
            genders = {name: gender for gender in (HE, SHE) for name in arrays[gender].tobytes().decode().split()}
            return cls(arrays["hashes"], arrays["vectors"], arrays["phrases"], genders)

    def is_common(self, word: str) -> bool:
        """Whether this is an ordinary word, which is usually written in lower case."""
        row = self._rows.get(word_hash(word))
        return bool(row and self.vectors[row, CAPITALISED_COLUMN] < 255 * COMMON_WORD)

    def describe(self, words: list[str]) -> np.ndarray:
        """What can be said of each word without its context."""
        return np.frombuffer(b"".join(map(self._describe, words)), np.uint32).reshape(-1, COLUMNS)

    def _describe(self, word: str) -> bytes:
        if simple := word.isascii():
            letters = word.encode()
            lower = letters.lower()
        else:
            lower = (folded := plain(word)).lower().encode()
            letters = "".join(map(_letter_class, folded[:30])).encode()
        hashed = crc32(lower)
        row = self._rows.get(hashed, 0)
        shape, capital, small = _shape(letters[:30].translate(_SHAPES))
        return _pack(
            WORD + (row if row < PREFIX else 0),
            PREFIX + crc32(lower[:3]) % (SUFFIX - PREFIX),
            SUFFIX + crc32(lower[-3:]) % (SHAPE - SUFFIX),
            shape,
            hashed,
            row,
            hashed & HASH_MASK if simple and word.isalnum() else term_hash(word),
            len(word),
            capital,
            small,
        )

    def features(self, described: np.ndarray, blocks: list[int]) -> Features:
        """Adds what depends on the neighbours: the block's letter case and edges, and the KB's phrases."""
        count = len(described)
        edges = np.array([*blocks, count])
        lengths = edges[1:] - edges[:-1]
        before = np.arange(count) - edges[:-1].repeat(lengths)
        after = lengths.repeat(lengths) - 1 - before
        capital, small = np.add.reduceat(described[:, CAPITAL:], edges[:-1]).T
        case = np.where(capital > small, 2 + (small == 0), capital == 0)  # sentences, lower case, headline, capitals

        ids = np.empty((count, len(RANGES)), np.int32)
        ids[:, :HASH] = described[:, :HASH]
        ids[:, 4] = (PLACE + 4 * case).repeat(lengths) + (before == 0) + 2 * (after == 0)
        ids[:, 5], ids[:, 6] = PHRASE_START, PHRASE_END

        slots, checks = phrase_slots(phrase_hashes(described[:, HASH]))
        classes = (self._phrases.take(slots) ^ (checks << 3)).ravel()
        found = (classes - 1 < 7).nonzero()[0]  # unsigned, so an empty slot's 0 wraps round
        extra, first = np.divmod(found, count)
        within = extra < after[first]
        extra, first = extra[within], first[within]
        codes = classes[found[within]] * (LONGEST_PHRASE - 1) + extra
        ids[first, 5] = PHRASE_START + codes  # longer phrases come later, and win
        ids[first + extra + 1, 6] = PHRASE_END + codes
        return Features(ids, described[:, ROW], before, after)
