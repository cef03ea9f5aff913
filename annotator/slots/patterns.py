"""Parses the pattern language in which slots and lexicons are written. docs/custom-slots.md describes it."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from annotator.records import ENTITY_TYPES
from annotator.slots.automaton import EMPTY, Atom, Automaton, Choice, Expression, Repeat, Series, backward, tags_of

NAME_TAGS = (*ENTITY_TYPES, "NAME", "PLACE", "CITY", "STATE", "COUNTRY", "ACRONYM", "PRONOUN", "NOMINAL")
WORD_TAGS = ("ANY", "WORD", "NOUN", "ADJ", "ADV", "VERB", "PAST", "ING", "CAPITALISED", "START", "END")
SHAPE_TAGS = ("DIGITS", "YEAR", "YEARS", "DECADE", "DAY", "AGE", "ORDINAL", "ISO_DATE", "ODD", "WEB_ADDRESS")
FILLER_ALIASES = {"DATE": "@date", "NUMBER": "@number", "URL": "@url"}
SUBJECTS = ("SUBJECT", "SUBJECTS", "THE_SUBJECT")
VALUES = ("VALUE", "VALUES")
NUMBERS = ("SINGULAR", "PLURAL")
MAX_DEPTH = 20  # of brackets and macros together
MAX_SIZE = 5_000  # symbols in a pattern with its macros and repeats written out

_STRAIGHT = str.maketrans("’‘“”", "''\"\"")
_TOKEN = re.compile(r"\\\S|\{\d,\d\}|[()|?*+!{}]|[^\s()|?*+!{}\\]+")
_PIECE = re.compile(r"n't\b|'s\b|(?:(?!n't\b|'s\b)[^\s-])+")


class PatternError(ValueError):
    """A pattern cannot be read. Whoever knows its file and line adds them."""


def normal(word: str) -> str:
    return word.lower() if word.isascii() else word.lower().translate(_STRAIGHT)


def pieces(phrase: str) -> list[str]:
    """A phrase as the tokens that stand for it in text. Hyphens count as spaces."""
    phrase = normal(phrase)
    return _PIECE.findall(phrase) if "'" in phrase else phrase.replace("-", " ").split()


@dataclass(eq=False)
class Context:
    """What must, or if not `wanted` must not, stand before or after a rule's arguments."""

    expression: Expression
    before: bool
    wanted: bool

    @cached_property
    def automaton(self) -> Automaton:
        return Automaton([(backward(self.expression) if self.before else self.expression, True)])


@dataclass(eq=False)
class Rule:
    """A token pattern or a dependency path. `core` runs from one argument to the other, both included."""

    slot: str
    text: str
    core: Expression
    subject_first: bool
    contexts: list[Context] = field(default_factory=list)

    @cached_property
    def tags(self) -> frozenset[str]:
        return tags_of(self.core)

    @cached_property
    def reads_before(self) -> bool:
        return any(context.wanted and context.before for context in self.contexts)

    @cached_property
    def reads_after(self) -> bool:
        return any(context.wanted and not context.before for context in self.contexts)


