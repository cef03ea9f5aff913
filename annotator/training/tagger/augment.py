"""Makes each pass over the corpus different: other names, other letter case, and words that the lexicon forgets."""

import random

import numpy as np

from annotator.text.lexicon import PHRASE_END, PHRASE_START, WORD, Features, Lexicon
from annotator.text.reading import MISC, PER
from annotator.text.wordlists import FUNCTION_WORDS
from annotator.training.tagger.corpus import IGNORED, Corpus
from annotator.training.tagger.name_pool import NamePool

SWAPPED = 0.22  # of names with a sure type
HONOURED = 0.04  # of persons, who get an honorific
RECASED_NAMES = 0.012  # in lower case, and as many in capitals, within ordinary text
CASES = {"kept": 0.68, "upper": 0.11, "lower": 0.12, "headline": 0.09}  # of passages
RUN_ON = 0.3  # of passages, which share a block with the one before
RARE_WORD = 12_000  # rank in the lexicon beyond which a word may be forgotten
FORGOTTEN_WORDS = 0.1
FORGOTTEN_PHRASES = 0.4  # of blocks; news has far fewer of its names in the KB than Wikipedia has


def shuffled(corpus: Corpus, shares: np.ndarray | float, rng: np.random.Generator) -> Corpus:
    """The passages in a random order, each kept with the probability in `shares`."""
    firsts = np.flatnonzero(corpus.opens)
    lengths = np.diff(firsts, append=len(corpus))
    order = rng.permutation(np.flatnonzero(rng.random(len(firsts)) < shares))
    lengths = lengths[order]
    return corpus.take(np.arange(lengths.sum()) + (firsts[order] - (lengths.cumsum() - lengths)).repeat(lengths))


def with_other_names(corpus: Corpus, pool: NamePool, rng: random.Random) -> Corpus:
    repeats = np.ones(len(corpus), int)
    swaps = []
    for first, last in corpus.names():
        if (chance := rng.random()) < SWAPPED + HONOURED:
            kind = int(corpus.types[first].argmax())
            if corpus.types[first, kind] < 0.8 or (kind == MISC and last - first < 3):  # nationalities stay
                continue
            if chance < SWAPPED:
                title, words = [], pool.draw(kind, rng, short=last - first == 1)
            elif kind == PER and not corpus.words[first - 1].istitle():
                title, words = [pool.honorific(rng)], list(corpus.words[first:last])
            else:
                continue
            repeats[first], repeats[first + 1 : last] = len(title) + len(words), 0
            swaps.append((first, kind, title, words))
        elif chance > 1 - 2 * RECASED_NAMES:
            recase = str.lower if chance > 1 - RECASED_NAMES else str.upper
            corpus.words[first:last] = [recase(word) for word in corpus.words[first:last]]
    positions = repeats.cumsum() - repeats
    swapped = corpus.take(np.arange(len(corpus)).repeat(repeats))
    for source, kind, title, words in swaps:
        first = positions[source]
        last = first + len(title) + len(words)
        swapped.words[first:last] = title + words
        swapped.mark(first + len(title), last, kind)
        if title:
            swapped.mark_outside(slice(first, first + 1))
    later = np.r_[False, np.diff(np.arange(len(corpus)).repeat(repeats)) == 0]
    swapped.opens[later] = False
    swapped.starts[later & (swapped.starts == 1)] = 0
    changed = (repeats != 1).repeat(repeats)
    swapped.tags[changed] = IGNORED
    touched = np.zeros(corpus.opens.sum(), bool)
    touched[corpus.passage_numbers()[repeats != 1]] = True
    swapped.heads[touched[swapped.passage_numbers()]] = IGNORED  # the distances no longer hold
    swapped.relations[changed | (np.r_[repeats[1:], 1] == 0).repeat(repeats)] = IGNORED
    return swapped


def _headline_case(word: str) -> str:
    return word if word in FUNCTION_WORDS or word[0] in "'’" else word[0].upper() + word[1:]


def recased(corpus: Corpus, rng: np.random.Generator) -> Corpus:
    """Joins some passages into blocks, and gives each block a letter case. Headlines also lose articles and stops."""
    corpus.opens[1:] &= ~((rng.random(len(corpus) - 1) < RUN_ON) & (corpus.words[:-1] == "."))
    blocks = corpus.passage_numbers()
    case = rng.choice(len(CASES), blocks[-1] + 1, p=list(CASES.values()))
    every_word = rng.random(len(case)) < 0.5
    for chosen, change in (
        (case == 1, str.upper),
        (case == 2, str.lower),
        ((case == 3) & ~every_word, _headline_case),
        ((case == 3) & every_word, lambda word: word[0].upper() + word[1:]),
    ):
        tokens = chosen[blocks]
        corpus.words[tokens] = list(map(change, corpus.words[tokens]))
    terse = (rng.random(len(case)) < np.array([0.04, 0.4, 0.0, 0.7])[case])[blocks]
    dropped = np.zeros(len(corpus), bool)
    dropped[terse] = [word.lower() in ("a", "an", "the") for word in corpus.words[terse]]
    dropped |= terse & (corpus.words == ".") & np.r_[corpus.opens[1:], True]
    corpus.heads[terse] = IGNORED
    return corpus.take(np.flatnonzero(~(dropped & ~corpus.opens & (corpus.starts != 1) & (corpus.edges[:, 0] > 0.5))))


def forgetful_features(corpus: Corpus, lexicon: Lexicon, rng: np.random.Generator) -> Features:
    numbers: dict[str, int] = {}
    distinct = [numbers.setdefault(word, len(numbers)) for word in corpus.words.tolist()]
    features = lexicon.features(lexicon.describe(list(numbers))[distinct], np.flatnonzero(corpus.opens).tolist())
    chance = rng.random(len(corpus))
    forgotten = chance < np.where(features.rows > RARE_WORD, FORGOTTEN_WORDS, 0.004)
    features.rows = np.where(forgotten, 0, features.rows)
    features.ids[forgotten | (chance > 0.95), 0] = WORD
    unlisted = (rng.random(corpus.opens.sum()) < FORGOTTEN_PHRASES)[corpus.passage_numbers()]
    features.ids[unlisted, -2:] = PHRASE_START, PHRASE_END
    return features
