"""Proposes pairs of arguments for slots: those that a token pattern joins, and those that stand near a trigger."""

from functools import lru_cache

from msgspec import Struct

from annotator.records import Span
from annotator.slots.automaton import Automaton, Symbol
from annotator.slots.classifier import probability
from annotator.slots.definitions import Definitions, Slot
from annotator.slots.patterns import Rule
from annotator.slots.sentences import Argument, Sentence

# In tokens. They leave out about 3 in 100 of the facts in KnowledgeNet's training passages.
MAX_GAP = 30
TRIGGER_BEFORE = 7
TRIGGER_AFTER = 3
MAX_OPEN_PAIRS = 60  # of one sentence, which only a list of names reaches
MAX_OPEN_LENGTH = 100  # a longer sentence is a table or has lost its stops, and its parse would be of no use
_DESCRIBING = frozenset(["the", "@former", "@honorific"])
_FINITE = frozenset(["@auxiliary", "died", "dies"])  # after a comma, most other verbs are participles
POSSESSIVE = Symbol(frozenset(["'s", "ANY"]))


class Candidate(Struct, eq=False, gc=False):
    """A pair that may fill a slot. An open one, which no token pattern matched, has a `trigger`."""

    slot: Slot
    sentence: Sentence
    subject: Argument
    value: Argument
    rules: list[Rule] = []
    trigger: int | None = None
    owner: Argument | None = None  # of an open pair: the other subject to which a pattern gives its value
    features: list[str] = []
    parsed: list[str] = []  # the features of its dependency path, if its sentence was parsed for it
    logit: float = 0.0

    @property
    def is_open(self) -> bool:
        return self.trigger is not None

    @property
    def confidence(self) -> float:
        return probability(self.logit)

    @property
    def spans(self) -> tuple[Span, Span]:
        return self.sentence.named_span(self.subject), self.sentence.named_span(self.value)

    @property
    def ordered(self) -> tuple[Argument, Argument]:
        return (self.subject, self.value) if self.subject.first <= self.value.first else (self.value, self.subject)


class Proposer:
    def __init__(self, definitions: Definitions) -> None:
        self.slots = definitions.slots
        self.patterns = Automaton((rule.core, rule) for slot in self.slots.values() for rule in slot.patterns)
        self._triggered = lru_cache(None)(
            lambda symbol: [slot for slot in self.slots.values() if not slot.triggers.isdisjoint(symbol.tags)]
        )

    def candidates(self, sentences: list[Sentence]) -> list[Candidate]:
        candidates = []
        for sentence in sentences:
            if len(sentence.arguments) > 1:
                candidates += (matched := self._matched(sentence))
                if sentence.triggers and len(sentence.words) <= MAX_OPEN_LENGTH:
                    candidates += self._open(sentence, matched)
        return candidates

    def _matched(self, sentence: Sentence) -> list[Candidate]:
        """The pairs that token patterns join."""
        found: dict[tuple[str, Argument, Argument], Candidate] = {}
        start, symbols, edges = self.patterns.start, sentence.lattice.symbols, sentence.lattice.edges
        stop = max([argument.first for argument in sentence.arguments]) + 1  # patterns end on an argument
        for first in sentence.arguments:
            if (position := first.last) >= stop:
                continue
            state = start[first.symbol]
            if state is not None and first.kind == "possessive":
                state = state[POSSESSIVE]
            if state is None or (edges[position] is None and state[symbols[position]] is None):
                continue
            for end, _, second in sentence.lattice.walk(state, position, stop):
                if second is None:
                    continue
                for rule in end.labels:
                    if rule.contexts and not _in_context(rule, sentence, first, second):
                        continue
                    subject, value = (first, second) if rule.subject_first else (second, first)
                    slot = self.slots[rule.slot]
                    if _distinct(slot, subject, value) and _are_whole(rule, sentence, first, second):
                        key = (rule.slot, subject, value)
                        if key not in found:
                            found[key] = Candidate(slot, sentence, subject, value, [rule])
                        elif rule not in found[key].rules:
                            found[key].rules.append(rule)
        return list(found.values())

    def _open(self, sentence: Sentence, matched: list[Candidate]) -> list[Candidate]:
        """The pairs of the right types around a trigger, which only the parse and the classifier can decide."""
        found: dict[tuple[str, Argument, Argument], Candidate] = {}
        # In "President Holloway met NATO officials", the title has been accounted for and says nothing of NATO.
        spent = {
            at
            for c in matched
            if c.value.last <= c.subject.first <= c.value.last + 1
            for at in range(c.value.first, c.value.last)
        }
        for trigger, symbol in sentence.triggers:
            for slot in () if trigger in spent else self._triggered(symbol):
                values = [value for value in sentence.arguments if not slot.value.isdisjoint(value.symbol.tags)]
                if not values:
                    continue
                rivals = [c for c in matched if _rivals(c.slot, slot)]
                for subject in sentence.arguments:
                    if slot.subject not in subject.symbol.tags:
                        continue
                    for value in values:
                        if (
                            _near(subject, value, trigger)
                            and _distinct(slot, subject, value)
                            and not (rivals and _settled(rivals, subject, value))
                            and (key := (slot.name, subject, value)) not in found
                        ):
                            owner = next((c.subject for c in rivals if c.value is value), None) if rivals else None
                            found[key] = Candidate(slot, sentence, subject, value, [], trigger, owner)
                            if len(found) == MAX_OPEN_PAIRS:
                                return list(found.values())
        return list(found.values())


