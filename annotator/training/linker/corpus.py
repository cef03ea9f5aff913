"""The linked texts that the linker learns from. The KB that it trains against has read none of them."""

import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from annotator.evaluation.labels import read_gold
from annotator.kb.build.prose import Prose
from annotator.kb.names import fold_words
from annotator.kb.store import KnowledgeBase
from annotator.records import Span
from annotator.text.analyser import Analyser
from annotator.text.analysis import Analysis, Syntax

ARTICLE_LENGTH = 2500  # characters of a Wikipedia article: about a news story's
WIKIPEDIA_WEIGHT = 0.5  # its editors link "French" to the language, which news seldom means
NAMESAKE_SHARE = 0.06  # of the texts that name a known person: these get a copy in which someone else stands there


class Text(NamedTuple):
    """`links` gives a span's title, or None where the entity is known to have no article."""

    text: str
    links: dict[Span, str | None]
    weight: float
    news: bool


class Analysed(NamedTuple):
    analysis: Analysis
    titles: dict[int, str | None]  # by chain
    weight: float


def labelled_news(data: Path) -> Iterator[Text]:
    for name in ("current-events.train", "gum-news", "gum-other"):
        for document in read_gold(data / "linking" / f"{name}.jsonl.xz"):
            text = document.text or ""
            labels = [m for m in document.mentions or [] if m.type != "time"]
            # GUM infers NIL from a missing link, which is safe only for people. Its spans may be whole phrases.
            links = {
                (m.start, m.end): m.title
                for m in labels
                if (m.title or m.type == "person") and (m.type is None or _is_name(text[m.start : m.end]))
            }
            if links:
                yield Text(text, links, 1.0, name != "gum-other")


def wikipedia(pages: Iterable[Prose], held_out: Callable[[str], bool]) -> Iterator[Text]:
    for page in pages:
        if held_out(page.title):
            end = len(page.text) if len(page.text) < ARTICLE_LENGTH else page.text.rfind(" ", 0, ARTICLE_LENGTH)
            links: dict[Span, str | None] = {
                (a, b): title for a, b, title in page.links if b <= end and (page.news or page.text[a:b][:1].isupper())
            }
            if links:
                yield Text(page.text[:end], links, 1.0 if page.news else WIKIPEDIA_WEIGHT, page.news)


def namesakes(texts: list[Text], kb: KnowledgeBase, rng: random.Random) -> Iterator[Text]:
    """Copies in which a person or a firm bears the name of something unrelated in the KB, and must not be linked."""
    sample = list(map(kb.entity, rng.sample(range(kb.size), min(kb.size, 60_000))))
    people = [entity.name for entity in sample if entity.type == "PER" and len(entity.name.split()) == 2]
    # The commoner a name, the likelier that a stranger bears it.
    chances = [min(map(kb.name_frequency, fold_words(person))) + 1e-5 for person in people]
    others = [
        e.name for e in sample if e.type != "ORG" and e.type_confidence > 0.9 and e.inlinks > 2 and " " not in e.name
    ]
    for text, person in zip(texts, rng.choices(people, chances, k=len(texts)), strict=True):
        firm = f"{rng.choice(others)} {rng.choice(['Inc', 'Corp', 'Co', 'Ltd'])}"
        for kind, name, share in ("PER", person, NAMESAKE_SHARE), ("ORG", firm, NAMESAKE_SHARE / 6):
            if rng.random() < share:
                linked = ((span, title and kb.by_title(title)) for span, title in text.links.items())
                if spans := [span for span, entity in linked if entity and entity.type == kind]:
                    start, end = rng.choice(spans)
                    swapped = text.text[:start] + name + text.text[end:]
                    yield text._replace(text=swapped, links={(start, start + len(name)): None})


def analysed(text: Text, analyser: Analyser) -> Analysed:
    analysis = analyser.analyse(text.text, list(text.links))
    titles: dict[int, str | None] = {}
    for name in analysis.names:
        if name.reported and (name.chain not in titles or name is analysis.chains[name.chain].head):
            titles[name.chain] = text.links[name.start, name.end]
    analysis.syntax = _no_syntax  # lets go of the tagger's output, which is most of the memory
    return Analysed(analysis, titles, text.weight)


def _no_syntax(sentence: int) -> Syntax:
    raise AssertionError("linking reads no syntax")


def _is_name(words: str) -> bool:
    return words[0].isupper() and words.split()[-1][0].isupper() and " and " not in words
