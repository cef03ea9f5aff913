"""Reads a YAML file of definitions, keeping the line of everything in it so that errors can point there."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import NoReturn, Self

import yaml

from annotator.errors import AnnotatorError
from annotator.slots.patterns import PatternError

MAX_BYTES = 8_000_000  # a lexicon of several hundred thousand names
MAX_DEPTH = 8  # definitions nest four deep
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_COMMENT = re.compile(r"\s#(\s.*)?$")
_QUOTING = "Text that begins with @, !, * or <, or holds `: `, needs quotes or a `|` block"


@dataclass(frozen=True, slots=True)
class Line:
    """A piece of a definition, and where it was written."""

    text: str
    path: Path
    number: int

    def refuse(self, cause: str) -> NoReturn:
        raise AnnotatorError(f"{self.path}, line {self.number}: {cause}.")

    @contextmanager
    def blamed(self) -> Iterator[str]:
        try:
            yield self.text
        except PatternError as error:
            self.refuse(str(error))


@dataclass(frozen=True, slots=True)
class Source:
    """A YAML node. Every scalar is text, so that a word such as `no` or `1984` stays a word."""

    node: yaml.Node
    path: Path

    @classmethod
    def read(cls, path: Path) -> list[Self]:
        """The file's documents."""
        content = path.read_bytes()
        if len(content) > MAX_BYTES:
            raise AnnotatorError(f"{path}, line 1: the file is larger than {MAX_BYTES:,} bytes.")
        try:
            _check_shape(content, path)
            return [cls(node, path) for node in yaml.compose_all(content, _LOADER) if node.value]
        except yaml.MarkedYAMLError as error:
            number = error.problem_mark.line + 1 if error.problem_mark else 1
            Line("", path, number).refuse(f"this is not YAML: {error.problem}. Indent with spaces. {_QUOTING}")
        except yaml.reader.ReaderError as error:
            Line("", path, content.count(b"\n", 0, error.position) + 1).refuse("this is not text in UTF-8")

    @property
    def line(self) -> Line:
        text = self.node.value if isinstance(self.node, yaml.ScalarNode) else ""
        return Line(text.strip(), self.path, self.node.start_mark.line + 1)

    def items(self) -> list["Source"]:
        """The members of a list. Anything else stands for a list of one."""
        if isinstance(self.node, yaml.SequenceNode):
            return [Source(node, self.path) for node in self.node.value]
        return [self] if self.node.value else []

    def mapping(self, keys: Collection[str] | None = None) -> dict[str, "Source"]:
        if not self.node.value:
            return {}
        if not isinstance(self.node, yaml.MappingNode):
            self.line.refuse("expected `key: value` lines here")
        entries = {}
        for key_node, node in self.node.value:
            line = Source(key_node, self.path).scalar()
            key = line.text.lower().replace("-", "_").replace(" ", "_") if keys else line.text
            if keys and key not in keys:
                close = get_close_matches(key, keys, 1)
                hint = f"Did you mean `{close[0]}`? " if close else ""
                line.refuse(f"`{line.text}` is not a key here. {hint}The keys are {', '.join(keys)}")
            if key in entries:
                line.refuse(f"`{line.text}` is given twice")
            entries[key] = Source(node, self.path)
        return entries

    def scalar(self) -> Line:
        if not isinstance(self.node, yaml.ScalarNode) or not self.node.tag.startswith("tag:yaml.org"):
            self.line.refuse(f"expected plain text here. {_QUOTING}")
        return self.line

    def flag(self) -> bool:
        if (text := self.scalar().text.lower()) not in _FLAGS:
            self.line.refuse(f"expected true or false, not {text!r}")
        return _FLAGS[text]

    def sentences(self) -> list[Line]:
        """The members of a list, or the lines of a `|` block, but for those that are comments."""
        lines = []
        for item in self.items():
            node, first = item.node, item.scalar().number
            if getattr(node, "style", None) == "|":
                first += 1
            elif node.end_mark.line > node.start_mark.line:
                item.line.refuse(
                    "YAML would join these lines into one. Put a `|` after the key, and the lines below it"
                )
            for number, text in enumerate(node.value.splitlines(), first):
                if (text := text.strip()) and not text.startswith("#"):
                    lines.append(Line(text, self.path, number))
        return lines

    def lines(self) -> list[Line]:
        """The same, without the comments at their ends, which YAML leaves in a block."""
        return [Line(_COMMENT.sub("", line.text).rstrip(), line.path, line.number) for line in self.sentences()]

    def phrases(self) -> list[str]:
        """Phrases separated by commas, semicolons or line ends."""
        return [phrase for line in self.lines() for part in re.split("[,;]", line.text) if (phrase := part.strip())]


def _check_shape(content: bytes, path: Path) -> None:
    """Composing recurses, and an alias can stand for any amount of text, so both are bounded first."""
    depth = 0
    for event in yaml.parse(content, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH or isinstance(event, yaml.AliasEvent):
            cause = (
                f"nesting is limited to {MAX_DEPTH} levels" if depth > MAX_DEPTH else "use a macro, not a YAML alias"
            )
            Line("", path, event.start_mark.line + 1 if event.start_mark else 1).refuse(cause)
