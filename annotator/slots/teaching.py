"""Active learning for a user's slot, as in LCC's CiceroCustom (section 3.3): ask about what is least certain."""

import csv
import heapq
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from annotator.errors import AnnotatorError
from annotator.formats.opening import open_output
from annotator.formats.tables import read_table, spreadsheet_safe
from annotator.slots.classifier import SHARED, Classifier, companion, probability, write_weights
from annotator.slots.definitions import Slot
from annotator.slots.examples import Example, read_example, write_example
from annotator.slots.learning import Row, fit
from annotator.slots.sources import Line
from annotator.slots.trial import Trial

COLUMNS = {"label": ["answer", "correct"], "sentence": ["text", "example"]}
ANSWERS = dict.fromkeys(("y", "yes", "true", "1", "right"), True) | dict.fromkeys(
    ("n", "no", "false", "0", "wrong"), False
)
FOLDS = 5
LABEL_WEIGHT = 3.0  # a user gives dozens of labels where the bundled slots have thousands, so each must move more


@dataclass
class Question:
    """A marked sentence, and whether its fact holds: None until the user says. `notes` are the user's own columns."""

    line: Line
    answer: bool | None = None
    notes: dict[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Lesson:
    """Of the labelled pairs, how many are decided rightly without training, and with it when each is held out."""

    pairs: int
    right_before: int
    right_after: int
    unreachable: list[Line]  # facts that no pattern or trigger proposes
    model: Path


def labels_path(slot: Slot) -> Path:
    if slot.built_in:
        raise AnnotatorError(f"{slot.name} is built in. Only a slot of your own, given with --slots, can be taught.")
    return companion(slot, "labels.csv")


def read_questions(path: Path) -> list[Question]:
    questions = []
    for number, values in read_table(path, COLUMNS, required=list(COLUMNS)) if path.exists() else ():
        cell, label = str(values.pop("sentence", "")), str(values.pop("label", "")).lower()
        line = Line(cell[1:] if spreadsheet_safe(cell[1:]) == cell else cell, path, number)
        if label and label not in ANSWERS:
            line.refuse(f"the label is y, n or empty, not {label!r}")
        read_example(line, holds=True)
        questions.append(Question(line, ANSWERS.get(label), values))
    return questions


def write_questions(path: Path, questions: Sequence[Question]) -> None:
    table = io.StringIO()
    writer = csv.DictWriter(table, [*COLUMNS, *dict.fromkeys(name for q in questions for name in q.notes)])
    writer.writeheader()
    for question in questions:
        label = {True: "y", False: "n", None: ""}[question.answer]
        writer.writerow({"label": label, "sentence": spreadsheet_safe(question.line.text), **question.notes})
    with open_output(path) as stream:
        stream.write(table.getvalue().encode("utf-8-sig"))


def least_certain(trial: Trial, slot: Slot, texts: Iterable[str], count: int, asked: set[str]) -> list[str]:
    """The marked sentences whose confidence is nearest a half, leaving out those `asked` already."""
    heap: list[tuple[float, str]] = []
    kept: set[str] = set()
    for doubt, sentence in _doubts(trial, slot, texts):
        if sentence not in asked and sentence not in kept:
            kept.add(sentence)
            heapq.heappush(heap, (doubt, sentence))
            if len(heap) > count:
                kept.remove(heapq.heappop(heap)[1])
    return [sentence for _, sentence in sorted(heap, reverse=True)]


def _doubts(trial: Trial, slot: Slot, texts: Iterable[str]) -> Iterator[tuple[float, str]]:
    for text in texts:
        for candidate in trial.extractor.candidates(*trial.read(text)):
            # A pronoun means nothing once its sentence is taken from the article.
            named = all(argument.kind in ("name", "filler") for argument in candidate.ordered)
            if candidate.slot is slot and named:
                start, end = candidate.sentence.span
                subject, value = ((first - start, last - start) for first, last in candidate.spans)
                yield -abs(candidate.confidence - 0.5), write_example(text[start:end], subject, value)


def train(trial: Trial, slot: Slot) -> Lesson:
    """Fits the slot's own weights to its examples and its labels, and saves them beside its definition."""
    answered = [question for question in read_questions(labels_path(slot)) if question.answer is not None]
    examples = [*slot.examples, *(read_example(question.line, bool(question.answer)) for question in answered)]
    taught = [_rows(trial, slot, example) for example in examples]
    rows = [row for found in taught for row in found]
    if {row.label for row in rows} != {True, False}:
        raise AnnotatorError(
            f"{slot.name} needs both right and wrong pairs to learn from. Run `annotator slots pick`, and label "
            f"the sentences in {labels_path(slot)} with y or n."
        )
    untrained = Classifier({SHARED: trial.extractor.classifier.weights[SHARED]})

    def logit(classifier: Classifier, row: Row) -> float:
        return classifier.logit(row.slot, row.features + row.parsed)

    def fitted(training: list[Row]) -> Classifier:
        return Classifier(untrained.weights | fit(training, partial(logit, untrained)))

    def right(classifier: Classifier, tested: list[Row]) -> int:
        return sum((probability(logit(classifier, row)) >= slot.threshold) == row.label for row in tested)

    folds = [[row for found in taught[fold::FOLDS] for row in found] for fold in range(FOLDS)]
    after = sum(right(fitted([row for other in folds if other is not fold for row in other]), fold) for fold in folds)
    model = companion(slot, "model.json.gz")
    write_weights(model, {slot.name: fitted(rows).weights.get(slot.name, {})})
    unreachable = [
        e.line for e, found in zip(examples, taught, strict=True) if e.holds and not any(r.label for r in found)
    ]
    return Lesson(len(rows), right(untrained, rows), after, unreachable, model)


def _rows(trial: Trial, slot: Slot, example: Example) -> list[Row]:
    candidates = [c for c in trial.extractor.candidates(*trial.read(example.text)) if c.slot is slot]
    return [
        Row(slot.name, candidate.features, candidate.parsed, example.holds, LABEL_WEIGHT)
        for candidate in candidates
        if not example.subjects or example.marks(*candidate.spans)
    ]
