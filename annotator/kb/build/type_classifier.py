"""Trains a classifier on the entities that the rules typed, and gives every entity its type and a confidence.

It is trained in each build, so it learns from whatever the dump has: Wikidata's types if they are there, else not.
"""

import numpy as np

from annotator.kb.arrays import Array
from annotator.kb.build.cascade import Rule
from annotator.kb.build.kinds import Kind
from annotator.kb.build.parsing import Role
from annotator.kb.build.type_model import predict_kinds
from annotator.kb.build.workspace import Workspace

FEWEST_EXAMPLES = 500  # with fewer, the rules' answers stand alone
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
# Organisations are so much commoner among the entities that no rule types than among the examples, by an EM estimate.
_MORE_ORGANISATIONS = 1.5
_NAMED_CONCEPTS = 0.2  # a name that looks like a concept is only weak evidence for MISC, which was taught such names
_FLOOR = 0.005  # the classifier is never surer than this that a kind is wrong


def classify(work: Workspace) -> None:
    rules, kinds = work.array("rules"), work.array("rule kinds").copy()
    precisions = np.array([PRECISION[rule] for rule in Rule], dtype=np.float32)
    confidences = _hundredths(precisions)[rules]
    taught = kinds * (work.array("roles") == Role.ENTITY)
    if np.count_nonzero(taught) >= FEWEST_EXAMPLES:
        for pages, odds in predict_kinds(work, taught):
            named = work.array("named")[pages]
            odds[named, Kind.MISC] += _NAMED_CONCEPTS * odds[named, Kind.CONCEPT]
            odds[named, Kind.CONCEPT] = 0
            odds[rules[pages] == Rule.NONE, Kind.ORG] *= _MORE_ORGANISATIONS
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
