"""A worker's memory over a long stream of articles whose words are ever new."""

import itertools
import time
from pathlib import Path

import click

from benchmarks.common import data_option, read_articles
from benchmarks.rig import Worker, local_cluster
from benchmarks.worker import ever_new
from workers.kafka.writing import publish_documents
from workers.settings import MEBIBYTE

STEPS = 20
PROCESSES = ("worker", "drafting")


@click.command(help=__doc__)
@data_option
@click.option("--articles", default=100_000, show_default=True)
@click.option("--length", default=1.0, show_default=True, help="Of an article, where a real one is 1.")
def main(data: Path, articles: int, length: float) -> None:
    news = ever_new(read_articles(data, "wikinews"), length / 2)
    step = articles // STEPS
    click.echo("articles  worker MiB  drafting MiB  total MiB  CPU ms an article  clusters  state MiB")
    with local_cluster() as (kafka, broker), Worker(kafka, broker.data / "worker") as worker:
        spent = worker.wait_until_ready().cpu_seconds()
        for done in range(step, articles + 1, step):
            publish_documents(kafka, itertools.islice(news, step))
            peaks = [0.0 for _ in PROCESSES]  # the highest in this step, without mapped files
            while worker.metric("annotator_documents_total", outcome="accepted") < done:
                if not worker.running or worker.metric("annotator_dead_letters_total"):
                    raise click.ClickException(f"The worker failed:\n{worker.log()[-3000:]}")
                now = [worker.metric("annotator_memory_bytes", process=name) / MEBIBYTE for name in PROCESSES]
                peaks = list(map(max, peaks, now))
                time.sleep(2)
            before, spent = spent, worker.cpu_seconds()
            state = sum(file.stat().st_size for file in worker.state.iterdir()) / MEBIBYTE
            click.echo(
                f"{done:8,}{peaks[0]:12.0f}{peaks[1]:14.0f}{sum(peaks):11.0f}{1000 * (spent - before) / step:19.1f}"
                f"{worker.metric('annotator_clusters_total'):10,.0f}{state:11,.0f}"
            )


if __name__ == "__main__":
    main()
