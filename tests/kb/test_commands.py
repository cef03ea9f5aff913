import csv
import json

import pytest
from click.testing import CliRunner

from workers.cli.main import main


def run(*arguments, status=0):
    result = CliRunner().invoke(main, ["kb", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def test_build_reports_progress_and_info_describes_the_result(make_dump, tmp_path):
    built = run("build", make_dump(tmp_path / "dump"), "--output", tmp_path / "kb", "--jobs", 1, "--most-linked", 3)
    assert "Parsing wikitext" in built.stderr
    info = json.loads(run("info", "--kb", tmp_path / "kb", "--json").stdout)
    assert info["entities"] == 3
    assert info["version"] in built.stdout
    assert "CC BY-SA" in run("info", "--kb", tmp_path / "kb").stdout


@pytest.mark.parametrize(
    ("name", "shown"),
    [("mercury", "Mercury (element)"), ("Q905", "per:city_of_birth: Port Anselm"), ("Velmorah", "A search finds")],
)
def test_lookup_takes_a_name_an_id_or_a_misspelling(small_path, name, shown):
    assert shown in run("lookup", name, "--kb", small_path).stdout


def test_mistakes_get_a_short_message(small_path, tmp_path):
    assert "nothing like" in run("lookup", "Zzyzx", "--kb", small_path, status=1).stderr
    assert "is not a knowledge base" in run("info", "--kb", tmp_path, status=1).stderr
    assert "holds no pages-articles file" in run("build", tmp_path, "-o", tmp_path / "kb", status=1).stderr
    assert "--output DIR" in run("add", "own.csv", status=1).stderr


def test_adding_into_a_copy_leaves_the_source_alone(small_path, tmp_path):
    (tmp_path / "own.csv").write_text("name,type\nOrbis,ORG\n")
    run("add", tmp_path / "own.csv", "--kb", small_path, "--output", tmp_path / "kb")
    shown = run("lookup", "Orbis", "--kb", tmp_path / "kb").stdout
    assert "custom:orbis" in shown and "link probability" not in shown and "not a known name" not in shown
    run("lookup", "Orbis", "--kb", small_path, status=1)
    run("rollback", "--kb", tmp_path / "kb")
    run("lookup", "Orbis", "--kb", tmp_path / "kb", status=1)


NODES = {"E1": "Port_Anselm", "E2": "Velmoria", "E3": "Ilse Varnhägen", "E4": "Mercury", "E5": "Atlantis"}
TAC = "".join(f'<entity wiki_title="{title}" id="{id}"><facts/></entity>' for id, title in NODES.items())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("nodes.tsv", "Node ID\tWiki title\n" + "".join(f"{id}\t{title}\n" for id, title in NODES.items())),
        ("kb_part-0001.xml", f"<knowledge_base>{TAC}</knowledge_base>"),
    ],
)
def test_the_reverse_map_follows_redirects_and_reports_the_rest(small_path, tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    result = run("map", tmp_path / name, "--kb", small_path, "--targets", tmp_path / "targets")
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert [row["entity"] for row in rows] == ["Q951", "Q901", "Q905", "", ""]
    assert [row["how"][:13] for row in rows] == ["title", "redirect", "spelling", "no such title", "not in the KB"]
    assert "Mapped 3 of 5" in result.stderr
    assert (tmp_path / "targets").read_text().splitlines() == ["Q951", "Q901", "Q905"]
