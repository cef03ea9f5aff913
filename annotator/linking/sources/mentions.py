"""LCC's longer and soft mentions: other words of the article that may be the same name, more fully or better spelt."""

from collections.abc import Iterable, Iterator

from annotator.text.analysis import Analysis, Chain, Name
from annotator.text.similarity import dice
from annotator.text.wordlists import FUNCTION_WORDS

SOFT_DICE = 0.6  # PolyU's threshold
MOST_MENTIONS = 2  # of each kind, for one name


def longer_mentions(analysis: Analysis, chain: Chain, containing: Iterable[Chain]) -> Iterator[str]:
    """Names that hold this one: "New Black Panthers" for "Black Panthers". `containing` share its last word."""
    head, words = chain.head, analysis.words
    wider = (other.head.text for other in containing if len(other.head.text) > len(head.text))
    yield from [name for name in wider if head.text in name][:MOST_MENTIONS]
    if head.first and _is_name_word(words[head.first - 1]):
        yield f"{words[head.first - 1]} {head.text}"
    if head.last < len(words) and _is_name_word(words[head.last]):
        yield f"{head.text} {words[head.last]}"


def soft_mentions(chain: Chain, known: list[Chain]) -> list[str]:
    """The names of `known` chains that are spelt nearly as this one is."""
    name = chain.head.text
    alike = (o.head.text for o in known if o.type == chain.type and o.head.text[0] == name[0])
    return [other for other in alike if dice(name, other) >= SOFT_DICE][:MOST_MENTIONS]


def ends_in_lower_case(name: Name, lower: list[str]) -> bool:
    """Whether a span ends in a common noun."""
    return name.text.endswith(lower[name.last - 1])


def _is_name_word(word: str) -> bool:
    return word[0].isupper() and word.lower() not in FUNCTION_WORDS
