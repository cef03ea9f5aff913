"""Clusters from real text, through the tagger, the linker and the starter KB."""

import msgspec
import pytest

from annotator.clustering.batch import Nil, cluster_in_batch
from annotator.clustering.context import ROLE, kind_of, unpack
from annotator.clustering.emerging import emerging
from annotator.clustering.kb_changes import changes_since
from annotator.kb.editing import add_entities
from annotator.kb.store import open_kb
from annotator.kb.terms import HASH_MASK, term_hash
from annotator.records import Document, GivenMention
from tests.resolving.building import Stream

PLUMBER = [
    "John Smith, a plumber at Tarnwick Heating in Leeds, repaired the burst boiler of a flooded care home on Monday.",
    "Tarnwick Heating has promoted plumber John Smith, who fitted new boilers and radiators across Leeds last winter.",
]
ASTRONOMER = [
    "Astronomer John Smith of the Quellmar Observatory in Chile has discovered a comet beyond the orbit of Neptune.",
    "The comet is brightening, said John Smith, an astronomer who tracks its orbit at Quellmar Observatory in Chile.",
]


def ids(stream, drafter, name, texts):
    documents = (
        Document(text, text, mentions=[GivenMention(text.index(name), text.index(name) + len(name))]) for text in texts
    )
    return [stream.id(drafter.draft(document)) for document in documents]


def test_namesakes_are_told_apart_by_their_articles(drafter):
    first, second, third, fourth = ids(Stream(), drafter, "John Smith", PLUMBER + ASTRONOMER)
    assert first == second != third == fourth


def test_what_every_report_says_is_no_evidence(drafter):
    texts = [
        "John Smith said on Monday that he would not sell his violin.",
        "John Smith said on Monday that he would not resign as goalkeeper.",
    ]
    assert len(set(ids(Stream(), drafter, "John Smith", texts))) == 2


@pytest.mark.parametrize("text", ["On Monday, plumber John Smith wept.", "John Smith, a plumber, wept on Monday."])
def test_a_role_is_read_before_a_name_or_after_it(drafter, text):
    mention = GivenMention(text.index("John"), text.index(" Smith") + 6)
    (clues,) = drafter.draft(Document("a", text, mentions=[mention])).clues.entities
    assert [key & HASH_MASK for key in unpack(clues.own) if kind_of(key) == ROLE] == [term_hash("plumber")]


def test_a_copy_is_known_under_another_headline_and_typography(drafter):
    original = Document("a", '"It\'s over," the plumber said - twice.', "Boiler bursts")
    copy = Document("b", "“It’s OVER”,  the plumber said — twice", "Care home flooded overnight")
    first, second = (draft.clues.sketch for draft in drafter.draft_many([original, copy]))
    assert first and first == second


def test_a_profile_has_the_kbs_type_whatever_names_it_first(drafter):
    stream = Stream()
    stream.apply(drafter.draft(Document("a", "The Norwegian government raised taxes on Monday.")))
    assert {profile.name: profile.type for profile in stream.profiles()}["Norway"] == "GPE"


def test_a_very_rare_name_needs_no_other_evidence(drafter):
    texts = [text.replace("John Smith", "Odalys Quillfeather") for text in (PLUMBER[0], ASTRONOMER[0])]
    assert len(set(ids(Stream(), drafter, "Odalys Quillfeather", texts))) == 1


def test_an_emerging_cluster_goes_into_the_kb_and_points_there(drafter, tmp_path):
    stream = Stream()
    id, _, other = ids(stream, drafter, "John Smith", PLUMBER + ASTRONOMER[:1])
    (tmp_path / "new.jsonl").write_bytes(msgspec.json.encode(emerging(stream.profiles(), limit=1)[0]))
    add_entities(tmp_path / "new.jsonl", None, tmp_path / "kb")
    for change in changes_since(stream.kb_version, open_kb(tmp_path / "kb"), tmp_path / "kb"):
        stream.apply(change)
    assert (stream.profile(id).merged_into, stream.profile(other).merged_into) == (f"custom:{id}", None)


def test_the_papers_baseline_needs_a_similar_name_and_a_related_context(kb):
    europe = [kb.by_title(title).number for title in ("France", "Germany", "Italy", "Spain")]
    nils = [Nil("Lumora Inc.", europe), Nil("Lumora", europe), Nil("Lumora", []), Nil("Kestrelmoor", europe)]
    first, second, third, fourth = cluster_in_batch(kb, nils)
    assert first == second and len({first, third, fourth}) == 3
