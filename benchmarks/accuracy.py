"""Linking accuracy on the public sets, beside the stored outputs of ReFinED, REL and DBpedia Spotlight.

    python -m benchmarks.accuracy --data ../shared/data

docs/evaluation.md defines each figure. The functions take any Drafter, so ablations use them too.
"""

import math
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, cast

import click
from msgspec.structs import replace

from annotator.errors import AnnotatorError
from annotator.evaluation.alignment import Pair, Scope, align
from annotator.evaluation.identities import Identities
from annotator.evaluation.labels import Labelled, read_gold, read_run
from annotator.evaluation.links import score_links
from annotator.evaluation.running import annotate_gold
from annotator.evaluation.scores import Score, differences, intervals
from annotator.evaluation.scoring import Evaluation, evaluate
from annotator.kb.store import KnowledgeBase, open_kb
from annotator.linking.hiding import Hidden
from annotator.options import Options
from annotator.pipeline import Drafter
from benchmarks.common import data_option, print_table

NEWS_SETS = ("current-events.dev", "geovirus", "meantime", "reuters-128")  # the mean is over these
SETS = (*NEWS_SETS, "wiki-fair-v2", "rss-500")
COMPLETE_SETS = ("wiki-fair-v2",)  # the others label only some of their mentions
PEERS = {"ReFinED": "refined", "REL": "rel", "Spotlight": "spotlight"}
OURS = "kbp-annotator"


@dataclass(frozen=True)
class GoldSet:
    name: str
    gold: list[Labelled]
    peers: dict[str, list[Labelled]]

    def identities(self, kb: KnowledgeBase, *runs: Iterable[Labelled]) -> Identities:
        """One view of ids and titles for all systems, so that each is scored on the same entities."""
        identities = Identities(kb)
        for documents in (self.gold, *self.peers.values(), *runs):
            identities.learn(documents)
        return identities


class Views(NamedTuple):
    """One run's score, and two checks that the order of the systems does not hang on how it was taken."""

    main: Score
    all_judged: Score  # also the answers where a partly labelled set has no label
    on_wikidata: Score  # only entities with a Wikidata id, where no title can be mistaken


def load_set(data: Path, name: str) -> GoldSet:
    paths = [path for folder in ("linking", "clustering") if (path := data / folder / f"{name}.jsonl.xz").exists()]
    if not paths:
        raise AnnotatorError(f"There is no {name}.jsonl.xz in {data / 'linking'} or {data / 'clustering'}.")
    stored = {peer: data / "linking" / "peers" / f"{name}.{stem}.jsonl.xz" for peer, stem in PEERS.items()}
    return GoldSet(name, read_gold(paths[0]), {peer: read_run(path) for peer, path in stored.items() if path.exists()})


def given_mentions(drafter: Drafter, labelled: GoldSet, kb: KnowledgeBase | None = None) -> Evaluation:
    """Links the gold's own spans. `kb` holds the entities that count: by default, the drafter's."""
    run = annotate_gold(drafter, labelled.gold, given=True)
    return evaluate(labelled.gold, run, labelled.identities(kb or drafter.kb))


def end_to_end(drafter: Drafter, labelled: GoldSet, kb: KnowledgeBase | None = None) -> dict[str, Views]:
    """Each system's `strong_link_match` from plain text, on the KB's entities and capitalised mentions."""
    runs = {OURS: annotate_gold(drafter, labelled.gold, given=False), **labelled.peers}
    identities = labelled.identities(kb or drafter.kb, runs[OURS])
    scope = Scope(partial=labelled.name not in COMPLETE_SETS, capitalised=True)
    results = {}
    for system, run in runs.items():
        pairs = align(labelled.gold, run, identities, scope)
        views = pairs, align(labelled.gold, run, identities, Scope(capitalised=True)), [*filter(_on_wikidata, pairs)]
        results[system] = Views(*(score_links(view, len(labelled.gold))["strong_link_match"] for view in views))
    return results


def _on_wikidata(pair: Pair) -> bool:
    """Goes by the gold's entity, and by the run's where the gold has none."""
    entities = [side.entity for side in (pair.gold, pair.run) if side and side.entity]
    return bool(entities) and entities[0].startswith("Q")


def hide_half(kb: KnowledgeBase, labelled: GoldSet) -> KnowledgeBase:
    """The KB without every second one of the set's entities, in the order of a hash of their ids."""
    identities = labelled.identities(kb)
    named = (identities.of(label) for document in labelled.gold for label in document.mentions or [])
    ids = sorted({found.id for found in named if found and found.linked}, key=lambda id: (zlib.crc32(id.encode()), id))
    return cast(KnowledgeBase, Hidden(kb, (entity.number for id in ids[::2] if (entity := kb.by_id(id)))))


