"""The type classifier's two steps: linear models score each group of features, and a small network weighs the scores.

The network learns from scores that were given to examples which the linear model had not seen, most of them with their
page hidden. It so learns how far each group can be trusted, and its probabilities hold for entities with little text.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from annotator.kb.arrays import Array, group_starts
from annotator.kb.build.kinds import Kind
from annotator.kb.build.tallies import read_tallies
from annotator.kb.build.title_words import TitleWords
from annotator.kb.build.type_features import GROUP_SHIFT, Group
from annotator.kb.build.workspace import Workspace

MOST_EXAMPLES = 300_000
COLUMNS = 1 << 20
FOLDS = 3
PAGES_AT_ONCE = 20_000
# These were chosen on typed entities that were held out, with their page hidden.
HIDDEN = {Group.PAGE: 0.6, Group.WORDS_BESIDE: 0.2, Group.LINKS_BESIDE: 0.1, Group.ANCHORS: 0.2}  # shares of examples
SCALES = {Group.TITLE: 2.0, Group.ANCHORS: 1.0, Group.HEAD: 1.0}
USUAL_SCALE = 1.6
PENALTY, LINEAR_EPOCHS = 6e-6, 4
UNITS, EPOCHS = 128, 6
LAST_BATCH = 4096  # two more epochs in batches so large take the noise out of the weights

_KINDS = np.arange(1, len(Kind))
# How much text an entity has says nothing of its kind, but how many links it has says how far to trust them.
_COUNTED = [Group.WORDS_BESIDE, Group.LINKS_BESIDE, Group.ANCHORS]


class _Batch(NamedTuple):
    pages: Array
    rows: Any  # sparse, with a row for each group of each page
    amounts: Array  # of features, by page and group


def predict_kinds(work: Workspace, taught: Array) -> Iterator[tuple[Array, Array]]:
    """Learns the `taught` kinds, by page index. Then gives all pages, some at a time, with each kind's probability."""
    random = np.random.default_rng(0)
    chosen = (taught > 0) & (random.random(len(taught), dtype=np.float32) * np.count_nonzero(taught) < MOST_EXAMPLES)
    examples = [_hide_groups(batch, random) for batch in _batches(work, chosen)]
    weights = _train_linear(examples, taught)
    words = TitleWords(work, taught)

    def inputs(batch: _Batch) -> Array:
        scores = (batch.rows @ weights).reshape(len(batch.pages), len(Group), FOLDS, -1)
        unseen = scores[np.arange(len(scores)), :, batch.pages % FOLDS]
        scores = np.where(chosen[batch.pages, None, None], unseen, scores.mean(axis=2)).reshape(len(scores), -1)
        return np.hstack([scores / 3, np.log1p(batch.amounts[:, _COUNTED]) / 2, words.of(batch.pages)])

    kinds = np.concatenate([taught[batch.pages] for batch in examples])
    network = _train_network(np.vstack([*map(inputs, examples)]), kinds)
    del examples
    for batch in _batches(work, np.ones_like(chosen)):
        yield batch.pages, np.pad(network.predict_proba(inputs(batch)) + 1e-6, ((0, 0), (1, 0)))


def _train_linear(examples: list[_Batch], taught: Array) -> Array:
    """The weights of a model for each fold, side by side. Each has learned from the other folds."""
    from scipy.sparse import csr_matrix, vstack
    from sklearn.linear_model import SGDClassifier

    pages = np.concatenate([batch.pages for batch in examples])
    parts = vstack([batch.rows for batch in examples], format="csr")
    rows = csr_matrix((parts.data, parts.indices, parts.indptr[:: len(Group)].copy()), shape=(len(pages), COLUMNS))
    weights = np.zeros((COLUMNS, FOLDS, len(_KINDS)), dtype=np.float32)
    for fold in range(FOLDS):
        others = pages % FOLDS != fold
        if others.any():
            shown = rows[others]
            model = SGDClassifier("log_loss", alpha=PENALTY, average=True, random_state=np.random.RandomState(0))
            for _ in range(LINEAR_EPOCHS):
                model.partial_fit(shown, taught[pages[others]], classes=_KINDS)
            weights[:, fold] = model.coef_.T
    return weights.reshape(COLUMNS, -1)


def _train_network(inputs: Array, kinds: Array) -> Any:
    from sklearn.neural_network import MLPClassifier

    batch_size = int(np.clip(len(kinds) // 100, 1, 256))  # a small dump must take enough steps too
    network = MLPClassifier((UNITS,), batch_size=batch_size, random_state=np.random.RandomState(0))
    for epoch in range(EPOCHS + 2):
        if epoch == EPOCHS:
            network.set_params(batch_size=min(LAST_BATCH, len(kinds)))
        network.partial_fit(inputs, kinds, classes=_KINDS)
    return network


def _hide_groups(batch: _Batch, random: np.random.Generator) -> _Batch:
    shown = random.random(batch.amounts.shape) >= [HIDDEN.get(group, 0) for group in Group]
    batch.rows.data *= np.repeat(shown.ravel(), np.diff(batch.rows.indptr))
    batch.rows.eliminate_zeros()
    return _Batch(batch.pages, batch.rows.copy(), batch.amounts * shown)


def _batches(work: Workspace, wanted: Array) -> Iterator[_Batch]:
    for tallies in read_tallies(work, "feature runs"):
        kept = wanted[tallies[0]]
        columns = [column[kept] for column in tallies]
        cuts = group_starts(columns[0])[PAGES_AT_ONCE::PAGES_AT_ONCE]
        if kept.any():
            yield from map(_batch, *(np.split(column, cuts) for column in columns))


def _batch(pages: Array, features: Array, counts: Array) -> _Batch:
    """Each group's features are scaled to one length, however many there are."""
    from scipy.sparse import csr_matrix

    starts, groups = group_starts(pages), features >> GROUP_SHIFT
    size = len(starts) * len(Group)
    rows = np.repeat(np.arange(0, size, len(Group)), np.diff(starts, append=len(pages))) + groups
    amounts = np.bincount(rows, counts, size).astype(np.float32)
    scales = np.array([SCALES.get(group, USUAL_SCALE) for group in Group], dtype=np.float32)
    values = np.sqrt(counts / amounts[rows]) * scales[groups]
    matrix = csr_matrix((values, features % COLUMNS, np.searchsorted(rows, np.arange(size + 1))), shape=(size, COLUMNS))
    return _Batch(pages[starts], matrix, amounts.reshape(-1, len(Group)))
