"""Opens and links against generated stores of English Wikipedia's size, beside the starter KB.

The stores are the starter's, so that real articles link, padded with random entities, forms, senses and links.
"""

import heapq
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, cycle, groupby
from operator import itemgetter
from pathlib import Path

import click
import msgspec
import numpy as np
from msgspec.structs import replace

from annotator.kb.arrays import Array, distinct, grouped_rows, pair
from annotator.kb.build.forms import MOST_SENSES
from annotator.kb.build.runs import batched
from annotator.kb.editing import publish
from annotator.kb.entries import Form, Sense, Source
from annotator.kb.graph import scramble
from annotator.kb.store import KnowledgeBase, open_kb
from annotator.kb.tables import Row, number_key, open_table, write_table
from annotator.kb.terms import MOST_TERMS
from annotator.linking.linker import Linker
from annotator.options import Options
from annotator.text.analyser import Analyser
from annotator.text.analysis import Analysis
from benchmarks.common import data_option, read_articles

ENTITIES, FORMS, LINKS, REDIRECTS, CATEGORIES, WORDS = 7e6, 25e6, 200e6, 11e6, 2.5e6, 4e6
SKEW = 0.8  # inlinks fall with this power of the rank, which gives the first entity about a million
MOST_OUTLINKS = 1000
ARTICLES = 100
_BLOCK = 20_000  # entities
_encode = msgspec.msgpack.Encoder().encode


