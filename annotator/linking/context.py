"""The entities that serve as context, and how each candidate stands to them (LCC 2.2.1, PolyU 1.3)."""

import numpy as np

from annotator.kb.graph import INLINK_SKETCH, OUTLINK_SKETCH
from annotator.kb.store import KnowledgeBase
from annotator.linking.lists import Lists
from annotator.linking.meanings import Meanings
from annotator.linking.relatedness import Cast, Graph, relate
from annotator.linking.scene import Scene

TERMS = 8  # LCC's N
CERTAINTIES = (0.9, 0.7, 0.5, 0.3)  # the prior that a term needs, relaxed step by step until there are enough
PLAUSIBLE = 0.15  # a candidate with this share of its chain's prior may turn out to be context in the second pass


class Context:
    """Chain c has the rows `terms[c]` as its context terms, as far as their `weights[c]` are above 0."""

    def __init__(self, kb: KnowledgeBase, meanings: Meanings, scene: Scene) -> None:
        self.plausible = plausible = scene.share(scene.evidence.prior) >= PLAUSIBLE
        plausible[scene.starts] = True
        cast = Cast(scene.numbers, scene.home, scene.group, plausible)
        self.inlinks, self.outlinks = relate(
            cast,
            Graph([portrait.inlinks for portrait in scene.portraits], INLINK_SKETCH, kb.pages),
            Graph([portrait.outlinks for portrait in scene.portraits], OUTLINK_SKETCH, kb.size),
        )
        self.entities = meanings.entities(Lists.of([p.title for p in scene.portraits]), scene.profiles)
        self.topics, self.settings = meanings.contexts(scene.words.lists, scene.chain_home, scene.names, scene.windows)
        self._select(scene)

    def _select(self, scene: Scene) -> None:
        prior, stretches = scene.evidence.prior * self.plausible, len(scene.stretches)
        needed = np.full(stretches, CERTAINTIES[-1])
        for level in CERTAINTIES[-2::-1]:
            needed[np.bincount(scene.home, prior >= level, stretches) > TERMS] = level
        certain = prior >= needed[scene.home]
        counts = np.bincount(scene.home[certain], minlength=stretches)
        related = scene.tally(self.inlinks.rows, self.inlinks.milne_witten * certain[self.inlinks.others])
        scores = (scene.evidence.link_probability + related / np.maximum(counts - 1, 1)[scene.home] + 1e-3) / 2

        # The window widens, in the order of the text, until it holds twice as many terms as are kept.
        self._places = before = certain.cumsum() - certain
        ends = counts.cumsum()[scene.chain_home]
        lowest = ends - counts[scene.chain_home]
        self._firsts = np.maximum(np.minimum(before[scene.starts] - TERMS, ends - 2 * TERMS), lowest)
        window = self._firsts[:, None] + np.arange(2 * TERMS)
        self.terms = np.append(certain.nonzero()[0], 0).take(window, mode="clip")
        usable = (window < ends[:, None]) & (scene.group[self.terms] != np.arange(len(scene.chains))[:, None])
        self.weights = scores[self.terms] * usable
        np.put_along_axis(self.weights, (-self.weights).argsort(axis=1, kind="stable")[:, TERMS:], 0, axis=1)
        self._certain = certain

    def is_term(self, chains: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Whether each of the rows is a context term of the chain beside it."""
        place = self._places[rows] - self._firsts[chains]
        inside = self._certain[rows] & (place >= 0) & (place < 2 * TERMS)
        return inside & (self.weights > 0).take(chains * 2 * TERMS + place, mode="clip")
