"""The text stage beside its peers: names, attachment, coreference and speed. `python -m benchmarks.tagger --data DIR`.

dslim/distilbert-NER needs the `training` extra, and is left out without it.
"""

import argparse
import importlib.util
import json
import re
import tarfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import accumulate, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import spacy
from spacy.tokens import Doc

from annotator.kb.store import KnowledgeBase, open_kb
from annotator.text.analyser import Analyser
from annotator.text.runs import ranges
from annotator.training.tagger.labelled_sets import read_columns
from annotator.training.tagger.passages import read_lines
from annotator.training.tagger.teachers import CONLL_LABELS, label_names

DISTILBERT = "dslim/distilbert-NER"
PARSED = 3  # one sentence in so many is parsed in the timed run; slot filling asks for fewer
TYPES = {
    **dict.fromkeys(("PER", "PERSON"), "PER"),
    **dict.fromkeys(("ORG", "ORGANIZATION"), "ORG"),
    **dict.fromkeys(("LOC", "GPE", "FAC", "LOCATION", "FACILITY"), "LOC"),
}

Typed = tuple[int, int, str]
System = Callable[[str], Iterable[Typed]]

_ARTICLE = re.compile(r"\s*(?:the\s+)?", re.IGNORECASE)
_ENDING = re.compile(r"(?:['’]s?)?[\s.]*$", re.IGNORECASE)


class Labelled(NamedTuple):
    text: str
    names: list[Typed]
    titles: dict[int, int]  # where each labelled honorific or role begins and ends


def malaysian(data: Path) -> list[Labelled]:
    """Its persons are labelled both with and without each title; other nested names count only at their widest."""
    with tarfile.open(data / "slots" / "malaysian-news.tar.xz") as archive:
        files = {
            member.name: json.load(file)
            for member in archive
            if member.name.endswith(".json") and (file := archive.extractfile(member))
        }
    documents = []
    for article in files["data/annotated_set.json"]:
        spans = [(e["position"]["start_offset"], e["position"]["end_offset"], e["label"]) for e in article["entities"]]
        titles = {start: end for start, end, label in sorted(spans) if label in ("TITLE", "ROLE")}
        document = Labelled(files[f"data/article_json/{article['id']}.json"]["text"], [], titles)
        names = comparable(document, spans)
        widest = [
            a
            for a in names
            if not any(a[:2] != b[:2] and b[0] <= a[0] and a[1] <= b[1] and b[2] != "PER" for b in names)
        ]
        document.names.extend(
            a for a in widest if not any(a[2] == b[2] == "PER" and a[0] < b[0] and a[1] == b[1] for b in names)
        )
        documents.append(document)
    return documents


def pud(data: Path) -> list[Labelled]:
    """The news half, a sentence at a time, as written."""
    with tarfile.open(data / "names" / "conll-style.tar.xz") as archive:
        file = archive.extractfile("uner-pud/en_pud-ud-test.iob2")
        assert file
        columns = file.read().decode()
    documents = []
    headers = re.findall(r"# sent_id = (\w).*\n# text = (.*)", columns)
    for (genre, text), sentence in zip(headers, read_columns(".iob2", columns), strict=True):
        ends = list(
            accumulate(sentence.words, lambda end, word, text=text: text.index(word, end) + len(word), initial=0)
        )[1:]
        names = [
            (ends[first] - len(sentence.words[first]), ends[last - 1], kind) for first, last, kind in sentence.names
        ]
        if genre == "n":
            documents.append(Labelled(text, names, {}))
    return documents


def comparable(document: Labelled, spans: Iterable[Typed]) -> set[Typed]:
    """Persons, organisations and places, less what conventions differ on: article, title, possessive, final stop."""
    found = set()
    for start, end, label in spans:
        if label in TYPES:
            article = _ARTICLE.match(document.text, start, end)
            start = article.end() if article else start
            while TYPES[label] == "PER" and document.titles.get(start, end) < end:
                start = end - len(document.text[document.titles[start] : end].lstrip(" ,."))
            ending = _ENDING.search(document.text, start, end)
            found.add((start, ending.start() if ending else end, TYPES[label]))
    return found


def typed_f1(documents: list[Labelled], system: System, recase: Callable[[str], str] = str) -> float:
    right = total = 0
    for document in documents:
        text = "".join(changed if len(changed := recase(letter)) == 1 else letter for letter in document.text)
        gold, found = comparable(document, document.names), comparable(document, system(text))
        right += len(gold & found)
        total += len(gold) + len(found)
    return 200 * right / total


def ours(analyser: Analyser) -> System:
    return lambda text: [(name.start, name.end, name.type) for name in analyser.analyse(text).names]


def stock(model: str) -> System:
    nlp = spacy.load(model, enable=["ner"])
    return lambda text: [(entity.start_char, entity.end_char, entity.label_) for entity in nlp(text).ents]


def distilbert(analyser: Analyser) -> System:
    """Given our tokens and sentences. A name's type is the mean over its words."""

    def names(text: str) -> Iterable[Typed]:
        analysis = analyser.analyse(text)
        sentences = [analysis.words[first:last] for first, last in analysis.sentences]
        scores = label_names(sentences, DISTILBERT)["names"].astype(np.float32)
        best = scores.argmax(axis=1)
        for first, last in ranges(best > 0, best % 2 == 1):
            kind = (scores[first:last, 1::2] + scores[first:last, 2::2]).sum(axis=0).argmax()
            end = analysis.offsets[last - 1] + len(analysis.words[last - 1])
            yield analysis.offsets[first], end, CONLL_LABELS[1 + 2 * kind][2:]

    return names


