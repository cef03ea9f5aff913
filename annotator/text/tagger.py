"""The bundled networks on ONNX Runtime: an encoder that tags every token, and a parser over its states."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
import onnxruntime

from annotator.network import MODELS
from annotator.records import ENTITY_TYPES
from annotator.text.analysis import Syntax
from annotator.text.labels import BEGINS, CONTINUES, DILATIONS, EDGES, OUTSIDE, RELATIONS, STARTS, TAGS, TYPES, VALUES
from annotator.text.lexicon import Features, Lexicon
from annotator.text.reading import WAVERING, Reading
from annotator.text.runs import Range, run_edges
from annotator.text.tokenizer import Tokens
from annotator.text.trees import best_tree

TAGGER = MODELS / "tagger"
WINDOW = 2048  # tokens encoded at once, which bounds memory
MARGIN = sum(DILATIONS)  # as far as the encoder sees, so that windows change no result
IN_NAME = 0.5  # the probability from which a token is part of a name
REACHES = sorted(set(DILATIONS))
NEIGHBOURS = [f"neighbours{reach}" for reach in REACHES]  # inputs of the encoder

_ROOM = range(REACHES[-1] + 1)
# For each reach, and for the room before and after a token, the steps to the three tokens that a layer reads.
# A token stands in for a neighbour beyond the edge of its block.
_STEPS = np.array(
    [
        [(-reach * (before >= reach), 0, reach * (after >= reach)) for before in _ROOM for after in _ROOM]
        for reach in REACHES
    ],
    np.int32,
)
_OWN = np.arange(WINDOW + 2 * MARGIN, dtype=np.int32).repeat(3).reshape(-1, 3)


def open_session(path: Path) -> onnxruntime.InferenceSession:
    """On one thread: work is spread over processes, which wastes no CPU on waiting."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every length of input
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


class Encoder:
    """All arithmetic is on integers with fixed scales, so a token's result depends only on its own block."""

    def __init__(self, lexicon: Lexicon, folder: Path) -> None:
        self._vectors = lexicon.vectors
        self._session = open_session(folder / "tagger.onnx")

    def __call__(self, features: Features) -> tuple[np.ndarray, np.ndarray]:
        """Each token's scores, and its state for the parser."""
        count = len(features.rows)
        room = np.minimum(features.before, _ROOM[-1]) * len(_ROOM) + np.minimum(features.after, _ROOM[-1])
        windows = []
        for first in range(0, count, WINDOW):
            start = max(0, first - MARGIN)
            outputs = self._window(features, room, slice(start, first + WINDOW + MARGIN))
            windows.append([output[first - start :][:WINDOW] for output in outputs])
        scores, states = map(np.concatenate, zip(*windows, strict=True)) if count > WINDOW else windows[0]
        return scores, states

    def _window(self, features: Features, room: np.ndarray, tokens: slice) -> list[np.ndarray]:
        ids = features.ids[tokens]
        neighbours = _STEPS.take(room[tokens], axis=1)
        neighbours += _OWN[: len(ids)]
        if len(ids) < len(room):  # what a margin's tokens read beyond the window does not matter
            neighbours.clip(0, len(ids) - 1, out=neighbours)
        inputs = dict(zip(NEIGHBOURS, neighbours, strict=True))
        inputs["ids"], inputs["vectors"] = ids, self._vectors.take(features.rows[tokens], axis=0)
        return self._session.run(None, inputs)


class Parser:
    """Scores every pair of words in a sentence as dependent and head, then labels the chosen arcs."""

    def __init__(self, lexicon: Lexicon, folder: Path) -> None:
        self._vectors = lexicon.vectors
        self._session = open_session(folder / "parser.onnx")
        with np.load(folder / "arcs.npz") as arrays:
            distances, self._weights, self._biases = arrays["distances"], arrays["weights"], arrays["biases"]
        self._distance_bias = lru_cache(maxsize=64)(partial(distance_bias, distances))

    def __call__(self, features: Features, states: np.ndarray, shift: int, first: int, last: int) -> Syntax:
        """The sentence lies from `first` to `last` in a text that begins at `shift`."""
        first, last = first + shift, last + shift
        inputs = {
            "ids": features.ids[first:last],
            "vectors": self._vectors.take(features.rows[first:last], axis=0),
            "states": states[first:last],
        }
        arcs, as_dependent, as_head, tags = self._session.run(None, inputs)
        heads = best_tree(arcs + self._distance_bias(last - first))
        relations = np.maximum(as_dependent + as_head.take(heads, axis=0), 0) @ self._weights + self._biases
        labels = [RELATIONS[relation + 1] for relation in relations[:, 1:].argmax(axis=1).tolist()]
        labels[next(word for word, head in enumerate(heads) if word == head)] = RELATIONS[0]
        return Syntax(heads, labels, [TAGS[tag] for tag in tags.tolist()])


def distance_bias(distances: np.ndarray, length: int) -> np.ndarray:
    """For each dependent and head, the entry of `distances` for their distance. The middle entry is for none."""
    positions = np.arange(length)
    return distances.take(positions + (len(distances) // 2 - positions)[:, None], mode="clip")


class Tagger:
    """Reads tokens with the bundled networks."""

    def __init__(self, lexicon: Lexicon, folder: Path) -> None:
        self._lexicon = lexicon
        self._encode = Encoder(lexicon, folder)
        self._parse = Parser(lexicon, folder)

    def __call__(self, texts: Sequence[Tokens]) -> list[Reading]:
        """All the texts are read as one run of blocks, which are independent of each other."""
        edges = [0, *accumulate(len(tokens.words) for tokens in texts)]
        blocks = [shift + block for shift, tokens in zip(edges, texts, strict=False) for block in tokens.blocks]
        features = self._lexicon.features(np.concatenate([tokens.described for tokens in texts]), blocks)
        by_token, states = self._encode(features)
        outputs = np.ascontiguousarray(by_token.T)
        opens = features.before == 0
        scores = np.empty((1 + len(ENTITY_TYPES), edges[-1]))
        scores[0] = inside = 1 - _softmax(outputs[EDGES])[OUTSIDE]
        scores[1:] = _softmax(outputs[TYPES])
        kinds, values = by_token[:, TYPES].argmax(axis=1), by_token[:, VALUES].argmax(axis=1)
        within, starting = outputs[STARTS]
        starts = (starting > within) | opens
        begins = (outputs[EDGES][BEGINS] > outputs[EDGES][CONTINUES]) | opens
        names = _by_text(*run_edges(inside >= IN_NAME, begins), edges)
        wavering = _by_text(*run_edges(inside >= WAVERING, opens), edges)
        return [
            Reading(
                names[number],
                wavering[number],
                scores[:, first:last],
                kinds[first:last].tolist(),
                values[first:last],
                starts[first:last].nonzero()[0].tolist(),
                partial(self._parse, features, states, first),
            )
            for number, (first, last) in enumerate(pairwise(edges))
        ]


def _by_text(firsts: np.ndarray, lasts: np.ndarray, edges: list[int]) -> list[list[Range]]:
    """Shares ranges out among the texts that lie between `edges`, and counts each from its text's start."""
    cuts = firsts.searchsorted(edges)
    shifts = np.array(edges[:-1]).repeat(cuts[1:] - cuts[:-1])
    found = list(zip((firsts - shifts).tolist(), (lasts - shifts).tolist(), strict=True))
    return [found[first:last] for first, last in pairwise(cuts.tolist())]


def _softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(axis=0))
    return powers / powers.sum(axis=0)
