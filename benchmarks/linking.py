"""What each source and each group of features adds to linking, and whether the models carry over to a larger KB.

python -m benchmarks.linking --data ../shared/data [--quarter]

A part is taken out of the shipped models, which are not trained again: a source gives no candidates, and a group of
features is held at its typical values. Figures are means over the four news sets, on capitalised given mentions.
"""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import cast

import click
import numpy as np
from msgspec import structs

from annotator.evaluation.identities import Identities
from annotator.kb.entries import Form, Source
from annotator.kb.store import KnowledgeBase, open_kb
from annotator.linking.context import Context
from annotator.linking.features.table import first_pass_features
from annotator.linking.hiding import Hidden
from annotator.linking.linker import Linker
from annotator.linking.models import Models
from annotator.linking.nil_detection import NilDetector
from annotator.linking.query import Via
from annotator.linking.ranking import LearnedRanker
from annotator.linking.stage import Stage
from annotator.network import Floats, Network
from annotator.options import Options
from annotator.text.analyser import Analyser
from annotator.text.analysis import Analysis
from benchmarks.accuracy import NEWS_SETS, GoldSet, load_set
from benchmarks.common import data_option, print_table

MOST_DOCUMENTS = 600  # of a set
STORED = {
    "titles and redirects": Source.TITLE | Source.BARE_TITLE | Source.REDIRECT | Source.SHORT_NAME,
    "anchor texts": Source.ANCHOR,
    "disambiguation pages": Source.DISAMBIGUATION | Source.RELAXED_DISAMBIGUATION,
    "bold names and Wikidata aliases": Source.BOLD | Source.WIKIDATA,
    "stored surnames": Source.SURNAME,
}
Question = tuple[Analysis, list[tuple[int, str | None]]]  # a text, and each labelled mention's chain and entity


class Without(Hidden):
    """A KB that lacks the senses which only these sources give."""

    def __init__(self, kb: KnowledgeBase, sources: int) -> None:
        super().__init__(kb, ())
        self.others = ~int(sources)

    def form(self, name: str) -> Form | None:
        form = self.kb.form(name)
        senses = [sense for sense in form.senses if sense.sources & self.others] if form else []
        return structs.replace(form, senses=senses) if form and senses else None


def questions(labelled: GoldSet, identities: Identities, analyser: Analyser) -> list[Question]:
    found = []
    for document in labelled.gold[:MOST_DOCUMENTS]:
        text = document.text or ""
        known = (m for m in document.mentions or [] if (m.nil or identities.of(m)) and text[m.start].isupper())
        gold = {(m.start, m.end): named.id if (named := identities.of(m)) and named.linked else None for m in known}
        analysis = analyser.analyse(text, list(gold))
        found.append((analysis, [(name.chain, gold[name.start, name.end]) for name in analysis.names if name.reported]))
    return found


def figures(linker: Linker, sets: list[list[Question]]) -> list[float]:
    """Candidate recall and accuracy where the entity is in the KB, and accuracy with NILs."""
    means = []
    for asked in sets:
        recalled, right, right_or_nil = [], [], []
        analyses = [analysis for analysis, _ in asked]
        offered = (shortlist for scene in linker.stage.scenes(analyses) for shortlist in scene.shortlists)
        for (_, gold), links in zip(asked, linker.link_many(analyses), strict=True):
            shortlists = list(islice(offered, len(links)))
            for chain, id in gold:
                entity = links[chain].entity
                right_or_nil.append((entity and entity.id) == id)
                if id:
                    right.append(right_or_nil[-1])
                    recalled.append(any(sense.entity.id == id for sense in shortlists[chain].candidates))
        means.append([100 * fmean(column) for column in (recalled, right, right_or_nil)])
    return np.mean(means, axis=0).tolist()


def held_typical(models: Models, held: np.ndarray) -> Models:
    """The models with the features that `held` marks folded into the biases. Each network's features begin alike."""
    typical: Floats = models.typical * held

    def fold(network: Network) -> Network:
        (weights, bias), *rest = network.layers
        shared = min(len(weights), len(held))
        kept = weights.copy()
        kept[:shared][held[:shared]] = 0
        return replace(network, layers=((kept, bias + typical[:shared] @ weights[:shared]), *rest))

    ranker = LearnedRanker(fold(models.ranker.first), fold(models.ranker.second))
    return replace(models, ranker=ranker, nil=NilDetector(fold(models.nil.right), fold(models.nil.absent)))


@click.command(help=__doc__)
@data_option
@click.option("--quarter", is_flag=True, help="Only compare with models trained on a quarter of the dump.")
@click.option("--work", type=click.Path(path_type=Path), default="build/linker", help="Keeps the quarter's KB.")
def main(data: Path, quarter: bool, work: Path) -> None:
    kb, models = open_kb(), Models.load()
    analyser, stage = Analyser.load(kb), Stage(kb)
    sets = [questions(s, s.identities(kb), analyser) for s in (load_set(data, name) for name in NEWS_SETS)]

    whole = figures(Linker(kb, stage, models, Options()), sets)

    def row(label: str, stage: Stage = stage, models: Models = models, options: Options | None = None) -> list[str]:
        changed = figures(Linker(kb, stage, models, options or Options()), sets)
        return [label, *(f"{new - old:+.1f}" for new, old in zip(changed, whole, strict=True))]

    rows = [["As shipped", *(f"{figure:.1f}" for figure in whole)]]
    if quarter:
        from annotator.training.linker.recipe import train
        from annotator.training.linker.stores import QUARTER

        rows.append(row("Trained on a quarter of the dump", models=train(data, work, QUARTER)))
    else:
        rows.append(row("LCC's heuristic ranker", options=Options(ranker="heuristic")))
        for name, sources in STORED.items():
            rows.append(row(f"No {name}", Stage(cast(KnowledgeBase, Without(kb, sources)))))
        for via in list(Via)[1:]:
            rows.append(row(f"No source `{via.name.lower()}`", Stage(kb, via)))
        scene = next(stage.scenes(analysis for analysis, _ in sets[0]))
        context = Context(kb, models.meanings, scene)
        groups = models.ranker.rank(scene, context, first_pass_features(scene, context, kb))[0].groups
        for group in dict.fromkeys(groups):
            rows.append(row(f'No features of "{group}"', models=held_typical(models, np.array(groups) == group)))
    print_table("Change in points", ["", "Candidate recall", "Accuracy", "Accuracy with NILs"], rows)


if __name__ == "__main__":
    main()
