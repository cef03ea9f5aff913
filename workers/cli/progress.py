"""Reads a command's input files, showing how far it is and what was refused."""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from annotator.batching import BATCH_DOCUMENTS
from annotator.errors import RefusedInput
from annotator.formats.files import Refused, files_in, read_documents
from annotator.formats.items import NO_ARTICLE
from annotator.formats.opening import STANDARD_STREAM
from annotator.formats.options import InputOptions
from annotator.records import Document
from workers.cli.arrivals import arrivals
from workers.cli.view import plain

LOG_INTERVAL = 30  # seconds between lines of progress where standard error is a log and not a terminal


class Reading:
    """The documents of `files`. Turn the `bar` off where results go to the same terminal."""

    def __init__(self, files: Sequence[str | Path], options: InputOptions, bar: bool = True) -> None:
        self.read = self.refused = self.skipped = 0
        self._files = files
        self._options = options
        self._size = _total_size(files)
        self._console = Console(stderr=True, soft_wrap=True)
        columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
        shown = bar and sys.stderr.isatty()
        self._bar = Progress(*columns, console=self._console, transient=True, redirect_stdout=False, disable=not shown)
        self._task = self._bar.add_task("Starting", total=self._size)
        self._logged = time.monotonic()

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.live.stop()

    def report(self, refusal: Refused | RefusedInput) -> None:
        """Shows and counts input that gave no record."""
        skipped = refusal.cause == NO_ARTICLE
        self.skipped += skipped
        self.refused += not skipped
        self._console.print(plain(refusal, "dim" if skipped else "red"))

    def __iter__(self) -> Iterator[Document]:
        return self._counted(self._items())

    def stretches(self) -> Iterator[Iterator[Document]]:
        """The documents, in runs that can each be read to the end without waiting for a pipe."""
        if self._size is None:
            return map(self._counted, arrivals(self._items(), BATCH_DOCUMENTS))
        return iter([iter(self)])

    def _items(self) -> Iterator[Document | Refused]:
        return read_documents(self._files, self._options, lambda size: self._bar.advance(self._task, size))

    def _counted(self, items: Iterable[Document | Refused]) -> Iterator[Document]:
        for item in items:
            if isinstance(item, Refused):
                self.report(item)
                continue
            yield item
            self.read += 1
            self._bar.update(self._task, description=f"{self.read:,} articles")
            if time.monotonic() - self._logged > LOG_INTERVAL and not sys.stderr.isatty():
                self._console.print(plain(f"{self.read:,} articles so far"))
                self._logged = time.monotonic()


def _total_size(files: Sequence[str | Path]) -> int | None:
    """None where a pipe is among them."""
    if STANDARD_STREAM in files:
        return None
    paths = [path for file in map(Path, files) for path in (files_in(file) if file.is_dir() else [file])]
    sizes = [path.stat().st_size for path in paths if isinstance(path, Path) and path.is_file()]
    return sum(sizes) if len(sizes) == len(paths) else None
