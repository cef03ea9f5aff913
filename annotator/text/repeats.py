"""Completes names from the rest of the text: what is a name once is very likely a name again."""

from collections.abc import Callable

from annotator.text.reading import PER, Reading
from annotator.text.runs import Range
from annotator.text.spans import Spans
from annotator.text.tokenizer import Tokens
from annotator.text.wordlists import FUNCTION_WORDS, MONTHS, TITLES

SURE = 0.8  # the tagger's probability for a name that is worth looking for elsewhere
HINT = 0.03  # its probability that is enough for a repeat whose capitals prove nothing
STRONG_HINT = 0.3  # the same for ordinary words, such as "blue sky" beside the firm Blue Sky
MOST_SPELLINGS = 8  # kept for each first word, which keeps time linear

_AMBIGUOUS = FUNCTION_WORDS | MONTHS | TITLES


def add_repeats(
    tokens: Tokens,
    reading: Reading,
    spans: Spans,
    defined: set[Range],
    is_common: Callable[[str], bool],
) -> None:
    """Looks for each sure name, surname and `defined` acronym wherever the tagger missed it or took only a part."""
    words, lower, inside, kinds = tokens.words, tokens.lower, reading.inside, reading.kinds
    sought: dict[str, list[list[str]]] = {}
    for first, last in spans.in_order():
        if inside[last - 1] >= SURE or (first, last) in defined:
            for start in (first, last - 1) if kinds[first] == PER and last - first > 1 else (first,):
                spellings = sought.setdefault(lower[start], [])
                if (spelling := lower[start:last]) not in spellings and len(spellings) < MOST_SPELLINGS:
                    spellings.append(spelling)
    for spellings in sought.values():
        if len(spellings) > 1:
            spellings.sort(key=len, reverse=True)

    for first in tokens.places(sought):
        held = spans.at[first]
        for spelling in sought[lower[first]]:
            last = first + len(spelling)
            if held and held[1] >= last:
                break
            if lower[first:last] != spelling:
                continue
            if last - first > 1:
                shown = not words[last - 1].islower() and not words[first].islower()
            elif lower[first] in _AMBIGUOUS or len(lower[first]) < 2:
                break
            else:
                shown = not words[first].islower() and _stands_alone(words, first)
            if not shown:
                shown = inside[first:last].min() >= (STRONG_HINT if all(map(is_common, spelling)) else HINT)
            if shown and spans.claim(first, last):
                break


def _stands_alone(words: list[str], index: int) -> bool:
    """Whether no neighbour has a capital too, as one would in a headline or in a longer name."""
    neighbours = words[max(0, index - 1) : index] + words[index + 1 : index + 2]
    return not any(word[0].isupper() and word != "The" for word in neighbours)
