"""Serves scikit-learn's linear models and perceptrons from plain arrays, so that no pickle is ever loaded."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from annotator.errors import AnnotatorError

Floats = NDArray[np.float32]
MODELS = Path(__file__).parent / "models"


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def product(rows: Floats, weights: NDArray[np.floating]) -> Floats:
    """BLAS adds in an order that hangs on the number of rows. In double precision, that is lost in the rounding."""
    return (rows.astype(np.float64) @ weights).astype(np.float32)


@dataclass(frozen=True)
class Network:
    """A binary classifier over named features: dense layers with ReLU between them."""

    features: tuple[str, ...]
    layers: tuple[tuple[Floats, Floats], ...]

    @cached_property
    def _doubled(self) -> list[tuple[NDArray[np.float64], Floats]]:
        return [(weights.astype(np.float64), bias) for weights, bias in self.layers]

    def logits(self, rows: Floats) -> Floats:
        *hidden, (weights, bias) = self._doubled
        for inner, shift in hidden:
            rows = np.maximum(product(rows, inner) + shift, 0)
        return (product(rows, weights) + bias)[:, 0]

    def probabilities(self, rows: Floats) -> Floats:
        return sigmoid(self.logits(rows))

    @classmethod
    def from_sklearn(cls, features: Sequence[str], scaler: Any, model: Any) -> Self:
        """Takes a fitted StandardScaler, and the LogisticRegression or MLPClassifier that was fitted after it."""
        if hasattr(model, "coefs_"):
            layers = list(zip(model.coefs_, model.intercepts_, strict=True))
        else:
            layers = [(model.coef_.T, model.intercept_)]
        weights, bias = layers[0]
        weights = weights / scaler.scale_[:, None]
        layers[0] = weights, bias - scaler.mean_ @ weights
        return cls(tuple(features), tuple((w.astype(np.float32), b.astype(np.float32)) for w, b in layers))

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {"features": np.array(self.features)}
        for depth, (weights, bias) in enumerate(self.layers):
            arrays |= {f"weights{depth}": weights, f"bias{depth}": bias}
        np.savez(path, **arrays)

    @classmethod
    def load(cls, path: Path, features: Sequence[str] | None = None) -> Self:
        with np.load(path) as arrays:
            layers = tuple((arrays[f"weights{d}"], arrays[f"bias{d}"]) for d in range(len(arrays.files) // 2))
            network = cls(tuple(arrays["features"].tolist()), layers)
        if features is not None:
            network.expect(features)
        return network

    def expect(self, features: Sequence[str]) -> None:
        """Refuses to serve a caller that computes other features than the model was trained on."""
        if tuple(features) != self.features:
            raise AnnotatorError("A bundled model was trained on other features. Run `make models` to train it again.")
