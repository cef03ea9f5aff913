"""What is known of a mention beside a cluster of the same or a similar name. Training and serving share this."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import log1p

import numpy as np
from msgspec import Struct

from annotator.clustering.context import KINDS
from annotator.clustering.names import NameMatch, match
from annotator.clustering.overlaps import Overlaps
from annotator.clustering.summary import Cluster, Sighting
from annotator.drafts import EntityClues
from annotator.network import Floats
from annotator.records import ENTITY_TYPES, EntityType

UNDATED_BIRTH = 200  # a year of birth below this is an age, counted back from the year 0
LONGEST_GAP = 3650  # days; beyond this, time says no more


class Query(Struct, gc=False):
    """A mention that is looking for its cluster. `context` holds the keys of its article."""

    type: EntityType
    sighting: Sighting
    context: bytes


class Candidate(Struct, gc=False):
    """A cluster whose name and type allow it to be the mention's."""

    id: str
    cluster: Cluster
    type: EntityType
    documents: int
    match: NameMatch
    type_agreement: float


class Pair(Struct, gc=False):
    """A mention beside one candidate, but for their surroundings. `type` is the cluster's."""

    match: NameMatch
    type: EntityType
    mine: EntityClues
    theirs: EntityClues
    sightings: list[Sighting]
    context_size: int
    type_agreement: float
    documents: int
    namesakes: int
    days: int | None
    years_of_age: int | None

    @property
    def rarity(self) -> float:
        return min(self.mine.rarity, self.theirs.rarity, 12.0)


PAIR_FEATURES: dict[str, Callable[[Pair], float]] = {
    "exact_name": lambda p: p.match.exact,
    "name_variant": lambda p: p.match.variant,
    "substring_test": lambda p: p.match.substring,
    "acronym_test": lambda p: p.match.acronym,
    "dice": lambda p: p.match.dice,
    "demonym": lambda p: p.match.demonym,
    "respelt": lambda p: p.match.respelt,
    "words_differ": lambda p: p.match.differing and not p.match.respelt,
    "single_word": lambda p: p.match.single,
    "person": lambda p: p.type == "PER",
    "organisation": lambda p: p.type == "ORG",
    "same_place_name": lambda p: p.match.exact and p.type in ("GPE", "LOC"),
    "type_agreement": lambda p: p.type_agreement,
    "name_rarity": lambda p: p.rarity,
    "telling_word_rarity": lambda p: min(p.mine.telling, p.theirs.telling),
    "rarity_of_difference": lambda p: min(abs(p.mine.rarity - p.theirs.rarity), 8.0),
    "namesakes": lambda p: log1p(p.namesakes),
    "cluster_size": lambda p: log1p(min(p.documents, 50)),
    "dated": lambda p: p.days is not None,
    "distance_in_time": lambda p: log1p(min(p.days or 0, LONGEST_GAP)),
    "same_age": lambda p: p.years_of_age is not None and p.years_of_age <= 1,
    "context_size": lambda p: log1p(p.context_size),
    "salience": lambda p: p.mine.salience,
    "their_salience": lambda p: sum([seen.clues.salience for seen in p.sightings]) / len(p.sightings),
    "mentions": lambda p: log1p(p.mine.mentions),
    "their_mentions": lambda p: log1p(max([seen.clues.mentions for seen in p.sightings])),
}
# Each of these is a feature for every kind of key. What all the candidates share with a mention tells less of any.
OVERLAP_FEATURES: dict[str, Callable[[Overlaps], np.ndarray]] = {
    "closest": lambda o: np.sqrt(o.closest),
    "usual": lambda o: np.sqrt(o.usual),
    "amount_of": lambda o: np.log1p(o.amount),
    "both_have": lambda o: o.both,
    "all_share": lambda o: (np.sqrt(o.usual).sum(0, keepdims=True) / len(o.usual)).repeat(len(o.usual), 0),
}
FEATURES = (*PAIR_FEATURES, *(f"{measure}_{kind}" for measure in OVERLAP_FEATURES for kind in KINDS))


def feature_rows(pairs: Sequence[Pair], overlaps: Overlaps, kept: list[int]) -> Floats:
    """A row for each of the pairs, which are those of the candidates numbered `kept`."""
    shared = np.concatenate([feature(overlaps) for feature in OVERLAP_FEATURES.values()], axis=1)
    own = [[feature(pair) for feature in PAIR_FEATURES.values()] for pair in pairs]
    return np.concatenate([np.array(own, np.float32), shared.take(kept, 0)], axis=1, dtype=np.float32)


def type_agreement(query: Query, cluster: Cluster, passed: NameMatch) -> float:
    """How far either side allows the other's type, where the two differ.

    A town is often tagged as a location. A nationality goes with its place, as it does when the place is in the KB.
    """
    type, scores, theirs = query.type, query.sighting.clues.types, cluster.type
    if {type, theirs} == {"GPE", "LOC"}:
        return 1.0
    if {type, theirs} == {"GPE", "MISC"} and (passed.demonym or _has_demonym(cluster)):
        return 1.0
    allowed = cluster.types[ENTITY_TYPES.index(type)] / max(1, sum(cluster.types))
    return max(allowed, scores[ENTITY_TYPES.index(theirs)] / 100)


def _has_demonym(cluster: Cluster) -> bool:
    return any((passed := match(a, b, False)) and passed.demonym for a, b in combinations(cluster.names, 2))


def compare(query: Query, candidate: Candidate, namesakes: int) -> Pair:
    me, sightings = query.sighting, candidate.cluster.sightings
    days = [abs(me.day - seen.day) for seen in sightings if seen.day] if me.day else []
    ages = []
    if (born := me.clues.born) is not None:
        births = [seen.clues.born for seen in sightings if seen.clues.born is not None]
        ages = [abs(born - year) for year in births if (born < UNDATED_BIRTH) == (year < UNDATED_BIRTH)]
    return Pair(
        candidate.match,
        candidate.type,
        me.clues,
        next((seen.clues for seen in sightings if seen.clues.name == me.clues.name), sightings[-1].clues),
        sightings,
        len(query.context),
        candidate.type_agreement,
        candidate.documents,
        namesakes,
        min(days, default=None),
        min(ages, default=None),
    )
