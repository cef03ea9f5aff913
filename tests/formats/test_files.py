import json
import shutil

import pytest

from annotator.errors import AnnotatorError
from annotator.formats import limits
from annotator.formats.files import read_documents
from annotator.formats.opening import open_output
from annotator.records import Document

LINES = b'{"id": "a", "text": "x"}\n\n{"id": "b"}\n{"id": "c", "text": "y"}'


@pytest.mark.parametrize("suffix", ["", ".gz", ".bz2", ".xz", ".zst"])
def test_bad_line_is_named_and_the_others_are_read(tmp_path, suffix):
    path = tmp_path / f"news.jsonl{suffix}"
    with open_output(path) as stream:
        stream.write(LINES)
    first, refused, last = read_documents([path])
    assert (first, last) == (Document("a", "x"), Document("c", "y"))
    assert str(refused).startswith(f"{path}, line 3: the document has no text")
    assert refused.payload == b'{"id": "b"}'


def test_failed_run_leaves_the_old_output(tmp_path):
    path = tmp_path / "out.jsonl"
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), open_output(path) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_input_is_not_overwritten(tmp_path):
    path = tmp_path / "news.jsonl"
    path.write_bytes(LINES)
    with pytest.raises(AnnotatorError, match="is an input too"), open_output(path, [path]):
        pass


def summary(items):
    return [item.id if isinstance(item, Document) else (item.line, item.cause) for item in items]


A, B = '{"id": "a", "text": "x"}', '{"id": "b", "text": "y"}'
INDENTED = [json.dumps(json.loads(line), indent=2) for line in (A, B)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"\ufeff{A}\r\n\r\n\r\n7\r\n{B}", ["a", (4, "wrong_type"), "b"]),
        (f'[\n{A},\n{{"id": "c"}},\n{B}\n]', ["a", (3, "missing_text"), "b"]),
        ("\n".join(INDENTED), ["a", "b"]),
        (INDENTED[0] + "\n" + INDENTED[1].replace(",", ""), ["a", (7, "invalid_json")]),
        (f"[\n  {A}\n  {B}\n]", [(3, "invalid_json")]),
        (f'{{"id": "c",\n{A}\n{B}', [(1, "invalid_json"), "a", "b"]),
        (f"{'[' * 5000}\n{A}", [(1, "too_deep"), "a"]),
        (f'{{"id": "c", "text": "{"x" * (17 << 20)}"}}\n{A}\n7', [(1, "too_large"), "a", (3, "wrong_type")]),
        ("\n\n", [(None, "no_article")]),
    ],
    ids=lambda value: "",
)
def test_json_in_any_layout_is_read_and_faults_have_their_lines(tmp_path, content, expected):
    (tmp_path / "news.json").write_bytes(content.encode())
    assert summary(read_documents([tmp_path / "news.json"])) == expected


@pytest.mark.parametrize("packing", [None, "zip", "xztar"])
def test_folder_or_archive_is_read_in_order_of_name(tmp_path, packing):
    files = {"b/story.txt": "Rain.", "a.jsonl": A, "c/story.txt": "Sun.", "photo.jpg": "", ".hidden.txt": "No."}
    for name, content in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(content)
    source = shutil.make_archive(tmp_path / "news", packing, tmp_path / "in") if packing else tmp_path / "in"
    items = list(read_documents([source]))
    documents = [item for item in items if isinstance(item, Document)]
    assert sorted(document.id for document in documents) == [f"{source}/b/story.txt", f"{source}/c/story.txt", "a"]
    assert packing or [document.text for document in documents] == ["x", "Rain.", "Sun."]
    assert [(item.file, item.cause) for item in items if item not in documents] == [
        (f"{source}/photo.jpg", "no_article")
    ]


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz", ".zst"])
def test_file_that_is_cut_off_is_reported_and_the_next_is_read(tmp_path, suffix):
    cut, whole = tmp_path / f"cut.jsonl{suffix}", tmp_path / "whole.jsonl"
    with open_output(cut) as stream:
        stream.write(A.encode())
    cut.write_bytes(cut.read_bytes()[:-9])
    whole.write_text(B)
    assert summary(read_documents([cut, whole]))[-2:] == [(None, "unreadable"), "b"]


@pytest.mark.parametrize("packing", ["gztar", "zip"])
def test_decompression_bomb_is_refused(tmp_path, monkeypatch, packing):
    monkeypatch.setattr(limits, "FREE_UNPACK_BYTES", 1 << 20)
    (tmp_path / "blank.jsonl").write_bytes(b"\n" * (4 << 20))
    refused, *_ = read_documents([shutil.make_archive(tmp_path / "bomb", packing, tmp_path, "blank.jsonl")])
    assert refused.cause == "too_large" and "decompressed" in refused.error
