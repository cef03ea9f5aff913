"""Name normalisation: the spellings of a name that differ only in case, accents, punctuation or spacing share a key."""

import re
import string
import unicodedata
from functools import lru_cache

# Letters that Unicode does not decompose into a plain letter and an accent.
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "ħ": "h", "ə": "e"}
)
_APOSTROPHES = frozenset("’‘ʻʼʾʿʹ´′")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_LABEL = re.compile(r" \(([^()]+)\)$")
# In lower case and without stops.
LEGAL_FORMS = frozenset(
    "inc incorporated corp corporation co company cos ltd limited llc llp lp plc pty pte pvt gmbh ag sa nv bv ab asa "
    "oy oyj spa srl kk se sdn bhd berhad tbk jsc pjsc oao ooo".split()
)
_SELDOM_SAID = LEGAL_FORMS | {"group", "holding", "holdings", "fc", "afc"}

_KEPT = (string.ascii_letters + string.digits).encode()
_SPACED = bytes(byte if byte in _KEPT or byte > 127 else 32 for byte in range(256)).lower()
_DROPPED = bytes(byte for byte in range(128) if byte not in _KEPT)


def fold(name: str) -> str:
    """The key of a surface form. It has no spaces, so "Wal-Mart" is "Walmart" and "U.S." is "US".

    >>> fold("McDonald ’s"), fold("São Paulo"), fold("Procter & Gamble")
    ('mcdonalds', 'saopaulo', 'procterandgamble')
    """
    plain = name.encode() if name.isascii() and "&" not in name and "$" not in name else _plain(name)
    return plain.translate(_SPACED, _DROPPED).decode()


def fold_words(name: str) -> list[str]:
    """The folded words of a name. Joined, they are `fold(name)`.

    >>> fold_words("Carrie-Ann O'Neil, U.S.")
    ['carrie', 'ann', 'oneil', 'us']
    """
    return fold_text(name).decode().split()


def fold_text(text: str) -> bytes:
    """Folded words in UTF-8, with one space or more between them."""
    return _plain(text).translate(_SPACED, b".'")


def _plain(text: str) -> bytes:
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda run: "".join(map(_plain_character, run[0])), text)
    return text.replace("&", " and ").replace("$", " dollar ").encode()  # or "US$" would be "US"


@lru_cache(maxsize=1 << 16)
def _plain_character(character: str) -> str:
    if character in _APOSTROPHES:
        return ""
    if unicodedata.category(character)[0] in "SZ":  # "™" decomposes into letters
        return " "
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold()).translate(_LETTERS)
    silent = ("Mn", "Mc", "Me", "Cf")  # accents, soft hyphens and the like
    return "".join(
        part if part.isalnum() else " "
        for part in parts
        if unicodedata.category(part) not in silent and part not in _APOSTROPHES
    )


def normalise_title(title: str) -> str:
    """A page's title as MediaWiki spells it: single spaces, a capital first, and no section.

    >>> normalise_title("new_York  City#History")
    'New York City'
    """
    title = " ".join(title.partition("#")[0].replace("_", " ").split())
    first = title[:1].upper()
    return first + title[1:] if len(first) == 1 else title


def split_label(title: str) -> tuple[str, str]:
    """A title's name, and the label that tells it from its namesakes.

    >>> split_label("Mercury (planet)")
    ('Mercury', 'planet')
    """
    found = _LABEL.search(title) if title.endswith(")") else None
    return (title[: found.start()], found[1]) if found else (title, "")


def strip_company_suffix(name: str, suffixes: frozenset[str] = LEGAL_FORMS) -> str:
    """The name without the legal forms at its end.

    >>> strip_company_suffix("Lumora Holdings Co., Ltd."), strip_company_suffix("The Limited")
    ('Lumora Holdings', 'The Limited')
    """
    words = name.split()
    shortest = 2 if words and words[0].lower() == "the" else 1
    kept = len(words)
    while kept > shortest and words[kept - 1].lower().replace(".", "").rstrip(",") in suffixes:
        kept -= 1
    if kept == len(words):
        return name
    if kept > shortest and words[kept - 1].lower() in ("&", "and"):
        kept -= 1
    return " ".join(words[:kept]).rstrip(",")


def short_name(organisation: str) -> str:
    """An organisation's name without its "The", its legal form, and a last "Group", "Holdings" or "F.C.".

    >>> short_name("The Walt Disney Company"), short_name("Lumora Holdings, Inc.")
    ('Walt Disney', 'Lumora')
    """
    return strip_company_suffix(organisation, _SELDOM_SAID).removeprefix("The ")
