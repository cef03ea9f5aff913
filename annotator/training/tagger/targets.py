"""Brings teachers, labelled sets and Wikipedia's anchors to one convention for names."""

import random
from bisect import bisect_left
from collections import Counter

import numpy as np

from annotator.kb.build.prose import Prose
from annotator.kb.entries import KbEntity
from annotator.kb.store import KnowledgeBase
from annotator.records import ENTITY_TYPES
from annotator.text.known import Known, KnownNames
from annotator.text.labels import BEGINS, CONTINUES, OUTSIDE
from annotator.text.lexicon import Lexicon
from annotator.text.reading import GPE, LOC, MISC, ORG, PER
from annotator.text.runs import ranges
from annotator.text.stock import NAME_LABELS
from annotator.text.tokenizer import Tokenizer
from annotator.text.wordlists import MONTHS, POSSESSIVES, TITLES, WEEKDAYS
from annotator.training.tagger.corpus import Corpus
from annotator.training.tagger.labelled_sets import UNKNOWN, Passage
from annotator.training.tagger.lexicon import SURE_TYPE
from annotator.training.tagger.passages import pieces
from annotator.training.tagger.teachers import Labels

NAME_TEACHER_SHARE = 0.62  # it wins when it is sure, and the syntax teacher when it wavers
HYPHENATED_SHARE = 0.2  # CoNLL never splits at a hyphen, so the name teacher takes "Bonn-based" for one MISC word
KB_SHARE = 0.35  # of a name's type, where the KB has seen it often
WELL_LINKED = 5
ANCHOR_WORDS = 900_000
MOST_REPEATS = 3  # passages in which one anchor counts as new


def _syntax_names(corpus: Corpus, syntax: Labels) -> list[tuple[int, int, int]]:
    """The syntax teacher's names, without the article and the possessive that OntoNotes includes."""
    names = []
    for first, last in ranges(np.isin(syntax["entities"], list(NAME_LABELS)), syntax["entity_starts"]):
        kind = NAME_LABELS[syntax["entities"][first]]
        first += corpus.words[first] == "the" or (corpus.words[first] == "The" and corpus.starts[first] == 1)
        last -= corpus.words[last - 1] in POSSESSIVES
        if first < last:
            names.append((first, last, kind))
    return names


def _place_kind(labels: np.ndarray, known: Known | None) -> float:
    """The probability that a place is a GPE rather than a LOC."""
    votes = [0.1, 0.1]
    votes[0] += float((labels == "GPE").mean())
    votes[1] += float(np.isin(labels, ("LOC", "FAC")).mean()) + 0.3 * (len(labels) > 1 and labels[-1] == "ORG")
    if known:
        votes[0] += 1.5 * known.types[GPE]
        votes[1] += 1.5 * known.types[LOC]
    return votes[0] ** 2 / (votes[0] ** 2 + votes[1] ** 2)


def _surface(corpus: Corpus, first: int, last: int) -> str:
    return " ".join(corpus.words[first:last])


