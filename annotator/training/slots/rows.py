"""Runs the product over labelled passages, and labels the candidates that it proposes."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from annotator.kb.build.prose import linked_prose
from annotator.slots.learning import Row
from annotator.slots.trial import Trial
from annotator.training.slots.corpora import FAMILY, Passage

DISTANT_PAGES = 12_000
DISTANT_CHARACTERS = 700  # the lead is where an article states the facts of its infobox
DISTANT_WEIGHT = 0.15
# The KB that knows one value of these slots knows them all, so that any other is wrong.
COMPLETE_IN_KB = ("per:date_of_birth", "per:date_of_death", "org:founded", *FAMILY)


def labelled_rows(
    trial: Trial, passages: Iterable[Passage], weight: float = 1.0, biased: str | None = None, *, wrong: float = 1.0
) -> Iterator[tuple[str, Row]]:
    """Each with its passage's id. A `biased` source has gaps in its labels, so it cannot say that a rule is wrong.

    The weight of a pair that is labelled as wrong is multiplied by `wrong`.
    """
    for passage in passages:
        for candidate in trial.extractor.candidates(*trial.read(passage.text)):
            slot = candidate.slot
            label = passage.label(slot.name, slot.inverse, *candidate.spans)
            doubtful = biased and (not candidate.is_open or (candidate.rules and not label))
            # KBP takes "the German carmaker" for a country of headquarters, and KnowledgeNet does not.
            doubtful = doubtful or (slot.subject == "ORG" and candidate.value.label == "nationality" and not label)
            if label is not None and not doubtful:
                trust = weight if label else weight * wrong
                yield passage.id, Row(slot.name, candidate.features, candidate.parsed, label, trust, biased)


def distant_rows(trial: Trial, data: Path) -> Iterator[tuple[str, Row]]:
    """Distant supervision: a pair in Wikipedia's prose is right if the KB has the fact, and wrong if it has another."""
    projector = trial.extractor.projector
    for page in islice(linked_prose(data / "wikipedia"), DISTANT_PAGES):
        entity = None if page.news else projector.kb.by_title(page.title)
        if entity is None or not projector.facts(entity.number):
            continue
        analysis, links = trial.read(page.text[:DISTANT_CHARACTERS])
        for candidate in trial.extractor.candidates(analysis, links):
            subject = None if candidate.subject.chain is None else links[candidate.subject.chain].entity
            if not candidate.is_open or subject is None:
                continue
            name, known = candidate.slot.name, "KNOWN" in candidate.features
            contradicted = name in COMPLETE_IN_KB and name in projector.facts(subject.number)
            if known or (contradicted and not candidate.rules):
                features = [feature for feature in candidate.features if feature != "KNOWN"]
                yield page.title, Row(name, features, candidate.parsed, known, DISTANT_WEIGHT, "distant")
