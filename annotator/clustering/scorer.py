"""The probability that a mention belongs to a cluster: a learned model, within four rules that it may not break."""

from collections.abc import Callable
from functools import cache

import numpy as np

from annotator.clustering.context import NAME, NEAR, TIE, key_of
from annotator.clustering.features import FEATURES, Candidate, Pair, Query, compare, feature_rows
from annotator.clustering.names import spelling
from annotator.clustering.overlaps import overlaps
from annotator.clustering.rarity import is_rare
from annotator.network import MODELS, Network

MODEL = MODELS / "clusters" / "scorer.npz"

JOIN = 0.4  # a little under a half, since one entity may lie in two clusters that share its probability
STRONG = 0.9  # what it takes to merge two clusters or point one to a KB entry, since that is not undone
LEAST_TYPE_AGREEMENT = 0.02  # the best on training entities; above it, the model weighs the doubt
MOST_YEARS_APART = 3  # an age and a date of publication fix a birth to within two years
UNCOMMON_PERSON = 8.0  # the rarity of a name that one person in a hundred million has
# Cosines of two contexts. Both are judgements: a few everyday words make the first, and a shared story the second.
SOME_OVERLAP = 0.02
STRONG_OVERLAP = 0.15


@cache
def _bundled() -> Network:
    return Network.load(MODEL, FEATURES)


class Scorer:
    def __init__(self, network: Network | None = None) -> None:
        self._network = network

    def scores(self, query: Query, candidates: list[Candidate], context_of: Callable[[str], bytes]) -> list[float]:
        """`context_of` gives the keys of an article."""
        me, person = query.sighting, query.type == "PER"
        # The name itself is in both articles' contexts, and proves nothing.
        names = {me.clues.name}.union(*[each.cluster.names for each in candidates if not each.match.exact])
        itself = {key_of(NAME, spelling(name, person).core) for name in names}
        theirs = [
            [context_of(seen.document) + seen.clues.own for seen in each.cluster.sightings] for each in candidates
        ]
        shared = overlaps(query.context + me.clues.own, theirs, itself)
        articles, amounts = shared.article.tolist(), shared.amount.tolist()
        namesakes = sum([candidate.match.exact for candidate in candidates])

        scores, pairs = [0.0] * len(candidates), {}
        for number, (candidate, article, amount) in enumerate(zip(candidates, articles, amounts, strict=True)):
            bare_surname = candidate.match.single and candidate.type == "PER"
            if bare_surname and not (amount[NAME] or amount[TIE] or article >= STRONG_OVERLAP):
                continue
            pair = compare(query, candidate, namesakes)
            if bare_surname or _same_rare_name(pair) or not _ruled_out(pair, article, amount):
                pairs[number] = pair
        if pairs:
            rows = feature_rows(list(pairs.values()), shared, list(pairs))
            learned = self.probabilities(query, [candidates[number] for number in pairs], rows)
            for (number, pair), score in zip(pairs.items(), learned, strict=True):
                # Context still chooses among clusters of a rare name, which an operator has split.
                scores[number] = STRONG + (1 - STRONG) * score if _same_rare_name(pair) else score
        return scores

    def probabilities(self, query: Query, candidates: list[Candidate], rows: np.ndarray) -> list[float]:
        """The model's own word. Training overrides this, to collect the rows."""
        return (self._network or _bundled()).probabilities(rows).tolist()


def is_unique(query: Query) -> bool:
    """Two articles that give the same very rare name in full are about one entity."""
    person, clues = query.type == "PER", query.sighting.clues
    return is_rare(clues, person) and not (person and " " not in clues.name)


def _same_rare_name(pair: Pair) -> bool:
    match, person = pair.match, pair.type == "PER"
    in_full = (match.exact or match.variant) and not (person and match.single)
    return in_full and is_rare(pair.mine, person) and is_rare(pair.theirs, person)


def _ruled_out(pair: Pair, article: float, amount: list[float]) -> bool:
    """A common name needs evidence, however close the dates. Two ages are two people."""
    if pair.type == "PER" and pair.rarity < UNCOMMON_PERSON and article < SOME_OVERLAP and not any(amount[NEAR:]):
        return True
    return pair.years_of_age is not None and pair.years_of_age > MOST_YEARS_APART
