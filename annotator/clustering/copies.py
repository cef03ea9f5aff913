"""A sketch of a text by which its syndicated and lightly edited copies are found: Broder's bottom-k of shingles."""

import numpy as np

from annotator.clustering.context import unpack
from annotator.kb.graph import Numbers

SKETCH_LENGTH = 64  # estimates resemblance to within about 0.06
# Changing one word in ten leaves about 0.7, and so does cutting a third. Two reports of one event share far less.
COPY_RESEMBLANCE = 0.5
# Two writers may well put one fact in nearly the same sentence, so more is asked of a text below this many characters.
SHORT_TEXT = 400

_FACTORS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], dtype=np.uint64)


def sketch(terms: Numbers) -> bytes:
    """32-bit prints of the runs of three words with the lowest hashes, lowest first, from the words' term hashes."""
    words = terms[terms != 0]
    if not len(words):
        return b""
    runs = np.convolve(words.astype(np.uint64), _FACTORS, "valid")
    runs.sort()
    return (runs[:SKETCH_LENGTH] >> np.uint64(16)).astype(np.uint32).tobytes()


def least_resemblance(length: int) -> float:
    """What makes a copy, of texts of this many characters."""
    return 1 - (1 - COPY_RESEMBLANCE) * min(1, length / SHORT_TEXT)


def resemblance(a: bytes, b: bytes) -> float:
    """The share of the longer text's shingles that the other has too."""
    these, those = set(unpack(a)), set(unpack(b))
    return len(these & those) / max(len(these), len(those), 1)
