import pytest

from annotator.kb.build import type_classifier
from annotator.kb.build.builder import build_kb
from annotator.kb.build.dumps import Dump
from annotator.kb.store import open_kb


@pytest.fixture
def types_of(make_dump, tmp_path, monkeypatch):
    monkeypatch.setattr(type_classifier, "FEWEST_EXAMPLES", 10)

    def build(pages, titles):
        (make_dump(tmp_path / "dump", pages | dict.fromkeys(titles, "")) / "wikidata-all.json").unlink()
        build_kb(Dump.find(tmp_path / "dump"), tmp_path / "kb")
        kb = open_kb(tmp_path / "kb")
        return [kb.by_title(title).type for title in titles]

    return build


def test_empty_pages_are_typed_by_how_they_are_linked(types_of):
    uses = {"singer": "said [[{}]] yesterday", "village": "born in [[{}]] near", "company": "shares of [[{}]] fell"}
    pages = {}
    for place, (noun, use) in enumerate(uses.items()):
        for index in range(40):
            name = f"Name{3 * index + place}"
            pages[name] = f"{name} is a {noun}."
            pages[f"List of uses {name}"] = use.format(name)
    assert types_of(pages, ["Name0", "Name1", "Name2"]) == ["PER", "GPE", "ORG"]


def test_a_title_of_common_nouns_is_no_person(types_of):
    names = [f"{start}{end}" for start in "BDFGKLMNPR" for end in ("alo", "emi", "iru", "ova", "une", "ysh")]
    pages = {}
    for place, name in enumerate(names):
        pages[f"{name}n {name}t"] = f"It is a {'company' if place % 2 else 'singer'}."
        if place % 2:
            pages[f"Prose {place}"] = 5 * f"We sell {name.lower()}n and {name.lower()}t. "
    pages["Prose"] = 5 * "We sell zinc and wax. "
    assert types_of(pages, ["Zinc Wax", "Zick Wox"]) == ["ORG", "PER"]


def test_a_legal_form_or_a_label_gives_the_type_unless_it_is_a_name(types_of):
    types = {
        "Brandt, Varnhagen & Co.": "ORG",
        "Lumora Plc": "ORG",
        "Anselm Five (painters)": "ORG",
        "Ilse Varnhagen (painter)": "PER",
        "Lumora Inc. (film)": "MISC",
        "Anselm Spa": "MISC",
        "Ninth Fleet (United Kingdom)": "MISC",
    }
    assert types_of({}, types) == [*types.values()]
