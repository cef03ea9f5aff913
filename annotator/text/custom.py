"""Users' own entities, which are looked for whatever the tagger says."""

from collections.abc import Callable, Mapping

from annotator.records import ENTITY_TYPES, EntityType
from annotator.text.lexicon import plain
from annotator.text.reading import MISC, Reading
from annotator.text.runs import Range
from annotator.text.spans import Spans
from annotator.text.splitter import Splitter
from annotator.text.tokenizer import Tokens

HINT = 0.2  # the tagger's probability that makes a name of ordinary words in another letter case


class CustomNames:
    """Matches in any letter case. A name of ordinary words ("Blue Sky") needs its own case, or the tagger's help."""

    def __init__(self, names: Mapping[str, EntityType], splitter: Splitter, is_common: Callable[[str], bool]) -> None:
        self._is_common = is_common
        self._names: dict[tuple[str, ...], tuple[list[str], int]] = {}
        lengths: dict[str, set[int]] = {}
        for name, kind in names.items():
            if words := splitter.split(name):
                self._names[_key(words)] = (words, ENTITY_TYPES.index(kind))
                for opening in {words[0].lower(), plain(words[0]).lower()}:
                    lengths.setdefault(opening, set()).add(len(words))
        self._lengths = {word: sorted(found, reverse=True) for word, found in lengths.items()}

    def add(self, tokens: Tokens, reading: Reading, spans: Spans) -> dict[Range, int]:
        """Claims each match, and gives its type. Only a longer name that holds the match whole is left as it is."""
        found: dict[Range, int] = {}
        if not self._names:
            return found
        reached = 0
        for first in tokens.places(self._lengths):
            for length in self._lengths[tokens.lower[first]] if first >= reached else ():
                last = first + length
                words = tokens.words[first:last]
                typed, kind = self._names.get(_key(words), ([], 0))
                if len(typed) != length:
                    continue
                if words != typed and all(map(self._is_common, words)) and reading.inside[first:last].min() < HINT:
                    continue
                held = spans.at[first]
                if not (held and held[1] >= last and held != (first, last)) and spans.claim(first, last, cutting=True):
                    tagged = held == (first, last) and kind == MISC  # MISC is what an entity of no stated type gets
                    if not tagged:
                        found[first, last] = kind
                reached = last
                break
        return found


def _key(words: list[str]) -> tuple[str, ...]:
    return tuple(plain(word).lower() for word in words)
