"""Local search, where the papers call Lucene and Google. A query reads a bounded number of rows in any KB."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any
from zlib import crc32

from rapidfuzz import process
from rapidfuzz.distance import OSA

from annotator.kb.entries import KbEntity
from annotator.kb.tables import LONGEST_KEY, Table
from annotator.kb.terms import HASH_MASK, fold_prose

SHORTEST_FUZZY = 5  # letters; a shorter name is one edit away from many others
LONGEST_FUZZY = LONGEST_KEY // 2 - 1
LEAST_SIMILARITY = 0.75  # one edit in four letters
NEIGHBOURS = 4  # on each side, in each order
MOST_QUERY_WORDS = 8
NAME_POSTINGS = 48  # a word keeps its most linked entities
SHORTLIST = 5
TEXT_MATCH = 0.5  # what a word counts for in an entity's context profile, against 1 in its name
UNASKED_COST = 0.2  # of the score, were none of the entity's name in the query: it ranks a man above his biography

_NONE = memoryview(bytes(4))
# Letters that transliteration and hearing confuse. Vowels, "h" and "w" are dropped.
_SOUNDS = bytes.maketrans(b"cqgzvjd", b"kkksfkt")
_DOUBLED = re.compile(rb"(.)(?=\1)", re.DOTALL)


def sound_keys(keys: list[bytes]) -> list[bytes]:
    """Each sorts its form beside those that sound like it: "Qaddafi" beside "Gadhafi"."""
    sounds = _DOUBLED.sub(b"", b"~" + b" ~".join(keys).translate(_SOUNDS, b"aeiouyhw"))
    return list(map(b" ".join, zip(sounds.split(), keys, strict=False)))


def similar_keys(key: bytes, forms: Table, spellings: Table, least: float) -> list[tuple[bytes, float]]:
    """Other forms that are spelt nearly so, best first.

    A slip leaves a name's start, its end or its sound as it was. So the right form sorts near the wrong one forwards,
    backwards or by sound, and only those neighbours are compared.
    """
    if not SHORTEST_FUZZY <= len(key) <= LONGEST_FUZZY:
        return []
    cursor = spellings.cursor()
    near = _around(forms.cursor(), key)
    near += [found[::-1] for found in _around(cursor, key[::-1])]
    near += [found.partition(b" ")[2] for found in _around(cursor, sound_keys([key])[0])]
    found = process.extract(
        key, sorted(set(near) - {key}), scorer=OSA.normalized_similarity, score_cutoff=max(least, LEAST_SIMILARITY)
    )
    return [(other, similarity) for other, similarity, _ in found]


def _around(cursor: Any, key: bytes) -> list[bytes]:
    cursor.set_range(key)
    for _ in range(NEIGHBOURS):
        cursor.prev()
    return list(map(bytes, islice(cursor.iternext(values=False), 2 * NEIGHBOURS)))


def name_postings(postings: Table, word: bytes) -> memoryview:
    """How many people and organisations have the word in their name, and then the most linked entities that have it."""
    return postings.get(b"n" + crc32(word).to_bytes(4), _NONE).cast("I")


def _text_postings(postings: Table, word: bytes) -> list[int]:
    return postings.get(b"t" + (crc32(word) & HASH_MASK).to_bytes(4), _NONE[:0]).cast("I").tolist()


def name_words(entity: KbEntity) -> set[bytes]:
    return set(fold_prose(" ".join([entity.wikipedia or entity.name, *entity.aliases])).split())


def matching_entities(
    weights: dict[bytes, float], postings: Table, entity: Callable[[int], KbEntity], least: float
) -> dict[int, float]:
    """Entities with the query's words, by the share of its weight that they have.

    Context profiles are read only where `least` is so low that a match in them alone could reach it.
    """
    in_text = {word: _text_postings(postings, word) if least <= TEXT_MATCH else [] for word in weights}
    left = total = sum(weights.values())
    sums: dict[int, float] = {}
    cut = []
    for word in sorted(weights, key=weights.__getitem__, reverse=True):
        weight, named = weights[word], name_postings(postings, word)[1:].tolist()
        shares = dict.fromkeys(in_text[word], TEXT_MATCH * weight) | dict.fromkeys(named, weight)
        both = {number: sums[number] + shares[number] for number in sums.keys() & shares.keys()}
        sums |= shares | both if left >= least * total else both
        left -= weight
        if not sums and left < least * total:
            return {}
        if len(named) == NAME_POSTINGS:  # they are cut short, so an entity after the last may have the word too
            cut.append((named[-1], weight))
    scores = {}
    for number in sorted(sums, key=sums.__getitem__, reverse=True)[:SHORTLIST]:
        if sums[number] + sum([weight for last, weight in cut if number > last]) < least * total:
            continue
        found = entity(number)
        words, own = name_words(found), fold_prose(found.name).split()
        have = [weight * (word in words or TEXT_MATCH * (number in in_text[word])) for word, weight in weights.items()]
        unasked = len([word for word in own if word not in weights]) / max(len(own), 1)
        if (score := sum(have) / total * (1 - UNASKED_COST * unasked)) >= least:
            scores[number] = score
    return scores
