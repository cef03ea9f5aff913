"""Makes the shipped encoder, which is narrower than the one trained first and learns from it.

The encoder is the largest single cost of annotating, and its cost falls with the square of its width.
"""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from annotator.text.labels import EDGES, OUTSIDE, STARTS, TYPES
from annotator.text.lexicon import Features
from annotator.training.tagger.corpus import Corpus
from annotator.training.tagger.encoder import WIDTH, Encoder
from annotator.training.tagger.parser import STATE_SCALE, Parser

NARROW = 128  # ONNX Runtime's kernels are fastest at multiples of 64
STATE_WEIGHT = 0.3  # of the loss that keeps what the parser needs, which is then about a tenth of the whole

Encode = Callable[[Features], tuple[np.ndarray, np.ndarray]]  # an exported encoder


class Pupil(Encoder):
    """Begins as the wide encoder's most used channels. It learns the labels, and the wide one's scores and states."""

    def __init__(self, wide: Encoder, teacher: Encode, sample: Features) -> None:
        super().__init__(wide.vectors.numpy(), NARROW, dropout=0.0)
        self._teacher = teacher
        self.restored = nn.Linear(NARROW, WIDTH)
        kept = _most_used(wide, sample)
        with torch.no_grad():
            self.embedding.weight.copy_(wide.embedding.weight)
            _take(self.first, wide.first, kept, slice(None))
            for layer, source in zip(self.layers, wide.layers, strict=True):
                _take(layer, source, kept, torch.cat([kept + place * WIDTH for place in range(3)]))
            _take(self.outputs, wide.outputs, slice(None), kept)
            _take(self.syntax, wide.syntax, slice(None), kept)

    def state_loss(self, state: torch.Tensor, corpus: Corpus, features: Features, tokens: slice) -> torch.Tensor:
        scores, states = map(torch.from_numpy, self._teacher(part(features, tokens)))
        wanted, found = scores.T.contiguous(), self.outputs(state).float().T.contiguous()

        def gap(outputs: slice) -> torch.Tensor:
            return -(wanted[outputs].softmax(0) * found[outputs].log_softmax(0)).sum(0)

        inside = 1 - wanted[EDGES].softmax(0)[OUTSIDE]
        imitation = (gap(EDGES) + inside * gap(TYPES) + 0.5 * gap(STARTS)).mean()
        restoration = functional.mse_loss(self.restored(state).float(), states * STATE_SCALE)
        return super().state_loss(state, corpus, features, tokens) + imitation + STATE_WEIGHT * restoration


def _most_used(wide: Encoder, sample: Features) -> torch.Tensor:
    """The channels whose variation most changes the layers that read them."""
    with torch.no_grad():
        states = list(wide.states(sample, slice(None)))[::2]
        use = torch.zeros(WIDTH)
        for state, reader in zip(states, [*wide.layers, wide.outputs], strict=True):
            effect = state.var(0) * reader.weight.reshape(-1, WIDTH).square().sum(0)
            use += effect / effect.sum()
    return use.topk(NARROW).indices.sort().values


def _take(layer: nn.Module, source: nn.Module, outputs: torch.Tensor | slice, inputs: torch.Tensor | slice) -> None:
    weight, bias = source.parameters()
    layer.load_state_dict({"weight": weight[outputs][:, inputs], "bias": bias[outputs]})


def part(features: Features, tokens: slice) -> Features:
    """A stretch of tokens, as if blocks ended at its edges."""
    own = np.arange(len(features.rows[tokens]))
    before, after = np.minimum(features.before[tokens], own), np.minimum(features.after[tokens], own[::-1])
    return Features(features.ids[tokens], features.rows[tokens], before, after)


def rewire(parser: Parser, wide: Encode, narrow: Encode, sample: Features) -> Parser:
    """Makes a parser of the wide encoder's states read the narrow one's, through the best linear map between them."""
    old, new = (STATE_SCALE * encode(sample)[1] for encode in (wide, narrow))
    mapping = torch.from_numpy(np.linalg.lstsq(np.c_[new, np.ones(len(new))], old)[0]).float()
    of_words, of_states = parser.first.weight.detach().split([parser.word_width, WIDTH], 1)
    mapped = of_states @ mapping.T
    weights = {"weight": torch.cat([of_words, mapped[:, :-1]], 1), "bias": parser.first.bias + mapped[:, -1]}
    parser.first = nn.Linear(parser.word_width + NARROW, len(mapped))
    parser.first.load_state_dict(weights)
    return parser
