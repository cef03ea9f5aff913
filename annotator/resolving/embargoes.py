"""Drafts that may not be published yet. Time is whatever the latest tick in the log said."""

import heapq
from collections.abc import Mapping
from datetime import UTC, datetime

from annotator.drafts import Draft, decode_entry, encode_entry
from annotator.records import Document
from annotator.resolving.rows import BYTES, TEXT, Rows

DAWN = datetime.min.replace(tzinfo=UTC)
UNTIL = "until/"


class Embargoes:
    """Each waiting draft has a row, and a small one for its time. Only the times are kept in memory."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._now = _moment(rows.get("now", TEXT)) or DAWN
        self._until = {key.removeprefix(UNTIL): _moment(time) for key, time in rows.scan(UNTIL, TEXT)}
        self._queue = sorted((until, document) for document, until in self._until.items() if until)

    @property
    def held(self) -> Mapping[str, datetime | None]:
        return self._until

    @property
    def next_release(self) -> datetime | None:
        return self._queue[0][0] if self._queue else None

    def must_wait(self, document: Document) -> bool:
        """An embargo that cannot be read has no end, like a withholding."""
        if document.status == "withheld":
            return True
        return document.embargoed is not None and not ((until := _moment(document.embargoed)) and until <= self._now)

    def hold(self, draft: Draft) -> None:
        document = draft.document
        until = None if document.status == "withheld" else _moment(document.embargoed)
        self._until[document.id] = until
        self._rows.put(UNTIL + document.id, until.isoformat() if until else "")
        self._rows.put(f"held/{document.id}", encode_entry(draft))
        if until:
            heapq.heappush(self._queue, (until, document.id))

    def take(self, document: str) -> Draft | None:
        """Removes the article's waiting draft, if it has one."""
        if document not in self._until:
            return None
        draft = decode_entry(self._rows.get(f"held/{document}", BYTES) or b"")
        assert isinstance(draft, Draft)
        del self._until[document]
        self._rows.put(UNTIL + document, None)
        self._rows.put(f"held/{document}", None)
        while self._queue and self._until.get(self._queue[0][1]) != self._queue[0][0]:
            heapq.heappop(self._queue)
        return draft

    def advance(self, now: datetime) -> None:
        if now > self._now:
            self._now = now
            self._rows.put("now", now.isoformat())

    def take_due(self) -> Draft | None:
        return self.take(self._queue[0][1]) if self._queue and self._queue[0][0] <= self._now else None


def _moment(text: str | None) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
