"""A sentence as patterns see it: its words, and over them the names, references and phrases, each as one symbol.

Standing a whole name in as one symbol is PolyU's entity substitution (section 1.8).
"""

from typing import Literal

from msgspec import Struct

from annotator.slots.automaton import State, Symbol
from annotator.slots.vocabulary import Word

MAX_REACH = 40  # tokens from a pattern's first symbol to its last. It bounds the work in a sentence that never ends
BOUNDARY = Symbol(frozenset(["START", "END"]))
WITHIN_NAME = Symbol(frozenset())


class Argument(Struct, eq=False, gc=False):
    """Something that can be a subject or a value: tokens `first` to `last` of its sentence, characters `span`."""

    first: int
    last: int
    span: tuple[int, int]
    symbol: Symbol
    kind: Literal["name", "pronoun", "possessive", "nominal", "filler"]
    label: str  # the type of name, or the lexicon
    chain: int | None = None
    confidence: float = 1.0  # that a reference stands for its chain, or that a name is of its type


Edge = tuple[Symbol, int, Argument | None]  # what it is, and the token after it


class Lattice(Struct, gc=False):
    """One symbol for each token and a last one for the boundary, and the longer edges that begin at each token."""

    symbols: list[Symbol]
    edges: list[list[Edge] | None]

    def add(self, first: int, edge: Edge) -> None:
        if (edges := self.edges[first]) is None:
            self.edges[first] = [edge]
        else:
            edges.append(edge)

    def walk(self, state: State, position: int, stop: int) -> list[tuple[State, int, Argument | None]]:
        """Wherever patterns end, by symbols that begin before `stop`, and the argument on which they do."""
        symbols, edges = self.symbols, self.edges
        if stop > position + MAX_REACH:
            stop = position + MAX_REACH
        found: list[tuple[State, int, Argument | None]] = []
        branches: list[tuple[State, int]] = []
        taken = 0
        while True:
            while position < stop:
                if (longer := edges[position]) is not None:
                    for symbol, last, argument in longer:
                        if (after := state[symbol]) is not None:
                            if after.labels:
                                found.append((after, last, argument))
                            if last < stop and after.alphabet and (after, last) not in branches:
                                branches.append((after, last))
                if (after := state[symbols[position]]) is None:
                    break
                state = after
                position += 1
                if state.labels:
                    found.append((state, position, None))
            if taken == len(branches):
                return found
            state, position = branches[taken]
            taken += 1

    def mirrored(self) -> "Lattice":
        """The same, to be read from right to left."""
        size = len(self.symbols) - 1
        mirror = Lattice([*self.symbols[-2::-1], BOUNDARY], [None] * (size + 1))
        for first, edges in enumerate(self.edges):
            if edges:
                for symbol, last, argument in edges:
                    mirror.add(size - last, (symbol, size - first, argument))
        return mirror


class Sentence(Struct, gc=False):
    number: int
    first: int  # its first token in the document
    span: tuple[int, int]
    words: list[Word]
    lower: list[str]
    lattice: Lattice
    arguments: list[Argument] = []
    triggers: list[tuple[int, Symbol]] = []
    mirror: Lattice | None = None

    def add(self, argument: Argument) -> None:
        self.arguments.append(argument)
        self.lattice.add(argument.first, (argument.symbol, argument.last, argument))

    def normal(self, position: int) -> str:
        """A token in lower case, and mended of typos."""
        return self.words[position].normal or self.lower[position]

    def named_span(self, argument: Argument) -> tuple[int, int]:
        """Where an argument is reported: a reference gives way to the nearest of its names in this sentence."""
        if argument.kind in ("name", "filler"):
            return argument.span
        names = [other for other in self.arguments if other.kind == "name" and other.chain == argument.chain]
        return min(names, key=lambda name: abs(name.first - argument.first), default=argument).span

    def follows(self, state: State | None, position: int) -> bool:
        """Whether a pattern matches from `position` on."""
        if state is None or state.labels:
            return state is not None
        symbols = self.lattice.symbols
        if self.lattice.edges[position] is None and state[symbols[position]] is None:
            return False  # as most often, and sooner than a walk would say
        return bool(self.lattice.walk(state, position, len(symbols)))

    def precedes(self, state: State, position: int) -> bool:
        """Whether a backward pattern matches up to `position`."""
        if self.mirror is None:
            self.mirror = self.lattice.mirrored()
        return bool(state.labels or self.mirror.walk(state, len(self.words) - position, len(self.words) + 1))
