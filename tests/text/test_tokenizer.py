import textwrap

from hypothesis import given
from hypothesis import strategies as st

from annotator.kb.terms import term_hash
from annotator.text import tokenizer
from annotator.text.cache import WordCache
from annotator.text.lexicon import TERM, Lexicon
from annotator.text.splitter import spacy_tokenizer
from annotator.text.tagger import TAGGER

tokenize_many = tokenizer.Tokenizer(Lexicon.load(TAGGER))
reference = spacy_tokenizer()


def tokenize(text):
    return tokenize_many(["Another\u200b text.", text, ""])[1]


def blocks(text):
    tokens = tokenize(text)
    return [tokens.words[first] for first in tokens.blocks]


@given(st.text(st.characters() | st.sampled_from(" \n\r\t\xa0\u200b\u0301\ud800🚨İ.-'ab"), max_size=60))
def test_offsets_locate_every_word(text):
    tokens = tokenize(text)
    assert [text[start:end] for start, end in zip(tokens.offsets, tokens.ends, strict=True)] == tokens.words
    assert tokens.lower == [word.lower() for word in tokens.words]
    assert tokens.described[:, TERM].tolist() == list(map(term_hash, tokens.words))
    assert tokens.blocks == sorted(set(tokens.blocks))
    assert all(first < len(tokens.words) for first in tokens.blocks)


PLAIN = r'[(\["“]?((anti|I|dont)(-|--|—))?([A-Za-zé]{1,5}|Mr|it|cannot|[0-9]{1,4})(’s)?[,;:)\]"”.?!]{0,2}'


@given(st.from_regex(PLAIN, fullmatch=True))
def test_the_short_cut_for_plain_words_agrees_with_spacy(chunk):
    assert tokenize(chunk).words == [token.text for token in reference(chunk)]


def test_names_end_on_token_boundaries():
    assert tokenize("U.S.-led ⚠️Toyota (AP)--Snow").words == "U.S. - led ⚠ Toyota ( AP ) -- Snow".split()


def test_wrapped_lines_make_one_block():
    text = "The talks in Geneva were opened on Monday by Ilse Varnhagen and Tobin Halvesk of Lumora Holdings, who met."
    for width in range(25, 90):
        assert blocks(textwrap.fill(text, width)) == ["The"]


def test_blank_lines_headings_and_rows_begin_blocks():
    assert blocks("Ilse\n \nVarnhagen") == ["Ilse", "Varnhagen"]
    assert blocks("Talks open in Geneva\nIlse Varnhagen opened the talks on Monday, officials said.") == [
        "Talks",
        "Ilse",
    ]
    assert blocks("Arsenal 2 Chelsea 1\nLeeds 0 Everton 0\nFulham 3 Burnley 2") == ["Arsenal", "Leeds", "Fulham"]


def test_words_read_alike_after_the_vocabulary_is_forgotten(monkeypatch):
    monkeypatch.setattr(tokenizer, "KEPT_CHARACTERS", 0)
    first, _, again = tokenize("Talks open."), tokenize("Oslo froze"), tokenize("Talks open.")
    assert again.words == first.words and (again.described == first.described).all()


def test_the_cache_is_bounded():
    cache = WordCache(str.upper, capacity=3)
    assert [cache[word] for word in "abcdefg"] == list("ABCDEFG")
    assert len(cache) <= 3
