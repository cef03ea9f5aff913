"""Runs many patterns at once, in time that is linear in the text whatever a user writes.

Patterns are regular expressions over symbols, and a symbol is a set of tags: all that is known of a word or a name.
The deterministic automaton is built as the text asks for it, so that loading costs nothing and a step is one look-up.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

MAX_STATES = 8_000  # about 40 MB; then they are forgotten and built again
MAX_SHARED = 30  # parts at the start of patterns; it bounds a recursion
SKIP = "SKIP"  # the tag of a symbol that a pattern may match or pass over, such as a hyphen


_BITS = {SKIP: 1}  # one for each tag, so that sets of tags meet in one operation


class Tagged:
    __slots__ = ("bits", "tags")

    def __init__(self, tags: frozenset[str]) -> None:
        self.tags = tags
        self.bits = sum([_BITS.get(tag) or _BITS.setdefault(tag, 1 << len(_BITS)) for tag in tags])


class Symbol(Tagged):
    """What is known of one place in the text. Compared by identity, so equal ones should be shared."""

    __slots__ = ("skipped",)

    def __init__(self, tags: frozenset[str]) -> None:
        super().__init__(tags)
        self.skipped = _BITS[SKIP] if SKIP in tags else 0


class Atom(Tagged):
    """Matches one symbol with any of these tags."""

    __slots__ = ()


@dataclass(frozen=True, slots=True, eq=False)
class Series:
    parts: tuple["Expression", ...]


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    parts: tuple["Expression", ...]


@dataclass(frozen=True, slots=True, eq=False)
class Repeat:
    part: "Expression"


@dataclass(frozen=True, slots=True, eq=False)
class End:
    """Where a pattern has matched. Matches are given in the order of `number`."""

    number: int
    label: Any


Expression = Atom | Series | Choice | Repeat | End
EMPTY = Series(())


def tags_of(expression: Expression) -> frozenset[str]:
    match expression:
        case Atom():
            return expression.tags
        case Repeat(part):
            return tags_of(part)
        case Series(parts) | Choice(parts):
            return frozenset().union(*map(tags_of, parts))
    return frozenset()


def backward(expression: Expression) -> Expression:
    """The expression that matches the same symbols from right to left."""
    match expression:
        case Repeat(part):
            return Repeat(backward(part))
        case Series(parts) | Choice(parts):
            return type(expression)(tuple(map(backward, reversed(parts))))
    return expression


class Thread(dict[int, tuple["Thread", ...]]):
    """What remains to be matched: `expression`, then `rest`. `thread[bits]` is where those tags lead.

    Many states hold the same thread, so what it remembers serves them all.
    """

    __slots__ = ("alphabet", "before", "ends", "expression", "moves", "rest")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, expression: Expression, rest: "Thread | None") -> None:
        self.expression = expression
        self.rest = self if rest is None else rest
        self.before: dict[Expression, Thread] = {}
        self.moves: dict[Thread, int] | None = None  # the tags that lead to each
        self.alphabet = 0
        self.ends: tuple[End, ...] = ()

    def __missing__(self, tags: int) -> tuple["Thread", ...]:
        assert self.moves is not None
        targets = self[tags] = tuple([target for target, bits in self.moves.items() if bits & tags])
        return targets

    def after(self, expression: Expression) -> "Thread":
        if expression not in self.before:
            self.before[expression] = Thread(expression, self)
        return self.before[expression]

    def expand(self) -> None:
        """Finds the moves from here, and the patterns that may end here."""
        moves: dict[Thread, int] = {}
        pending, seen = [(self.expression, self.rest)], set()
        while pending:
            expression, rest = item = pending.pop()
            if isinstance(expression, Atom):
                moves[rest] = moves.get(rest, 0) | expression.bits
                self.alphabet |= expression.bits
            elif item in seen:
                continue
            elif isinstance(expression, Choice):
                pending += [(part, rest) for part in expression.parts]
            elif isinstance(expression, End):
                self.ends += (expression,)
            elif isinstance(expression, Repeat):
                pending += [(rest.expression, rest.rest), (expression.part, rest.after(expression))]
            elif expression.parts:
                for part in expression.parts[:0:-1]:
                    rest = rest.after(part)
                pending.append((expression.parts[0], rest))
            else:
                pending.append((rest.expression, rest.rest))
            seen.add(item)
        self.moves = moves


Threads = tuple[Thread, ...]


class State(dict[Symbol, "State | None"]):
    """`state[symbol]` is the next state, or None if no pattern goes on. `labels` are of the patterns that end here."""

    __slots__ = ("alphabet", "automaton", "by_tags", "labels", "threads")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, automaton: "Automaton", advanced: Threads, waiting: Threads) -> None:
        self.automaton = automaton
        self.threads = tuple(dict.fromkeys(advanced + waiting)) if waiting else advanced
        self.by_tags: dict[int, State | None] = {}
        alphabet = 0
        ends: list[End] = []
        for thread in self.threads:
            if thread.moves is None:
                thread.expand()
            alphabet |= thread.alphabet
            if thread.ends and thread in advanced:
                ends += thread.ends
        self.alphabet = alphabet
        self.labels = [end.label for end in sorted(set(ends), key=attrgetter("number"))] if ends else []

    def __missing__(self, symbol: Symbol) -> "State | None":
        state = None
        if tags := symbol.bits & self.alphabet | symbol.skipped:
            if tags not in self.by_tags:
                advanced: list[Thread] = []
                for thread in self.threads:
                    if shared := thread.alphabet & tags:
                        advanced += thread[shared]
                waiting = self.threads if symbol.skipped else ()
                self.by_tags[tags] = self.automaton.state(tuple(dict.fromkeys(advanced)), waiting)
            state = self.by_tags[tags]
        self[symbol] = state
        return state


class Automaton:
    """Matches (expression, label) pairs together."""

    def __init__(self, patterns: Iterable[tuple[Expression, Any]]) -> None:
        self._states: dict[tuple[Threads, Threads], State] = {}
        series = [(*_flat(expression), End(number, label)) for number, (expression, label) in enumerate(patterns)]
        self.start = State(self, (Thread(_merged(series), None),), ())

    def state(self, advanced: Threads, waiting: Threads) -> State | None:
        if not (advanced or waiting):
            return None
        if (state := self._states.get((advanced, waiting))) is None:
            if len(self._states) == MAX_STATES:
                for old in (self.start, *self._states.values()):
                    old.clear()
                    old.by_tags.clear()
                self._states.clear()
            state = self._states[advanced, waiting] = State(self, advanced, waiting)
        return state

    def labels(self, symbols: Iterable[Symbol]) -> list[Any]:
        """The labels of the patterns that match all of `symbols`."""
        state = self.start
        for symbol in symbols:
            if (following := state[symbol]) is None:
                return []
            state = following
        return state.labels


def _flat(expression: Expression) -> tuple[Expression, ...]:
    if isinstance(expression, Series):
        return tuple(part for outer in expression.parts for part in _flat(outer))
    return (expression,)


def _merged(series: list[tuple[Expression, ...]], depth: int = 0) -> Expression:
    """Patterns that begin alike share that beginning, so that a state has few threads."""
    if len(series) == 1 or depth == MAX_SHARED:
        return Choice(tuple(Series(parts[depth:]) for parts in series))
    groups: dict[Expression, list[tuple[Expression, ...]]] = {}
    for parts in series:
        groups.setdefault(parts[depth], []).append(parts)
    return Choice(
        tuple(
            first if isinstance(first, End) else Series((first, _merged(group, depth + 1)))
            for first, group in groups.items()
        )
    )
