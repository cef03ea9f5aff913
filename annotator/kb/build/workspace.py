"""A build's working directory, and the running of its stages: in parallel, and skipping what is already done."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from msgspec import Struct

from annotator.errors import AnnotatorError
from annotator.formats.opening import zstd
from annotator.kb.arrays import Array

T = TypeVar("T")
Progress = Callable[[str, int, int], None]  # is told a stage's name, its finished tasks and all its tasks


class Shard(Struct, frozen=True):
    """Pages that are worked on together. All pages have an index: this shard's run from `first`."""

    name: str
    first: int
    size: int

    @property
    def pages(self) -> slice:
        return slice(self.first, self.first + self.size)


@dataclass(frozen=True)
class Workspace:
    """Stages hand each other named files, one for the whole build or one for each part of it."""

    root: Path

    def path(self, name: str, part: object = "all") -> Path:
        (self.root / name).mkdir(exist_ok=True)
        return self.root / name / str(part)

    def parts(self, name: str) -> list[Path]:
        return sorted((self.root / name).glob("*"))

    def store(self, name: str) -> Path:
        """A file of the knowledge base itself."""
        return self.path("stores", name)

    def save(self, name: str, part: object, value: object) -> None:
        self.path(name, part).write_bytes(zstd.compress(msgspec.msgpack.encode(value), 1))

    def load(self, name: str, part: object, kind: type[T]) -> T:
        return msgspec.msgpack.decode(zstd.decompress(self.path(name, part).read_bytes()), type=kind)

    def save_array(self, name: str, array: Array, part: object = "all") -> None:
        self.path(name, part).unlink(missing_ok=True)  # it may be mapped
        with self.path(name, part).open("wb") as file:
            np.save(file, array)

    def array(self, name: str, part: object = "all") -> Array:
        """Mapped, so that processes share one copy."""
        return np.asarray(np.load(self.path(name, part), mmap_mode="r"))

    def shards(self) -> list[Shard]:
        return self.load("shards", "all", list[Shard])


class Runner:
    """Runs stages. A task that finishes leaves a mark, so that a build that was stopped goes on where it was."""

    def __init__(self, work: Workspace, pool: ProcessPoolExecutor | None, progress: Progress) -> None:
        self.work = work
        self.pool = pool
        self.progress = progress

    def once(self, stage: str, task: Callable[..., None], *arguments: object) -> None:
        self._run(stage, [(task, *arguments)])

    def each(self, stage: str, task: Callable[[Workspace, T], None], items: Sequence[T]) -> None:
        self._run(stage, [(task, item) for item in items])

    def together(self, stage: str, *tasks: Callable[[Workspace], None]) -> None:
        self._run(stage, [(task,) for task in tasks])

    def _run(self, stage: str, calls: list[tuple[Any, ...]]) -> None:
        marks = {self.work.path("done", f"{stage} {index}"): call for index, call in enumerate(calls)}
        due = {mark: call for mark, call in marks.items() if not mark.exists()}
        if not due:
            return
        self.progress(stage, len(calls) - len(due), len(calls))
        for done, mark in enumerate(self._finished(due), len(calls) - len(due) + 1):
            mark.touch()
            self.progress(stage, done, len(calls))

    def _finished(self, due: dict[Path, tuple[Any, ...]]) -> Iterator[Path]:
        if self.pool is None:
            for mark, (task, *arguments) in due.items():
                _perform(task, self.work, *arguments)
                yield mark
            return
        futures = {
            self.pool.submit(_perform, task, self.work, *arguments): mark for mark, (task, *arguments) in due.items()
        }
        for future in as_completed(futures):
            future.result()
            yield futures[future]


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """A task makes millions of tuples and no cycles. Looking for cycles among them would take a fifth of its time."""
    before = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def _perform(task: Callable[..., None], *arguments: object) -> None:
    with seldom_collecting():
        task(*arguments)


@contextmanager
def running(work: Workspace, jobs: int, progress: Progress) -> Iterator[Runner]:
    if jobs == 1:
        yield Runner(work, None, progress)
        return
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent) as pool:
        try:
            yield Runner(work, pool, progress)
        except BrokenProcessPool as error:
            raise AnnotatorError("A build process was killed, perhaps for memory. Go on with fewer --jobs.") from error
        except BaseException:
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()  # or the pool would first finish its tasks
            raise


def _follow_parent() -> None:
    """Leaves interrupts to the parent, and ends with it however it ends."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
