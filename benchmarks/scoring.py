"""How long `annotator eval` takes on 100,000 mentions, with every measure and its interval.

python -m benchmarks.scoring
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import msgspec
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from annotator.evaluation.labels import Label, Labelled
from benchmarks.common import print_table, time_command

Clustering = Callable[[Generator, int], NDArray[np.int64]]
MENTIONS_A_DOCUMENT = 20
WRONG_SHARE = 0.2


def skewed(random: Generator, mentions: int) -> NDArray[np.int64]:
    return random.zipf(1.2, mentions) % mentions


def even(size: int) -> Clustering:
    return lambda random, mentions: random.integers(0, mentions // size, mentions)


# Unrelated clusterings are CEAF's worst case: all their clusters are in one connected matching problem.
CASES: dict[str, tuple[Clustering, float]] = {
    "skewed like news, a fifth wrong": (skewed, WRONG_SHARE),
    "unrelated clusters of about 3": (even(3), 1.0),
    "unrelated clusters of about 10": (even(10), 1.0),
}


def write(path: Path, clusters: NDArray[np.int64]) -> None:
    with path.open("wb") as file:
        for number, row in enumerate(clusters.reshape(-1, MENTIONS_A_DOCUMENT).tolist()):
            labels = [
                Label(
                    2 * n,
                    2 * n + 1,
                    type="PER",
                    confidence=0.9,
                    entity=f"{'NIL-' if cluster % 3 else 'custom:'}{cluster}",
                )
                for n, cluster in enumerate(row)
            ]
            file.write(msgspec.json.encode(Labelled(str(number), "X " * len(row), mentions=labels)) + b"\n")


@click.command(help=__doc__)
@click.option("--mentions", type=click.IntRange(1000), default=100_000, show_default=True)
def main(mentions: int) -> None:
    mentions -= mentions % MENTIONS_A_DOCUMENT
    rows = []
    with TemporaryDirectory() as folder:
        gold, run = Path(folder, "gold.jsonl"), Path(folder, "run.jsonl")
        for name, (clustering, wrong) in CASES.items():
            random = np.random.default_rng(0)
            truth = clustering(random, mentions)
            write(gold, truth)
            write(run, np.where(random.random(mentions) < wrong, clustering(random, mentions), truth))
            seconds, cpu = time_command("eval", str(run), "--gold", str(gold), "--all-entities")
            rows.append([name, f"{seconds:.1f}", f"{cpu:.1f}"])
    print_table(f"{mentions:,} mentions", ["Clusters", "Seconds", "CPU seconds"], rows)


if __name__ == "__main__":
    main()
