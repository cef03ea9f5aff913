"""An entity's row: all that its profile shows and, for a cluster, what new mentions are compared with."""

from collections.abc import Iterator

from msgspec import Struct, field
from msgspec.msgpack import Decoder

from annotator.clustering.summary import Cluster
from annotator.records import NIL_PREFIX, SCHEMA_VERSION, EntityType, Profile
from annotator.resolving.facts import Slot
from annotator.resolving.rows import Pile, Rows

PREFIX = "entity/"


class Dossier(Struct, array_like=True, gc=False):
    """`epoch` numbers the KB under which the entity was first seen, and `members` lists the articles that name it.

    A KB entity has a `cluster` too once it has absorbed one, so that mentions which the linker misses still reach it.
    """

    id: str
    name: str
    type: EntityType
    wikipedia: str | None
    epoch: int
    documents: int = 0
    aliases: dict[str, int] = {}
    members: Pile = field(default_factory=Pile)
    slots: dict[str, Slot] = {}
    days: dict[str, int] = {}
    cluster: Cluster | None = None
    merged_into: str | None = None

    @property
    def nil(self) -> bool:
        return self.id.startswith(NIL_PREFIX)

    def profile(self) -> Profile:
        """An entity that points on shows only that, though its articles may still be moving."""
        shown = self.merged_into is None
        nil = self.nil
        return Profile(
            schema=SCHEMA_VERSION,
            id=self.id,
            name=self.name,
            type=self.type,
            nil=nil,
            wikipedia=self.wikipedia,
            aliases=[alias for alias in self.aliases if alias != self.name] if shown else [],
            documents=self.documents if shown else 0,
            merged_into=self.merged_into,
            slots={name: slot.answers for name, slot in self.slots.items()} if shown and self.slots else {},
            recent=self.days.copy() if shown else {},
            seen_in=[seen.document for seen in self.cluster.sightings[::-1]] if shown and nil and self.cluster else [],
        )


_DOSSIER = Decoder(Dossier)


class Dossiers:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._changed: dict[str, Dossier] = {}

    def get(self, id: str) -> Dossier | None:
        return self._rows.get(PREFIX + id, _DOSSIER)

    def __getitem__(self, id: str) -> Dossier:
        dossier = self._changed.get(id) or self._rows.get(PREFIX + id, _DOSSIER)
        assert dossier is not None, id
        return dossier

    def follow(self, id: str) -> Dossier | None:
        """The entity that an id stands for now."""
        dossier = self._changed.get(id) or self._rows.get(PREFIX + id, _DOSSIER)
        while dossier is not None and dossier.merged_into:
            dossier = self[dossier.merged_into]
        return dossier

    def put(self, dossier: Dossier) -> None:
        self._rows.put(PREFIX + dossier.id, dossier)
        self._changed[dossier.id] = dossier

    def change(self, id: str) -> Dossier:
        """A dossier that the caller is about to change, and need not put."""
        dossier = self._changed.get(id)
        if dossier is None:
            self.put(dossier := self[id])
        return dossier

    def peek(self, id: str) -> Dossier | None:
        return self._rows.peek(PREFIX + id, _DOSSIER)

    def scan(self) -> Iterator[Dossier]:
        return (dossier for _, dossier in self._rows.scan(PREFIX, _DOSSIER))

    def take_changed(self) -> list[Dossier]:
        changed, self._changed = self._changed, {}
        return list(changed.values())
