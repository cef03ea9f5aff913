"""The linker's trained weights, and their files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from annotator.linking.meanings import Meanings
from annotator.linking.nil_detection import NilDetector
from annotator.linking.ranking import LearnedRanker
from annotator.network import MODELS, Floats, Network

BUNDLED = MODELS / "linker"
_NETWORKS = ("first", "second", "right", "absent", "heuristic_right", "heuristic_absent")


@dataclass(frozen=True)
class Models:
    meanings: Meanings
    ranker: LearnedRanker
    nil: NilDetector
    heuristic_nil: NilDetector  # stands for the threshold that LCC set on its development data
    typical: Floats  # each of the second pass's features, averaged over the training candidates

    @classmethod
    def load(cls, folder: Path = BUNDLED) -> Self:
        networks = [Network.load(folder / f"{name}.npz") for name in _NETWORKS]
        typical = np.load(folder / "typical.npy")
        parts = LearnedRanker(*networks[:2]), NilDetector(*networks[2:4]), NilDetector(*networks[4:])
        return cls(Meanings.load(folder / "meanings.npz"), *parts, typical)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        networks = (network for part in (self.ranker, self.nil, self.heuristic_nil) for network in vars(part).values())
        for name, network in zip(_NETWORKS, networks, strict=True):
            network.save(folder / f"{name}.npz")
        self.meanings.save(folder / "meanings.npz")
        np.save(folder / "typical.npy", self.typical)
