"""Context terms are stored as hashes, so a KB holds no text. A stored term is its hash plus a one-byte weight."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from annotator.kb.graph import Numbers
from annotator.kb.names import fold_text

HASH_MASK = 0xFFFFFF00
WEIGHT_MASK = 0xFF  # a profile's weights have the length 255
MOST_TERMS = 48
# The table of inverse document frequencies has a byte for each hash: this many steps to 1, and 0 for a rare word.
IDF_STEPS = 16
RARE_IDF = 10.0  # one page in 22,000: a rarer word tells no more, since it is as likely to be an accident


def fold_prose(text: str) -> bytes:
    """Folded words. A possessive is a word of its own, so that "Iran's" has the term "iran"."""
    return fold_text((text + " ").replace("'s ", " s ").replace("’s ", " s "))


def word_hashes(words: Sequence[bytes]) -> Numbers:
    return np.fromiter(map(crc32, words), dtype=np.uint32, count=len(words))


def term_hashes(text: str) -> Numbers:
    """The hash of each word of a text, in order."""
    return word_hashes(fold_prose(text).split()) & np.uint32(HASH_MASK)


def has_term(profile: bytes, term: int) -> bool:
    """Whether a context profile holds a term. Any three bytes may match by chance, one time in 90,000."""
    return (term >> 8).to_bytes(3, "little") in profile


def term_hash(word: str) -> int:
    """The hash of one word."""
    return crc32(fold_text(word).strip()) & HASH_MASK
