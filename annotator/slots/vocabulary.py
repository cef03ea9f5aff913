"""Turns words and names into the symbols that patterns match, through the lexicons, with tolerance for typos."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from msgspec import Struct
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from annotator.network import MODELS
from annotator.slots.automaton import SKIP, Automaton, Symbol
from annotator.slots.definitions import Definitions
from annotator.slots.patterns import normal, pieces
from annotator.text.similarity import DICE_THRESHOLD, dice

WORD_CLASSES = MODELS / "slots" / "word_classes.txt.gz"
MAX_WORDS = 150_000  # spellings remembered, about 15 MB
MIN_TYPO_LENGTH = 6  # shorter words are one edit from too many others
MIN_CAPITALISED_TYPO_LENGTH = 8  # and shorter capitalised ones are names: Walter is no waiter
TYPO_DICE = {1: 0.55, 2: DICE_THRESHOLD}  # by edits. One swap in a nine-letter word leaves 0.62
_SHAPES = {
    "DIGITS": r"\d{1,3}(,\d{3})+|\d{1,12}(\.\d{1,3})?",
    "YEAR": r"1\d{3}|20\d\d",
    "YEARS": r"(1\d{3}|20\d\d)[–—](1\d{3}|20\d\d)",
    "DAY": r"(0?[1-9]|[12]\d|3[01])(st|nd|rd|th)?",
    "AGE": r"[1-9]\d?|1[01]\d",
    "DECADE": r"(1\d|20)\d0'?s",
    "ORDINAL": r"\d+(st|nd|rd|th)",
    "ISO_DATE": r"\d{4}-\d\d-\d\d",
    "WEB_ADDRESS": r"(https?://|www\.)\S{4,300}|([a-z0-9-]{1,63}\.){1,4}(com|org|net|edu|gov|io|int|info|co\.uk|org\.uk)(/\S*)?",
}
_SHAPE_TESTS = [(tag, re.compile(shape).fullmatch) for tag, shape in _SHAPES.items()]
_HYPHENS = ("-", "‐", "‑")


@dataclass(slots=True, eq=False)
class Phrase:
    """A node of the trie of lexicon entries. `canonical` is the normal form that each lexicon gives this one."""

    tags: set[str] = field(default_factory=set)
    canonical: dict[str, str] = field(default_factory=dict)
    longer: dict[str, "Phrase"] = field(default_factory=dict)
    symbol: Symbol | None = None


class Word(Struct, eq=False, gc=False):
    """What patterns know of a spelling. `normal` is in lower case and mended of typos; `kind` is its class.

    Most words are in no pattern or lexicon. Those of one class share a Word, whose `normal` is empty.
    """

    normal: str
    kind: str
    symbol: Symbol
    phrase: Phrase | None
    plural: bool
    trigger: bool
    opens: bool  # a filler may begin with it
    notable: bool  # it is a trigger, or may begin a filler or a longer phrase


@cache
def word_classes() -> dict[str, list[str]]:
    """Common English words by their usual parts of speech, which patterns use in place of a tagger.

    Words of closed classes, such as prepositions, are listed under no class.
    """
    lines = (line.partition("\t") for line in gzip.decompress(WORD_CLASSES.read_bytes()).decode().splitlines())
    return {classes: words.split() for classes, _, words in lines}


class Vocabulary(dict[str, Word]):
    """`vocabulary[spelling]` is its Word, worked out on first sight."""

    def __init__(self, definitions: Definitions, fillers: Automaton) -> None:
        self.literals = definitions.words
        self.fillers = fillers
        self.trie = Phrase()
        self.in_names: dict[str, set[str]] = defaultdict(set)
        self.kb_classes: dict[str, set[str]] = defaultdict(set)
        self.triggers = frozenset(tag for slot in definitions.slots.values() for tag in slot.triggers)
        self._symbols: dict[frozenset[str], Symbol] = {}
        self._classes = {word: classes for classes, words in word_classes().items() for word in words}
        self._listed = {*self.literals, *word_classes()[""]}
        self._spellings: dict[str, set[str]] = defaultdict(set)
        for name, lexicon in definitions.lexicons.items():
            for entry in lexicon.words:
                self._add(name, entry, lexicon.plurals, lexicon.typos)
            for word in lexicon.in_names:
                self.in_names[normal(word)].add(f"@{name}")
            for kb_class in lexicon.kb_classes:
                self.kb_classes[kb_class].add(f"@{name}")
        self._listed.update(self.in_names)
        self._plain = {
            classes: [self._word("", *_classes("", classes, capital)) for capital in (False, True)]
            for classes in word_classes()
        }
        self._begin()

    def _begin(self) -> None:
        """Holds the plain words in lower case, and no others: far cheaper all at once than each on first sight."""
        self.clear()
        for classes, words in word_classes().items():
            self.update(dict.fromkeys(words, self._plain[classes][False]))
        for word in self._listed:
            self.pop(word, None)

    def _add(self, lexicon: str, entry: str, plurals: bool, typos: bool) -> None:
        written, _, canonical = entry.partition("=")
        if not (words := pieces(written)):
            return
        self._listed.update(words)
        node = self.trie
        for word in words:
            parent = node
            node = parent.longer.get(word) or parent.longer.setdefault(word, Phrase())
            if typos and len(word) >= MIN_TYPO_LENGTH:
                self._spellings[word[0] + word[-1]].add(word)
        node.tags.add(f"@{lexicon}")
        if canonical:
            node.canonical[lexicon] = canonical.strip()
        if plurals and word[-1].isalpha():
            self._listed.add(plural := _plural(word))
            node = parent.longer.setdefault(plural, Phrase())
            node.tags.update((f"@{lexicon}", "PLURAL"))
            node.canonical.setdefault(lexicon, canonical.strip() or written.strip())

    def symbol(self, tags: Iterable[str]) -> Symbol:
        key = frozenset(tags)
        return self._symbols.get(key) or self._symbols.setdefault(key, Symbol(key))

    def lookup(self, words: Iterable[str]) -> Phrase | None:
        """The lexicon entry of exactly these words."""
        node = self.trie
        for word in words:
            if word not in node.longer:
                return None
            node = node.longer[word]
        return node

    def __missing__(self, spelling: str) -> Word:
        if len(self) >= MAX_WORDS:
            self._begin()
        word, capital = spelling.lower(), spelling[0].isupper()
        classes = self._classes.get(word)
        if not word.isalpha():
            word = "-" if word in _HYPHENS else normal(word)
            found = self._word(word, *_shapes(word, self._classes.get(word, "NOUN"), capital))
        elif word in self._listed:
            found = self._word(word, *_classes(word, "NOUN" if classes is None else classes, capital))
        elif classes is None and (mended := self._mended(word, capital)):
            found = self[mended.title() if capital else mended]
        else:
            found = self._plain[classes or "NOUN"][capital]
        self[spelling] = found
        return found

    def _word(self, word: str, kind: str, tags: set[str]) -> Word:
        if word in self.literals:
            tags.add(word)
        if phrase := self.trie.longer.get(word):
            tags |= phrase.tags
        symbol = self.symbol(tags)
        opens = SKIP not in tags and self.fillers.start[symbol] is not None
        trigger = not self.triggers.isdisjoint(tags)
        notable = opens or trigger or bool(phrase and phrase.longer)
        return Word(word, kind, symbol, phrase, "PLURAL" in tags, trigger, opens, notable)

    def _mended(self, word: str, capital: bool) -> str | None:
        """The lexicon word of which this, which is no English word, is a misspelling."""
        if len(word) < (MIN_CAPITALISED_TYPO_LENGTH if capital else MIN_TYPO_LENGTH):
            return None
        spellings = self._spellings.get(word[0] + word[-1], ())
        near = extract(word, spellings, scorer=OSA.distance, score_cutoff=max(TYPO_DICE), limit=None)
        alike = [(likeness, known) for known, edits, _ in near if (likeness := dice(word, known)) >= TYPO_DICE[edits]]
        return max(alike)[1] if alike else None


def _classes(word: str, classes: str, capital: bool) -> tuple[str, set[str]]:
    """The kind and the tags of a word. One of a closed class has no classes, and is a kind of its own."""
    return classes.rpartition(" ")[2] or word, {"ANY", "WORD", *classes.split(), "CAPITALISED" if capital else "ANY"}


def _shapes(word: str, classes: str, capital: bool) -> tuple[str, set[str]]:
    """The kind and the tags of a token that is not all letters."""
    if word == "-":
        return word, {SKIP}
    if shapes := [tag for tag, test in _SHAPE_TESTS if test(word)]:
        return shapes[-1], {"ANY", *shapes}
    if word[0].isalpha():
        return _classes(word, classes, capital)
    return word, {"ANY", "ODD" if word[0] != "'" and any(map(str.isalnum, word)) else "ANY"}


def _plural(word: str) -> str:
    if word.endswith("man"):
        return f"{word[:-2]}en"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "ch", "sh")) else f"{word}s"
