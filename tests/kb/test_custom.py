import json
import shutil

import pytest

from annotator.errors import AnnotatorError
from annotator.kb.build.builder import build_kb
from annotator.kb.build.dumps import Dump
from annotator.kb.changes import added_entities, renamed_entities
from annotator.kb.editing import add_entities, prune, roll_back
from annotator.kb.entries import Source
from annotator.kb.store import current_version, open_kb


@pytest.fixture
def path(small_path, tmp_path):
    return shutil.copytree(small_path, tmp_path / "kb")


@pytest.fixture
def add(path, tmp_path):
    def add(content, afresh=False):
        (tmp_path / "rows").write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        add_entities(tmp_path / "rows", path, path, afresh)
        return open_kb(path)

    return add


def ids(kb, name):
    form = kb.form(name)
    return [kb.entity(sense.entity).id for sense in form.senses] if form else []


def test_a_users_entity_wins_its_names(add, small):
    kb = add({"id": "m-1", "name": "Mercury Labs", "type": "ORG", "aliases": ["Mercury"], "description": "drones"})
    assert ids(kb, "MERCURY") == ids(kb, "Mercury Labs") == ["custom:m-1"]
    assert kb.form("Mercury").senses[0].sources & Source.CUSTOM
    assert kb.custom_names == {"Mercury Labs": "ORG", "Mercury": "ORG"}
    entity = kb.by_id("custom:m-1")
    assert (entity.number, entity.wikipedia, kb.size) == (small.size, None, small.size + 1)
    assert (len(kb.terms(entity.number)), kb.facts(entity.number), kb.inlink_sketch(entity.number)) == (4, [], b"")
    assert kb.version != small.version
    assert len(ids(small, "Mercury")) == 3


def test_a_spreadsheets_csv_gives_what_json_does(add):
    clean = add({"id": "7", "name": "Åke Ek", "type": "PER", "aliases": ["Ek, Åke", "Åke"]}).version
    saved = '\ufeffStaff\r\n\r\nID;Full Name;Entity Type;Also known as\r\n7; Åke Ek ;person;"Ek, Åke|Åke"\r\n;;;\r\n'
    assert add(saved, afresh=True).version == clean


def test_what_pandas_writes_gives_what_json_does(add, caplog):
    clean = add([{"id": 7, "name": "Åke Ek", "aliases": ["Ek, Åke", "Åke"]}, {"name": "Velmora"}]).version
    assert not caplog.text
    saved = "id,name,aliases,alias 2\n7.0,Åke Ek,\"['Ek, Åke', 'Åke']\",Ekman\nNaN,Velmora,N/A,\n"
    assert add(saved, afresh=True).version == clean
    assert "not 'alias 2'" in caplog.text


def test_an_id_that_a_spreadsheet_has_rounded_is_refused(add):
    with pytest.raises(AnnotatorError, match="line 2: a spreadsheet has rounded the id"):
        add("id,name\n1.23457E+14,Velmora\n")


def test_a_company_also_gets_its_short_name_unless_the_base_has_that(add):
    kb = add("name,type\nOrbis Ltd.,ORG\nVelmora Inc.,ORG\n")
    assert (ids(kb, "Orbis"), ids(kb, "Velmora")) == (["custom:orbis-ltd"], ["Q901"])


def test_an_alias_for_a_known_entity_keeps_its_id(add):
    kb = add(
        [
            {"id": "Q901", "aliases": "The Isles"},
            {"wikipedia": "https://en.wikipedia.org/wiki/Port_Anselm", "alias": "PA"},
        ]
    )
    assert (ids(kb, "the isles"), ids(kb, "P.A.")) == (["Q901"], ["Q951"])
    assert "The Isles" in kb.by_title("Velmora").aliases


def test_a_block_takes_one_sense_or_all_from_a_name(add):
    kb = add([{"wikipedia": "Mercury (ship)", "block": "Mercury"}, {"block": ["Velmoran"]}])
    assert ids(kb, "Mercury") == ["enwiki:Mercury (element)", "Q908"]
    assert kb.by_title("Mercury (ship)").number not in [hit.entity for hit in kb.search("Mercury")]
    assert kb.form("Velmoran") is None
    assert kb.search("Velmoran") == []


def test_later_files_add_to_earlier_ones(add):
    add({"name": "Orbis", "type": "company", "aliases": ["OB", "Orb"]})
    kb = add([{"id": "orbis", "aliases": ["Orbis Two"], "block": ["Orb"]}, {"name": "Tam"}])
    assert kb.by_id("custom:orbis").aliases == ("OB", "Orbis Two")
    assert add({"name": "Tam"}, afresh=True).by_id("custom:orbis") is None


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("id,name,type\n1,Ann,PER\n2,Bo,wizard\n", "line 3: 'wizard' is not a type"),
        ("id,name\n1,Ann\n1,Bo\n", "line 3: line 2 gives the id '1' to 'Ann'"),
        ("wikipedia,aliases\nAtlantis,Lost City\n", "line 2: the KB has no 'Atlantis'"),
        ("name,aliases\n,Ann\n", "line 2: the row has no name"),
        ('{"name": "?!"}', "is no name"),
        ('{"name": "Ann", "aliases": {"a": 1}}', "aliases must be text"),
        ("id,name\n", "has no rows"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_added(add, path, small, rows, message):
    with pytest.raises(AnnotatorError, match=message):
        add(rows)
    assert current_version(path) == small.version


def test_rolling_back_steps_through_the_versions(add, path, small):
    first, second = add({"name": "Ann"}).version, add({"name": "Bo"}).version
    assert [roll_back(path), roll_back(path)] == [first, small.version]
    with pytest.raises(AnnotatorError, match="no version before"):
        roll_back(path)
    assert roll_back(path, second) == open_kb(path).version == second


def test_pruning_keeps_the_last_two_versions_and_their_base(add, path):
    first = add({"name": "Ann"})
    add({"name": "Bo"}), add({"name": "Cy"})
    assert prune(path) == [first.version]
    assert open_kb(path, roll_back(path)).form("Bo")


def test_a_rebuild_keeps_users_entities_and_says_what_changed(add, path, make_dump, pages, tmp_path):
    old = add({"id": "Q77", "name": "Orbis"})
    moved = {"Harbour": "#REDIRECT [[Harbor]]", "Harbor": pages["Harbour"], "Tam Bay": ""}
    build_kb(Dump.find(make_dump(tmp_path / "dump", pages | moved)), path)
    new = open_kb(path)
    assert ids(new, "Orbis") == ["custom:Q77"]
    assert "Tam Bay" in [entity.name for entity in added_entities(old, new)]
    assert [(id, entity.id) for id, entity in renamed_entities(old, new)] == [("enwiki:Harbour", "enwiki:Harbor")]


def test_changes_between_layers(add, small):
    first = add({"name": "Anselmo"})
    assert [entity.id for entity in added_entities(small, first)] == ["custom:anselmo"]
    second = add({"id": "anselmo", "wikipedia": "Port Anselm"})
    assert [(id, entity.id) for id, entity in renamed_entities(first, second)] == [("custom:anselmo", "Q951")]


def test_an_unknown_format_is_refused_by_name(path):
    (path / "kb.json").write_text('{"format": 9, "something": "else"}')
    with pytest.raises(AnnotatorError, match="of format 9, and this release reads format 1"):
        open_kb(path)


def test_a_store_that_was_cut_short_is_refused(path, small):
    store = path / "versions" / small.version / "forms.lmdb"
    store.write_bytes(store.read_bytes()[:8192])
    with pytest.raises(AnnotatorError, match=r"forms\.lmdb"):
        open_kb(path)
