"""Words per CPU second through each interface, beside the peers in one run; growth with length; start-up.

python -m benchmarks.speed --data ../shared/data
"""

import importlib.util
import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from threadpoolctl import threadpool_limits

from annotator.assembly import Layout
from annotator.kb.store import open_kb
from annotator.records import Document
from benchmarks import interfaces
from benchmarks.common import data_option, print_table, read_articles, time_command
from benchmarks.interfaces import FIRST, Timer

LONG = 500_000  # characters
BASELINE = "en_core_web_sm, NER alone"
SLOW_PEER_ARTICLES = 60
Rates = dict[str, dict[str, float]]  # by system and workload
Workloads = dict[str, list[Document]]


def workloads(data: Path) -> Workloads:
    """Wikinews is what the code was profiled on. No speed work has looked at the others."""
    releases, essays = read_articles(data, "congress-press", 2000), read_articles(data, "slate", 600)
    headlines = [Document(f"headline-{n}", release.title) for n, release in enumerate(releases) if release.title]
    return {
        "Wikinews": read_articles(data, "wikinews"),
        "Magazine articles": essays[:200],
        "Headlines": headlines,
        "500,000 characters": [Document("long", "\n\n".join(essay.text for essay in essays[200:])[:LONG])],
    }


def words(documents: list[Document]) -> int:
    return sum(len(Layout.of(document).text.split()) for document in documents)


def time_round(work: Workloads, only: list[str]) -> tuple[Rates, dict[str, float]]:
    """Each system's rates, and the seconds of the library's stages."""
    stages: Counter[str] = Counter()
    few = {"Wikinews": work["Wikinews"][:SLOW_PEER_ARTICLES]}
    systems: dict[str, tuple[AbstractContextManager[Timer], Workloads]] = {
        BASELINE: (interfaces.stock("ner"), work),
        "library": (interfaces.library(stages), work),
        "command": (interfaces.command(), work),
        "http": (interfaces.http(), work),
        "http, in batches": (interfaces.http(batched=True), work),
        "worker": (interfaces.worker(), work),
        "replay": (interfaces.replay(), work),
        "en_core_web_sm, whole": (interfaces.stock(), few),
    }
    if importlib.util.find_spec("transformers"):
        systems["distilbert-NER"] = interfaces.distilbert(), few
    rates: Rates = {}
    shares: dict[str, float] = {}
    for name, (system, given) in systems.items():
        if name == BASELINE or not only or name in only:
            click.echo(f"Timing {name}", err=True)
            with threadpool_limits(1), system as run:
                rates[name] = {}
                for label, documents in given.items():
                    rates[name][label] = words(documents) / (seconds := run(documents))
                    if (name, label) == ("library", "Wikinews"):
                        shares = {**stages, "resolving and JSON": seconds - stages.total()}
    return rates, shares


def report_rates(work: Workloads, only: list[str], rounds: int) -> None:
    """A machine's speed drifts by a tenth within minutes, so each cell is the median of several rounds."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:  # no cache outlives its round
        timed, staged = zip(*pool.map(time_round, [work] * rounds, [only] * rounds), strict=True)
    rates = {name: _medians([each[name] for each in timed]) for name in timed[0]}
    shares = _medians(staged)

    def cell(row: dict[str, float], label: str) -> str:
        return f"{row[label]:,.0f} ({row[label] / rates[BASELINE][label]:.2f}x)" if label in row else ""

    rows = [[name, *(cell(row, label) for label in work)] for name, row in rates.items()]
    sizes = ["Documents, words", *(f"{len(documents):,}, {words(documents):,}" for documents in work.values())]
    print_table("Words per CPU second", ["", *work], [sizes, *rows])
    if "library" in rates:
        total = words(work["Wikinews"])
        baseline = total / rates[BASELINE]["Wikinews"]
        rows = [[stage, f"{spent / total * 500_000:.2f}", f"{spent / baseline:.1%}"] for stage, spent in shares.items()]
        print_table("The library's stages, on Wikinews", ["Stage", "ms for 500 words", "Of NER alone"], rows)


def _medians(rows: Sequence[dict[str, float]]) -> dict[str, float]:
    return {label: median(row[label] for row in rows) for label in rows[0]}


def report_growth(prose: str) -> None:
    kb = open_kb()
    texts = {
        "Prose": prose,
        "One list of names": ", ".join(kb.entity(number).name for number in range(0, kb.size, 10)),
        "One endless sentence": " ".join(prose.replace(".", ",").replace("?", ",").replace("!", ",").split()),
    }
    rows = []
    for name, text in texts.items():
        seconds = []
        for length in (LONG // 10, LONG):
            with interfaces.library(Counter()) as run:
                seconds.append(run([Document("one", text[:length])]))
        rows.append([name, *(f"{spent:.2f}" for spent in seconds), f"{seconds[1] / seconds[0]:.1f}"])
    print_table("CPU seconds for one document", ["Text", "50,000 characters", "500,000 characters", "Ratio"], rows)


def report_start() -> None:
    with TemporaryDirectory() as folder:
        Path(folder, "first.txt").write_text(FIRST[0].text)
        commands = {"`annotator --help`": ["--help"], "A first short document": ["annotate", f"{folder}/first.txt"]}
        best = {name: min(time_command(*arguments)[0] for _ in range(3)) for name, arguments in commands.items()}
    print_table("Start-up, best of three", ["Command", "Seconds"], [[name, f"{s:.2f}"] for name, s in best.items()])


@click.command(help=__doc__)
@data_option
@click.option("--only", multiple=True, help="A row of the first table, such as library, to time without the others.")
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True, help="Of the first table.")
def main(data: Path, only: list[str], rounds: int) -> None:
    click.echo(f"Load average at the start: {os.getloadavg()[0]:.1f}\n")
    work = workloads(data)
    with threadpool_limits(1):
        report_rates(work, only, rounds)
        if not only:
            report_growth(work["500,000 characters"][0].text)
            report_start()


if __name__ == "__main__":
    main()
