"""The text stage: tokens, a tagger's reading of them, names, chains and references."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise, repeat
from typing import Self

import numpy as np

from annotator.kb.store import KnowledgeBase
from annotator.records import ENTITY_TYPES, Span
from annotator.text.analysis import Analysis, Name, Syntax, Value
from annotator.text.boundaries import leave_final_stops
from annotator.text.chains import Chainer
from annotator.text.custom import CustomNames
from annotator.text.given import Phrase, in_order, place_phrases, with_given
from annotator.text.groups import Scores
from annotator.text.known import KnownNames
from annotator.text.lexicon import TERM, Lexicon
from annotator.text.mentions import Mentions, find_mentions
from annotator.text.reading import Reader, Reading
from annotator.text.references import ReferenceFinder
from annotator.text.sentences import sentence_starts
from annotator.text.tagger import TAGGER, Tagger
from annotator.text.tokenizer import Tokenizer, Tokens


class Analyser:
    """Analyses one text at a time. One thread may use it at once."""

    def __init__(self, kb: KnowledgeBase, read: Reader, lexicon: Lexicon) -> None:
        self._tokenize = Tokenizer()
        self._read = read
        self._known = KnownNames(kb)
        self._lexicon = lexicon
        self._custom = CustomNames(kb.custom_names, self._tokenize, lexicon.is_common)
        self._chainer = Chainer(self._known, lexicon.genders)

    @classmethod
    def load(cls, kb: KnowledgeBase, spacy_model: str | None = None) -> Self:
        """With the bundled tagger, or with the spaCy pipeline of that name or path."""
        lexicon = Lexicon.load(TAGGER)
        if spacy_model is None:
            return cls(kb, Tagger(lexicon, TAGGER), lexicon)
        from annotator.text.stock import StockReader

        return cls(kb, StockReader(spacy_model), lexicon)

    def analyse_many(self, texts: Sequence[str], given: Sequence[list[Span] | None] | None = None) -> list[Analysis]:
        """What `analyse` gives for each text and its given spans."""
        return list(map(self.analyse, texts, given or repeat(None)))

    def analyse(self, text: str, given: list[Span] | None = None) -> Analysis:
        """With `given`, exactly those spans are the reported names."""
        tokens = self._tokenize(text)
        if not tokens.words:  # one blank token, so that given spans have somewhere to lie
            tokens = Tokens(text, [" "], [" "], [0], [len(text)], [0])
        reading = self._read(tokens)
        mentions = find_mentions(tokens, reading, self._known, self._lexicon, self._custom)
        offsets, ends = tokens.offsets, tokens.ends
        names = [
            Name(start := offsets[first], end := ends[last - 1], first, last, text[start:end], "MISC")
            for first, last in mentions.ranges
        ]
        leave_final_stops(tokens, names)
        starts = sentence_starts(tokens, reading.sentence_starts, mentions)
        scores = _score(names, reading, mentions)
        phrases: list[Phrase] = []
        if given is not None:
            names, phrases = with_given(tokens, names, given, self._known)
            scores = _score(names, reading, mentions)

        by_range = {(name.first, name.last): name for name in names} if mentions.acronyms else {}
        acronyms = [(by_range[a], by_range[b]) for a, b in mentions.acronyms if a in by_range and b in by_range]
        chains = self._chainer.chains(names, scores, tokens.lower, acronyms)
        references = ReferenceFinder(tokens, starts, names, chains, self._known, self._lexicon.genders).find()
        if phrases:
            place_phrases(phrases, chains, references, tokens.lower)
            names = in_order(names + [phrase.name for phrase in phrases])
        sentences = list(pairwise([*starts, len(offsets)]))

        @cache
        def syntax(sentence: int) -> Syntax:
            return reading.parse(*sentences[sentence])

        values = _outside(reading.values, mentions)
        terms = self._lexicon.describe(tokens.words)[:, TERM]
        return Analysis(
            text, tokens.words, tokens.lower, offsets, ends, terms, sentences, names, chains, references, values, syntax
        )


def _outside(values: list[Value], mentions: Mentions) -> list[Value]:
    return [value for value in values if not any(mentions.at[value.first : value.last])]


def _score(names: list[Name], reading: Reading, mentions: Mentions) -> list[Scores]:
    """Sets each name's confidence and first type, and gives its type scores: the means over its tokens."""
    if not names:
        return []
    edges = np.array([(name.first, name.last) for name in names])
    table = np.zeros((len(reading.inside) + 1, reading.types.shape[1] + 1))
    table[:-1, 0], table[:-1, 1:] = reading.inside, reading.types
    means = np.add.reduceat(table, edges.ravel())[::2] / (edges[:, 1:] - edges[:, :1])
    scores = means[:, 1:].tolist()
    for number, (name, confidence) in enumerate(zip(names, means[:, 0].tolist(), strict=True)):
        if (kind := mentions.kinds.get((name.first, name.last))) is not None:
            scores[number] = [float(other == kind) for other in range(len(scores[number]))]
        else:
            name.confidence = max(confidence, 0.5)  # a name that the rules completed is at least as likely as not
        name.type = ENTITY_TYPES[scores[number].index(max(scores[number]))]
    return scores
