"""Finds the clusters whose names resemble a mention's, at a cost that does not grow with their number.

Each key holds only its most recently active clusters. One that a common name has no more room for is filed under that
name together with its employer, companions and places, where a mention with the same context still finds it.
"""

from itertools import chain, islice
from zlib import crc32

from msgspec.msgpack import Decoder

from annotator.clustering.context import ENTITY, NAME, PLACE, REGION, TIE, WEIGHT_BITS, key_of, kind_of, unpack
from annotator.clustering.features import Query
from annotator.clustering.names import NameMatch, keys, match, may_share_initial
from annotator.clustering.summary import Sighting
from annotator.resolving.dossiers import Dossiers
from annotator.resolving.rows import STRINGS, Rows

MAX_NAMESAKES = 40
MAX_SIMILAR = 12
FILED_HOOKS = 4
SOUGHT_HOOKS = 8
CLUSTERS_A_HOOK = 2

_BUCKET = Decoder(list[tuple[str, str]])  # ids with names, the most recent last


class NameIndex:
    def __init__(self, rows: Rows, dossiers: Dossiers) -> None:
        self._rows = rows
        self._dossiers = dossiers

    def find(self, query: Query, similar: bool = True) -> dict[str, NameMatch]:
        """The clusters that pass the name tests, each with its best match. Without `similar`, one key is read."""
        name, person = query.sighting.clues.name, query.type == "PER"
        filed, sought = keys(name, person)
        found: dict[str, NameMatch] = {}
        for key in filed + sought if similar else filed[:1]:
            bucket = self._rows.get(key, _BUCKET)
            if not bucket:
                continue
            if person and " " in name and not key.startswith("name/"):
                bucket = [entry for entry in bucket if may_share_initial(name, entry[1])]
            for id, other in bucket:
                if (passed := match(name, other, person)) and (id not in found or passed > found[id]):
                    found[id] = passed
            if key is filed[0] and len(bucket) == MAX_NAMESAKES and (passed := match(name, name, person)):
                for hook in _hooks(key, query.sighting, SOUGHT_HOOKS):
                    found.update(dict.fromkeys(self._rows.get(hook, STRINGS) or (), passed))
        return found

    def add(self, id: str, name: str, person: bool) -> None:
        for key in keys(name, person).filed:
            self._file(key, id, name)

    def refresh(self, id: str, name: str, person: bool) -> None:
        """Keeps an active cluster from being crowded out. Its row is written only when that is near."""
        key = keys(name, person).filed[0]
        bucket = self._rows.get(key, _BUCKET) or []
        if (id, name) not in bucket[-MAX_NAMESAKES // 2 :]:
            self._file(key, id, name)

    def remove(self, id: str, name: str) -> None:
        for key in dict.fromkeys(keys(name, True).filed + keys(name, False).filed):
            bucket = self._rows.get(key, _BUCKET) or []
            if (id, name) in bucket:
                self._rows.put(key, [entry for entry in bucket if entry != (id, name)] or None)

    def _file(self, key: str, id: str, name: str) -> None:
        bucket = self._rows.get(key, _BUCKET) or []
        if (id, name) in bucket:
            bucket.remove((id, name))
        bucket.append((id, name))
        if key.startswith("name/") and len(bucket) > MAX_NAMESAKES:
            self._hook(key, bucket.pop(0)[0])
        elif not key.startswith("name/"):
            del bucket[:-MAX_SIMILAR]
        self._rows.put(key, bucket)

    def _hook(self, key: str, id: str) -> None:
        cluster = self._dossiers[id].cluster
        for hook in _hooks(key, cluster.sightings[-1], FILED_HOOKS) if cluster and cluster.sightings else ():
            others = [other for other in self._rows.get(hook, STRINGS) or () if other != id]
            self._rows.put(hook, [*others, id][-CLUSTERS_A_HOOK:])


def _hooks(key: str, sighting: Sighting, most: int) -> list[str]:
    """Keys for a name together with the most telling things around it."""
    itself = key_of(NAME, key.removeprefix("name/")) >> WEIGHT_BITS
    own, context = unpack(sighting.clues.own), unpack(sighting.context)
    facts = (mark for mark in own if kind_of(mark) in (TIE, PLACE))
    names = (mark for mark in context if kind_of(mark) == NAME and mark >> WEIGHT_BITS != itself)
    entities = (mark for mark in context if kind_of(mark) in (ENTITY, REGION))
    marks = chain(islice(facts, most // 2), islice(names, most // 2), entities)
    return [f"hook/{crc32(key.encode()):x}/{mark >> WEIGHT_BITS:x}" for mark in islice(marks, most)]
