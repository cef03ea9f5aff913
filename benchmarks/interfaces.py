"""Each way to annotate, ours and the peers', as a function from documents to the CPU seconds that they took.

Start-up is left out. Where an interface is a process of its own, its CPU counts and its client's does not.
"""

import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import msgspec
import psutil
import spacy
from msgspec.structs import replace

from annotator.api import Annotator
from annotator.assembly import Layout
from annotator.batching import BATCH_DOCUMENTS, batches
from annotator.drafts import Draft
from annotator.formats.documents import encode_document
from annotator.options import Options
from annotator.pipeline import Drafter
from annotator.records import Document
from benchmarks.common import cpu_seconds, time_command
from benchmarks.rig import Outputs, Worker, local_cluster, wait_for
from workers.kafka.topics import create_topics
from workers.kafka.writing import publish_documents
from workers.processes import LOOPBACK, free_port

Timer = Callable[[list[Document]], float]
FIRST = [Document("first", "Toyota opened a plant in Kentucky, its president, Ilse Varnhagen, said on Monday.")]


@contextmanager
def stock(*components: str) -> Iterator[Timer]:
    nlp = spacy.load("en_core_web_sm", enable=list(components))

    def run(documents: list[Document]) -> float:
        texts = [Layout.of(document).text for document in documents]
        return cpu_seconds(lambda: [len(doc.ents) for doc in nlp.pipe(texts, batch_size=32)])

    run(FIRST)
    yield run


@contextmanager
def distilbert() -> Iterator[Timer]:
    """In PyTorch with bfloat16, on sentences that are handed to it."""
    from annotator.training.tagger.teachers import label_names

    def run(documents: list[Document]) -> float:
        sentences = [sentence.split()[:100] for document in documents for sentence in document.text.split(". ")]
        return cpu_seconds(lambda: label_names([words for words in sentences if words], "dslim/distilbert-NER"))

    run(FIRST)
    yield _net_of_start(run)


class StagedDrafter(Drafter):
    """Adds up the CPU time of each stage."""

    clock = staticmethod(time.process_time)
    stages: Counter[str]

    def draft_many(self, documents: Sequence[Document], observe: object = None) -> list[Draft]:
        return super().draft_many(documents, lambda stage, seconds: self.stages.update({stage: seconds}))


@contextmanager
def library(stages: Counter[str]) -> Iterator[Timer]:
    """Mentions, links, slots, clusters and the records' JSON."""
    drafter = StagedDrafter.load(Options())
    drafter.stages = stages
    annotator = Annotator(drafter)

    def run(documents: list[Document]) -> float:
        return cpu_seconds(lambda: [len(msgspec.json.encode(record)) for record in annotator.pipe(documents)])

    run(FIRST)
    stages.clear()
    yield run


@contextmanager
def command() -> Iterator[Timer]:
    with TemporaryDirectory() as folder:

        def run(documents: list[Document]) -> float:
            Path(folder, "in.jsonl").write_bytes(b"\n".join(map(encode_document, documents)))
            return time_command("annotate", f"{folder}/in.jsonl", f"--output={folder}/out.jsonl")[1]

        yield _net_of_start(run)


@contextmanager
def http(batched: bool = False) -> Iterator[Timer]:
    """One request for each document, or for each batch."""
    port, route = free_port(), "/annotate/batch" if batched else "/annotate"
    start = [sys.executable, "-m", "workers", "serve", f"--port={port}"]
    client = httpx.Client(base_url=f"http://{LOOPBACK}:{port}", timeout=300, trust_env=False)

    def answers() -> bool:
        with suppress(httpx.TransportError):
            return client.get("/health").is_success
        return False

    def run(documents: list[Document]) -> float:
        before = sum(server.cpu_times()[:2])
        for part in batches(documents, lambda _: 0, BATCH_DOCUMENTS if batched else 1):
            client.post(route, content=b"\n".join(map(encode_document, part))).raise_for_status()
        return sum(server.cpu_times()[:2]) - before

    with client, psutil.Popen(start, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(answers, "the server")
            run(FIRST)
            yield run
        finally:
            server.terminate()


@contextmanager
def worker() -> Iterator[Timer]:
    """Also profiles, state and transactions. The broker's own CPU does not count."""
    with local_cluster() as (kafka, broker), Worker(kafka, broker.data / "worker") as node, Outputs(kafka) as outputs:

        def run(documents: list[Document]) -> float:
            before, seen = node.cpu_seconds(), len(outputs.records)
            publish_documents(kafka, documents)
            outputs.wait_for(seen + len(documents), seconds=300)
            node.wait_until_idle()
            return node.cpu_seconds() - before

        node.wait_until_ready()
        run(FIRST)
        yield run


@contextmanager
def replay() -> Iterator[Timer]:
    numbers = count()
    with local_cluster() as (kafka, broker):

        def run(documents: list[Document]) -> float:
            own = replace(kafka, prefix=f"replay{next(numbers)}")
            create_topics(own)
            publish_documents(own, documents)
            where = f"--broker={own.broker}", f"--prefix={own.prefix}", f"--output={broker.data / own.prefix}"
            return time_command("replay", *where, "--processes=1")[1]

        yield _net_of_start(run)


def _net_of_start(run: Timer) -> Timer:
    start = min(run(FIRST) for _ in range(2))
    return lambda documents: run(documents) - start
