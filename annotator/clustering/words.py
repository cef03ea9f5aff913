"""Which of an article's words tell one story from another, and how much."""

import numpy as np

from annotator.clustering.context import FULL_WEIGHT, TERM, WEIGHT_BITS
from annotator.kb.graph import Numbers
from annotator.kb.store import KnowledgeBase
from annotator.kb.terms import HASH_MASK, RARE_IDF, term_hash
from annotator.text.wordlists import FUNCTION_WORDS, PREPOSITIONS, PRONOUNS, SPEECH_VERBS, WEEKDAYS

MAX_TERMS = 64
TERM_SCALE = 0.35  # a word of the rarest kind reaches the full weight when it is used eight times

# The KB's IDF comes from an encyclopedia, which finds rare what every news report says.
_EVERYDAY = """i me my we us our you your they them this these those there here who which what when where how why while
    because if so not no n't 's 'm 're 've 'll 'd be been being am do does did will would can could should must may
    might all any some more most much many such only just even also very too still now then up out off today yesterday
    tomorrow week month year years last next one two according statement reported reports mr mrs ms""".split()
_DULL = (*_EVERYDAY, *FUNCTION_WORDS, *PREPOSITIONS, *PRONOUNS, *SPEECH_VERBS, *WEEKDAYS)
# Marks have the term 0. The last stands above every term, so a search ends on it.
_DULL_TERMS = np.array(sorted({0, *map(term_hash, _DULL), 0xFFFFFFFF}), np.uint32)


def weigh_words(kb: KnowledgeBase, terms: Numbers) -> Numbers:
    """Each token's term with the weight of its IDF, or 0 for a mark or an everyday word."""
    words = terms | (kb.idf(terms) * (FULL_WEIGHT / RARE_IDF)).astype(np.uint32)
    words *= _DULL_TERMS.take(_DULL_TERMS.searchsorted(terms)) != terms
    return words


def weightiest(words: Numbers) -> bytes:
    """The keys of the weighed words of highest TF-IDF."""
    words = words[words != 0]
    words.sort()
    counts = words.searchsorted(words, "right") - np.arange(len(words))  # whole at a word's first place
    weights = (words & FULL_WEIGHT) * np.sqrt(counts)
    weights[1:] *= words[1:] != words[:-1]
    best = weights.argsort(kind="stable")[: -1 - min(MAX_TERMS, int(np.count_nonzero(weights))) : -1]
    steps = np.minimum(np.ceil(weights[best] * TERM_SCALE), FULL_WEIGHT).astype(np.uint32)
    return (words[best] & HASH_MASK | TERM << WEIGHT_BITS | steps).tobytes()
