import json
import shutil
from pathlib import Path

import pytest

from annotator.kb.store import kb_directory
from benchmarks.chaos.fleet import trapped_worker
from benchmarks.rig import wait_for
from workers.kafka.reading import read_topic
from workers.kafka.writing import publish

pytestmark = pytest.mark.kafka

POISONS = ["annotation_failed", "crash", "timeout"]


def test_poison_is_set_aside_and_a_retry_sends_it_once(kafka, send, outputs, annotator, start_worker, tmp_path):
    send("a", "b")  # all of them wait before the worker starts, so they share a batch
    for cause in POISONS:
        send(cause, poison=cause)
    send("c", "d")
    with trapped_worker(kafka, tmp_path, tmp_path, "--document-timeout=3") as worker:
        outputs.wait_for(7)
        assert worker.stop() == 0
    assert sorted(record["id"] for record in outputs.records) == list("abcd")
    listed = [json.loads(line) for line in annotator("dead-letters", "list").stdout.splitlines()]
    assert sorted((letter["key"], letter["cause"]) for letter in listed) == [(cause, cause) for cause in POISONS]

    start_worker()  # a release in which the faults are mended
    assert annotator("dead-letters", "retry", "--cause", "crash").stderr.startswith("1 sent")
    assert annotator("dead-letters", "retry").stderr.startswith("2 sent")
    assert annotator("dead-letters", "retry").stderr.startswith("0 sent")
    outputs.wait_for(10)
    assert sorted(record["id"] for record in outputs.records[4:]) == POISONS
    assert annotator("dead-letters", "list").stdout == ""
    assert len(annotator("dead-letters", "list", "--all").stdout.splitlines()) == 3


def test_a_pipeline_that_breaks_stops_the_worker_and_blames_no_document(kafka, send, tmp_path):
    with trapped_worker(kafka, tmp_path, tmp_path, "--role=annotate") as worker:
        worker.wait_until_ready()
        (tmp_path / "broken").touch()
        send("a", "b")
        assert worker.process.wait(120) == 1 and "every document fails" in worker.log()
    assert not list(read_topic(kafka, "drafts"))


def test_an_unreadable_kb_stops_the_worker_and_leaves_the_feed(kafka, send, start_worker, tmp_path):
    kb = shutil.copytree(kb_directory(None), tmp_path / "kb", copy_function=lambda _, copy: Path(copy).touch())
    shutil.copy(kb_directory(None) / "kb.json", kb)
    send("a")
    worker = start_worker("--role=annotate", f"--kb={kb}")
    assert worker.process.wait(120) == 1 and str(kb) in worker.log() and "Traceback" not in worker.log()
    assert not list(read_topic(kafka, "drafts"))


def test_junk_among_the_drafts_is_a_dead_letter_but_a_later_format_stops_the_resolver(kafka, outputs, start_worker):
    worker = start_worker("--role=resolve")
    publish(kafka, "drafts", [(None, b'{"id": "sent to the wrong topic"}')])
    outputs.wait_for(1)
    publish(kafka, "drafts", [(None, b"\x03{}")])
    wait_for(lambda: not worker.running, "the resolver to stop")
    assert "format 3" in worker.log()

    worker.options.append("--refuse-draft=1")
    worker.start()
    outputs.wait_for(2)
    assert [(letter["cause"], letter["offset"]) for letter in outputs.letters] == [("refused_draft", n) for n in (0, 1)]
