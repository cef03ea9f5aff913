"""How unlikely it is that two entities share a name by chance, from how often the KB's names have each word."""

import math
from collections.abc import Callable

from annotator.clustering.names import spelling
from annotator.drafts import EntityClues
from annotator.text.similarity import acronym_letters

UNSEEN_WORD = 6.0  # one name in a million: the most that a word can count, in a KB of any size
LETTER = 1.2  # what an initial or a letter of an acronym counts: one in sixteen
# A given name and a surname that one person in ten million would have. "John Smith" comes to about 4.
RARE_PERSON = 7.0
RARE_SURNAME = 4.5  # "Kowalski" and "Patel" fall short of it
# The words of other names come in stock phrases ("Department of Public Works"), so only the rarest one counts.
RARE_WORD = 5.0


def name_rarity(frequency: Callable[[str], float], name: str, person: bool) -> tuple[float, float]:
    """The rarity of the whole name and of its telling word, as negative powers of ten.

    That is a person's surname, since the KB lacks many given names that are common, and otherwise the rarest word.
    `frequency` is the KB's `name_frequency`.
    """
    if letters := acronym_letters(name):
        short = min(UNSEEN_WORD, LETTER * len(letters), _word_rarity(frequency, letters))
        return round(short, 1), round(short, 1)
    words = spelling(name, person).words
    rarities = [_word_rarity(frequency, word) for word in words]
    return round(sum(rarities), 1), round(rarities[-1] if person else max(rarities), 1)


def is_rare(clues: EntityClues, person: bool) -> bool:
    """Whether two articles that give this name in full must be about one entity."""
    return clues.rarity >= RARE_PERSON and clues.telling >= RARE_SURNAME if person else clues.telling >= RARE_WORD


def _word_rarity(frequency: Callable[[str], float], word: str) -> float:
    if len(word) == 1 or word.isdigit():
        return LETTER
    return -math.log10(max(frequency(word), 10**-UNSEEN_WORD))
