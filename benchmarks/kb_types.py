"""How right the builder's types are on entities whose Wikidata type it was not shown."""

import os
import tempfile
from pathlib import Path

import click
import numpy as np

from annotator.kb.arrays import Array
from annotator.kb.build.builder import build_kb, work_directory
from annotator.kb.build.cascade import Rule, join_rules
from annotator.kb.build.dumps import Dump
from annotator.kb.build.kinds import Kind
from annotator.kb.build.type_classifier import classify
from annotator.kb.build.type_features import gather_features
from annotator.kb.build.workspace import Workspace
from benchmarks.common import data_option

TYPES = ("PER", "ORG", "GPE", "LOC", "other")
TYPE_OF_KIND = np.array([TYPES.index(kind.type) if kind.type in TYPES else len(TYPES) - 1 for kind in Kind])


def type_without(work: Workspace, answers: Array, withheld: Array) -> None:
    """Runs the typing stages again, classifier and all, as if Wikidata had no type for the withheld pages."""
    shown = answers.copy()
    shown[withheld, Rule.WIKIDATA] = Kind.UNKNOWN
    for shard in work.shards():
        work.save_array("rule answers", shown[shard.pages], shard.name)
    join_rules(work)
    for shard in work.shards():
        gather_features(work, shard)
    classify(work)


def report(work: Workspace, gold: Array, scored: Array) -> None:
    kinds, rules, ruled = (work.array(name)[:-1][scored] for name in ("kinds", "rules", "rule kinds"))
    gold, confidences = gold[scored], work.array("confidences")[:-1][scored] / 100
    right = TYPE_OF_KIND[kinds] == TYPE_OF_KIND[gold]
    print(f"  right: {right.mean():.1%} of {len(right):,}, with a mean confidence of {confidences.mean():.1%}")
    for index, name in enumerate(TYPES):
        among = TYPE_OF_KIND[gold] == index
        print(f"    {name:12}{right[among].mean():7.1%} of {among.sum():,}")
    places = np.isin(gold, [Kind.CITY, Kind.STATE, Kind.COUNTRY])
    print(f"  city, state or country right: {(kinds == gold)[places].mean():.1%} of {places.sum():,}")
    print("  by the first rule with an answer (the rule alone, and with the classifier):")
    for rule in Rule:
        if (among := rules == rule).any():
            alone = (TYPE_OF_KIND[ruled] == TYPE_OF_KIND[gold])[among].mean()
            print(f"    {rule.name.lower():12}{alone:7.1%}{right[among].mean():7.1%} of {among.sum():,}")


def measure(work: Workspace) -> None:
    answers = np.concatenate([work.array("rule answers", shard.name) for shard in work.shards()])
    gold = answers[:, Rule.WIKIDATA]
    typed = gold != Kind.UNKNOWN
    fifth = typed & (np.random.default_rng(0).random(len(gold)) < 0.2)
    for title, withheld in ("A fifth of Wikidata's types withheld", fifth), ("All of them withheld", typed):
        print(title)
        type_without(work, answers, withheld)
        report(work, gold, withheld)


@click.command(help=__doc__)
@data_option
def main(data: Path) -> None:
    dump = Dump.find(data / "wikipedia")
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / "kb"
        build_kb(dump, output, jobs=min(os.cpu_count() or 1, 8), keep_work=True)
        measure(Workspace(work_directory(output)))


if __name__ == "__main__":
    main()
