"""Turns messages into entries of the drafts log, on several processes and in the messages' order."""

import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from kafka.consumer.fetcher import ConsumerRecord

from annotator.batching import batches
from workers.drafting.process import DraftingProcess
from workers.drafting.protocol import Drafted, Setup, Source

BATCHES_AHEAD = 4  # for each process: none waits while the caller resolves or saves


def draft_in_order(
    messages: Iterable[ConsumerRecord], topic_id: str, setup: Setup, processes: int, batch_size: int, timeout: float
) -> Generator[tuple[ConsumerRecord, list[bytes]], None, None]:
    """Each message with its encoded entries. These are the worker's own processes, so they refuse what it refuses."""
    started: dict[int, DraftingProcess] = {}

    def draft(batch: list[ConsumerRecord]) -> Drafted:
        thread = threading.get_ident()
        if thread not in started:
            started[thread] = DraftingProcess(setup, timeout, beat=lambda: None)
        return started[thread].draft([Source.of(message, message.topic, topic_id) for message in batch])

    pending: deque[tuple[list[ConsumerRecord], Future[Drafted]]] = deque()

    def collect(keep: int) -> Iterator[tuple[ConsumerRecord, list[bytes]]]:
        while len(pending) > keep:
            batch, answer = pending.popleft()
            yield from zip(batch, answer.result().entries, strict=True)

    threads = ThreadPoolExecutor(processes)
    try:
        for batch in batches(messages, lambda message: len(message.value or b""), batch_size):
            pending.append((batch, threads.submit(draft, batch)))
            yield from collect(keep=BATCHES_AHEAD * processes)
        yield from collect(keep=0)
    finally:
        threads.shutdown(cancel_futures=True)
        for process in started.values():
            process.close()
