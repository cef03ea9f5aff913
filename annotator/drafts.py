"""The entries of the drafts log: everything that changes the resolver's state."""

from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from annotator.errors import AnnotatorError
from annotator.records import DeadLetter, Document, EntityType, Explanation, Field, ProducedBy, Span

LOG_FORMAT = 2  # the first byte of every entry


class Origin(Struct, frozen=True, array_like=True):
    """Where a document was read. `topic_id` tells a topic from an earlier one of the same name.

    `item` numbers the documents of one message, such as a feed.
    """

    topic_id: str
    partition: int
    offset: int
    item: int = 0


class DraftMention(Struct, frozen=True, array_like=True, gc=False):
    """A mention whose `entity` is an index into the draft's entities."""

    start: int
    end: int
    text: str
    type: EntityType
    entity: int
    confidence: float
    field: Field = "text"
    explanation: Explanation | None = None


class DraftEntity(Struct, frozen=True, array_like=True, gc=False):
    """An entity of one document. `id` is None until the resolver gives it a cluster.

    `known_as` is the KB id of a sense that lies outside the user's list of targets: LCC's "known NIL".
    `type` is the article's, which may differ from the `kb_type`: "Norwegian" is MISC, and Norway a GPE.
    """

    id: str | None
    name: str
    type: EntityType
    wikipedia: str | None
    salience: float
    confidence: float
    known_as: str | None = None
    kb_type: EntityType | None = None


class DraftFill(Struct, frozen=True, array_like=True, gc=False):
    """A slot fill whose `subject` and `entity` are indexes into the draft's entities.

    It carries what merging needs, so that the resolver reads no slot definitions: whether the slot is `single`
    valued, the `concept` that the value shares with its synonyms, and the `broader` concepts above it.
    """

    subject: int
    slot: str
    value: str
    entity: int | None
    confidence: float
    subject_span: Span
    value_span: Span
    evidence: Span
    single: bool
    field: Field = "text"
    concept: str | None = None
    broader: tuple[str, ...] = ()


class EntityClues(Struct, frozen=True, array_like=True, gc=False):
    """What tells one entity of a draft from its namesakes.

    `rarity` is how unlikely its name is, and `telling` its most telling word, as negative powers of ten.
    `types` holds percentages in the order of ENTITY_TYPES. `own` holds the keys of its facts and of what is near it.
    """

    name: str
    rarity: float
    telling: float
    types: tuple[int, ...]
    own: bytes = b""
    born: int | None = None
    salience: float = 0.0
    mentions: int = 0


class Clues(Struct, frozen=True, array_like=True, gc=False):
    """What the resolver needs from the text and the KB, since it sees neither.

    `sketch` finds copies of the text. `context` holds the keys of what the article is about (see
    `annotator.clustering.context`). `entities` matches the draft's, with None for those that no cluster can stand for.
    """

    sketch: bytes
    context: bytes
    entities: list[EntityClues | None]


class Draft(Struct, frozen=True, omit_defaults=True, tag="draft"):
    """Everything that can be learned from one document alone."""

    document: Document
    produced_by: ProducedBy
    mentions: list[DraftMention] = []
    entities: list[DraftEntity] = []
    fills: list[DraftFill] = []
    clues: Clues | None = None
    origin: Origin | None = None


class Refusal(Struct, frozen=True, tag="refusal"):
    """A message that could not be annotated. The resolver publishes its dead letter."""

    letter: DeadLetter
    origin: Origin


class KbEntry(Struct, frozen=True):
    """An entity of the KB, with clues for each of its names."""

    id: str
    name: str
    type: EntityType
    wikipedia: str | None
    names: list[EntityClues] = []


class _Control(Struct, frozen=True):
    @property
    def origin(self) -> None:
        """Control records come from no topic, and applying one twice does no harm."""


class Tick(_Control, frozen=True, tag="tick"):
    """The passing of time, which releases embargoed articles."""

    now: Annotated[datetime, Meta(tz=True)]


class Release(_Control, frozen=True, tag="release"):
    """An operator's order to publish a withheld or embargoed article now."""

    document: str


class Merge(_Control, frozen=True, tag="merge"):
    """An operator's order to fold a cluster into another entity. `entry` describes a target not yet seen."""

    source: str
    target: str
    entry: KbEntry | None = None


class Split(_Control, frozen=True, tag="split"):
    """An operator's order to move some of a cluster's articles to a new cluster."""

    cluster: str
    documents: list[str]


class KbChange(_Control, frozen=True, tag="kb"):
    """The entities that a new KB added, and those that it renamed, by their old ids."""

    added: list[KbEntry] = []
    renamed: dict[str, KbEntry] = {}


Control = Tick | Release | Merge | Split | KbChange
Entry = Draft | Refusal | Control

_encoder = msgspec.json.Encoder()
_decoder = msgspec.json.Decoder(Entry)


def encode_entry(entry: Entry) -> bytes:
    """The format's number as one byte, then JSON, which keeps whatever numbers a document's `meta` holds."""
    return bytes([LOG_FORMAT]) + _encoder.encode(entry)


def decode_entry(payload: bytes) -> Entry:
    if payload[:1] != bytes([LOG_FORMAT]):
        found = f"format {payload[0]}" if payload else "no format"
        raise AnnotatorError(f"An entry of the drafts log has {found}, and this release reads format {LOG_FORMAT}.")
    try:
        return _decoder.decode(memoryview(payload)[1:])
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise AnnotatorError(f"An entry of the drafts log is damaged: {error}") from error
