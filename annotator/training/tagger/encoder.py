"""The tagger in PyTorch: a dilated convolutional encoder with no normalisation, so that it runs wholly in bytes."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from annotator.text.labels import DILATIONS, EDGES, OUTPUTS, RELATIONS, STARTS, TAGS, TYPES, VALUES
from annotator.text.lexicon import RANGES, Features
from annotator.training.tagger.corpus import IGNORED, Corpus

WIDTH = 192
EMBEDDING = 24
BATCH = 2048  # tokens
LEARNING_RATE = 2.5e-3
WEIGHT_DECAY = 0.05
DROPOUT = 0.1
NEAREST_HEADS = 6  # a head's distance is a class up to here, and beyond it only its side
SYNTAX_WEIGHT = 0.08  # of the losses that only prepare the encoder for the parser
VECTOR_SCALE = 1 / 48  # from a byte of the lexicon to the network's input

log = logging.getLogger(__name__)


class WordReader(nn.Module):
    """What both networks begin with: a word's fixed vector, and embeddings of its other features."""

    def __init__(self, vectors: np.ndarray, embedding: int) -> None:
        super().__init__()
        self.vectors = torch.from_numpy(vectors)
        self.centre = self.vectors[:20_000].float().mean(0)
        self.embedding = nn.Embedding(sum(RANGES.values()), embedding)
        nn.init.normal_(self.embedding.weight, std=0.2)
        self.word_width = vectors.shape[1] + len(RANGES) * embedding

    def words(self, ids: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        return torch.cat([(self.vectors[rows] - self.centre) * VECTOR_SCALE, self.embedding(ids).flatten(-2)], -1)


class Encoder(WordReader):
    def __init__(self, vectors: np.ndarray, width: int = WIDTH, dropout: float = DROPOUT) -> None:
        super().__init__(vectors, EMBEDDING)
        self.first = nn.Linear(self.word_width, width)
        self.layers = nn.ModuleList(nn.Linear(3 * width, width) for _ in DILATIONS)
        self.outputs = nn.Linear(width, OUTPUTS)
        self.syntax = nn.Linear(width, len(TAGS) + len(RELATIONS) + 2 * NEAREST_HEADS + 1)
        self.masks = functional.dropout(torch.ones(8 * BATCH, width), dropout) if dropout else None

    def states(self, features: Features, tokens: slice) -> Iterator[torch.Tensor]:
        """Each layer's output, and before it the branch that the layer adds."""
        ids, rows, before, after = (
            torch.from_numpy(column[tokens].astype(np.int64))
            for column in (features.ids, features.rows, features.before, features.after)
        )
        state = self._dropped(self.first(self.words(ids, rows)).relu())
        yield state
        for layer, reach in zip(self.layers, DILATIONS, strict=True):
            # A token stands in for a neighbour beyond the edge of its block.
            left = torch.lerp(state, state.roll(reach, 0), (before >= reach)[:, None].to(state.dtype))
            right = torch.lerp(state, state.roll(-reach, 0), (after >= reach)[:, None].to(state.dtype))
            yield (branch := layer(torch.cat([left, state, right], 1)))
            yield (state := (state + self._dropped(branch)).relu())

    def _dropped(self, state: torch.Tensor) -> torch.Tensor:
        """Dropout from a stock of masks: drawing fresh ones would take a quarter of the training time."""
        if not self.training or self.masks is None:
            return state
        start = int(torch.randint(len(self.masks) - len(state), ()))
        return state * self.masks[start : start + len(state)].to(state.dtype)

    def loss(self, corpus: Corpus, features: Features, tokens: slice) -> torch.Tensor:
        *_, state = self.states(features, tokens)
        return self.state_loss(state, corpus, features, tokens)

    def state_loss(self, state: torch.Tensor, corpus: Corpus, features: Features, tokens: slice) -> torch.Tensor:
        outputs = self.outputs(state).float().T.contiguous()  # softmax is far faster along the long side
        tags, relations, heads = self.syntax(state).float().split([len(TAGS), len(RELATIONS), 2 * NEAREST_HEADS + 1], 1)

        def soft(scores: torch.Tensor, targets: np.ndarray) -> torch.Tensor:
            return -(scores.log_softmax(0) * torch.from_numpy(targets[tokens]).T).sum()

        def hard(scores: torch.Tensor, targets: np.ndarray) -> torch.Tensor:
            return functional.cross_entropy(scores, torch.from_numpy(targets.astype(np.int64)), reduction="sum")

        distances = corpus.heads[tokens]
        sides = np.where(distances == IGNORED, IGNORED, distances.clip(-NEAREST_HEADS, NEAREST_HEADS) + NEAREST_HEADS)
        names = soft(outputs[EDGES], corpus.edges) + soft(outputs[TYPES], corpus.types)
        others = hard(outputs[None, VALUES], corpus.values[None, tokens]) * 0.2
        others += hard(outputs[None, STARTS], corpus.starts[None, tokens]) * 0.5
        syntax = hard(tags, corpus.tags[tokens]) + hard(relations, corpus.relations[tokens]) + hard(heads, sides)
        return (names + others + SYNTAX_WEIGHT * syntax) / len(state)


def optimiser(model: nn.Module) -> torch.optim.Optimizer:
    return torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True)


def step(model: nn.Module, adam: torch.optim.Optimizer, loss: torch.Tensor, rate: float, progress: float) -> float:
    """One update. The rate rises over the first fiftieth of training, and then falls to nothing."""
    for group in adam.param_groups:
        group["lr"] = rate * min(50 * progress + 0.01, 1, 1.3 * (1 - progress))
    adam.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    adam.step()
    return loss.item()


def train_encoder(model: Encoder, draw: Callable[[int], tuple[Corpus, Features]], passes: int, path: Path) -> Encoder:
    """`draw(n)` gives the text of pass n. Training goes on from the checkpoint at `path`, if there is one."""
    adam = optimiser(model)
    for number in resumed(model, adam, passes, path):
        corpus, features = draw(number)
        batches = range(0, len(corpus) - BATCH, BATCH)
        total = 0.0
        for first in batches:
            with torch.autocast("cpu", torch.bfloat16):
                loss = model.loss(corpus, features, slice(first, first + BATCH))
            total += step(model, adam, loss, LEARNING_RATE, (number + first / len(corpus)) / passes)
        log.info("Tagger pass %d of %d: loss %.4f", number + 1, passes, total / len(batches))
    return model.eval()


def resumed(model: nn.Module, adam: torch.optim.Optimizer, passes: int, path: Path) -> Iterator[int]:
    """The numbers of the passes still to make, saving a checkpoint after each."""
    done = 0
    if path.exists():
        weights, moments, done = torch.load(path, weights_only=True)
        model.load_state_dict(weights)
        adam.load_state_dict(moments)
    for number in range(done, passes):
        torch.manual_seed(number)
        yield number
        torch.save((model.state_dict(), adam.state_dict(), number + 1), path.with_suffix(".part"))
        path.with_suffix(".part").rename(path)
