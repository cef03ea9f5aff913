"""Stanford CoreNLP's `kbp` annotator beside ours, scored and timed on the same passages. Needs Java and Maven."""

import json
import resource
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from annotator.evaluation.labels import FillLabel, Label, Labelled, read_gold
from annotator.evaluation.running import annotate_gold
from annotator.options import Options
from annotator.pipeline import Drafter
from annotator.records import Span
from benchmarks.common import data_option, print_table
from benchmarks.slots import COLUMNS, knowledgenet_rows, layout_of, load_wikinews, wikinews_rows

VERSION = "4.5.10"
CLASSIFIERS = ("", "models", "models-english-kbp")  # 700 MB in all
SETTINGS = "-annotators tokenize,pos,lemma,ner,depparse,coref,kbp -coref.algorithm statistical -outputFormat json"
# CoreNLP uses the slots of later TAC years.
RENAMED = {
    "per:employee_or_member_of": "per:employee_of",
    "per:statesorprovinces_of_residence": "per:stateorprovinces_of_residence",
    "org:date_founded": "org:founded",
    "org:date_dissolved": "org:dissolved",
    "org:top_members_employees": "org:top_members/employees",
    "org:number_of_employees_members": "org:number_of_employees/members",
    "org:political_religious_affiliation": "org:political/religious_affiliation",
}


def class_path(folder: Path) -> str:
    dependencies = "".join(
        f"<dependency><groupId>edu.stanford.nlp</groupId><artifactId>stanford-corenlp</artifactId>"
        f"<version>{VERSION}</version><classifier>{classifier}</classifier></dependency>"
        for classifier in CLASSIFIERS
    )
    (folder / "pom.xml").write_text(
        "<project><modelVersion>4.0.0</modelVersion><groupId>local</groupId><artifactId>peer</artifactId>"
        f"<version>1</version><dependencies>{dependencies}</dependencies></project>"
    )
    subprocess.run(["mvn", "-B", "-q", "dependency:build-classpath", "-Dmdep.outputFile=path"], cwd=folder, check=True)
    return (folder / "path").read_text()


def run_corenlp(path: str, texts: Sequence[str], folder: Path) -> dict[str, Any]:
    """Its output for each text, and the CPU seconds of the whole process."""
    folder.mkdir()
    for number, text in enumerate(texts):
        # One UTF-16 unit for each code point, so that Java's offsets are ours.
        (folder / f"{number}.txt").write_text("".join(c if c <= "\uffff" else "?" for c in text), encoding="utf-8")
    (folder / "files").write_text("\n".join(f"{number}.txt" for number in range(len(texts))))
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    java = ["java", "-Xmx5g", "-XX:+UseSerialGC", "-cp", path, "edu.stanford.nlp.pipeline.StanfordCoreNLP"]
    options = [*SETTINGS.split(), "-ssplit.newlineIsSentenceBreak", "two", "-fileList", "files"]
    subprocess.run([*java, *options], cwd=folder, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    outputs = [json.loads((folder / f"{number}.txt.json").read_bytes()) for number in range(len(texts))]
    return {"outputs": outputs, "seconds": after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime}


def as_record(document: Labelled, output: dict[str, Any]) -> Labelled:
    """CoreNLP gives each argument as its entity's full name, so that name is its id, and stands for a pronoun too."""
    layout, fills, mentions = layout_of(document), [], []
    text, shift = layout.text, layout.body

    def place(tokens: list[dict[str, Any]], span: list[int], name: str) -> Span:
        start, end = tokens[span[0]]["characterOffsetBegin"], tokens[span[1] - 1]["characterOffsetEnd"]
        if tokens[span[0]]["pos"].startswith("PRP") and name in text:
            start, end = text.index(name), text.index(name) + len(name)
        return start - shift, end - shift

    for sentence in output["sentences"]:
        for fact in sentence.get("kbp", []):
            subject, value = (
                place(sentence["tokens"], fact[f"{side}Span"], fact[side]) for side in ("subject", "object")
            )
            slot = RENAMED.get(fact["relation"], fact["relation"])
            fills.append(FillLabel(slot, fact["subject"], fact["object"], subject, value))
            if fact["subject"] in text:
                start = text.index(fact["subject"]) - shift
                mentions.append(Label(start, start + len(fact["subject"]), entity=fact["subject"]))
    return Labelled(document.id, document.text, document.title, mentions=mentions, slots=fills)


@click.command(help=__doc__)
@data_option
@click.option("--every", default=1, show_default=True, help="Take every nth KnowledgeNet passage.")
@click.option(
    "--keep", type=click.Path(dir_okay=False, path_type=Path), help="Keep CoreNLP's output here, or reuse it."
)
def main(data: Path, every: int, keep: Path | None) -> None:
    gold = read_gold(data / "slots/knowledgenet.dev.jsonl.xz")[::every]
    labelled = load_wikinews(data)
    documents = [*gold, *(article for article, _ in labelled)]
    if keep and keep.exists():
        theirs = json.loads(keep.read_bytes())
    else:
        with tempfile.TemporaryDirectory() as scratch:
            path = class_path(Path(scratch))
            theirs = run_corenlp(path, [layout_of(document).text for document in documents], Path(scratch, "all"))
            theirs["seconds"] -= run_corenlp(path, ["Ann Lee lives in Rome."], Path(scratch, "start"))["seconds"]
        if keep:
            keep.write_text(json.dumps(theirs))

    drafter = Drafter.load(Options())
    started = time.process_time()
    ours = annotate_gold(drafter, documents, given=False)
    seconds = {"kbp-annotator": time.process_time() - started, f"CoreNLP {VERSION}": theirs["seconds"]}
    runs = [ours, [as_record(*pair) for pair in zip(documents, theirs["outputs"], strict=True)]]

    # CoreNLP does not tell membership from employment, so here neither system has to.
    def merged(items: Sequence[Any]) -> list[Any]:
        return [replace(item, slot="per:employee_of") if item.slot == "per:member_of" else item for item in items]

    news_gold = [(article, merged(facts)) for article, facts in labelled]
    rows = []
    for name, run in zip(seconds, runs, strict=True):
        news_run = [replace(record, slots=merged(record.slots or [])) for record in run[len(gold) :]]
        rows.append([f"{name}, KnowledgeNet", *knowledgenet_rows(gold, run[: len(gold)])["slots"][1:]])
        rows.append([f"{name}, Wikinews", *wikinews_rows(news_gold, news_run)[0][0][1:]])
    print_table(f"{len(gold)} KnowledgeNet passages and {len(labelled)} Wikinews articles", COLUMNS, rows)
    words = sum(len(layout_of(document).text.split()) for document in documents)
    speeds = [[name, f"{words / spent:,.0f}"] for name, spent in seconds.items()]
    print_table(f"From text to fills, {words:,} words, start-up left out", ("", "Words per CPU second"), speeds)


if __name__ == "__main__":
    main()
