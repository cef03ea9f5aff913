import numpy as np
import pytest

from annotator.kb.entries import Source
from annotator.kb.terms import HASH_MASK, WEIGHT_MASK, term_hash, term_hashes


def facts(kb, title):
    return {(fact.slot, fact.value) for fact in kb.facts(kb.by_title(title).number)}


def found(kb, *query):
    return [kb.entity(hit.entity).wikipedia for hit in kb.search(*query)]


def test_infoboxes_fill_the_slots_that_suit_the_types(small):
    assert facts(small, "Lumora Inc.") == {
        ("org:founded_by", "Ilse Varnhagen"),
        ("org:founded_by", "Tomas Brandt"),
        ("org:founded", "1998-03-04"),
        ("org:city_of_headquarters", "Port Anselm"),
        ("org:country_of_headquarters", "Velmora"),
        ("org:number_of_employees/members", "4200"),
        ("org:website", "lumora.example"),
    }
    assert small.facts(small.by_title("Lumora Inc.").number)[0].entity == small.by_title("Ilse Varnhagen").number


def test_wikidata_gives_ids_types_aliases_and_facts(small):
    label = small.by_id("Q908")
    assert (label.wikipedia, label.type) == ("Quicksilver Records", "ORG")  # through a superclass
    assert small.form("QSR").senses[0].sources == Source.WIKIDATA
    assert facts(small, "Quicksilver Records") == {
        ("org:founded", "1971-05"),
        ("org:city_of_headquarters", "Port Anselm"),
    }


def test_classes_can_be_read_both_ways(small):
    ship = small.by_title("Mercury (ship)").number
    assert "is a:ship" in small.classes(ship)
    assert small.members("is a:ship").tolist() == [ship]
    assert len(small.members("category:Living people")) == 1
    assert len(small.members("")) == 0


def test_a_profile_has_words_from_the_page_and_from_around_links_but_not_the_name(small):
    terms = np.frombuffer(small.terms(small.by_title("Mercury (ship)").number), dtype=np.uint32)
    hashes = set(terms & HASH_MASK)
    assert {term_hash("masts"), term_hash("Sailed")} <= hashes
    assert not {term_hash("mercury"), term_hash("the")} & hashes
    assert np.linalg.norm(terms & WEIGHT_MASK) == pytest.approx(255, rel=0.1)


def test_common_words_weigh_less(small):
    common, rare, unseen = small.idf(term_hashes("Velmora masts zeppelin"))
    assert common < rare < unseen
    assert small.name_frequency("Varnhagen") > small.name_frequency("ship") == 0


@pytest.mark.parametrize("name", ["Ilse Varnhagn", "Else Varnhagen", "Ylse Varnhaken", "Varnhagen, Ilse"])
def test_search_forgives_spelling_and_word_order(small, name):
    assert found(small, name)[0] == "Ilse Varnhagen"


def test_search_reads_profiles_and_orders_by_context(small):
    assert found(small, "liquid metal")[0] == "Mercury (element)"
    assert found(small, "Mercury", "a toxic liquid")[0] == "Mercury (element)"
    assert found(small, "Mercury", "white sails")[0] == "Mercury (ship)"


@pytest.mark.parametrize("name", ["", "?!", "z" * 5000, "北京大学", "\ud800"])
def test_search_finds_nothing_for_what_is_like_nothing(small, name):
    assert small.search(name) == []


@pytest.mark.parametrize("name", ["Hillary R. Clinton", "Bank of Lumora", "John Varnhagen", "Smith John", "Pheonix"])
def test_a_least_score_only_drops_the_hits_below_it(kb, name):
    assert kb.search(name, least=0.5) == [hit for hit in kb.search(name) if hit.score >= 0.5]
    assert all(hit.fuzzy for hit in kb.search(name, words=False))
    assert not any(hit.fuzzy for hit in kb.search(name, spelling=False))
