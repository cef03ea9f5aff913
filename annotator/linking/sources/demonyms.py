"""From the name of a people to the name of its place, for the demonyms that no anchor text covers."""

from collections.abc import Iterator

# An ending of a demonym, and what may stand in its place in the place's name.
ENDINGS = (
    ("ian", ("ia", "", "a", "y", "e", "i")),
    ("ean", ("ea", "e", "")),
    ("an", ("a", "", "o", "as")),
    ("ese", ("", "a", "on")),
    ("ish", ("", "en", "ey", "land")),
    ("er", ("",)),
    ("ite", ("",)),
    ("i", ("", "istan", "ia")),
    ("men", ("",)),
    ("man", ("",)),
)
SHORTEST_STEM = 4


def singular(demonym: str) -> Iterator[str]:
    """The name of a people in the singular."""
    if demonym.lower().endswith(("ans", "is")):
        yield demonym[:-1]


def place_names(demonym: str) -> Iterator[str]:
    """
    >>> "Kenya" in place_names("Kenyans"), "Sudan" in place_names("Sudanese")
    (True, True)
    """
    lower = demonym.lower()
    if demonym.count(" ") > 1:
        return
    if lower.endswith("s"):
        demonym, lower = demonym[:-1], lower[:-1]
        yield demonym
    for ending, replacements in ENDINGS:
        if lower.endswith(ending) and len(lower) - len(ending) >= SHORTEST_STEM:
            yield from (demonym[: -len(ending)] + replacement for replacement in replacements)


def demonyms(place: str) -> Iterator[str]:
    """
    >>> "Sudanese" in demonyms("Sudan"), "Italian" in demonyms("Italy")
    (True, True)
    """
    for ending, replacements in ENDINGS:
        yield from (
            place.removesuffix(replacement) + ending for replacement in replacements if place.endswith(replacement)
        )
