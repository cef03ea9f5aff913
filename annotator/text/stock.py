"""Reads tokens with any spaCy pipeline, in place of the bundled tagger."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import spacy
from spacy.tokens import Doc

from annotator.errors import AnnotatorError
from annotator.records import ENTITY_TYPES
from annotator.text.analysis import Syntax
from annotator.text.labels import DATE_BEGINS, NUMBER_BEGINS
from annotator.text.reading import GPE, LOC, MISC, ORG, PER, Reading
from annotator.text.tokenizer import Tokens
from annotator.text.trees import parts

LONGEST_PIECE = 2000  # tokens read at once; spaCy's parser needs about 50 kB for each
CERTAINTY = 0.85  # stands in for the probabilities that spaCy does not give; about its precision on news

NAME_LABELS = {
    **dict.fromkeys(("PER", "PERSON"), PER),
    "ORG": ORG,
    "GPE": GPE,
    **dict.fromkeys(("LOC", "FAC"), LOC),
    **dict.fromkeys(("MISC", "NORP", "EVENT", "WORK_OF_ART", "PRODUCT", "LAW", "LANGUAGE"), MISC),
}
NUMBER_LABELS = ("CARDINAL", "QUANTITY", "MONEY", "PERCENT")


class StockReader:
    """Gives the pipeline one paragraph at a time, already tokenised."""

    def __init__(self, model: str) -> None:
        try:
            self._nlp = spacy.load(model, exclude=["lemmatizer"])
        except OSError as error:
            raise AnnotatorError(
                f"The spaCy pipeline {model!r} is neither installed nor a directory. "
                f"Install it with `python -m spacy download {model}`, or leave the setting out."
            ) from error
        if not any("token.dep" in self._nlp.get_pipe_meta(name).assigns for name in self._nlp.pipe_names):
            self._nlp.add_pipe("sentencizer", name="fallback_sentences")

    def __call__(self, texts: Sequence[Tokens]) -> list[Reading]:
        return list(map(self._read, texts))

    def _read(self, tokens: Tokens) -> Reading:
        count = len(tokens.words)
        heads: list[int] = []
        labels: list[str] = []
        tags: list[str] = []

        def parse(first: int, last: int) -> Syntax:
            return _tree([head - first for head in heads[first:last]], labels[first:last], tags[first:last])

        scores = np.full((1 + len(ENTITY_TYPES), count), 1 / len(ENTITY_TYPES))
        scores[0] = 0
        reading = Reading([], [], scores, [0] * count, np.zeros(count, np.intp), [], parse)
        edges = [cut for block in pairwise([*tokens.blocks, count]) for cut in range(*block, LONGEST_PIECE)]
        with self._nlp.memory_zone():
            for first, last in pairwise([*edges, count]):
                spaces = [not tokens.attached(index + 1) for index in range(first, last)]
                doc = self._nlp(Doc(self._nlp.vocab, tokens.words[first:last], spaces))
                heads += [first + token.head.i for token in doc]
                labels += [token.dep_ for token in doc]
                tags += [token.tag_ for token in doc]
                _note(doc, first, reading)
        return reading


def _note(doc: Doc, shift: int, reading: Reading) -> None:
    reading.sentence_starts += [shift + sentence.start for sentence in doc.sents]
    for entity in doc.ents:
        first, last = shift + entity.start, shift + entity.end
        if entity.label_ in NAME_LABELS:
            reading.names.append((first, last))
            kind = NAME_LABELS[entity.label_]
            reading.kinds[first:last] = [kind] * len(entity)
            reading.scores[:, first:last] = (1 - CERTAINTY) / (len(ENTITY_TYPES) - 1)
            reading.scores[[0, 1 + kind], first:last] = CERTAINTY
        elif entity.label_ in ("DATE", *NUMBER_LABELS):
            reading.value_classes[first] = begins = DATE_BEGINS if entity.label_ == "DATE" else NUMBER_BEGINS
            reading.value_classes[first + 1 : last] = begins + 1


def _tree(heads: list[int], labels: list[str], tags: list[str]) -> Syntax:
    """One tree, also where two of the pipeline's sentences were joined because a name spans them."""
    heads = [head if 0 <= head < len(heads) else word for word, head in enumerate(heads)]
    root = next((word for word, head in enumerate(heads) if head == word), 0)
    heads[root], labels[root] = root, "ROOT"
    for word in set(parts(heads)) - {root}:
        heads[word], labels[word] = root, "dep"
    return Syntax(heads, labels, tags)
