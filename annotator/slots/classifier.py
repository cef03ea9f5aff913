"""The relation classifier: one logistic regression, with weights that all slots share and weights of each one's own.

Patterns, dependency rules and known facts are among its features, so its output is the fill's confidence.
"""

import gzip
import math
from functools import cache
from pathlib import Path
from typing import Self

import msgspec

from annotator.errors import AnnotatorError
from annotator.network import MODELS
from annotator.slots.definitions import Definitions, Slot

VERSION = 1
BUILTIN_MODEL = MODELS / "slots" / "classifier.json.gz"
SHARED = "*"
DOUBT = 0.6  # a logit. On held-out folds, parsing every pair gains under half a point of F1
Weights = dict[str, dict[str, float]]  # by slot, then by feature


class _Stored(msgspec.Struct):
    version: int
    weights: Weights = {}


class Classifier:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._summed = cache(self._sum)

    @classmethod
    def load(cls, definitions: Definitions) -> Self:
        """The bundled weights, and those that `annotator slots train` has put beside a user's definitions."""
        weights = read_weights(BUILTIN_MODEL)
        for slot in definitions.slots.values():
            if not slot.built_in and (path := companion(slot, "model.json.gz")).exists():
                weights[slot.name] = read_weights(path).get(slot.name, {})
        return cls(weights)

    def _sum(self, slot: str) -> dict[str, float]:
        shared = self.weights[SHARED]
        return shared | {name: weight + shared.get(name, 0) for name, weight in self.weights.get(slot, {}).items()}

    def logit(self, slot: str, features: list[str]) -> float:
        # fsum does not depend on the order of the features, some of which come from sets.
        return math.fsum(filter(None, map(self._summed(slot).get, features)))


def probability(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(0.5 * logit)


def in_doubt(logit: float) -> bool:
    """Whether an open pair's words leave so much doubt that its sentence is worth parsing."""
    return -DOUBT <= logit <= DOUBT


def companion(slot: Slot, ending: str) -> Path:
    """Where a slot's labels or model lie: beside its definition."""
    return slot.line.path.with_name(f"{slot.name.replace(':', '-').replace('/', '-')}.{ending}")


def read_weights(path: Path) -> Weights:
    try:
        stored = msgspec.json.decode(gzip.decompress(path.read_bytes()), type=_Stored)
    except (msgspec.DecodeError, gzip.BadGzipFile, EOFError) as error:
        raise AnnotatorError(f"{path} is not a slot model ({error}). Delete it, and train the slot again.") from error
    if stored.version != VERSION:
        raise AnnotatorError(f"{path} has format {stored.version}, and this release reads {VERSION}. Train it again.")
    return stored.weights


def write_weights(path: Path, weights: Weights) -> None:
    path.write_bytes(gzip.compress(msgspec.json.encode(_Stored(VERSION, weights), order="sorted"), mtime=0))
