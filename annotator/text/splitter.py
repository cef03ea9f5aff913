"""spaCy's English tokenizer, adjusted so that names in news end on token boundaries.

It is asked about one chunk at a time: a run of visible characters.
"""

import re
from itertools import chain
from typing import Any

from annotator.text.cache import LONGEST_KEY, WordCache

CACHED_CHUNKS = 150_000  # about 20 MB
LARGEST_VOCABULARY = 100_000  # lexemes; spaCy never frees one, so its tokenizer is replaced at this size

_LETTER = r"[^\W\d_]"
_INFIXES = [
    rf"(?<=\.)[-–—/](?={_LETTER})",  # U.S.-led
    r"(?<=\d)[–—](?=\w)",
    rf"(?<=\w)[()\[\]\"“”;|](?=[\w–—-])|(?<=[)\]])[-–—]+|(?<={_LETTER})[‐‑](?={_LETTER})",
]
_SUFFIXES = [r"(?<=\w)[-/|]+"]
_PREFIXES = [rf"[-/|]+(?={_LETTER})"]

_PLAIN_WORD = re.compile(
    r"""([(\["“]?)"""  # an opening mark
    r"([A-Za-z]+(?:(?:--?|—)[A-Za-z]+)*|[0-9]+(?:[.,][0-9]+)*)(['’]s)?"  # words or a number, and a possessive
    r"""((?:[,?!]|(?<=[a-z0-9])\.|(?<=[A-Z]{2})\.)?["”]?|[;:]|[)\]"”][.,]?)"""  # closing marks
)
_DASH = re.compile("(--?|—)")
_PLAIN_PIECES = re.compile(r"\w{1,40}|\W")


def spacy_tokenizer() -> Any:
    """A tokenizer with a vocabulary of its own, which computes no lexical attributes."""
    from spacy.lang.en import English
    from spacy.tokenizer import Tokenizer as SpacyTokenizer
    from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex
    from spacy.vocab import Vocab

    defaults: Any = English.Defaults
    return SpacyTokenizer(
        Vocab(),
        rules=defaults.tokenizer_exceptions,
        prefix_search=compile_prefix_regex([*defaults.prefixes, *_PREFIXES]).search,
        suffix_search=compile_suffix_regex([*defaults.suffixes, *_SUFFIXES]).search,
        infix_finditer=compile_infix_regex([*defaults.infixes, *_INFIXES]).finditer,
        url_match=defaults.url_match,
        max_cache_size=0,
    )


class Splitter:
    def __init__(self) -> None:
        self._spacy = spacy_tokenizer()
        self._exceptions = frozenset(self._spacy.rules)
        self._chunks = WordCache(self.split_chunk, CACHED_CHUNKS)

    def split(self, text: str) -> list[str]:
        """The words of a text, for callers that need nothing else of them."""
        return list(chain.from_iterable(map(self._chunks.__getitem__, text.split())))

    def split_chunk(self, chunk: str) -> tuple[str, ...]:
        if len(chunk) > LONGEST_KEY:  # spaCy's affix search is quadratic in the length
            return (chunk,) if chunk.startswith(("http", "www.")) else tuple(_PLAIN_PIECES.findall(chunk))
        if chunk not in self._exceptions and (pieces := self._split_plain_word(chunk)):
            return pieces
        if len(self._spacy.vocab) > LARGEST_VOCABULARY:
            self._spacy = spacy_tokenizer()
        return tuple(token.text for token in self._spacy(chunk))

    def _split_plain_word(self, chunk: str) -> tuple[str, ...]:
        """What spaCy makes of a plain word with the usual marks around it, at a twentieth of the cost."""
        if chunk.isalpha() or chunk.isdigit():
            return (chunk,)
        found = _PLAIN_WORD.fullmatch(chunk)
        if not found:
            return ()
        opener, word, possessive, closers = found.groups("")
        parts = _DASH.split(word)
        if not self._exceptions.isdisjoint((*parts, word, parts[-1] + possessive, parts[-1] + closers[:1])):
            return ()
        return tuple(filter(None, (opener, *parts, possessive, *closers)))
