"""Slots and lexicons as their YAML files define them. The built-in ones and the user's own are read alike."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from annotator.errors import AnnotatorError
from annotator.records import ENTITY_TYPES, EntityType
from annotator.slots.automaton import Choice, Expression, tags_of
from annotator.slots.examples import Example, read_example
from annotator.slots.patterns import FILLER_ALIASES, NAME_TAGS, Parser, Rule
from annotator.slots.sources import Line, Source

BUILTIN = Path(__file__).parent / "builtin"
THRESHOLD = 0.5  # a fill is published when it is more likely right than wrong
FILE_KEYS = ("slots", "lexicons", "macros")
SLOT_KEYS = (
    *("name", "description", "subject", "value", "single", "inverse", "by_kind", "group", "wording", "threshold"),
    *("triggers", "patterns", "paths", "examples", "counterexamples"),
)
LEXICON_KEYS = ("words", "pattern", "read_as", "in_names", "kb_classes", "plurals", "typos")
WORDINGS = ("normal", "written", "alias")
_SLOT_NAME = re.compile(r"[a-z]+:[a-z0-9_/-]+")


@dataclass(eq=False)
class Lexicon:
    """A class of phrases: those listed, or those that `pattern` matches."""

    name: str
    words: list[str] = field(default_factory=list)
    pattern: Expression | None = None
    in_names: list[str] = field(default_factory=list)  # a name that holds one of these words belongs too
    kb_classes: list[str] = field(default_factory=list)  # and so does one whose KB entity is in one of these
    read_as: str | None = None  # "date" or "number"
    plurals: bool = False
    typos: bool = False


@dataclass(eq=False)
class Slot:
    """A relation. With `by_kind` it is published under several names, chosen by the kind of the value."""

    name: str
    line: Line
    description: str
    subject: EntityType
    value: frozenset[str]  # the tags that a value may have
    single: bool
    inverse: str | None  # the slot that holds with the arguments swapped
    by_kind: dict[str, str]
    group: str | None  # of the slots in one group, only one can hold between two arguments
    wording: str
    threshold: float
    triggers: set[str]  # tags
    patterns: list[Rule]
    paths: list[Rule]
    examples: list[Example]

    @cached_property
    def built_in(self) -> bool:
        return self.line.path.parent == BUILTIN

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.by_kind.values())) or [self.name]


@dataclass(frozen=True)
class Definitions:
    slots: dict[str, Slot]
    lexicons: dict[str, Lexicon]
    values: set[str]  # the lexicons whose phrases are arguments
    words: set[str]  # those that patterns name
    digest: str

    @property
    def published(self) -> dict[str, Slot]:
        """By the names that records use."""
        return {name: slot for slot in self.slots.values() for name in slot.names}

    def slot(self, name: str) -> Slot:
        if slot := self.published.get(name) or self.slots.get(name):
            return slot
        raise AnnotatorError(f"There is no slot {name}. `annotator slots list` shows them all.")


def load_definitions(custom_dir: str | Path | None = None) -> Definitions:
    """The built-in definitions, and those of a directory or of one file. A fault is refused with file and line."""
    paths = _yaml_files(BUILTIN) + (_yaml_files(Path(custom_dir)) if custom_dir else [])
    files = [document.mapping(FILE_KEYS) for path in paths for document in Source.read(path)]
    macros = _named(files, "macros")
    sources = {name: source.mapping(LEXICON_KEYS) for name, source in _named(files, "lexicons").items()}
    # A pattern lexicon is known only by its whole phrases; a list also by those that lie within longer ones.
    tags = {name: f"={name}" if "pattern" in keys else f"@{name}" for name, keys in sources.items()}
    parser = Parser({name: " ".join(line.text for line in text.lines()) for name, text in macros.items()}, tags)
    for name, source in macros.items():
        with source.line.blamed():
            parser.expression(f"${name}")
    lexicons = {name: _lexicon(name, keys, parser) for name, keys in sources.items()}

    slots: dict[str, Slot] = {}
    taken: dict[str, Line] = {}
    for source in (item for file in files if "slots" in file for item in file["slots"].items()):
        slot = _slot(source, parser, lexicons)
        for name in {slot.name, *slot.names}:
            if name in taken:
                slot.line.refuse(f"{name} is already defined in {taken[name].path}, line {taken[name].number}")
            taken[name] = slot.line
        slots[slot.name] = slot
    for slot in slots.values():
        if slot.inverse and slot.inverse not in slots:
            slot.line.refuse(f"its inverse, {slot.inverse}, is not defined")
    digest = hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()[:12]
    return Definitions(slots, lexicons, parser.fillers, parser.words, digest)


def _yaml_files(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise AnnotatorError(f"{path}: there is no such directory of slot definitions.")
    files = sorted(f for f in path.iterdir() if f.suffix.lower() in (".yaml", ".yml") and not f.name.startswith("."))
    if not files:
        raise AnnotatorError(f"{path} holds no slot definitions: no file there ends in .yaml or .yml.")
    return files


def _named(files: list[dict[str, Source]], section: str) -> dict[str, Source]:
    found: dict[str, Source] = {}
    for file in files:
        for name, source in (file[section].mapping() if section in file else {}).items():
            if not name.isidentifier():
                source.line.refuse(f"the name {name!r} may hold only letters, digits and underscores")
            if name in found:
                first = found[name].line
                source.line.refuse(f"{name} is already defined in {first.path}, line {first.number}")
            found[name] = source
    return found


def _lexicon(name: str, keys: dict[str, Source], parser: Parser) -> Lexicon:
    lexicon = Lexicon(name)
    for key, source in keys.items():
        if key == "pattern":
            if others := sorted(keys.keys() - {"pattern", "read_as"}):
                source.line.refuse(
                    f"a lexicon with a `pattern` cannot have `{others[0]}`. Put that in a second lexicon"
                )
            lexicon.pattern = Choice(tuple(_phrase_pattern(line, parser) for line in source.lines()))
        elif key == "read_as":
            lexicon.read_as = source.scalar().text.lower()
            if lexicon.read_as not in ("date", "number"):
                source.line.refuse("`read_as` is date or number")
        else:
            setattr(lexicon, key, source.flag() if key in ("plurals", "typos") else source.phrases())
    return lexicon


def _phrase_pattern(line: Line, parser: Parser) -> Expression:
    with line.blamed() as text:
        expression = parser.expression(text)
    if nested := sorted(tag for tag in tags_of(expression) if tag.startswith("=")):
        line.refuse(f"a lexicon's pattern can use lexicons of words, but @{nested[0][1:]} is a pattern itself")
    return expression


def _slot(source: Source, parser: Parser, lexicons: dict[str, Lexicon]) -> Slot:
    keys = source.mapping(SLOT_KEYS)

    def text(key: str, default: str = "") -> str:
        return keys[key].scalar().text if key in keys else default

    for key in ("name", "subject", "value"):
        if key not in keys or not keys[key].node.value:
            source.line.refuse(f"a slot needs a `{key}`")
    name = _slot_name(keys["name"])
    subject = next((kind for kind in ENTITY_TYPES if kind == text("subject").upper()), None)
    if subject is None:
        keys["subject"].line.refuse(f"the subject is one of {', '.join(ENTITY_TYPES)}, not {text('subject')!r}")
    with keys["value"].line.blamed():
        kinds = " ".join(keys["value"].phrases()).replace("|", " ").split()
        value = parser.argument([_kind(kind, lexicons) for kind in kinds])
    by_kind = {}
    for kind, published in (keys["by_kind"].mapping() if "by_kind" in keys else {}).items():
        with published.line.blamed():
            tag = "ANY" if kind == "other" else parser.kind(_kind(kind, lexicons))
        by_kind[tag] = _slot_name(published)
    if (wording := text("wording", "normal").lower()) not in WORDINGS:
        keys["wording"].line.refuse(f"the wording is one of {', '.join(WORDINGS)}")
    if not re.fullmatch(r"0?\.\d+|[01](\.0*)?", threshold := text("threshold", str(THRESHOLD))):
        keys["threshold"].line.refuse(f"the threshold is a number from 0 to 1, such as 0.8, not {threshold!r}")

    rules: dict[str, list[Rule]] = {"patterns": [], "paths": []}
    for key, found in rules.items():
        for line in keys[key].lines() if key in keys else ():
            with line.blamed() as pattern:
                found.append(parser.rule(name, pattern, subject, value))
            if key == "paths" and (found[-1].contexts or not found[-1].subject_first):
                line.refuse("a path begins with SUBJECT and ends with VALUE")
    triggers = _triggers(name, keys["triggers"], lexicons) if "triggers" in keys else set()
    if not (rules["patterns"] or triggers):
        source.line.refuse(f"{name} needs `patterns` or `triggers`")
    if rules["paths"] and not triggers:
        keys["paths"].line.refuse("`paths` need `triggers`, which say when a sentence is worth parsing")
    examples = [
        read_example(line, holds=key == "examples")
        for key in ("examples", "counterexamples")
        if key in keys
        for line in keys[key].sentences()
    ]
    return Slot(
        name=name,
        line=keys["name"].line,
        description=text("description"),
        subject=subject,
        value=value.tags,
        single="single" in keys and keys["single"].flag(),
        inverse=text("inverse").lower() or None,
        by_kind=by_kind,
        group=text("group") or None,
        wording=wording,
        threshold=float(threshold),
        triggers=triggers,
        patterns=rules["patterns"],
        paths=rules["paths"],
        examples=examples,
    )


def _slot_name(source: Source) -> str:
    if not _SLOT_NAME.fullmatch(name := source.scalar().text.lower()):
        source.line.refuse(f"a slot's name looks like per:hobbies or org:stock_exchange, not {name!r}")
    return name


def _kind(kind: str, lexicons: dict[str, Lexicon]) -> str:
    """YAML reserves a leading @, so here a lexicon may be named without it."""
    if kind in lexicons:
        return f"@{kind}"
    return kind.upper() if kind.upper() in (*NAME_TAGS, *FILLER_ALIASES) else kind


def _triggers(slot: str, source: Source, lexicons: dict[str, Lexicon]) -> set[str]:
    """The tags of a slot's triggers. Its own words become a lexicon of its name."""
    phrases = source.phrases()
    lexicons[slot] = Lexicon(slot, [phrase for phrase in phrases if not phrase.startswith("@")])
    named = {phrase for phrase in phrases if phrase.startswith("@")}
    for phrase in sorted(named):
        if phrase[1:] not in lexicons or lexicons[phrase[1:]].pattern:
            source.line.refuse(f"there is no lexicon of words called {phrase}")
    return {f"@{slot}", *named} if phrases else set()
