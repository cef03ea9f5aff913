"""Feature columns side by side, as training, serving and explanations all read them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from annotator.kb.store import KnowledgeBase
from annotator.linking.context import Context
from annotator.linking.features.contextual import contextual
from annotator.linking.features.generation import generation
from annotator.linking.features.popularity import popularity
from annotator.linking.features.semantic import semantic
from annotator.linking.features.surface import surface
from annotator.linking.features.textual import textual
from annotator.linking.features.topical import topical
from annotator.linking.scene import Columns, Scene
from annotator.network import Floats, Network


@dataclass(frozen=True, slots=True)
class Table:
    names: tuple[str, ...]
    groups: tuple[str, ...]  # each name's, in the plain words that explanations use
    columns: Floats  # one line for each name

    @classmethod
    def of(cls, groups: dict[str, Columns]) -> Self:
        names: tuple[str, ...] = ()
        labels: tuple[str, ...] = ()
        columns: list[np.ndarray] = []
        for label, group in groups.items():
            names += tuple(group)
            labels += (label,) * len(group)
            columns += group.values()
        return cls(names, labels, np.concatenate(columns, dtype=np.float32).reshape(len(names), -1))

    def __getitem__(self, name: str) -> Floats:
        return self.columns[self.names.index(name)]

    def extended(self, groups: dict[str, Columns]) -> "Table":
        more = Table.of(groups)
        return Table(self.names + more.names, self.groups + more.groups, np.concatenate([self.columns, more.columns]))

    def only(self, rows: np.ndarray) -> "Table":
        return Table(self.names, self.groups, self.columns[:, rows])

    def logits(self, network: Network) -> Floats:
        network.expect(self.names)
        return network.logits(self.columns.T)


def first_pass_features(scene: Scene, context: Context, kb: KnowledgeBase) -> Table:
    """Every feature that needs no earlier decision."""
    spelling = surface(scene)
    return Table.of(
        {
            "name match": spelling,
            "commonness": popularity(scene, kb.pages),
            "how it was found": generation(scene, spelling["weak_alias"]),
            "type": semantic(scene),
            "context terms": contextual(scene, context),
            "words of the article": textual(scene, kb.size),
            "topic": topical(scene, context),
        }
    )
