"""Turns analysed texts into scenes with their features and right answers."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import cast

import numpy as np

from annotator.kb.store import KnowledgeBase
from annotator.linking.context import Context
from annotator.linking.features.table import Table, first_pass_features
from annotator.linking.hiding import Hidden
from annotator.linking.meanings import Meanings
from annotator.linking.scene import Scene
from annotator.linking.stage import Stage
from annotator.training.linker.answers import ABSENT, UNLABELLED, answer
from annotator.training.linker.corpus import Analysed

# To teach what a missing entity looks like, some texts are seen again with some of their entities hidden:
# the share of the texts, and the share of the entities.
HIDINGS = ((0.1, 0.15), *[(0.02, 0.5)] * 8)


@dataclass
class Example:
    """The arrays have an entry for each chain."""

    scene: Scene
    context: Context
    table: Table
    answers: np.ndarray
    weights: np.ndarray
    sources: np.ndarray  # the texts' places in the corpus


def examples(corpus: list[Analysed], kb: KnowledgeBase, meanings: Meanings, rng: random.Random) -> list[Example]:
    scenes = list(Stage(kb).scenes(text.analysis for text in corpus))
    answers: list[list[int]] = [[] for _ in corpus]
    for stretch in (stretch for scene in scenes for stretch in scene.stretches):
        titles = corpus[stretch.article].titles
        answers[stretch.article] += [
            answer(kb, head.text, titles[head.chain], shortlist) if (head := chain.head).chain in titles else UNLABELLED
            for chain, shortlist in zip(stretch.chains, stretch.shortlists, strict=True)
        ]

    def described(scenes: Iterable[Scene], chosen: list[int], hidden: frozenset[int]) -> Iterator[Example]:
        for scene in scenes:
            sources = [chosen[stretch.article] for stretch in scene.stretches for _ in stretch.chains]
            right = [answers[source][chain.head.chain] for source, chain in zip(sources, scene.chains, strict=True)]
            left = np.array([ABSENT if number in hidden else number for number in right])
            weights = np.array([corpus[source].weight for source in sources])
            context = Context(kb, meanings, scene)
            yield Example(scene, context, first_pass_features(scene, context, kb), left, weights, np.array(sources))

    found = list(described(scenes, list(range(len(corpus))), frozenset()))
    for texts, entities in HIDINGS:
        chosen = [source for source in range(len(corpus)) if rng.random() < texts]
        named = sorted({number for source in chosen for number in answers[source] if number >= 0})
        view = Hidden(kb, (number for number in named if rng.random() < entities))
        found += described(
            Stage(cast(KnowledgeBase, view)).scenes(corpus[n].analysis for n in chosen), chosen, view.hidden
        )
    return found
