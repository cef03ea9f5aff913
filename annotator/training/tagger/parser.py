"""The parser in PyTorch: a bidirectional LSTM over the tagger's frozen states, and a score for each pair of words."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from annotator.text.labels import RELATIONS, TAGS
from annotator.text.lexicon import Features
from annotator.text.tagger import distance_bias
from annotator.training.tagger.corpus import Corpus
from annotator.training.tagger.encoder import WIDTH, WordReader, optimiser, resumed, step

EMBEDDING = 16
INPUT = 128
HIDDEN = 80  # in each direction
LAYERS = 2
ARC = 64
FARTHEST = 40  # tokens; all longer arcs share one bias
LONGEST = 80  # tokens in a training sentence
BATCH = 1500  # tokens
LEARNING_RATE = 4e-3
TUNING_RATE = 1e-3  # for a trained parser that is moved to another encoder
DROPOUT = 0.08
STATE_SCALE = 1 / 24  # from a byte of the tagger's state to the parser's input
SECTIONS = [ARC, ARC, ARC, ARC, len(TAGS)]  # a word as dependent and as head, for arcs and then labels; its tag

log = logging.getLogger(__name__)


class Parser(WordReader):
    def __init__(self, vectors: np.ndarray) -> None:
        super().__init__(vectors, EMBEDDING)
        self.first = nn.Linear(self.word_width + WIDTH, INPUT)
        self.lstm = nn.LSTM(INPUT, HIDDEN, LAYERS, bidirectional=True)
        self.outputs = nn.Linear(2 * HIDDEN, sum(SECTIONS))
        self.distances = nn.Parameter(-torch.arange(-FARTHEST, FARTHEST + 1).abs().log1p())
        self.relations = nn.Linear(ARC, len(RELATIONS))

    def loss(self, corpus: Corpus, features: Features, states: np.ndarray, tokens: np.ndarray) -> torch.Tensor:
        """`tokens` has a column for each sentence. All are of one length, so nothing is padded."""
        ids, rows, tags, relations, distances = (
            torch.from_numpy(column[tokens].astype(np.int64))
            for column in (features.ids, features.rows, corpus.tags, corpus.relations, corpus.heads)
        )
        inputs = torch.cat([self.words(ids, rows), torch.from_numpy(states[tokens]) * STATE_SCALE], 2)
        hidden, _ = self.lstm(functional.dropout(self.first(inputs).relu(), DROPOUT))
        dependent, head, as_dependent, as_head, tag_scores = self.outputs(hidden).transpose(0, 1).split(SECTIONS, 2)
        bias = self.distances[distance_bias(np.arange(len(self.distances)), len(tokens))]
        arcs = (dependent @ head.transpose(1, 2)).float() + bias
        heads = distances.T + torch.arange(len(tokens))
        labels = self.relations((as_dependent + as_head.gather(1, heads[..., None].expand(-1, -1, ARC))).relu())
        return sum(
            weight * functional.cross_entropy(scores.flatten(0, 1).float(), targets.flatten(), reduction="sum") / BATCH
            for weight, scores, targets in ((1.0, arcs, heads), (0.5, labels, relations.T), (0.3, tag_scores, tags.T))
        )


def _batches(corpus: Corpus, rng: np.random.Generator) -> Iterator[np.ndarray]:
    firsts = np.flatnonzero(corpus.starts == 1)
    lengths = np.diff(firsts, append=len(corpus))
    for length in range(2, LONGEST + 1):
        alike = rng.permutation(firsts[lengths == length])
        for batch in np.array_split(alike, max(1, round(len(alike) * length / BATCH))):
            if len(batch):
                yield batch + np.arange(length)[:, None]


def train_parser(
    model: Parser, draw: Callable[[int], tuple[Corpus, Features, np.ndarray]], passes: int, path: Path, rate: float
) -> Parser:
    """`draw(n)` gives the text of pass n, with the tagger's states."""
    adam = optimiser(model)
    for number in resumed(model, adam, passes, path):
        rng = np.random.default_rng(number)
        corpus, features, states = draw(number)
        batches = list(_batches(corpus, rng))
        total = 0.0
        for done, index in enumerate(rng.permutation(len(batches))):
            with torch.autocast("cpu", torch.bfloat16):
                loss = model.loss(corpus, features, states, batches[index])
            total += step(model, adam, loss, rate, (number + done / len(batches)) / passes)
        log.info("Parser pass %d of %d: loss %.4f", number + 1, passes, total / len(batches))
    return model.eval()
