"""Completes the tagger's names from the knowledge base."""

from annotator.kb.names import LEGAL_FORMS
from annotator.text.boundaries import ENDINGS, Boundaries
from annotator.text.known import KnownNames
from annotator.text.reading import MISC, ORG, Reading
from annotator.text.spans import Spans
from annotator.text.tokenizer import Tokens
from annotator.text.wordlists import CONNECTORS, PERSON_NOUNS, POSSESSIVES, STORMS, TITLES

NAMED = 0.7  # share of a form's links that must go to named entities
LINKED = 0.1  # the link probability of a form that is a name wherever it occurs
LONGEST_GROWTH = 4  # tokens added on one side

_STYLES = frozenset("pope king queen prince princess emperor lady lord saint".split())  # titles that names keep
# Nouns that writers leave in lower case in the name of an event or a feature: "Watergate scandal", "Amazon rainforest".
_NAMING_NOUNS = frozenset(
    "war wars genocide scandal crisis revolution massacre dynasty empire river valley plateau desert peninsula "
    "subcontinent rainforest islands sea ocean bay airport shrine".split()
)
_ROLES = TITLES | PERSON_NOUNS | {"member", "mp", "head"}


class Completer:
    def __init__(
        self, tokens: Tokens, kinds: list[int], known: KnownNames, boundaries: Boundaries, spans: Spans
    ) -> None:
        self._tokens, self._words, self._lower = tokens, tokens.words, tokens.lower
        self._kinds = kinds
        self._known = known
        self._boundaries = boundaries
        self._spans = spans

    def grow(self) -> None:
        """Widens a span to a longer name of the KB: "Bank" and "England" to "Bank of England"."""
        words, spans, count = self._words, self._spans, len(self._words)
        for span in spans.in_order():
            if spans.at[span[0]] is not span:
                continue
            first, last = span
            following = words[last] if last < count else ""
            if following in POSSESSIVES:
                if self._boundaries.owns_possessive(first, last + 1):
                    spans.claim(first, last + 1)
                    continue
            elif following == ",":
                last = self._partners(first, last)
            elif following in _NAMING_NOUNS:
                last += self._boundaries.is_own_name(first, last + 1) and spans.claim(first, last + 1)
            elif following in CONNECTORS or following[:1].isupper():
                last = next((end for end in self._ends(last) if self._claim(first, end)), last)
            if first and self._lower[first - 1] in STORMS and words[first - 1].istitle() and last - first == 1:
                first -= spans.claim(first - 1, last)
            if first and (words[first - 1] in CONNECTORS or words[first - 1][0].isupper()):
                first = next((start for start in self._starts(first) if self._claim(start, last)), first)
            if last < count and self._lower[last] in ENDINGS and (end := self._boundaries.ending(first, last)) > last:
                spans.claim(first, end)

    def _partners(self, first: int, last: int) -> int:
        """Joins a firm across the comma after its first word: "Goldman, Sachs", "Kidder, Peabody and Co"."""
        second = self._spans.at[last + 1]
        if last - first > 1 or not second or max(self._kinds[first], self._kinds[second[0]]) > ORG:
            return last
        end = self._boundaries.ending(*second)
        known = self._known[self._tokens.surface(first, second[1])]
        named_so = known and known.entity.type == "ORG" and self._boundaries.is_own_name(first, second[1])
        and_co = end - second[0] == 3 and self._lower[end - 2] in ("and", "&") and self._lower[end - 1] in ("co", "co.")
        joins = named_so or (and_co and self._lower[first - 1] != ",")  # after a comma, it is an item of a list
        return end if joins and self._spans.claim(first, end) else last

    def _ends(self, last: int) -> list[int]:
        """Where a longer name could end, farthest first."""
        ends = []
        for index in range(last, min(last + LONGEST_GROWTH, len(self._words))):
            if self._words[index][0].isupper():
                ends.append(index + 1)
            elif self._words[index] not in CONNECTORS:
                break
        return ends[::-1]

    def _starts(self, first: int) -> list[int]:
        starts = []
        for index in range(first - 1, max(first - LONGEST_GROWTH, 0) - 1, -1):
            word = self._lower[index]
            if self._spans.at[index] or (word.rstrip(".") in _ROLES and word not in _STYLES):
                break
            if word == "the" and self._words[index] == "The":  # its capital counts only within a sentence
                starts += [index] * (index > 0 and self._words[index - 1].islower())
                break
            if word not in CONNECTORS:
                if not self._words[index][0].isupper():
                    break
                starts.append(index)
        return starts[::-1]

    def _claim(self, first: int, last: int) -> bool:
        known = self._known[self._tokens.surface(first, last)]
        if not known and last - first > 2 and self._lower[last - 1].rstrip(".") in LEGAL_FORMS:
            known = self._known[self._tokens.surface(first, last - 1)]  # "First Boston Corp"
            return bool(known and known.titled and known.entity.type == "ORG") and self._spans.claim(first, last)
        if not known or known.named < NAMED:
            return False
        # "Obama of Illinois" and "France and Germany" may be anchors, but each holds two names.
        doubtful = not CONNECTORS.isdisjoint(self._lower[first:last]) or known.entity.type in ("PER", "MISC")
        if doubtful or not known.titled:
            if not self._boundaries.is_own_name(first, last):
                return False
            if known.entity.type == "MISC" and (self._kinds[first] != MISC or known.link_probability < LINKED):
                return False
        return self._spans.claim(first, last)

    def add_missed(self, reading: Reading) -> None:
        """Takes what the tagger wavered over, if the KB knows it well as a name."""
        for first, last in reading.wavering:
            if not any(self._spans.at[first:last]) and self._looks_named(first, last):
                for span in self._boundaries.repair(first, last):
                    known = self._known[self._tokens.surface(*span)]
                    if known and known.named >= NAMED and known.link_probability >= LINKED and known.links > 1:
                        self._spans.claim(*span)

    def _looks_named(self, first: int, last: int) -> bool:
        """Lower case counts against a name only in text that has capitals, and an office is never one."""
        nearby = "".join(self._words[max(0, first - 20) : last + 20])
        return self._lower[first] not in _ROLES and (self._words[last - 1][0].isupper() or nearby.islower())