class Padding:
    def __init__(self, starter: KnowledgeBase, folder: Path, scale: float) -> None:
        self.starter, self.folder, self.scale = starter, folder, scale
        self.random = np.random.default_rng(0)
        self.size = max(int(ENTITIES * scale), starter.size)
        shares = (np.arange(self.size) + 2.0) ** -SKEW
        self.inlinks = np.round(shares * (LINKS * scale / shares.sum())).astype(np.int64)

    def write(self) -> dict[str, int]:
        """Returns the rows of each store."""
        size, scale, starter = self.size, self.scale, self.starter
        numbers = [number_key(number) for number in self.random.integers(size, size=10_000)]
        forms = [_encode(self._padded(Form(2, 0.5, 1.0, []), 1 + index % 3 // 2)) for index in range(10_000)]
        real_forms = ((key, _encode(self._ambiguous(value))) for key, value in self._real("forms"))
        copied = list(map(starter.entity, range(0, starter.size, 50)))
        entities = chain(map(starter.entity, range(starter.size)), cycle(copied))
        outlinks = self.inlinks.clip(max=MOST_OUTLINKS)
        outlinks += (self.inlinks.sum() - outlinks.sum()) // size
        counts = enumerate(self.inlinks.tolist())
        stores: dict[str, Iterable[Row]] = {
            "entities": (
                (number_key(n), _encode(replace(entity, number=n, inlinks=count)))
                for (n, count), entity in zip(counts, entities, strict=False)
            ),
            "forms": self._among(real_forms, FORMS * scale - starter.manifest.counts["forms"], 16, forms),
            "spellings": self._among(self._real("spellings"), 1.7 * FORMS * scale, 20, [b""]),
            "titles": self._among(self._real("titles"), size - starter.size + REDIRECTS * scale, 22, numbers),
            "ids": self._among(self._real("ids"), size, 9, numbers),
            "members": self._among(self._real("members"), CATEGORIES * scale, 40, [bytes(80)]),
            "postings": self._among(self._real("postings"), WORDS * scale, 6, [bytes(60)]),
            "inlinks": self._lists("inlinks", self.inlinks, self._pages),
            "outlinks": self._lists("outlinks", outlinks, self._pages),
            "terms": self._terms(),
            "facts": self._for_all("facts"),
            "classes": self._for_all("classes"),
        }
        shutil.copy(starter.folder / "idf.bytes", self.folder)
        return {name: write_table(self.folder / f"{name}.lmdb", batched(rows)) for name, rows in stores.items()}

    def _real(self, store: str) -> Iterator[Row]:
        table = open_table(self.starter.folder / f"{store}.lmdb")
        for key, value in table.cursor():
            yield bytes(key), bytes(value)

    def _among(self, real: Iterable[Row], count: float, length: int, values: list[bytes]) -> Iterator[Row]:
        """The real rows, with so many random keys between them."""

        def keys() -> Iterator[list[bytes]]:
            for first in b"abcdefghijklmnopqrstuvwxyz":
                letters = self.random.integers(97, 123, size=(max(int(count) // 26, 0), length), dtype=np.uint8)
                letters[:, 0] = first
                yield np.sort(letters.view(f"S{length}").ravel()).tolist()

        rows = heapq.merge(real, zip(chain.from_iterable(keys()), cycle(values)))
        return (next(copies) for _, copies in groupby(rows, itemgetter(0)))

    def _ambiguous(self, packed: bytes) -> Form:
        """A name has about three times the senses in a full dump, up to the builder's limit."""
        form = msgspec.msgpack.decode(packed, type=Form)
        extra = min(2 * (len(form.senses) - 1) + (form.links > 3), MOST_SENSES - len(form.senses))
        return self._padded(form, extra) if extra > 0 else form

    def _padded(self, form: Form, extra: int) -> Form:
        senses = [
            Sense(number, 1, 0, Source.ANCHOR.value) for number in self.random.integers(self.size, size=extra).tolist()
        ]
        return replace(form, links=form.links + extra, senses=sorted(form.senses + senses, key=lambda s: -s.links))

    def _pages(self, count: int) -> Array:
        return scramble(self.random.integers(self.size, size=count))

    def _lists(self, store: str, lengths: Array, draw: Callable[[int], Array]) -> Iterator[Row]:
        """Each entity's real list, filled up to its length."""
        table = open_table(self.starter.folder / f"{store}.lmdb")
        for first in range(0, self.size, _BLOCK):
            numbers = np.arange(first, min(first + _BLOCK, self.size))
            real = (
                [table.get(number_key(n), b"") for n in numbers] if first < self.starter.size else [b""] * len(numbers)
            )
            have = np.array(list(map(len, real))) // 4
            owners = np.repeat(numbers, (lengths[numbers] - have).clip(min=0))
            kept = pair(np.repeat(numbers, have), np.frombuffer(b"".join(real), dtype=np.uint32))
            yield from grouped_rows(distinct(np.concatenate([kept, pair(owners, draw(len(owners)))])))

    def _terms(self) -> Iterator[Row]:
        lengths = np.minimum(8 + 2 * self.inlinks, MOST_TERMS)
        return self._lists("terms", lengths, lambda count: self.random.integers(1 << 24, size=count) << 8 | 32)

    def _for_all(self, store: str) -> Iterator[Row]:
        real = dict(self._real(store))
        keys = map(number_key, range(self.size))
        return ((key, real.get(key, other)) for key, other in zip(keys, cycle(real.values())))


def opening_seconds(directory: Path) -> float:
    """In a new process, after its imports."""
    script = (
        "import sys, time; from annotator.kb.store import open_kb; started = time.time(); "
        "open_kb(sys.argv[1]).form('Paris'); print(time.time() - started)"
    )
    return float(subprocess.check_output([sys.executable, "-c", script, directory]))


def compare_linking(title: str, analyses: list[Analysis], starter: KnowledgeBase, large: KnowledgeBase) -> None:
    """With new linkers, since a linker remembers the names and entities that it has seen."""
    linkers = [Linker.load(kb, Options()) for kb in (starter, large)]
    spent, reads = np.zeros(2), np.zeros(2)
    for analysis in analyses:
        for side, linker in enumerate(linkers):
            faults, started = resource.getrusage(resource.RUSAGE_SELF).ru_majflt, time.process_time()
            linker.link(analysis)
            spent[side] += (time.process_time() - started) * 1000 / len(analyses)
            reads[side] += (resource.getrusage(resource.RUSAGE_SELF).ru_majflt - faults) / len(analyses)
    click.echo(
        f"{title}: {spent[1]:.1f} CPU ms an article against {spent[0]:.1f} on the starter, "
        f"{spent[1] / spent[0]:.2f} times ({reads[1]:.0f} and {reads[0]:.0f} reads from disk)"
    )


@click.command(help=__doc__)
@data_option
@click.option("--scale", default=1.0, show_default=True, help="The share of the full size, which needs 10 GB of disk.")
@click.option("--keep", type=click.Path(path_type=Path), help="Keep the stores here, or use those that are here.")
def main(data: Path, scale: float, keep: Path | None) -> None:
    starter = open_kb()
    with tempfile.TemporaryDirectory(dir=keep.parent if keep else None) as scratch:
        directory = keep or Path(scratch) / "kb"
        if not directory.exists():
            (stores := Path(scratch) / "stores").mkdir()
            padding = Padding(starter, stores, scale)
            counts = padding.write() | {"links": int(padding.inlinks.sum())}
            publish(
                directory, stores, replace(starter.manifest, entities=padding.size, pages=padding.size, counts=counts)
            )
        large = open_kb(directory)
        counts, size = large.manifest.counts, sum(path.stat().st_size for path in large.folder.iterdir())
        click.echo(
            f"{large.size:,} entities, {counts['forms']:,} forms, {counts['links']:,} links: {size / 1e9:.1f} GB"
        )
        click.echo(f"Opens in {opening_seconds(directory) * 1000:.0f} ms")
        texts = [article.text for article in read_articles(data, "wikinews", ARTICLES)]
        names = [entity.name for entity in map(starter.entity, range(100)) if entity.type]
        texts.append(" ".join(f"Officials spoke about {name} on the following day." for name in names))
        analyser = Analyser.load(starter, None)
        *news, famous = (analyser.analyse(text, None) for text in texts)
        for title, analyses in ("News", news), (f"An article that names the {len(names)} most linked", [famous]):
            compare_linking(f"{title}, with the files as they lie", analyses, starter, large)
            compare_linking(f"{title}, with what it reads in the page cache", analyses, starter, large)


if __name__ == "__main__":
    main()
