"""How fast one resolver is on a real broker, and how long an article takes from topic to topic."""

import itertools
import random
import re
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from msgspec.structs import replace

from annotator.drafts import Origin, encode_entry
from annotator.options import Options
from annotator.records import Document
from benchmarks.common import data_option, read_articles
from benchmarks.rig import Outputs, Worker, local_cluster, wait_for
from workers.kafka.writing import publish, publish_documents

WORD = re.compile(r"(?<=[a-z,] )[A-Za-z]{4,}")
SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]
CHANGED_WORDS = 0.1  # of an article's distinct words: enough that it is no copy, and brings new names
CAPACITY_ARTICLES = 2000


def ever_new(articles: Sequence[Document], share: float = 0.5) -> Iterator[Document]:
    """Endless articles, each a `share` of the sentences of two real ones, with some words replaced by invented ones."""
    chance = random.Random(1)
    for number in itertools.count():
        one, other = chance.sample(articles, 2)
        kept = (sentence for source in (one, other) for sentence in source.text.split(". ") if chance.random() < share)
        text = ". ".join(kept) or one.text.partition(". ")[0]
        invented = {
            word: "".join(chance.choices(SYLLABLES, k=4)).title() if word.istitle() else word + chance.choice(SYLLABLES)
            for word in dict.fromkeys(WORD.findall(text))
            if chance.random() < CHANGED_WORDS
        }
        yield replace(one, id=f"article-{number}", text=_swap(text, invented))


def _swap(text: str, words: dict[str, str]) -> str:
    return WORD.sub(lambda word: words.get(word[0], word[0]), text)


def measure_resolver(articles: list[Document]) -> None:
    import spacy

    from annotator.pipeline import Drafter

    drafter = Drafter.load(Options())
    drafts = [replace(drafter.draft(article), origin=Origin("bench", 0, at)) for at, article in enumerate(articles)]
    with local_cluster() as (kafka, broker), Worker(kafka, broker.data / "worker", "--role=resolve") as worker:
        wait_for(lambda: worker.metric("annotator_resolver_active"), "the resolver")
        before = worker.cpu_seconds()
        publish(kafka, "drafts", [(None, encode_entry(draft)) for draft in drafts])
        with Outputs(kafka) as outputs:
            outputs.wait_for(len(drafts))
        worker.wait_until_idle()
        rate = len(drafts) / (worker.cpu_seconds() - before)
    ner, started = spacy.load("en_core_web_sm", enable=["ner"]), time.process_time()
    count = sum(1 for _ in ner.pipe((f"{article.title}\n\n{article.text}" for article in articles), batch_size=32))
    baseline = count / (time.process_time() - started)
    click.echo(f"One resolver: {rate:,.0f} articles per CPU second, {rate / baseline:.1f}x NER alone ({baseline:.1f})")


def measure_latency(articles: list[Document], seconds: float) -> None:
    """From the moment an article is handed to the producer until a read_committed consumer has its record."""
    news = ever_new(articles)
    with local_cluster() as (kafka, broker), Worker(kafka, broker.data / "worker") as worker, Outputs(kafka) as outputs:
        backlog = list(itertools.islice(news, CAPACITY_ARTICLES))
        worker.wait_until_ready()
        started = time.monotonic()
        publish_documents(kafka, backlog)
        outputs.wait_for(len(backlog), seconds=len(backlog))
        capacity = len(backlog) / (time.monotonic() - started)

        stream = list(itertools.islice(news, int(seconds * capacity / 2)))
        sent: dict[bytes, float] = {}
        feeder = threading.Thread(target=publish_documents, args=(kafka, _paced(stream, capacity / 2, sent)))
        feeder.start()
        delays: list[float] = []

        def all_out() -> bool:
            while messages := outputs.poll():
                delays.extend(time.monotonic() - sent[message.key] for message in messages)
            return len(delays) == len(stream)

        wait_for(all_out, "the records", seconds=10 * seconds)
        feeder.join()
    delays.sort()
    shown = ", ".join(f"{share:.0%} within {delays[int(share * (len(delays) - 1))]:.2f} s" for share in (0.5, 0.99, 1))
    click.echo(f"Capacity: {capacity:.0f} articles a second. Of {len(delays):,} sent at half that rate, {shown}")


def _paced(documents: list[Document], rate: float, sent: dict[bytes, float]) -> Iterator[Document]:
    """Arrivals at random, as news comes. An article's time runs from when it was due, even if the feeder is late."""
    due, chance = time.monotonic(), random.Random(1)
    for document in documents:
        due += chance.expovariate(rate)
        time.sleep(max(0.0, due - time.monotonic()))
        sent[document.id.encode()] = due
        yield document


@click.command(help=__doc__)
@data_option
@click.option("--only", type=click.Choice(["resolver", "latency"]))
@click.option("--seconds", default=60.0, show_default=True, help="How long latency is measured.")
def main(data: Path, only: str | None, seconds: float) -> None:
    articles = read_articles(data, "wikinews")
    if only != "latency":
        measure_resolver(articles)
    if only != "resolver":
        measure_latency(articles, seconds)


if __name__ == "__main__":
    main()
