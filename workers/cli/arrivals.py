"""Reads a live source ahead, so that what has arrived can be annotated together and nothing waits for more."""

import threading
from collections.abc import Iterable, Iterator
from queue import Queue
from typing import TypeVar

T = TypeVar("T")


def arrivals(source: Iterable[T], most: int) -> Iterator[list[T]]:
    """Each list holds what came since the last one: one item at least, and `most` at most."""
    waiting: Queue[T | Exception] = Queue(most)

    def read() -> None:
        try:
            for item in source:
                waiting.put(item)
            waiting.put(StopIteration())
        except Exception as error:
            waiting.put(error)

    threading.Thread(target=read, daemon=True).start()
    while True:
        come = [waiting.get() for _ in range(max(1, waiting.qsize()))]
        if items := [item for item in come if not isinstance(item, Exception)]:
            yield items
        if isinstance(come[-1], StopIteration):
            return
        if isinstance(come[-1], Exception):
            raise come[-1]
