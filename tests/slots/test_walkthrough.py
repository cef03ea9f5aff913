"""The commands of docs/custom-slots.md, as they stand there."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from annotator.slots.teaching import read_questions
from workers.cli.main import main

ROOT = Path(__file__).parents[2]
SLOT = "per:military_rank"
LABELS = Path("my-slots/per-military_rank.labels.csv")


def annotator(*arguments, status=0, **options):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def run(command):
    match shlex.split(command):
        case ["mkdir", folder]:
            Path(folder).mkdir()
        case ["cp", source, folder]:
            shutil.copy(source, folder)
        case ["annotator", *arguments, ">", file]:
            Path(file).write_text(annotator(*arguments).stdout, encoding="utf-8")
        case ["annotator", *arguments]:
            return annotator(*arguments).stdout
        case _:
            pytest.fail(f"unknown command: {command}")
    return ""


def ranks(output):
    records = map(json.loads, output.splitlines())
    return {
        (record["text"][slice(*fill["subject_span"])], fill["value"])
        for record in records
        for fill in record["slots"]
        if fill["slot"] == SLOT
    }


@pytest.fixture
def steps(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples/slots", tmp_path / "examples/slots")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/custom-slots.md").read_text(encoding="utf-8"), re.DOTALL)
    return [block.splitlines() for block in blocks]


def test_the_walkthrough_adds_a_slot_and_training_improves_it(steps):
    grow, define, label, train = steps
    outputs = [run(command) for command in (*grow, *define, label[0])]
    assert "major general" in Path("my-slots/ranks.yaml").read_text(encoding="utf-8").lower()
    assert "5 of 5 examples pass" in outputs[3]
    assert len(picked := read_questions(LABELS)) >= 10
    assert {question.answer for question in picked} == {None}

    before = ranks(run(train[1]))
    after = ranks([run(command) for command in (label[1], *train)][-1])
    assert ("Joseph Tanaka", "Admiral") in before
    assert len(after) > len(before)
    assert ("Helen Foster", "colonel") in after
    assert ("Daniel Okoro", "sergeant") not in after


@pytest.fixture
def defined(steps):
    run(steps[0][0])
    run(steps[1][0])
    Path("my-slots/ranks.yaml").write_text("lexicons:\n  rank:\n    words: colonel, admiral, sergeant\n")


def test_pick_can_ask_for_labels_and_never_asks_twice(defined):
    pick = ("slots", "pick", SLOT, "examples/slots/dispatches.jsonl", "--slots", "my-slots", "--count", "2")
    annotator(*pick, "--ask", input="y\nN\n")
    annotator(*pick)
    questions = read_questions(LABELS)
    assert [question.answer for question in questions] == [True, False, None, None]
    assert len({question.line.text for question in questions}) == 4


def test_pick_keeps_the_users_own_columns_and_a_leading_apostrophe(defined):
    LABELS.write_text("label,sentence,note\ny,'Yes' said {Colonel} [Kevin Marsh].,checked twice\n")
    annotator("slots", "pick", SLOT, "examples/slots/dispatches.jsonl", "--slots", "my-slots", "--count", "1")
    kept, _ = read_questions(LABELS)
    assert (kept.line.text, kept.notes) == ("'Yes' said {Colonel} [Kevin Marsh].", {"note": "checked twice"})


def test_a_failing_example_is_shown_with_its_line(defined):
    Path("my-slots/ranks.yaml").write_text("lexicons:\n  rank:\n    words: colonel, sergeant\n")
    result = annotator("slots", "test", "--slots", "my-slots", status=1)
    assert re.search(r"military_rank\.yaml, line \d+: missed \[Walter Brenner]", result.stdout)


def test_a_label_that_is_neither_yes_nor_no_is_refused(defined):
    LABELS.write_text("label;sentence\nmaybe;[Kevin Marsh] is a {colonel}.\n")
    assert (
        "line 2: the label is y, n or empty"
        in annotator("slots", "train", SLOT, "--slots", "my-slots", status=1).stderr
    )


def test_seeds_that_the_kb_lacks_are_explained():
    assert "knows 0 of the 2 seeds" in annotator("slots", "grow", "things", "zzyzzq", "qqzzyx", status=1).stderr


def test_the_list_shows_46_slots():
    assert len(annotator("slots", "list").stdout.splitlines()) == 46


def test_the_built_in_slots_pass_their_own_examples():
    assert "per:title" in annotator("slots", "test").stdout
