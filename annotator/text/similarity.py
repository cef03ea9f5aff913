"""The papers' tests of whether two strings may be one name: DICE_TEST, ACRO_TEST and SUBSTR_TEST.

Case, accents and punctuation are ignored.
"""

from collections import Counter
from functools import lru_cache
from operator import add

from annotator.kb.names import LEGAL_FORMS, fold_words
from annotator.text.wordlists import FUNCTION_WORDS

DICE_THRESHOLD = 0.8  # PolyU's value


@lru_cache(maxsize=1 << 15)
def _plain(name: str) -> str:
    return " ".join(fold_words(name))


@lru_cache(maxsize=1 << 12)
def _bigrams(plain: str) -> frozenset[str]:
    return frozenset(map(add, plain, plain[1:]))


def _dice(a: str, b: str) -> float:
    if a == b:
        return float(bool(a))
    left, right = _bigrams(a), _bigrams(b)
    return 2 * len(left & right) / (len(left) + len(right) or 1)


def dice(a: str, b: str) -> float:
    """The Dice coefficient of the two names' sets of character bigrams."""
    return _dice(_plain(a), _plain(b))


def dice_aligned(a: str, b: str) -> float:
    """The better of the coefficients with the longer name cut to the shorter's length, from the left or the right."""
    short, long = sorted((_plain(a), _plain(b)), key=len)
    return max(_dice(short, long[: len(short)]), _dice(short, long[len(long) - len(short) :]))


def is_substring(a: str, b: str) -> bool:
    """Whether either name's words occur, in a row, in the other."""
    short, long = sorted((_plain(a), _plain(b)), key=len)
    return bool(short) and f" {short} " in f" {long} "


def acronym_letters(name: str) -> str:
    """The folded letters of a name written as one word of capitals, or "" for any other name."""
    if not name.isupper() or " " in name:
        return ""
    letters = _plain(name).replace(" and ", "").replace(" ", "")
    return letters if len(letters) > 1 else ""


@lru_cache(maxsize=1 << 14)
def initialisms(name: str) -> frozenset[str]:
    """The folded initials of a name of several words, with and without its function words and its legal form."""
    words = _plain(name).removeprefix("the ").split()
    content = [word for word in words if word not in FUNCTION_WORDS]
    readings = (words, content, [word for word in content if word not in LEGAL_FORMS])
    return frozenset("".join(word[0] for word in reading) for reading in readings if len(reading) > 1)


def is_acronym(short: str, long: str) -> bool:
    """Whether `short` is exactly the initials of `long`."""
    return acronym_letters(short) in initialisms(long)


def is_acronym_any_order(short: str, long: str) -> bool:
    """Whether some of the initials of `long` spell `short` in any order: "DCR", "Democratic Republic of Congo"."""
    letters = acronym_letters(short)
    return bool(letters) and Counter(letters) <= Counter(word[0] for word in _plain(long).split())


def is_acronym_in_order(short: str, long: str) -> bool:
    """PolyU's looser test: the letters occur in `long` in their order, as "CHT" in "Chunghwa Telecom"."""
    letters, remaining = acronym_letters(short), iter(_plain(long))
    return bool(letters) and all(letter in remaining for letter in letters)


def is_acronym_same_start(short: str, long: str) -> bool:
    """LCC's looser test: both begin with one letter, as "TSEC" and "Taiwan Stock Exchange"."""
    letters = acronym_letters(short)
    return bool(letters) and _plain(long).startswith(letters[0])
