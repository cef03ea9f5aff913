"""The keys by which two mentions' surroundings are compared.

A key has 32 bits: a hash of 24, then its kind and its weight, of 4 each. Keys match whatever their weights.
"""

from array import array
from collections.abc import Iterable, Sequence
from zlib import crc32

from annotator.kb.terms import HASH_MASK

KINDS = (
    # Of the article:
    "terms",  # its words of highest TF-IDF
    "entities",  # its linked entities, but for regions
    "regions",  # its countries, states and towns, by how often it names them
    "pages",  # pages that link to its entities, for their relatedness
    "nil_names",
    # Of one entity in it:
    "nearby_words",
    "role_words",  # those that introduce the name: "Leeds plumber John Smith", "John Smith, a plumber"
    "nearby_names",
    "titles",
    "ties",  # to people and organisations
    "places",
)
TERM, ENTITY, REGION, PAGE, NAME, NEAR, ROLE, BESIDE, TITLE, TIE, PLACE = range(len(KINDS))
WEIGHT_BITS = 4
FULL_WEIGHT = KIND_MASK = (1 << WEIGHT_BITS) - 1


def key_of(kind: int, text: str, weight: int = FULL_WEIGHT) -> int:
    return crc32(text.encode()) & HASH_MASK | kind << WEIGHT_BITS | weight


def kind_of(key: int) -> int:
    return key >> WEIGHT_BITS & KIND_MASK


def pack(keys: Iterable[int]) -> bytes:
    return array("I", keys).tobytes()


def unpack(keys: bytes) -> Sequence[int]:
    return memoryview(keys).cast("I")
