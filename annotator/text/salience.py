"""Which of the entities lately mentioned a pronoun or a nominal is most likely to pick up."""

from collections import deque
from collections.abc import Callable

from msgspec import Struct

from annotator.text.wordlists import PERSON_NOUNS, POSSESSIVES, PREPOSITIONS, SPEECH_VERBS

# The weights follow the order of Lappin and Leass (1994): subjects before objects, and halving with each sentence.
SPEAKER, SUBJECT, OTHER, OBLIQUE = 1.5, 1.0, 0.4, 0.2
DECAY = (1.0, 0.5, 0.25, 0.12, 0.06)  # by sentences between
REMEMBERED = 12  # mentions of each kind
RIVALRY = 0.5  # how far the runner-up's salience lowers the confidence
UNSEEN = 0.03  # the salience of antecedents that no rule notices
CEILING = 0.97
LONGEST_MODIFIERS = 5  # capitalised tokens passed over on the way back to a preposition

UNNAMED = -1  # the chain of "a spokesman"

_MODIFIED = POSSESSIVES | PERSON_NOUNS  # after one of these the name is a modifier: "Lumora's", "Lumora chairman"


class Antecedent(Struct, gc=False):
    chain: int
    first: int
    last: int
    sentence: int
    opens: bool  # it is the first of its kind in its sentence
    weight: float = 0.0  # worked out when first needed
    gender: str | None = None  # of an unnamed person


class Salience:
    """The recent mentions of one kind of entity."""

    def __init__(self, words: list[str], lower: list[str]) -> None:
        self._words = words
        self._lower = lower
        self.recent: deque[Antecedent] = deque(maxlen=REMEMBERED)

    def note(self, chain: int, first: int, last: int, sentence: int, weight: float = 0.0) -> Antecedent:
        opens = not self.recent or self.recent[-1].sentence != sentence or self.weight(self.recent[-1]) == OBLIQUE
        self.recent.append(antecedent := Antecedent(chain, first, last, sentence, opens, weight))
        return antecedent

    def best(self, sentence: int, fit: Callable[[Antecedent], float]) -> tuple[int, float]:
        """The most salient chain and the confidence in it. `fit` scales each mention, and rules one out with 0."""
        totals: dict[int, float] = {}
        for antecedent in reversed(self.recent):
            distance = sentence - antecedent.sentence
            if distance >= len(DECAY):
                break
            if factor := fit(antecedent):
                gain = factor * DECAY[distance] * self.weight(antecedent)
                totals[antecedent.chain] = totals.get(antecedent.chain, 0.0) + gain
        if not totals:
            return UNNAMED, 0.0
        chain = max(totals, key=totals.__getitem__)
        top = totals.pop(chain)
        return chain, CEILING * top / (top + RIVALRY * sum(totals.values()) + UNSEEN)

    def weight(self, antecedent: Antecedent) -> float:
        if not antecedent.weight:
            antecedent.weight = self._role(antecedent)
        return antecedent.weight

    def _role(self, antecedent: Antecedent) -> float:
        """Guesses the grammatical role from the neighbouring words, which spares a parse."""
        lower, first = self._lower, antecedent.first
        after = lower[antecedent.last] if antecedent.last < len(lower) else ""
        if after in SPEECH_VERBS:
            return SPEAKER
        reach = max(0, first - LONGEST_MODIFIERS)
        while (
            first > reach
            and lower[first - 1] not in PREPOSITIONS
            and (self._words[first - 1][0].isupper() or lower[first - 1] == "the")
        ):
            first -= 1
        before = lower[first - 1] if first else ""
        if before in SPEECH_VERBS and not lower[first - 2].isalpha():  # "...," said Varnhagen
            return SPEAKER
        if before in PREPOSITIONS or before == "(":
            return OBLIQUE
        return SUBJECT if antecedent.opens and after not in _MODIFIED else OTHER