def from_teachers(passages: list[list[str]], names: Labels, syntax: Labels, known: KnownNames) -> Corpus:
    """Mixes both teachers' opinions. Where they differ on a name that the KB has, the KB decides."""
    corpus, second = Corpus.parsed(passages, syntax), Corpus.unlabelled(passages)
    second.mark_outside(slice(None))
    second_names = _syntax_names(corpus, syntax)
    for first, last, kind in second_names:
        second.mark(first, last, LOC if kind == GPE else kind)

    scores = names["names"].astype(np.float32)
    begins, continues = scores[:, 1::2], scores[:, 2::2]
    corpus.edges[:] = np.stack([scores[:, 0], begins.sum(axis=1), continues.sum(axis=1)], axis=1)
    corpus.types[:, [PER, ORG, LOC, MISC]] = begins + continues
    share = np.full((len(corpus), 1), NAME_TEACHER_SHARE, np.float32)
    first_names = corpus.names()
    for first, last in first_names:
        if last < len(corpus) and (corpus.words[last] == "-" or corpus.words[first - 1] == "-"):
            share[max(0, first - 2) : last + 2] = HYPHENATED_SHARE
    corpus.edges[:] = share * corpus.edges + (1 - share) * second.edges
    corpus.types[:] = share * corpus.types + (1 - share) * second.types

    disputed = set(first_names) ^ {name[:2] for name in second_names}
    for first, last in sorted(disputed, key=lambda name: (name[1] - name[0], name)):
        form = known[_surface(corpus, first, last)] if last - first > 1 else None
        whole = corpus.edges[first, CONTINUES] < 0.5 and corpus.edges[last % len(corpus), CONTINUES] < 0.5
        words = corpus.words[first:last]
        if form and whole and form.named > 0.5 and "," not in words and words[0].lower().rstrip(".") not in TITLES:
            corpus.mark(first, last, None)
    _settle(corpus, syntax, known)
    return corpus


def _settle(corpus: Corpus, syntax: Labels, known: KnownNames) -> None:
    """Gives each name one type, tells GPE from LOC, and parts a city from its state."""
    after_outside = np.r_[1, corpus.edges[:-1, OUTSIDE]] * corpus.edges[:, CONTINUES]
    corpus.edges[:, BEGINS] += after_outside
    corpus.edges[:, CONTINUES] -= after_outside
    types = np.zeros_like(corpus.types)
    for first, last in corpus.names():
        scores = corpus.types[first:last].sum(axis=0) + 1e-6
        scores /= scores.sum()
        commas = [index for index in range(first + 1, last - 1) if corpus.words[index] == "," and scores[LOC] > 0.5]
        for start, end in zip([first, *(comma + 1 for comma in commas)], [*commas, last], strict=True):
            if commas and start < end:
                corpus.mark_outside(slice(end, min(end + 1, last)))
                corpus.mark(start, end, None)
            form = known[_surface(corpus, start, end)]
            types[start:end] = scores
            if scores[LOC] > 0.02 and start < end:
                types[start:end, GPE] = scores[LOC] * _place_kind(syntax["entities"][start:end], form)
                types[start:end, LOC] -= types[start:end, GPE]
            if form and form.links >= WELL_LINKED and scores.max() < 0.9:
                types[start:end] = (1 - KB_SHARE) * types[start:end] + KB_SHARE * np.array(form.types)
    corpus.types[:] = types / (types.sum(axis=1, keepdims=True) + 1e-6)


def from_labels(passages: list[Passage], syntax: Labels, known: KnownNames) -> Corpus:
    corpus = Corpus.parsed([passage.words for passage in passages], syntax)
    corpus.mark_outside(slice(None))
    second_names = _syntax_names(corpus, syntax)
    nationalities = {
        (first, last) for first, last, _ in second_names if syntax["entities"][first] in ("NORP", "LANGUAGE")
    }
    silent = []
    for passage, shift in zip(passages, np.flatnonzero(corpus.opens).tolist(), strict=True):
        tweet = passage.source.startswith(("wnut", "btc"))
        for first, last, label in passage.names:
            first, last = shift + first, shift + last
            if (corpus.edges[first:last, OUTSIDE] < 1).any():  # nested in a longer name
                continue
            first += last - first > 1 and corpus.words[first] == "the"
            surface = _surface(corpus, first, last)
            if surface.islower() and not (tweet or "ewt" in passage.source):
                continue
            if label == UNKNOWN or "@" in surface or corpus.words[first - 1] in ("@", "#"):
                silent.append((first, last))
            else:
                corpus.mark(first, last, MISC if (first, last) in nationalities else ENTITY_TYPES.index(label))
    # A name that only the teacher saw may be one that the set has no label for, or missed.
    silent += [(first, last) for first, last, _ in second_names if corpus.edges[first:last, OUTSIDE].all()]
    for first, last in nationalities:
        if corpus.edges[first:last, OUTSIDE].all():
            corpus.mark(first, last, MISC)
    _settle(corpus, syntax, known)
    for first, last in set(silent) - nationalities:
        corpus.edges[first:last] = 0
    return corpus


