"""One annotator, shared by the server's requests."""

import heapq
import threading
from collections import OrderedDict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import msgspec

from annotator.api import Annotator, Outcome
from annotator.clustering.emerging import Emerging, emerging
from annotator.errors import RefusedInput
from annotator.options import Options
from annotator.records import SCHEMA_VERSION, Document, Profile, Record
from workers.http.reasons import Reasons

RECENT_BYTES = 64 << 20  # of the latest records, kept to show evidence: a few thousand articles


@dataclass(eq=False)
class _Request:
    documents: list[Document]
    outcomes: list[Outcome | RefusedInput] | None = None


class Service:
    """Requests take turns, and those that wait for one are annotated together. `durable` saves after each turn."""

    def __init__(self, annotator: Annotator, options: Options, durable: bool = False) -> None:
        self._annotator = annotator
        self._reasons = Reasons(annotator.drafter, options)
        self._durable = durable
        self._lock = threading.Lock()
        self._waiting: deque[_Request] = deque()
        self._recent: OrderedDict[str, bytes] = OrderedDict()
        self._recent_bytes = 0
        self._profiles: list[Profile] | None = None  # read again after a change

    def submit(self, documents: list[Document]) -> list[Outcome | RefusedInput]:
        self._waiting.append(own := _Request(documents))
        with self._lock:
            if own.outcomes is None:
                # If the turn that took this request failed, it is no longer in the queue.
                taken = [self._waiting.popleft() for _ in range(len(self._waiting))]
                self._serve(taken if own in taken else [own, *taken])
        assert own.outcomes is not None
        return own.outcomes

    def explained(self, record: Record) -> Record:
        with self._lock:
            return self._reasons.added_to(record)

    def record(self, id: str) -> Record | None:
        with self._lock:
            self._catch_up()
            return msgspec.json.decode(self._recent[id], type=Record) if id in self._recent else None

    def profile(self, id: str) -> Profile | None:
        """An entity of the KB that no article has named yet has an empty profile."""
        with self._lock:
            self._catch_up()
            if profile := self._annotator.profile(id):
                return profile
            if not (entity := self._annotator.drafter.kb.by_id(id)):
                return None
        return Profile(
            schema=SCHEMA_VERSION,
            id=entity.id,
            name=entity.name,
            type=entity.type or "MISC",
            nil=False,
            wikipedia=entity.wikipedia,
            aliases=list(entity.aliases),
            documents=0,
            merged_into=None,
            slots={},
        )

    def search(self, words: str, nil: bool | None, limit: int) -> list[Profile]:
        """The profiles with all of `words` in a name, those of the most articles first."""
        wanted = words.casefold().split()

        def matches(profile: Profile) -> bool:
            names = " ".join([profile.name, *profile.aliases]).casefold()
            return nil in (None, profile.nil) and all(word in names for word in wanted)

        live = (profile for profile in self._all_profiles() if profile.documents and not profile.merged_into)
        return heapq.nsmallest(limit, filter(matches, live), key=lambda profile: (-profile.documents, profile.name))

    def emerging(self, days: int, limit: int) -> list[Emerging]:
        return emerging(self._all_profiles(), days=days, limit=limit)

    def health(self) -> dict[str, Any]:
        return {"status": "ok", "produced_by": self._annotator.drafter.produced_by}

    def _serve(self, requests: list[_Request]) -> None:
        self._profiles = None
        outcomes: deque[Outcome | RefusedInput] = deque()
        for outcome in self._annotator.submit_many(one for request in requests for one in request.documents):
            self._catch_up()
            match outcome:
                case Outcome(record=Record() as record):
                    self._remember(record)
                case Outcome(result="held", until=None):
                    self._forget(outcome.id)
            outcomes.append(outcome)
        if self._durable:
            self._annotator.save()
        for request in requests:
            request.outcomes = [outcomes.popleft() for _ in request.documents]

    def _all_profiles(self) -> Iterable[Profile]:
        with self._lock:
            self._catch_up()
            if self._profiles is None:
                self._profiles = list(self._annotator.profiles())
            return self._profiles

    def _catch_up(self) -> None:
        for record in self._annotator.released():
            self._remember(record)
            self._profiles = None

    def _remember(self, record: Record) -> None:
        self._forget(record.id)
        self._recent[record.id] = encoded = msgspec.json.encode(record)
        self._recent_bytes += len(encoded)
        while self._recent_bytes > RECENT_BYTES:
            self._forget(next(iter(self._recent)))

    def _forget(self, id: str) -> None:
        self._recent_bytes -= len(self._recent.pop(id, b""))
