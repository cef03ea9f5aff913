"""Fits the relation classifier, for the bundled slots and for a user's own alike."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from annotator.slots.classifier import SHARED, Weights
from annotator.slots.features import is_shared

# On held-out folds of the training data, a penalty of 1 does slightly worse than this.
INVERSE_PENALTY = 0.35
SHARED_SCALE = 1.5  # a larger column is penalised less
MIN_ROWS = 2  # in which a word must occur to get a weight
MIN_WEIGHT = 0.02
UNPARSED_SHARE = 0.3  # of an open pair's weight, which teaches the classifier to do without its path
PIN = 1e4  # the weight of the made-up rows that hold the prior's coefficient at one


@dataclass(frozen=True, slots=True)
class Row:
    """A labelled candidate. A `biased` source, whose share of positives is not that of news, gets its own bias."""

    slot: str
    features: list[str]
    parsed: list[str]
    label: bool
    weight: float = 1.0
    biased: str | None = None


def fit(rows: Sequence[Row], prior: Callable[[Row], float] | None = None) -> Weights:
    """All weights; or, given the `prior` logit of each row, only each slot's own corrections to it."""
    counts = Counter(key for row in rows for key in _keys(row, shared=prior is None))
    if prior is None:
        rows = [part for row in rows for part in _with_and_without_path(row)]
    keyed = [_keys(row, shared=prior is None) for row in rows]
    columns = {key: n for n, key in enumerate(sorted(k for k, c in counts.items() if c >= MIN_ROWS or prior), 1)}
    scales = np.array([1.0, *(SHARED_SCALE if owner == SHARED else 1.0 for owner, _ in columns)])
    cells = [(n, columns[key], scales[columns[key]]) for n, keys in enumerate(keyed) for key in keys if key in columns]
    labels, weights = [row.label for row in rows], [row.weight for row in rows]
    if prior:
        # scikit-learn takes no offsets, so the prior is column 0, with two rows that say a logit of 1 means just that.
        cells += [(n, 0, logit) for n, logit in enumerate([*map(prior, rows), 1.0, 1.0])]
        labels, weights = [*labels, True, False], [*weights, PIN * np.e, PIN]
    row_numbers, column_numbers, values = zip(*cells, strict=True)
    matrix = csr_matrix((values, (row_numbers, column_numbers)), (len(labels), len(scales)))
    model = LogisticRegression(C=INVERSE_PENALTY, fit_intercept=False, solver="liblinear", tol=1e-6, random_state=0)
    coefficients = model.fit(matrix, labels, weights).coef_[0] * scales
    fitted: Weights = {}
    for (owner, feature), column in columns.items():
        if abs(coefficients[column]) >= MIN_WEIGHT and not feature.startswith("source "):
            fitted.setdefault(owner, {})[feature] = round(float(coefficients[column]), 3)
    return fitted


def _with_and_without_path(row: Row) -> list[Row]:
    """Most open pairs are decided by their words alone, so those must give a true probability too."""
    if not row.parsed:
        return [row]
    unparsed = row.weight * UNPARSED_SHARE
    return [replace(row, weight=row.weight - unparsed), replace(row, parsed=[], weight=unparsed)]


def _keys(row: Row, shared: bool) -> list[tuple[str, str]]:
    features = row.features + row.parsed
    keys = [(row.slot, feature) for feature in features]
    keys += [(SHARED, feature) for feature in features if shared and is_shared(feature)]
    if row.biased:
        bias = f"source {row.biased} {'OPEN' in row.features}"
        keys += [(row.slot, bias), (SHARED, bias)]
    return keys