def _distinct(slot: Slot, subject: Argument, value: Argument) -> bool:
    """Nobody is their own relative, and a subject is an entity."""
    return subject.chain is not None and (subject.chain != value.chain or slot.wording == "alias")


def _are_whole(rule: Rule, sentence: Sentence, first: Argument, second: Argument) -> bool:
    """Whether neither argument is only a part of the phrase that the pattern means."""
    # In "the wife of Obama's aide" the second is, unless the pattern reads on.
    owner = second.last < len(sentence.words) and sentence.words[second.last].normal == "'s"
    if (owner or second.kind == "possessive") and not rule.reads_after and not _owner_may_end(rule, second):
        return False
    # In "the wife of Obama died", Obama did not.
    return not (first.kind == "name" and _is_verb(sentence, first.last) and is_governed(sentence, first))


def _in_context(rule: Rule, sentence: Sentence, first: Argument, second: Argument) -> bool:
    for context in rule.contexts:
        state = context.automaton.start
        if context.before:
            holds = sentence.precedes(state, first.first)
        else:
            holds = sentence.follows(state[POSSESSIVE] if second.kind == "possessive" else state, second.last)
        if holds != context.wanted:
            return False
    return True


def _is_verb(sentence: Sentence, position: int) -> bool:
    tags = sentence.lattice.symbols[position].tags
    if "," in tags:
        return not _FINITE.isdisjoint(sentence.lattice.symbols[position + 1].tags)
    return ("VERB" in tags and "based" not in tags) or "@auxiliary" in tags


def is_governed(sentence: Sentence, argument: Argument) -> bool:
    """Whether a name, with the title before it, follows a preposition."""
    position = argument.first
    for other in sorted(sentence.arguments, key=lambda other: -other.last):
        if other.last == position and (other.label == "title" or position < argument.first):
            position = other.first
    symbols = sentence.lattice.symbols
    while not _DESCRIBING.isdisjoint(symbols[position - 1].tags):
        position -= 1
    return "@preposition" in symbols[position - 1].tags


def _owner_may_end(rule: Rule, second: Argument) -> bool:
    """A title or an age before a name is the name's, whatever follows: "Senator Holloway's bill"."""
    return second.kind == "name" and not rule.subject_first and not rule.tags & {"of", "to", "by", "with"}


def _rivals(one: Slot, other: Slot) -> bool:
    return one is other or one.inverse == other.name or (one.group is not None and one.group == other.group)


def _settled(matched: list[Candidate], subject: Argument, value: Argument) -> bool:
    """Whether a pattern has already said how these two are related."""
    return any(
        (c.value is value and c.subject.chain == subject.chain)
        or (c.subject is value and c.value.chain == subject.chain)
        for c in matched
    )


def _near(subject: Argument, value: Argument, trigger: int) -> bool:
    left, right = (subject, value) if subject.first < value.first else (value, subject)
    return (
        0 <= right.first - left.last <= MAX_GAP and left.first - TRIGGER_BEFORE <= trigger < right.last + TRIGGER_AFTER
    )
