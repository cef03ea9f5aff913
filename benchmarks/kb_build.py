"""What `kb build` costs on the sample and on a generated dump many times its size, and so on English Wikipedia."""

import bz2
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import click
import psutil

from annotator.kb.build.builder import build_kb
from annotator.kb.build.dumps import Dump, pieces
from annotator.kb.build.pages import Head, read_pages
from annotator.kb.build.runs import batched
from annotator.kb.store import open_kb
from benchmarks.common import data_option

# English Wikipedia, rounded up: its articles, and gigabytes of their wikitext and of all the XML in the export.
ARTICLES, ARTICLE_GB, EXPORT_GB = 7_200_000, 70, 250
CORES = 8
DENSITY = 5  # 200 million links over 7 million articles is five times as many an entity as the sample has
# Stages that run in one process, or in as few as they have stores to write. The projection takes them as serial.
SERIAL = ("Reading redirects", "Numbering", "Typing by the first", "Typing by classifier", "Listing", "Writing")
# Stages whose cost follows the amount of wikitext, and not the number of entities.
BY_TEXT = ("Parsing", "Sorting links", "Gathering terms", "Gathering names", "Counting", "Typing by features")
SHARED_TARGETS = 4  # one title in so many is linked from every copy, so link counts grow more skewed
_LINK = re.compile(r"\[\[([^\[\]|#:\n]+)(\|[^\[\]\n]*)?\]\]")


@dataclass
class Cost:
    wall: float = 0.0
    memory: int = 0  # the peak over all processes, in bytes, with mapped files
    stages: Counter[str] = field(default_factory=Counter)  # CPU seconds

    @property
    def cpu(self) -> float:
        return sum(self.stages.values())

    def of(self, prefixes: tuple[str, ...]) -> float:
        return sum(seconds for stage, seconds in self.stages.items() if stage.startswith(prefixes))

    def __str__(self) -> str:
        return f"{self.wall:,.0f} s, {self.cpu:,.0f} CPU s, {self.memory / 1e9:.2f} GB"


def timed_build(dump: Path, output: Path, jobs: int) -> Cost:
    """Runs the command, and charges its processes' CPU time to each stage as the stage reports its end."""
    cost, started, log = Cost(), time.monotonic(), output.with_suffix(".log")
    command = [sys.executable, "-m", "workers", "kb", "build", str(dump), f"--output={output}", f"--jobs={jobs}"]
    spent: dict[int, float] = {}
    with log.open("w") as written, log.open() as lines:
        build = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=written)
        while build.poll() is None:
            time.sleep(0.5)
            with suppress(psutil.NoSuchProcess):
                family = [build, *build.children()]
                spent |= {process.pid: sum(process.cpu_times()[:2]) for process in family}
                cost.memory = max(cost.memory, sum(process.memory_full_info().pss for process in family))
            for stage in re.findall(r"\d  (.+): \d", lines.read())[:1]:
                cost.stages[stage] += sum(spent.values()) - cost.cpu
    if build.returncode:
        raise click.ClickException(log.read_text())
    cost.stages["Writing the manifest"] = sum(spent.values()) - cost.cpu
    cost.wall = time.monotonic() - started
    return cost


def generate(sample: Dump, directory: Path, scale: int, packed: bool) -> None:
    """Copies of the sample, each with titles and anchors of its own."""
    directory.mkdir()
    for piece in pieces(sample.pages):
        pages = list(read_pages(piece))
        for copy in range(scale):
            path = directory / f"generated-{copy:03}-{piece.index:03}.xml{'.bz2' if packed else ''}"
            streams = ("".join(_page(head, text, copy) for head, text in batch) for batch in batched(pages, 100))
            with path.open("wb") as file:
                for stream in "<mediawiki>", *streams, "</mediawiki>":
                    file.write(bz2.compress(stream.encode()) if packed else stream.encode())
    for path in sample.props + sample.wikidata:
        shutil.copy(path, directory)


