"""A worker's Prometheus metrics. No label takes its values from documents."""

from collections import Counter as Tally
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache

import psutil
from prometheus_client import Counter, Gauge, Histogram, Info, disable_created_metrics

from annotator.records import DeadLetter, Record

disable_created_metrics()

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 600)
PROBABILITIES = (0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 1)

MESSAGES = Counter("annotator_messages", "Messages that an agent has dealt with.", ["role"])
LAG = Gauge("annotator_lag_messages", "Messages that wait in a partition of this worker.", ["topic", "partition"])
EXPIRED = Counter("annotator_expired_messages", "Input that Kafka deleted before it was read.")
QUIET = Gauge("annotator_stalled_seconds", "How long an agent has had work and made no progress.", ["role"])
BROKER_UP = Gauge("annotator_broker_up", "Whether the broker answered an agent's last question.", ["role"])
STAGES = Histogram("annotator_stage_seconds", "Time that a batch takes in a stage.", ["stage"], buckets=SECONDS)
LATENCY = Histogram("annotator_latency_seconds", "From a document's timestamp to its commit.", buckets=SECONDS)
DOCUMENTS = Counter("annotator_documents", "Documents, by what the resolver made of them.", ["outcome"])
ENTITIES = Counter("annotator_entities", "Entities in records, linked or NIL.", ["kind"])
CONFIDENCE = Histogram("annotator_confidence", "Of each entity's link, and each fill.", ["of"], buckets=PROBABILITIES)
CLUSTERS = Counter("annotator_clusters", "NIL clusters begun.")
MERGES = Counter("annotator_merges", "Clusters merged.")
FILLS = Counter("annotator_slot_fills", "Slot fills in records.", ["slot"])
DEAD_LETTERS = Counter("annotator_dead_letters", "Dead letters.", ["cause"])
RESOLVER_ACTIVE = Gauge("annotator_resolver_active", "1 in the resolver that owns the drafts, and 0 elsewhere.")
KB = Info("annotator_kb", "The knowledge base that this worker annotates with.", ["role"])
KB_BUILT = Gauge("annotator_kb_built_timestamp_seconds", "When that version was made.", ["role"])
RELOAD_FAILED = Gauge("annotator_reload_failed", "1 while a changed KB cannot be loaded and the old one serves.")
HELD = Gauge("annotator_held_documents", "Articles under embargo or withheld.")
MEMORY = Gauge("annotator_memory_bytes", "Resident memory, without mapped files such as the KB.", ["process"])

OUTCOMES = ("accepted", "repeated", "late", "redelivered", "held")
EVENTS = {outcome: DOCUMENTS.labels(outcome) for outcome in OUTCOMES} | {"clusters": CLUSTERS, "merged": MERGES}
REFUSED = DOCUMENTS.labels("refused")
LINKED, NIL = ENTITIES.labels("linked"), ENTITIES.labels("nil")
LINK_CONFIDENCE, FILL_CONFIDENCE = CONFIDENCE.labels("link"), CONFIDENCE.labels("fill")


@cache
def stage(name: str) -> Histogram:
    return STAGES.labels(name)


def watch_memory(name: str, pid: int) -> None:
    with suppress(psutil.Error):  # the next batch replaces a process that has died
        memory = psutil.Process(pid).memory_info()
        MEMORY.labels(name).set(memory.rss - getattr(memory, "shared", 0))


def count_published(published: Iterable[Record | DeadLetter], counts: Mapping[str, int]) -> None:
    """Counts a committed batch. `counts` is what the resolver counted in it."""
    for event, counter in EVENTS.items():
        counter.inc(counts.get(event, 0))
    slots: Tally[str] = Tally()
    for item in published:
        if isinstance(item, DeadLetter):
            DEAD_LETTERS.labels(item.cause).inc()
            REFUSED.inc()
            continue
        unknown = sum(entity.nil for entity in item.entities)
        NIL.inc(unknown)
        LINKED.inc(len(item.entities) - unknown)
        for confidence in {mention.entity: mention.confidence for mention in item.mentions}.values():
            LINK_CONFIDENCE.observe(confidence)
        for fill in item.slots:
            FILL_CONFIDENCE.observe(fill.confidence)
            slots[fill.slot] += 1
    for slot, number in slots.items():
        FILLS.labels(slot).inc(number)
