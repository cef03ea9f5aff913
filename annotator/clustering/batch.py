"""PolyU's batch clustering (section 1.4), the baseline: group by name, then agglomerate by relatedness of contexts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from annotator.kb.graph import INLINK_SKETCH
from annotator.kb.names import fold_words
from annotator.kb.store import KnowledgeBase
from annotator.linking.relatedness import Cast, Graph, relate
from annotator.text.similarity import DICE_THRESHOLD, dice, dice_aligned, is_acronym_any_order, is_substring

SIMILARITY_THRESHOLD = 3.0  # the paper's value
LEAST_PARTIAL_RATIO = 60  # a quick bound, well below that of the pairs that pass the Dice or substring test


class Nil(NamedTuple):
    """An unlinked name, and the numbers of the linked entities in its article."""

    name: str
    anchors: Sequence[int]


def cluster_in_batch(kb: KnowledgeBase, nils: Sequence[Nil], threshold: float = SIMILARITY_THRESHOLD) -> list[int]:
    """A cluster's number for each NIL."""
    clusters = np.zeros(len(nils), dtype=int)
    groups = _group_by_name([nil.name for nil in nils])
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group).tolist()
        inner = _agglomerate(kb, [nils[member] for member in members], threshold) if len(members) > 1 else 1
        clusters[members] = clusters.max() + inner
    return clusters.tolist()


def _group_by_name(names: list[str]) -> np.ndarray:
    """P1: a name joins a group if it passes the Dice, acronym or substring test with any name there."""
    if not names:
        return np.zeros(0)
    distinct, places = np.unique(names, return_inverse=True)
    spelt = distinct.tolist()
    plain = [" ".join(fold_words(name)) for name in spelt]
    close = process.cdist(plain, plain, scorer=fuzz.partial_ratio, score_cutoff=LEAST_PARTIAL_RATIO, dtype=np.uint8)
    similar = np.zeros(close.shape, dtype=bool)
    for row, column in zip(*np.nonzero(np.triu(close, 1)), strict=True):
        a, b = spelt[row], spelt[column]
        similar[row, column] = max(dice(a, b), dice_aligned(a, b)) > DICE_THRESHOLD or is_substring(a, b)
    for row, short in enumerate(spelt):
        if short.isupper():
            similar[row] |= [is_acronym_any_order(short, long) for long in spelt]
    return connected_components(csr_array(similar), directed=False)[1][places]


def _agglomerate(kb: KnowledgeBase, nils: list[Nil], threshold: float) -> np.ndarray:
    """P2: sim(i, j) sums, over the anchors of i, their relatedness to the closest anchor of j. The paper leaves two
    things open: here both directions are averaged, and so are the pairs between two clusters."""
    anchors = sorted({anchor for nil in nils for anchor in nil.anchors})
    related = _relatedness(kb, anchors)
    present = np.array([np.isin(anchors, nil.anchors) for nil in nils])
    closest = np.array([related[:, row].max(axis=1, initial=0) for row in present]) if anchors else present * 0.0
    similarity = present @ closest.T
    ceiling = max(similarity.max(), threshold)
    tree = linkage(squareform(ceiling - (similarity + similarity.T) / 2, checks=False), "average")
    return fcluster(tree, ceiling - threshold, "distance")


def _relatedness(kb: KnowledgeBase, entities: list[int]) -> np.ndarray:
    """Milne and Witten's measure between every two entities."""
    if not entities:
        return np.eye(0)
    graph, places = Graph(list(map(kb.inlink_sketch, entities)), INLINK_SKETCH, kb.pages), np.arange(len(entities))
    [pairs] = relate(Cast(np.array(entities), 0 * places, places, places >= 0), graph)
    related = np.eye(len(entities))
    related[pairs.rows, pairs.others] = pairs.milne_witten
    return related