def report_names(data: Path, kb: KnowledgeBase) -> None:
    sets = [malaysian(data), pud(data)]
    analyser = Analyser.load(kb)
    rows: dict[str, tuple[System, Callable[[str], str]]] = {
        "kbp-annotator": (ours(analyser), str),
        "kbp-annotator, text in capitals": (ours(analyser), str.upper),
        "kbp-annotator, text in lower case": (ours(analyser), str.lower),
        "en_core_web_lg": (stock("en_core_web_lg"), str),
    }
    if importlib.util.find_spec("transformers"):
        rows[DISTILBERT] = (distilbert(analyser), str)
    print("| Typed F1 | Malaysian news | PUD news | Mean |\n| --- | --- | --- | --- |")
    for name, (system, recase) in rows.items():
        scores = [typed_f1(documents, system, recase) for documents in sets]
        print(f"| {name} | {scores[0]:.1f} | {scores[1]:.1f} | {np.mean(scores):.1f} |", flush=True)


def report_syntax(texts: list[str], kb: KnowledgeBase) -> None:
    """Both parsers get the same tokens and paragraphs, and find their own sentences. Punctuation counts."""
    analyser, teacher = Analyser.load(kb), spacy.load("en_core_web_lg", enable=["tok2vec", "tagger", "parser"])
    agreed: dict[str, list[bool]] = defaultdict(list)
    for paragraph in (paragraph for text in texts for paragraph in text.split("\n\n") if paragraph.strip()):
        analysis = analyser.analyse(paragraph)
        doc = teacher(Doc(teacher.vocab, analysis.words))
        for number, (first, last) in enumerate(analysis.sentences):
            syntax = analysis.syntax(number)
            for token, head, label, tag in zip(doc[first:last], syntax.heads, syntax.labels, syntax.tags, strict=True):
                agreed["heads"].append(token.head.i == first + head)
                agreed["heads and labels"].append(token.head.i == first + head and token.dep_ == label)
                agreed["tags"].append(token.tag_ == tag)
    shares = ", ".join(f"{name} {np.mean(same):.1%}" for name, same in agreed.items())
    print(f"\nAgreement with en_core_web_lg on {len(agreed['heads']):,} tokens of Wikinews: {shares}", flush=True)


def report_coreference(data: Path, kb: KnowledgeBase) -> None:
    """How often a mention is in the same ECB+ cluster as the rest of its chain. ECB+ labels only some sentences."""
    analyser = Analyser.load(kb)
    right: dict[str, list[bool]] = defaultdict(list)
    for document in (line for path in sorted((data / "clustering").glob("ecbplus.*")) for line in read_lines(path)):
        analysis = analyser.analyse(document["text"])
        clusters = {mention["end"]: mention.get("cluster") for mention in document["mentions"]}
        links = [
            (found.kind + "s", analysis.offsets[found.last - 1] + len(analysis.words[found.last - 1]), found.chain)
            for found in analysis.references
        ]
        heads = [chain.head.text for chain in analysis.chains]
        links += [("shorter names", name.end, name.chain) for name in analysis.names if name.text != heads[name.chain]]
        for kind, end, chain in links:
            wanted = {clusters.get(name.end) for name in analysis.chains[chain].names if name.text == heads[chain]}
            if clusters.get(end) and wanted - {None}:
                right[kind].append(clusters[end] in wanted)
    shares = ", ".join(f"{kind} {np.mean(same):.1%} of {len(same):,}" for kind, same in sorted(right.items()))
    print(f"\nPrecision of coreference on ECB+: {shares}", flush=True)


def report_speed(texts: list[str], kb: KnowledgeBase, batch: int = 16) -> None:
    """Each text is read once, from empty caches. The two systems take turns, so that load affects both alike."""
    analyser, peer = Analyser.load(kb), spacy.load("en_core_web_sm", enable=["ner"])
    seconds = np.zeros(3)
    for first in range(0, len(texts), batch):
        marks = [time.process_time()]
        list(peer.pipe(texts[first : first + batch]))
        marks.append(time.process_time())
        analyses = [analyser.analyse(text) for text in texts[first : first + batch]]
        marks.append(time.process_time())
        for analysis, number in [(each, number) for each in analyses for number in range(len(each.sentences))][
            ::PARSED
        ]:
            analysis.syntax(number)
        seconds += np.diff([*marks, time.process_time()])
    words = sum(len(text.split()) for text in texts)
    print(f"\n| On {words:,} words of Wikinews | Words per CPU second | Share of the peer's CPU |\n| --- | --- | --- |")
    for name, spent in (
        ("en_core_web_sm, names only", seconds[0]),
        ("Text stage, nothing parsed", seconds[1]),
        (f"Text stage, one sentence in {PARSED} parsed", seconds[1] + seconds[2]),
    ):
        print(f"| {name} | {words / spent:,.0f} | {spent / seconds[0]:.1%} |")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, default=Path("../shared/data"))
    options.add_argument("--kb")
    options.add_argument("--only", choices=["names", "syntax", "coreference", "speed"])
    options.add_argument("--articles", type=int, default=884, help="of Wikinews to time; a quarter of them are parsed")
    arguments = options.parse_args()
    kb = open_kb(arguments.kb)
    articles = read_lines(arguments.data / "text" / "wikinews.jsonl.xz")
    texts = [article["text"] for article in islice(articles, arguments.articles)]
    if arguments.only in (None, "names"):
        report_names(arguments.data, kb)
    if arguments.only in (None, "syntax"):
        report_syntax(texts[::4], kb)
    if arguments.only in (None, "coreference"):
        report_coreference(arguments.data, kb)
    if arguments.only in (None, "speed"):
        report_speed(texts, kb)


if __name__ == "__main__":
    main()
