"""Where every word has a capital, ordinary words need other evidence to be names: the KB's, or the story's."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from annotator.text.known import KnownNames
from annotator.text.reading import Reading
from annotator.text.runs import Range
from annotator.text.spans import Spans
from annotator.text.tokenizer import Tokens
from annotator.text.wordlists import FUNCTION_WORDS, INSTITUTION_NOUNS, TRADE_WORDS

LONGEST_HEADLINE = 25  # tokens
CERTAIN = 0.95  # the tagger's probability at which its word is enough
LINKED = 0.05  # the link probability of ordinary words that are also a well-known name, as "Apple" is

_NAME_ENDINGS = INSTITUTION_NOUNS | TRADE_WORDS


def _headlines(tokens: Tokens) -> Iterator[Range]:
    for first, last in pairwise([*tokens.blocks, len(tokens.words)]):
        if 2 < last - first <= LONGEST_HEADLINE:
            small = [word for word in tokens.words[first:last] if word.islower() and word.isalpha()]
            if FUNCTION_WORDS.issuperset(small):
                yield first, last


def prune_headlines(
    tokens: Tokens, reading: Reading, known: KnownNames, is_common: Callable[[str], bool], spans: Spans
) -> None:
    """Drops "FALLS" from "OIL FALLS", and cuts "Microsoft Opens" down to "Microsoft"."""
    lower = tokens.lower
    in_headlines = {span for first, last in _headlines(tokens) for span in spans.at[first:last] if span}
    if not in_headlines:
        return
    elsewhere = {tuple(lower[slice(*span)]) for span in spans.in_order() if span not in in_headlines}

    def attested(first: int, last: int) -> bool:
        if tuple(lower[first:last]) in elsewhere:
            return True
        name = known[tokens.surface(first, last)]
        return bool(name and name.named > 0.5 and name.link_probability >= LINKED)

    for first, last in sorted(in_headlines):
        if not is_common(lower[last - 1]) or lower[last - 1] in _NAME_ENDINGS or attested(first, last):
            continue
        if reading.inside[last - 1] >= CERTAIN and tuple(lower[first : last - 1]) not in elsewhere:
            continue
        if last - first > 1 and attested(first, last - 1):
            spans.remove((first, last))
            spans.add((first, last - 1))
        elif all(map(is_common, lower[first:last])):
            spans.remove((first, last))