def given_figures(evaluation: Evaluation) -> dict[str, float]:
    scores = evaluation.scores
    capitalised = _rescore(evaluation, lambda pair: pair.text[:1].isupper())
    return {
        "Mentions in the KB": scores["accuracy_in_kb"].support,
        "Candidate recall": _candidate_recall(scores),
        "Accuracy": scores["accuracy_in_kb"].recall,
        "Candidate recall, capitalised": _candidate_recall(capitalised),
        "Accuracy, capitalised": capitalised["accuracy_in_kb"].recall,
        "Accuracy with NILs": scores["accuracy"].recall,
        "B-cubed+": scores["b_cubed_plus"].f1,
        "Calibration error": evaluation.calibration["accuracy"].error,
    }


def nil_figures(hidden: Evaluation, whole: Evaluation) -> dict[str, float]:
    """Takes `given_mentions` with half the entities hidden, and with the whole KB."""
    in_kb = {(pair.document, pair.place) for pair in whole.pairs if pair.gold and pair.gold.entity}
    nil = hidden.scores["strong_nil_match"]
    only_hidden = _rescore(hidden, lambda pair: (pair.document, pair.place) in in_kb)["strong_nil_match"]
    return {
        "NIL mentions": nil.support,
        "NIL precision": nil.precision,
        "NIL recall": nil.recall,
        "NIL F1": nil.f1,
        "NIL F1, hidden NILs only": only_hidden.f1,
        "Calibration error": hidden.calibration["accuracy"].error,
    }


def _candidate_recall(scores: dict[str, Score]) -> float:
    """Records have candidates only if the drafter was loaded with `explain`."""
    return scores["candidate_recall"].recall if "candidate_recall" in scores else math.nan


def _rescore(evaluation: Evaluation, keep: Callable[[Pair], bool]) -> dict[str, Score]:
    return score_links(list(filter(keep, evaluation.pairs)), len(evaluation.gold))


def print_figures(title: str, figures: dict[str, dict[str, float]]) -> None:
    """A row for each set, and the mean of the news sets if all were run."""
    columns = list(next(iter(figures.values())))
    rows = [[name, *(_cell(column, row[column]) for column in columns)] for name, row in figures.items()]
    if all(name in figures for name in NEWS_SETS):
        means = (_cell(column, fmean(figures[name][column] for name in NEWS_SETS)) for column in columns[1:])
        rows.append(["**Mean of the four news sets**", "", *(f"**{mean}**" for mean in means)])
    print_table(title, ["Set", *columns], rows)


def print_systems(results: dict[str, dict[str, Views]]) -> None:
    rows = []
    for name, systems in results.items():
        for system, (score, *others) in systems.items():
            low, high = intervals({"": score})[""]["f1"]
            test = differences({"": score}, {"": systems[OURS].main})[""]
            figures = [_cell("", value) for value in (score.support, score.precision, score.recall, score.f1)]
            doubt = [f"{100 * low:.1f} to {100 * high:.1f}", "" if system == OURS else f"{test.p_value:.3f}"]
            rows.append([name, system, *figures, *doubt, *(_cell("", other.f1) for other in others)])
    columns = ["Set", "System", "Mentions", "Precision", "Recall", "F1", "95% interval", "p against ours"]
    checks = ["F1, all answers judged", "F1, Wikidata ids only"]
    print_table("End to end, on the KB's entities and capitalised mentions", columns + checks, rows)


def _cell(column: str, value: float) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:.3f}" if column == "Calibration error" else f"{100 * value:.1f}"


@click.command(help=__doc__)
@data_option
@click.option("--kb", help="Knowledge base directory. The starter KB by default.")
@click.option("--entities-of", help="A larger KB whose entities count, so that those which --kb lacks are misses.")
@click.option("--sets", default=",".join(SETS), show_default=True, help="Names of gold sets, with commas between.")
@click.option("--tables", default="given,systems,nil", show_default=True, help="Which tables to print.")
@click.option("--ranker", type=click.Choice(["learned", "heuristic"]), default="learned", show_default=True)
def main(data: Path, kb: str | None, entities_of: str | None, sets: str, tables: str, ranker: str) -> None:
    options = replace(Options(), kb=kb, ranker=ranker, explain=True)
    try:
        drafter = Drafter.load(options)
        counted = open_kb(entities_of) if entities_of else drafter.kb
        chosen = [load_set(data, name.strip()) for name in sets.split(",")]
    except AnnotatorError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"KB {drafter.kb.version}, {drafter.kb.size:,} entities; models {drafter.produced_by.models}\n")

    whole = {s.name: given_mentions(drafter, s, counted) for s in chosen if "given" in tables or "nil" in tables}
    if "given" in tables:
        print_figures("Given mentions", {name: given_figures(evaluation) for name, evaluation in whole.items()})
    if "systems" in tables and (compared := [labelled for labelled in chosen if labelled.peers]):
        print_systems({labelled.name: end_to_end(drafter, labelled, counted) for labelled in compared})
    if "nil" in tables:
        hidden = {s.name: given_mentions(Drafter.load(options, hide_half(drafter.kb, s)), s) for s in chosen}
        figures = {name: nil_figures(hidden[name], whole[name]) for name in hidden}
        print_figures("Given mentions, with half the gold entities hidden from the KB", figures)


if __name__ == "__main__":
    main()
