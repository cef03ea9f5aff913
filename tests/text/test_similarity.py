import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.text import similarity
from annotator.text.acronyms import definitions
from annotator.text.variants import person_variants


def test_alignment_rescues_a_truncated_name():
    assert similarity.dice("Abbot Lab", "Abbot Laboratory") < similarity.DICE_THRESHOLD
    assert similarity.dice_aligned("Abbot Lab", "Abbot Laboratory") == 1
    assert similarity.dice_aligned("Moss", "Carrie-Ann Moss") == 1


@given(st.text(max_size=20), st.text(max_size=20))
def test_dice_is_symmetric_and_bounded(a, b):
    assert 0 <= similarity.dice(a, b) == similarity.dice(b, a) <= 1
    assert 0 <= similarity.dice_aligned(a, b) == similarity.dice_aligned(b, a) <= 1


def test_substrings_are_whole_words():
    assert similarity.is_substring("New Black Panthers", "black panthers")
    assert not similarity.is_substring("Oman", "Romania")
    assert not similarity.is_substring("", "Romania")


def test_the_papers_acronym_examples():
    assert similarity.is_acronym("F.B.I.", "Federal Bureau of Investigation")
    assert not similarity.is_acronym("Fbi", "Federal Bureau of Investigation")
    assert not similarity.is_acronym("DCR", "Democratic Republic of Congo")
    assert similarity.is_acronym_any_order("DCR", "Democratic Republic of Congo")
    assert similarity.is_acronym_in_order("CHT", "Chunghwa Telecom Co.")
    assert similarity.is_acronym_same_start("TSEC", "Taiwan Stock Exchange")


def test_person_variants_include_all_of_polyus():
    wanted = "Abdul Rahim|Rahim Noor|Abdul R. Noor|Abdul R Noor|A. Rahim Noor|A. R. Noor|A R Noor|"
    wanted += "Noor, A R|Noor, A. R.|A. Noor"
    assert set(wanted.split("|")) <= set(person_variants("Abdul Rahim Noor"))
    assert person_variants("Noor") == []


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        (
            "The Agency's Technical Assistance and Cooperation Committee (TACC) failed.",
            [("TACC", "Technical Assistance and Cooperation Committee")],
        ),
        ("in the Democratic Republic of Congo (DCR)", [("DCR", "Democratic Republic of Congo")]),
        ("The WHO (Wessex Harbour Office) said so.", [("WHO", "Wessex Harbour Office")]),
        ("BUFFALO, N.Y. (AP) - Snow fell (again).", []),
    ],
)
def test_acronym_definitions(text, pairs):
    assert [(text[slice(*found.short)], text[slice(*found.long)]) for found in definitions(text)] == pairs