def _page(head: Head, text: str, copy: int) -> str:
    mark = f" C{copy}" if copy else ""

    def relink(link: re.Match[str]) -> str:
        shared = zlib.crc32(link[1].encode()) % SHARED_TARGETS == 0
        return link[0] if shared else f"[[{link[1]}{mark}{link[2] + mark if link[2] else ''}]]"

    title = re.sub(r"\d{4}", lambda year: str(int(year[0]) + 50 * copy), head.title) if head.news else head.title + mark
    redirect = f"<redirect title={quoteattr(head.redirect + mark)}/>" if head.redirect else ""
    return (
        f"<page><title>{escape(title)}</title><ns>{100 if head.news else 0}</ns><id>{head.id + copy * 10**7}</id>"
        f"{redirect}<revision><text>{escape(_LINK.sub(relink, text) if copy else text)}</text></revision></page>\n"
    )


def unedited_rates(directory: Path, output: Path) -> tuple[float, float]:
    """CPU seconds a gigabyte on real pages: to unpack and read XML, and for all stages that follow the wikitext."""
    dump = Dump.find(directory)
    xml = sum(len(bz2.decompress(path.read_bytes())) for path in dump.pages)
    wikitext = sum(len(text.encode()) for piece in pieces(dump.pages) for _, text in read_pages(piece))
    cost, started = Cost(), time.process_time()
    build_kb(
        dump, output, progress=lambda stage, *_: cost.stages.update({stage: time.process_time() - started - cost.cpu})
    )
    click.echo(
        f"Unedited pages: {wikitext / 1e6:.1f} MB, parsed at {wikitext / 1e6 / cost.of(('Parsing',)):.1f} MB a CPU s"
    )
    return cost.of(("Reading pages",)) / xml * 1e9, cost.of(BY_TEXT) / wikitext * 1e9


@click.command(help=__doc__)
@data_option
@click.option("--scale", default=10, show_default=True, help="Copies of the sample. Each needs 2 GB of disk.")
@click.option("--jobs", default=2, show_default=True)
@click.option("--plain", is_flag=True, help="Generate plain XML, and leave reading pages out of the comparison.")
def main(data: Path, scale: int, jobs: int, plain: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        reading, by_text = unedited_rates(data / "formats" / "wikimedia", scratch / "unedited")
        sample = timed_build(data / "wikipedia", scratch / "sample", jobs)
        click.echo(f"Sample: {open_kb(scratch / 'sample').size:,} entities, {sample}")
        generate(Dump.find(data / "wikipedia"), scratch / "dump", scale, not plain)
        large = timed_build(scratch / "dump", scratch / "large", jobs)
        kb = open_kb(scratch / "large")
    click.echo(f"{scale} times the sample: {kb.size:,} entities, {kb.entity(0).inlinks:,} inlinks at most, {large}")
    left_out = ("Reading pages",) if plain else ()
    ratio = (large.cpu - large.of(left_out)) / (sample.cpu - sample.of(left_out))
    click.echo(f"That is {ratio:.1f} times the sample's CPU time{' (without reading pages)' if plain else ''}")
    for stage, seconds in large.stages.items():
        click.echo(f"  {stage:28}{sample.stages[stage]:8.1f}{seconds:8.1f}")

    serial = DENSITY * large.of(SERIAL) * ARTICLES / kb.size
    by_entity = (large.cpu - large.of((*SERIAL, *BY_TEXT, "Reading pages"))) * DENSITY * ARTICLES / kb.size
    parallel = reading * EXPORT_GB + by_text * ARTICLE_GB + by_entity
    click.echo(
        f"English Wikipedia: {parallel / 3600:.1f} CPU hours in parallel and {serial / 3600:.1f} in series, "
        f"so {(parallel / CORES + serial) / 3600:.1f} hours on {CORES} cores"
    )


if __name__ == "__main__":
    main()
