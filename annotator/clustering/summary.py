"""The bounded summary of a cluster: its names, its types, and its latest mentions."""

from typing import TypeVar

from msgspec import Struct

from annotator.drafts import EntityClues
from annotator.records import ENTITY_TYPES, EntityType

K = TypeVar("K")

MAX_NAMES = 8
MAX_SIGHTINGS = 8


class Sighting(Struct, frozen=True, array_like=True, gc=False):
    """One article's mention of an entity. `day` is the ordinal of its date of publication."""

    document: str
    day: int | None
    clues: EntityClues


class Cluster(Struct, array_like=True, gc=False):
    """`epoch` numbers the latest KB under which the cluster was NIL. One that an operator split is `pinned`."""

    epoch: int
    names: dict[str, int] = {}
    types: tuple[int, ...] = (0,) * len(ENTITY_TYPES)
    sightings: list[Sighting] = []
    pinned: bool = False

    @property
    def type(self) -> EntityType:
        return ENTITY_TYPES[self.types.index(max(self.types))]

    @property
    def name(self) -> str:
        """The fullest name that is in common use, or "" when every article has been withdrawn."""
        if len(self.names) == 1:
            return next(iter(self.names))
        most = max(self.names.values(), default=0)
        return max(
            self.names,
            key=lambda name: (" " in name and 3 * self.names[name] >= most, self.names[name], len(name)),
            default="",
        )

    def remember(self, sighting: Sighting) -> None:
        self.sightings.append(sighting)
        del self.sightings[:-MAX_SIGHTINGS]

    def forget(self, document: str) -> None:
        self.sightings = [sighting for sighting in self.sightings if sighting.document != document]


def count_in(counts: dict[K, int], key: K, limit: int) -> bool:
    """Counts a key if there is room for it, and says whether it is new."""
    if key in counts:
        counts[key] += 1
    elif len(counts) < limit:
        counts[key] = 1
        return True
    return False


def count_out(counts: dict[K, int], key: K) -> bool:
    """Says whether the key is gone. A count never exceeds the articles that bear it out, though it may fall short."""
    if key in counts:
        counts[key] -= 1
        if not counts[key]:
            del counts[key]
            return True
    return False
