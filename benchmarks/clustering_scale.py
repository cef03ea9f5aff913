"""What a mention costs a resolver that holds ten thousand clusters, and one that holds a million, on disk.

    python -m benchmarks.clustering_scale

Drafts are synthetic, with contexts of full size. One name in fifty is "John Smith", each time another man.
The cost is all that a resolver does but for Kafka: decoding, resolving, encoding records and profiles, writing rows.
The two states take turns, so that load weighs on both alike.
"""

import random
import tempfile
import time
from array import array
from collections.abc import Callable
from pathlib import Path

import click
import msgspec
import psutil

from annotator.clustering.context import ENTITY, NAME, NEAR, PAGE, TERM, TIE, WEIGHT_BITS, pack
from annotator.drafts import Clues, Draft, DraftEntity, DraftMention, EntityClues, decode_entry, encode_entry
from annotator.kb.terms import HASH_MASK
from annotator.records import Document, ProducedBy
from annotator.resolving.resolver import Resolver
from annotator.resolving.state import StateStore
from workers.processes import collect_seldom

COMMON = "John Smith"
COMMON_SHARE = 50
NAMES_AN_ARTICLE = 10
BATCH = 128
ROUNDS = 12  # more would double the smaller state with new names
SYLLABLES = [consonant + vowel for consonant in "bdfghjklmnprstvz" for vowel in ("a", "e", "i", "o", "u", "an", "er")]
CONTEXT_KINDS = [NAME] * 6 + [ENTITY] * 12 + [PAGE] * 40 + [TERM] * 64
WEIGHT = 5
OWN_KINDS = [NEAR] * 8 + [TIE]


def rare_name(number: int) -> str:
    chance = random.Random(number)
    return " ".join("".join(chance.choices(SYLLABLES, k=length)).title() for length in (2, 4))


class Stream:
    """A resolver on disk, and the drafts for it."""

    def __init__(self, directory: Path) -> None:
        self.store = StateStore(directory)
        self.resolver = Resolver(self.store)
        self.chance = random.Random(0)
        self.articles = self.names = 0

    def new_name(self) -> str:
        self.names += 1
        return rare_name(self.names)

    def known_name(self, latest: int) -> str:
        return rare_name(self.names - self.chance.randrange(min(latest, self.names)))

    def draft(self, names: list[str]) -> Draft:
        self.articles += 1
        entities = [DraftEntity(None, name, "PER", None, 0.5, 0.9) for name in names]
        mentions = [DraftMention(0, len(name), name, "PER", number, 0.9) for number, name in enumerate(names)]
        own: list[EntityClues | None] = [
            EntityClues(name, *((4.3, 2.5) if name == COMMON else (12.0, 6.0)), (99, 1, 0, 0, 0), self._keys(OWN_KINDS))
            for name in names
        ]
        clues = Clues(self.chance.randbytes(256), self._keys(CONTEXT_KINDS), own)
        document = Document(f"article-{self.articles}", "text", published="2026-05-04")
        return Draft(document, ProducedBy("", "", "", ""), mentions, entities, [], clues)

    def _keys(self, kinds: list[int]) -> bytes:
        hashes = array("I", self.chance.randbytes(4 * len(kinds)))
        return pack(hash & HASH_MASK | kind << WEIGHT_BITS | WEIGHT for hash, kind in zip(hashes, kinds, strict=True))

    def grow(self, clusters: int) -> int:
        """Returns the most memory that the process held meanwhile."""
        peak = 0
        while self.resolver.counts["clusters"] < clusters:
            casts = [[self.new_name() for _ in range(NAMES_AN_ARTICLE)] for _ in range(BATCH)]
            for names in casts[:: COMMON_SHARE // NAMES_AN_ARTICLE]:
                names.append(COMMON)
            for names in casts:
                self.resolver.apply(self.draft(names))
            self.store.write(self.resolver.flush(profiles=False).rows)
            peak = max(peak, psutil.Process().memory_info().rss)
        return peak

    def cost(self, cast: Callable[["Stream"], list[str]]) -> float:
        """CPU seconds for each mention of one batch."""
        drafts = [self.draft(cast(self)) for _ in range(BATCH)]
        log = list(map(encode_entry, drafts))
        began = time.process_time()
        records = [self.resolver.apply(decode_entry(entry)) for entry in log]
        changes = self.resolver.flush()
        msgspec.json.encode([records, changes.profiles])
        self.store.write(changes.rows)
        return (time.process_time() - began) / sum(len(draft.mentions) for draft in drafts)


PROBES: dict[str, Callable[[Stream], list[str]]] = {
    "a name of the latest 5,000": lambda stream: [stream.known_name(5000) for _ in range(4)],
    "any known name": lambda stream: [stream.known_name(stream.names) for _ in range(4)],
    "a new name": lambda stream: [stream.new_name() for _ in range(4)],
    "a very common name": lambda stream: [COMMON],
}


@click.command(help=__doc__)
@click.option("--few", default=10_000, show_default=True)
@click.option("--many", default=1_000_000, show_default=True)
def main(few: int, many: int) -> None:
    collect_seldom()  # as a worker does
    with tempfile.TemporaryDirectory() as directory:
        small, large = Stream(Path(directory, "small")), Stream(Path(directory, "large"))
        peak = large.grow(many)
        small.grow(few)
        size = sum(file.stat().st_size for file in Path(directory, "large").iterdir())
        click.echo(f"{many:,} clusters: at most {peak / 1e6:,.0f} MB of memory, {size / 1e6:,.0f} MB on disk")
        for name, cast in PROBES.items():
            rounds = [(small.cost(cast), large.cost(cast)) for _ in range(ROUNDS)]
            low, high = (sum(costs) / ROUNDS * 1e6 for costs in zip(*rounds, strict=True))
            click.echo(f"{name:28}{low:8.0f} µs with {few:,}{high:8.0f} µs with {many:,}{high / low:7.2f}x")
        small.store.close()
        large.store.close()


if __name__ == "__main__":
    main()
