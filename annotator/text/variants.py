"""Other ways to write a name: PolyU's rules for persons."""

from annotator.text.wordlists import GENERATIONS


def person_variants(name: str) -> list[str]:
    """The shorter spellings of a person's full name.

    >>> person_variants("Ilse Varnhagen")
    ['I. Varnhagen', 'I Varnhagen', 'Varnhagen, I.', 'Varnhagen, I', 'Varnhagen, Ilse']
    """
    words = name.replace(",", " ").split()
    if words and words[-1].lower().rstrip(".") in GENERATIONS:
        words.pop()
    if len(words) < 2:
        return []
    first, *middle, last = words
    variants = [" ".join(words[:-1]), " ".join(words[1:]), f"{first} {last}"] if middle else []
    for stop in (".", ""):
        initials = [word[0] + stop for word in words[:-1]]
        variants += [
            " ".join([first, *initials[1:], last]),
            " ".join([initials[0], *middle, last]),
            " ".join([*initials, last]),
            f"{initials[0]} {last}",
        ]
    for given in ([f"{word[0]}." for word in words[:-1]], [word[0] for word in words[:-1]], words[:-1]):
        variants.append(f"{last}, {' '.join(given)}")
    return [variant for variant in dict.fromkeys(variants) if variant != name]