def _anchor_kind(words: list[str], entity: KbEntity | None) -> int | None:
    """The type of an anchor that is plainly a name of its target, and not "Danish" for Denmark or "his wife"."""
    if not entity or not entity.type or entity.type_confidence < SURE_TYPE or "," in words or "(" in words:
        return None
    if not (words[0][0].isupper() and words[-1][0].isupper()) or words[0].lower().rstrip(".") in TITLES:
        return None
    own = set(entity.name.replace("-", " - ").split())
    return (
        ENTITY_TYPES.index(entity.type) if own.issuperset(words) or (len(words) == 1 and words[0].isupper()) else None
    )


def from_anchors(prose: list[Prose], kb: KnowledgeBase, lexicon: Lexicon) -> Corpus:
    """Sentences in which editors linked nearly every name. What they left unlinked teaches nothing."""
    pages = random.Random(0).sample(prose, len(prose))
    seen: Counter[str] = Counter()
    chosen: list[tuple[list[str], list[tuple[int, int, int]], list[int]]] = []
    tokenize = Tokenizer(lexicon)
    remaining = ANCHOR_WORDS
    for page in sorted((page for page in pages if page.links), key=lambda page: not page.news):
        if remaining < 0:
            break
        text = page.text[:2500]
        [tokens] = tokenize([text])
        words = tokens.words
        names = {}
        for start, end, title in page.links:
            first, last = bisect_left(tokens.offsets, start), bisect_left(tokens.offsets, end)
            if first < last and tokens.offsets[first] == start and tokens.ends[last - 1] == end:
                kind = _anchor_kind(words[first:last], kb.by_title(title))
                beside = words[max(0, first - 1) : first] + words[last : last + 1]
                if kind is not None and not any(
                    word.istitle() and word.lower() not in TITLES | {"the", "in"} for word in beside
                ):
                    names[first] = (last, kind)
        position = 0
        for piece in (piece for line in text.splitlines() for piece in pieces(line, 12)):
            position = text.find(piece, position)
            first, last = bisect_left(tokens.offsets, position), bisect_left(tokens.offsets, position + len(piece))
            inside = [
                (start, *names[start]) for start in range(first, last) if start in names and names[start][0] <= last
            ]
            surfaces = [" ".join(words[start:end]) for start, end, _ in inside]
            fresh = sum(seen[surface] < MOST_REPEATS for surface in surfaces)
            if piece[-1] != "." or not 5 < last - first < min(70, 16 * fresh):
                continue
            covered = {index for start, end, _ in inside for index in range(start, end)}
            unknown = [
                index - first
                for index in range(first, last)
                if words[index][0].isupper()
                and index not in covered
                and words[index].lower() not in MONTHS | WEEKDAYS
                and not (index == first and lexicon.is_common(words[index]) and not words[index + 1][0].isupper())
            ]
            if len(unknown) <= len(inside):
                seen.update(surfaces)
                chosen.append((words[first:last], [(a - first, b - first, kind) for a, b, kind in inside], unknown))
                remaining -= last - first
    corpus = Corpus.unlabelled([words for words, _, _ in chosen])
    corpus.mark_outside(slice(None))
    for (words, inside, unknown), shift in zip(chosen, np.flatnonzero(corpus.opens).tolist(), strict=True):
        for index in unknown:  # with the words beside it, which may be the "of" in its name
            corpus.edges[shift + max(0, index - 1) : shift + min(len(words), index + 2)] = 0
        for first, last, kind in inside:
            corpus.mark(shift + first, shift + last, kind)
    return corpus
