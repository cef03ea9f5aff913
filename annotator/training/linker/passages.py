"""Cuts linked pages into the passages that the dense vectors learn from."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial
from math import log
from typing import Any, NamedTuple

import numpy as np

from annotator.kb.build.prose import Prose
from annotator.kb.store import KnowledgeBase
from annotator.linking.meanings import SIDE, name_and_window
from annotator.linking.sources.stored import stored_senses
from annotator.text.lexicon import TERM, Lexicon
from annotator.text.tagger import TAGGER
from annotator.text.tokenizer import Tokenizer

SENSES = 5  # the right one and its likeliest rivals
LEAST_INLINKS = 4  # with fewer, little is left of a profile once the passage's own words are taken out
PASSAGE_LENGTHS = (150, 600, 3000)  # characters: a summary, a brief and an article
NEWS_WEIGHT = 4.0  # how much likelier a news item is to be drawn
NO_SENSE = -50.0  # the log prior of a rival that is only padding


class Passage(NamedTuple):
    """Each array but `terms` has a row for each link. The first of its `senses` is right."""

    terms: bytes
    names: np.ndarray
    windows: np.ndarray
    senses: np.ndarray
    priors: np.ndarray
    weight: float


def read_passages(pages: Iterable[Prose], kb: KnowledgeBase, counts: Counter[str]) -> Iterator[Passage]:
    """Also counts the words."""
    tokenize, rng = Tokenizer(Lexicon.load(TAGGER)), random.Random(0)
    stored, by_title = cache(partial(stored_senses, kb)), cache(kb.by_title)
    for page in pages:
        [tokens] = tokenize([page.text])
        counts.update(tokens.lower)
        terms = np.pad(tokens.described[:, TERM], SIDE)
        offsets, start, links = np.array(tokens.offsets), 0, []
        length = rng.choice(PASSAGE_LENGTHS)
        for number, (begin, end, title) in enumerate(page.links, 1):
            entity, form = by_title(title), stored(page.text[begin:end])
            if entity and form and entity.inlinks >= LEAST_INLINKS:
                shares = {sense.entity: log(share) for sense, share in form.likely}
                right = entity.number, shares.pop(entity.number, log(0.01))
                senses = [right, *shares.items(), *[(0, NO_SENSE)] * SENSES][:SENSES]
                links.append((*offsets.searchsorted([begin, end]), senses))
            if links and (number == len(page.links) or (not page.news and end - start > length)):
                stop = page.text.find(". ", end) if number < len(page.links) else -1
                first, last = offsets.searchsorted([start, stop if stop > 0 else len(page.text)]) + SIDE
                yield _passage(terms, terms[first:last], links, NEWS_WEIGHT if page.news else 1.0)
                start, links, length = end, [], rng.choice(PASSAGE_LENGTHS)


def _passage(terms: np.ndarray, own: np.ndarray, links: list[Any], weight: float) -> Passage:
    firsts, lasts, senses = (np.array(column) for column in zip(*links, strict=True))
    names, windows = name_and_window(terms, firsts + SIDE, lasts + SIDE)
    numbers, priors = senses[..., 0].astype(np.int64), senses[..., 1].astype(np.float32)
    return Passage(np.unique(own).tobytes(), names, windows, numbers, priors, weight)