class Parser:
    """Reads patterns, given the macros and the tag by which each lexicon is matched."""

    def __init__(self, macros: Mapping[str, str], lexicon_tags: Mapping[str, str]) -> None:
        self.macros = macros
        self.lexicon_tags = lexicon_tags
        self.words: set[str] = set()  # all that patterns name
        self.fillers: set[str] = set()  # the lexicons whose phrases are arguments
        self._read: dict[str, Expression] = {}
        self._shared: dict[object, Any] = {}  # equal expressions are one object, which lets automata share work
        self._sizes: dict[Expression, int] = {}
        self._open: list[str] = []

    def expression(self, text: str) -> Expression:
        tokens = _TOKEN.findall(text)[::-1]
        expression = self._choice(tokens)
        if tokens:
            raise PatternError("a `)` closes nothing. Write `\\)` for the character")
        return expression

    def argument(self, kinds: Collection[str]) -> Atom:
        """What a subject or a value may be: types of name, or whole phrases of lexicons."""
        tags = set(map(self.kind, kinds))
        self.fillers.update(tag[1:] for tag in tags if tag[0] == "=")
        return self._atom(tags)

    def kind(self, kind: str) -> str:
        """The tag of one kind of argument."""
        kind = FILLER_ALIASES.get(kind, kind)
        if kind.startswith("@"):
            self._lexicon(kind)
            return f"={kind[1:]}"
        if kind not in NAME_TAGS:
            raise PatternError(_unknown("kind of value", kind, [*NAME_TAGS, *FILLER_ALIASES]))
        return kind

    def rule(self, slot: str, text: str, subject: str, value: Atom) -> Rule:
        """Splits a pattern at its two arguments, into a core and its contexts."""
        tokens = _TOKEN.findall(text)[::-1]
        sections: list[list[Expression]] = [[]]
        roles: list[tuple[str, Atom]] = []
        banned: list[Expression] = [EMPTY, EMPTY]
        while tokens:
            role, _, kinds = tokens[-1].partition(":")
            if role in SUBJECTS or role in VALUES:
                tokens.pop()
                default = self._atom([f"THE_{subject}" if role == "THE_SUBJECT" else subject])
                atom = value if role in VALUES else default
                if kinds in NUMBERS:
                    atom = self._atom(f"{tag} {kinds}" for tag in atom.tags)
                elif kinds:
                    atom = self.argument(kinds.split(","))
                roles.append((role, atom))
                sections.append([])
            elif role == "!":
                tokens.pop()
                leading, item = not roles and not sections[0], self._item(tokens)
                if not leading and tokens:
                    raise PatternError("`!` may stand only at the start or the end of a pattern")
                banned[not leading] = item
            else:
                sections[-1].append(self._item(tokens))
        if sorted(role in SUBJECTS for role, _ in roles) != [False, True]:
            raise PatternError("a pattern needs SUBJECT once and VALUE once, outside any brackets")

        (first_role, first), (second_role, second) = roles
        left, middle, right = sections
        # Any member of a list may be the argument, so the others go between it and the pattern's own words.
        if first_role.endswith("S"):
            middle.insert(0, self._repeat(self._word("$and"), first))
            left += [self._repeat(first, self._word("$and"))] if left else []
        if second_role.endswith("S"):
            middle.append(self._repeat(second, self._word("$and")))
            right[:0] = [self._repeat(self._word("$and"), second)] if right else []
        rule = Rule(slot, text, self._made(Series, first, *middle, second), first_role in SUBJECTS)
        for before, parts, ban in ((False, right, banned[1]), (True, left, banned[0])):
            if parts:
                rule.contexts.append(self._context(parts, before, wanted=True))
            if ban is not EMPTY:
                rule.contexts.append(self._context([ban, *parts] if before else [*parts, ban], before, wanted=False))
        return rule

    def _choice(self, tokens: list[str]) -> Expression:
        options: list[list[Expression]] = [[]]
        while tokens and tokens[-1] != ")":
            if tokens[-1] == "|":
                tokens.pop()
                options.append([])
            else:
                options[-1].append(self._item(tokens))
        if not all(options):
            raise PatternError("a pattern, or one side of a `|`, is empty")
        parts = [option[0] if len(option) == 1 else self._made(Series, *option) for option in options]
        if len(parts) == 1:
            return parts[0]
        tags = frozenset(tag for part in parts if isinstance(part, Atom) for tag in part.tags)
        others = [part for part in parts if not isinstance(part, Atom)]
        return self._made(Choice, self._atom(tags), *others) if others else self._atom(tags)

    def _item(self, tokens: list[str]) -> Expression:
        token = tokens.pop() if tokens else "!"
        if token == "(":
            item = self._nested(token, lambda: self._choice(tokens))
            if not tokens:
                raise PatternError("a `(` is never closed. Write `\\(` for the character")
            tokens.pop()
        elif token[0] in ")|?*+!{}":
            raise PatternError(
                f"`{token}` is out of place. Choices go in brackets; write `\\{token[0]}` for the character"
            )
        else:
            item = self._word(token)
        mark = tokens[-1] if tokens else " "
        if mark in ("?", "*", "+") or (mark[0] == "{" and len(mark) > 1):
            tokens.pop()
            optional = self._made(Choice, item, EMPTY)
            if mark[0] == "{":
                return self._made(Series, *[item] * int(mark[1]), *[optional] * (int(mark[3]) - int(mark[1])))
            repeat = self._repeat(item)
            return optional if mark == "?" else repeat if mark == "*" else self._made(Series, item, repeat)
        return item

    def _word(self, token: str) -> Expression:
        if token not in self._read:
            self._read[token] = self._new_word(token)
        return self._read[token]

    def _new_word(self, token: str) -> Expression:
        token = FILLER_ALIASES.get(token, token)
        mark, name = token[0], token[1:]
        if mark == "$" and name:
            if name not in self.macros:
                raise PatternError(_unknown("macro", token, [f"${macro}" for macro in self.macros]))
            return self._nested(token, lambda: self.expression(self.macros[name]))
        if mark == "@" and name:
            lexicon, _, number = token.partition(":")
            tag = self._lexicon(lexicon)
            if number and (number not in NUMBERS or tag[0] != "="):
                raise PatternError("only a lexicon with a pattern can be followed by :SINGULAR or :PLURAL")
            return self._atom([f"{tag} {number}".strip()])
        if mark == "&" and isinstance(dependent := self._word(name) if name else None, Atom):
            return self._atom(f"&{tag}" for tag in dependent.tags)
        if (mark in "<>" and name) or token in (*NAME_TAGS, *WORD_TAGS, *SHAPE_TAGS):
            return self._atom([token])
        if token.partition(":")[0] in (*SUBJECTS, *VALUES):
            raise PatternError(f"{token} may not stand in brackets or in a macro")
        if token.isupper() and len(token) > 1 and mark != "\\":
            raise PatternError(_unknown("type", token, [*NAME_TAGS, *WORD_TAGS, *SUBJECTS, *VALUES]) + _LOWER_CASE)
        if len(token) > 1 and token[-1] in ",;:" and mark != "\\":
            return self._made(Series, self._word(token[:-1]), self._word(token[-1]))
        words = [name] if mark == "\\" else pieces(token) or [token]
        self.words.update(words)
        atoms = tuple(self._atom([word]) for word in words)
        return atoms[0] if len(atoms) == 1 else self._made(Series, *atoms)

    def _lexicon(self, token: str) -> str:
        if token[1:] not in self.lexicon_tags:
            raise PatternError(_unknown("lexicon", token, [f"@{name}" for name in self.lexicon_tags]))
        return self.lexicon_tags[token[1:]]

    def _nested(self, opener: str, read: Callable[[], Expression]) -> Expression:
        if opener != "(" and opener in self._open:
            raise PatternError(f"the macro {opener} uses itself")
        if len(self._open) == MAX_DEPTH:
            raise PatternError(f"brackets and macros are nested more than {MAX_DEPTH} deep")
        self._open.append(opener)
        try:
            return read()
        finally:
            self._open.pop()

    def _atom(self, tags: Iterable[str]) -> Atom:
        key = frozenset(tags)
        return self._shared.get(key) or self._shared.setdefault(key, Atom(key))

    def _repeat(self, *parts: Expression) -> Expression:
        return self._made(Repeat, self._made(Series, *parts))

    def _made(self, kind: type[Series | Choice | Repeat], *parts: Expression) -> Expression:
        if kind is Series and len(parts) == 1:
            return parts[0]
        if (kind, parts) not in self._shared:
            if (size := sum([self._sizes.get(part, 1) for part in parts])) > MAX_SIZE:
                raise PatternError(f"written out in full, the pattern has more than {MAX_SIZE:,} symbols")
            expression = self._shared[kind, parts] = kind(parts[0] if kind is Repeat else parts)  # type: ignore[arg-type]
            self._sizes[expression] = size
        return self._shared[kind, parts]

    def _context(self, parts: list[Expression], before: bool, wanted: bool) -> Context:
        key = (self._made(Series, *parts), before, wanted)
        return self._shared.setdefault(key, Context(*key))


_LOWER_CASE = ". Words are written in lower case"


def _unknown(kind: str, name: str, known: list[str]) -> str:
    close = get_close_matches(name, known, 1) or get_close_matches(name.upper(), known, 1)
    return f"there is no {kind} {name}" + "".join(f" (did you mean {match}?)" for match in close)
