import gzip

import pytest

from annotator.errors import AnnotatorError
from annotator.evaluation.labels import read_gold, read_run

GOOD = '{"id": "a", "text": "Paris", "mentions": [{"start": 0, "end": 5, "title": "Paris"}]}'


def test_a_file_saved_on_windows_reads_as_a_clean_one(tmp_path):
    (tmp_path / "clean.jsonl").write_text(GOOD.replace('"a"', '"7"'))
    saved = "\ufeff" + GOOD.replace('"a"', "7").replace("5", "5.0") + "\r\n\r\n"
    (tmp_path / "saved.jsonl.gz").write_bytes(gzip.compress(saved.encode()))
    assert read_gold(tmp_path / "saved.jsonl.gz") == read_gold(tmp_path / "clean.jsonl")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ('"Title": "https://en.wikipedia.org/wiki/S%C3%A8te", "Type": "GPE"', '"title": "S\\u00e8te", "type": "GPE"'),
        ('"QID": " https://www.wikidata.org/wiki/q90"', '"qid": "Q90"'),
        ('"NIL": true, "cluster": ""', '"nil": true'),
        ('"qid": "NIL", "title": "", "cluster": 7', '"nil": true, "cluster": "7"'),
        ('"title": "--NME--"', '"nil": true'),
    ],
)
def test_a_label_in_another_spelling_reads_as_a_clean_one(tmp_path, typed, clean):
    for name, label in (("typed", typed), ("clean", clean)):
        (tmp_path / name).write_text(GOOD.replace('"title": "Paris"', label))
    assert read_gold(tmp_path / "typed") == read_gold(tmp_path / "clean")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{GOOD}\n{GOOD}", "line 2: the id 'a' is used twice"),
        (f"{GOOD}\n{{oops", "line 2: JSON is malformed"),
        (GOOD.replace('"end": 5', '"end": 6'), "line 1: the span 0 to 6 is empty or lies outside the text"),
        (GOOD.replace('"start": 0', '"begin": 0'), "line 1: Object missing required field `start`"),
        (GOOD.replace('"text"', '"body"'), "needs its `text`"),
        ('{"id": "a", "text": "Paris", "slots": [{"slot": "per:age"}]}', "needs `subject` or `subject_span`"),
        ('{"id": "a", "text": "Paris"}', "has no labels"),
        (GOOD.replace('"id"', '"schema": 2, "id"'), "line 1 has schema 2"),
        ("", "has no labels"),
    ],
)
def test_bad_gold_is_refused_with_its_line(tmp_path, content, message):
    (tmp_path / "gold.jsonl").write_text(content)
    with pytest.raises(AnnotatorError, match=message):
        read_gold(tmp_path / "gold.jsonl")


def test_a_run_holds_the_last_revision_of_each_document(tmp_path):
    lines = [f'{{"id": "a", "version": {v}, "text": "{text}", "mentions": []}}' for v, text in ("1x", "2y", "2z", "1w")]
    (tmp_path / "run.jsonl").write_text("\n".join(lines))
    assert [document.text for document in read_run(tmp_path / "run.jsonl")] == ["z"]


def test_documents_that_were_never_annotated_are_not_a_run(tmp_path):
    (tmp_path / "run.jsonl").write_text('{"id": "a", "text": "Paris"}')
    with pytest.raises(AnnotatorError, match="is not a run"):
        read_run(tmp_path / "run.jsonl")
