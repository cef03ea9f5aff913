"""A name without the words that a mention may have taken in, or with the ending that it may have lost."""

from collections.abc import Iterator

from annotator.text.wordlists import POSSESSIVES

MOST_DROPPED = 3  # words, from the end


def trimmed_names(name: str, is_firm: bool = False) -> Iterator[str]:
    """One capitalised word is left over only of a firm, whose other words may be its line of business.

    >>> list(trimmed_names("Lumora's Skylark 7 jet"))
    ['Skylark 7 jet', 'Skylark 7', 'Skylark']
    """
    words = name.replace("-", " ").replace("'s ", " 's ").replace("’s ", " 's ").split()
    owner = max([place for place, word in enumerate(words[:-1]) if word in POSSESSIVES], default=-1)
    first = next((place for place in range(owner + 1, len(words)) if not words[place].islower()), owner + 1)
    first += len(words) > first + 1 and words[first] == "The"
    words = words[first:]
    if first:
        yield " ".join(words)
    if len(words) > 2 or (len(words) == 2 and (words[0].islower() or words[1].isupper())):
        yield " ".join(words[1:])
    for kept in range(len(words) - 1, max(len(words) - 1 - MOST_DROPPED, 0), -1):
        if kept > 1 or is_firm or not words[-1][0].isupper():
            yield " ".join(words[:kept])


def other_number(name: str) -> str:
    """The name with or without the "s" of a plural or a bare possessive."""
    return name[:-1] if name.endswith("s") else f"{name}s"
