import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.kb.names import fold, fold_words, normalise_title, short_name, split_label, strip_company_suffix


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("U.S.", "US"),
        ("Carrie-Ann", "carrie ann"),
        ("McDonald ’s", "McDonald's"),
        ("Wal-Mart", "Walmart"),
        ("Łódź", "Lodz"),
        ("Recep Tayyip Erdoğan", "RECEP TAYYIP ERDOGAN"),
        ("Hawaiʻi", "Hawaii"),
        ("Procter & Gamble", "Procter and Gamble"),
        ("US$", "U.S. dollar"),
        ("Straße", "Strasse"),
        ("Lumora™", "Lumora"),
    ],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert fold(one) == fold(other)


def test_a_currency_is_not_its_country():
    assert fold("US$") != fold("US")
    assert fold_words("São Tomé $") == ["sao", "tome", "dollar"]


def test_other_scripts_keep_their_letters():
    assert fold("Москва") == "москва"
    assert fold("北京") != fold("東京")


@given(st.text())
def test_a_key_is_its_words_joined_and_folds_to_itself(name):
    assert "".join(fold_words(name)) == fold(name) == fold(fold(name))


def test_titles_are_spelt_as_mediawiki_does():
    assert normalise_title(" iPhone_4#Design") == "IPhone 4"
    assert normalise_title("ß") == "ß"
    assert split_label("(What's the Story) Morning Glory? (album)") == ("(What's the Story) Morning Glory?", "album")


@pytest.mark.parametrize(
    ("name", "bare"),
    [("Intel Corp.", "Intel"), ("Lumora Co., Ltd.", "Lumora"), ("Merck & Co.", "Merck"), ("Limited", "Limited")],
)
def test_company_suffixes_are_stripped(name, bare):
    assert strip_company_suffix(name) == bare


def test_a_short_name_also_drops_what_is_seldom_said():
    names = "The Lumora Group plc", "Port Anselm F.C.", "Group"
    assert [*map(short_name, names)] == ["Lumora", "Port Anselm", "Group"]
    assert strip_company_suffix(names[0]) == "The Lumora Group"
