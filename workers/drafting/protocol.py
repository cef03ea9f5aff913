"""What a worker and its drafting process say to each other, as MessagePack."""

from typing import Any, Self

from msgspec import Struct

from annotator.drafts import Origin, Refusal
from annotator.formats.options import DEFAULTS, InputOptions
from annotator.options import Options
from workers.kafka.letters import CONTENT_TYPE, dead_letter

MAX_CONTENT_TYPE = 256


class KbVersion(Struct, frozen=True, array_like=True):
    directory: str
    version: str


class Setup(Struct, frozen=True):
    """The first request. The answer is Ready or Fault. Without `kb`, the current version of `options.kb` is loaded."""

    options: Options
    max_bytes: int
    log_format: str
    input_options: InputOptions = DEFAULTS
    kb: KbVersion | None = None


class Announce(Struct, frozen=True):
    """Asks for the control records that tell how the KB differs from `old`. The answers end with an empty Drafted."""

    old: KbVersion


class Source(Struct, frozen=True, array_like=True):
    """A message of the input topic. A later request is a batch of these, answered by Drafted or Fault."""

    topic: str
    origin: Origin
    key: bytes | None
    value: bytes
    content_type: str | None = None

    @classmethod
    def of(cls, message: Any, topic: str, topic_id: str) -> Self:
        """From a message as any of the clients gives it."""
        declared = next((value for name, value in message.headers or () if name.lower() == CONTENT_TYPE), None)
        content_type = declared[:MAX_CONTENT_TYPE].decode(errors="replace") if declared else None
        origin = Origin(topic_id, message.partition, message.offset)
        return cls(topic, origin, message.key, message.value or b"", content_type)

    def __str__(self) -> str:
        return f"{self.topic}, partition {self.origin.partition}, offset {self.origin.offset}"

    def refusal(self, cause: str, error: str, max_bytes: int) -> Refusal:
        place = self.topic, self.origin.partition, self.origin.offset
        return Refusal(
            dead_letter(place, self.key, self.value, cause, error, max_bytes, self.content_type), self.origin
        )


class Ready(Struct, frozen=True, tag=True):
    kb: KbVersion
    kb_built: float  # seconds since 1970


class Drafted(Struct, frozen=True, tag=True):
    """The encoded entries of each message of a batch, and the seconds that each stage took."""

    entries: list[list[bytes]]
    stages: list[tuple[str, float]] = []


class Fault(Struct, frozen=True, tag=True):
    """Something is wrong with us, not with a document. The process ends after saying so."""

    message: str


Request = list[Source] | Announce
Reply = Ready | Drafted | Fault
