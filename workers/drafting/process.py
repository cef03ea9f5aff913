"""A worker's end of its drafting process, which it replaces when a document crashes or hangs it."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from multiprocessing.connection import Pipe

from msgspec import msgpack
from msgspec.structs import replace

from annotator.batching import batches
from annotator.drafts import encode_entry
from annotator.errors import AnnotatorError, RefusedInput
from workers.drafting.protocol import Announce, Drafted, Fault, KbVersion, Ready, Reply, Request, Setup, Source

log = logging.getLogger(__name__)

CHILD = [sys.executable, "-P", "-m", "workers.drafting.child"]  # -P: never import from the working directory
LOAD_SECONDS = 600  # about 2 as a rule, but a first start unpacks the KB
COMPARE_SECONDS = 3600  # two KBs of all Wikipedia are compared entity by entity
BYTES_PER_TIMEOUT = 256 << 10
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}  # workers scale by processes

_replies = msgpack.Decoder(Reply)


class DraftingProcess:
    """Its calls block. `beat` is called for as long as a batch is within its time."""

    def __init__(self, setup: Setup, timeout: float, beat: Callable[[], None]) -> None:
        self._setup = setup
        self._timeout = timeout
        self.beat = beat
        self._closed = False
        self._start()

    def draft(self, sources: list[Source]) -> Drafted:
        """The entries of each source, in order."""
        answers = [answer for batch in batches(sources, lambda one: len(one.value)) for answer in self._draft(batch)]
        return Drafted(
            [entries for answer in answers for entries in answer.entries],
            [stage for answer in answers for stage in answer.stages],
        )

    def announcements(self, old: KbVersion) -> Iterator[list[bytes]]:
        """The control records that tell the resolver how this process's KB differs from `old`."""
        self._send(Announce(old))
        while isinstance(answer := self._receive(COMPARE_SECONDS), Drafted) and answer.entries:
            yield from answer.entries

    def close(self) -> None:
        self._closed = True
        self._kill()

    def _draft(self, batch: list[Source], suspect: bool = False) -> list[Drafted]:
        """The messages of a batch that ends the process go again one by one. One that ends two alone is refused."""
        first, *others = batch
        try:
            self._send(batch)
            answer = self._receive(self._timeout * (1 + sum(len(one.value) for one in batch) / BYTES_PER_TIMEOUT))
        except RefusedInput as error:
            log.warning("At %s%s, %s", first, f", or one of the next {len(others)}" if others else "", error)
            self._kill()
            self._start()  # raises if the fault is ours, since a new process annotates a harmless article first
            if not suspect:  # once may be chance, such as the kernel's OOM killer
                return [answer for source in batch for answer in self._draft([source], suspect=not others)]
            answer = Drafted([[encode_entry(first.refusal(error.cause, f"{error}, twice", self._setup.max_bytes))]])
        assert isinstance(answer, Drafted)
        return [answer]

    def _start(self) -> None:
        if self._closed:
            raise AnnotatorError("The worker is stopping.")
        self._pipe, theirs = Pipe()
        with theirs:
            self.child = subprocess.Popen(
                [*CHILD, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                env=ONE_THREAD | dict(os.environ),
            )
        try:
            self._send(self._setup)
            ready = self._receive(LOAD_SECONDS)
        except RefusedInput as error:
            self._kill()
            raise AnnotatorError(f"The pipeline cannot start: {error}.") from error
        assert isinstance(ready, Ready)
        self.ready = ready
        self._setup = replace(self._setup, kb=ready.kb)  # a replacement must not change the KB unannounced

    def _send(self, request: Setup | Request) -> None:
        try:
            self._pipe.send_bytes(msgpack.encode(request))
        except ConnectionError as error:
            raise self._crashed() from error

    def _receive(self, seconds: float) -> Reply:
        waited = 0  # counted, not read from a clock, so that a paused machine blames no document
        while not self._pipe.poll(1):
            self.beat()
            if (waited := waited + 1) >= seconds:
                raise RefusedInput("timeout", f"annotating took over {seconds:.0f} seconds")
        try:
            reply = _replies.decode(self._pipe.recv_bytes())
        except (EOFError, OSError) as error:
            raise self._crashed() from error
        if isinstance(reply, Fault):
            self._kill()
            raise AnnotatorError(reply.message)
        self.beat()
        return reply

    def _crashed(self) -> RefusedInput:
        status = self.child.wait()
        how = f"signal {-status}" if status < 0 else f"status {status}"
        return RefusedInput("crash", f"the annotating process ended with {how}")

    def _kill(self) -> None:
        self.child.kill()
        self.child.wait()
