"""Trains a classifier on the entities that the rules typed, and gives every entity its type and a confidence.

It is trained in each build, so it learns from whatever the dump has: Wikidata's types if they are there, else not.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from annotator.kb.arrays import Array, group_starts
from annotator.kb.build.cascade import Rule
from annotator.kb.build.kinds import Kind
from annotator.kb.build.parsing import Role
from annotator.kb.build.tallies import read_tallies
from annotator.kb.build.type_features import GROUP_SHIFT, Group
from annotator.kb.build.workspace import Workspace
from annotator.network import sigmoid

FEWEST_EXAMPLES = 500  # with fewer, the rules' answers stand alone
MOST_EXAMPLES = 300_000
COLUMNS = 1 << 20
HIDDEN = {Group.PAGE: 0.6, Group.WORDS_BESIDE: 0.2, Group.LINKS_BESIDE: 0.1}  # shares of the examples
SCALES = {Group.TITLE: 2.0, Group.PAGE: 1.5, Group.WORDS_BESIDE: 1.0, Group.LINKS_BESIDE: 1.0}
# How far each rule is trusted. `python -m benchmarks.kb_types` prints how often each agrees with Wikidata.
PRECISION = {
    Rule.WIKIDATA: 0.999,
    Rule.TITLE: 0.99,
    Rule.LOWER_CASE: 0.95,
    Rule.INFOBOX: 0.98,
    Rule.CATEGORIES: 0.97,
    Rule.DEFINITION: 0.95,
    Rule.LABEL: 0.98,
    Rule.NONE: 0.0,
}
_FLOOR = 0.005  # the classifier is never surer than this that a kind is wrong


def classify(work: Workspace) -> None:
    rules, kinds = work.array("rules"), work.array("rule kinds").copy()
    precisions = np.array([PRECISION[rule] for rule in Rule], dtype=np.float32)
    confidences = _hundredths(precisions)[rules]
    # Titles with a label are short and ambiguous, so they would teach that short titles are films and albums.
    taught = (rules < Rule.LABEL) & (work.array("roles") == Role.ENTITY)
    if taught.sum() >= FEWEST_EXAMPLES and len(np.unique(kinds[taught])) > 2:
        model = _train(work, taught, kinds)
        weights = np.ascontiguousarray(model.coef_.T)
        for pages, rows in _rows(work):
            odds = np.zeros((len(pages), len(Kind)), dtype=np.float32)
            odds[:, model.classes_] = sigmoid(rows @ weights + model.intercept_) + 1e-6
            odds /= odds.sum(axis=1, keepdims=True)
            named = work.array("named")[pages]
            odds[named, Kind.MISC] += odds[named, Kind.CONCEPT]
            odds[named, Kind.CONCEPT] = 0
            # A rule's answer is evidence as strong as the rule is precise.
            ruled = np.flatnonzero(rules[pages] != Rule.NONE)
            precision = precisions[rules[pages[ruled]]]
            odds[ruled, 1:] += _FLOOR
            odds[ruled, kinds[pages[ruled]]] *= precision / (1 - precision) * (len(Kind) - 2)
            kinds[pages] = best = odds.argmax(axis=1)
            confidences[pages] = _hundredths((odds * _SAME_TYPE[best]).sum(axis=1) / odds.sum(axis=1))
    work.save_array("kinds", kinds)
    work.save_array("confidences", confidences)


_SAME_TYPE = np.array([[one.type == other.type for other in Kind] for one in Kind])


def _hundredths(probabilities: Array) -> Array:
    """In steps of five, which is as exact as they are."""
    return np.minimum(np.round(probabilities * 20) * 5, 99).astype(np.uint8)


def _train(work: Workspace, taught: Array, kinds: Array) -> Any:
    from scipy.sparse import vstack
    from sklearn.linear_model import SGDClassifier

    random = np.random.default_rng(0)
    chosen = taught & (random.random(len(taught), dtype=np.float32) * taught.sum() < MOST_EXAMPLES)
    pages, rows = zip(*_rows(work, chosen, random), strict=True)
    model = SGDClassifier("log_loss", alpha=3e-6, max_iter=5, tol=None, average=True, random_state=0)
    return model.fit(vstack(rows, format="csr"), kinds[np.concatenate(pages)])


def _rows(work: Workspace, chosen: Array | None = None, random: Any = None) -> Iterator[tuple[Array, Any]]:
    """Pages and their features, a range at a time. For training, only the `chosen`, with groups hidden at random."""
    from scipy.sparse import csr_matrix

    for pages, features, counts in read_tallies(work, "feature runs"):
        if chosen is not None:
            pages, features, counts = (column[chosen[pages]] for column in (pages, features, counts))
        groups = features >> GROUP_SHIFT
        starts = group_starts(pages.astype(np.int64) * len(Group) + groups)
        scales = np.array([SCALES[group] for group in Group])[groups[starts]] / np.sqrt(np.add.reduceat(counts, starts))
        if chosen is not None:
            scales *= random.random(len(starts)) >= np.array([HIDDEN.get(group, 0) for group in Group])[groups[starts]]
        values = np.sqrt(counts) * np.repeat(scales.astype(np.float32), np.diff(starts, append=len(pages)))
        starts = group_starts(pages)
        rows = csr_matrix((values, features % COLUMNS, [*starts, len(pages)]), shape=(len(starts), COLUMNS))
        rows.eliminate_zeros()
        yield pages[starts], rows
