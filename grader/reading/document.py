"""YAML as a tree of text that remembers its lines. Each field decides what its text means, so `no` and `0123` stay."""

import re
from collections.abc import Collection, Iterator
from typing import Any, NoReturn

import yaml

from grader import limits
from grader.errors import ExerciseError, GradeError, quoted, suggestion
from grader.reading.numbers import Unreadable, parse_number
from grader.reading.text import one_line, printable

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Node:
    """A value with its place in a file. An empty value is empty text."""

    def __init__(self, file: str, line: int, field: str, error: type[GradeError]) -> None:
        self.file, self.line, self.field, self.error = file, line, field, error
        self.value: str | list[Node] | dict[str, Node] = ""

    def fail(self, problem: str) -> NoReturn:
        field = f", {quoted(self.field)}" if self.field else ""
        raise self.error(f"{self.file}, line {self.line}{field}: {problem}")

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.fail("this must be text. If it starts with { or [, put it in quotes.")
        return printable(self.value.strip())

    def label(self) -> str:
        return one_line(self.text())

    def word(self, allowed: Collection[str]) -> str:
        known = {name.casefold(): name for name in allowed}
        typed = self.label()
        if typed.casefold() not in known:
            self.fail(f"{quoted(typed)} is not known here. {suggestion(typed, allowed)}")
        return known[typed.casefold()]

    def flag(self) -> bool:
        return _FLAGS[self.word(_FLAGS)]

    def number(self, least: float = -limits.LARGEST_NUMBER, most: float = limits.LARGEST_NUMBER) -> float:
        if not isinstance(self.value, str):
            self.fail("this must be one number.")
        try:
            text = self.value.strip()
            value = parse_number(text[:-1]).value / 100 if text.endswith("%") else parse_number(text).value
        except Unreadable as problem:
            self.fail(f"{problem}.")
        if not least <= value <= most:
            bounds = f"{least:g} or more" if most == limits.LARGEST_NUMBER else f"a value from {least:g} to {most:g}"
            self.fail(f"{quoted(text)} is out of range. Use {bounds}.")
        return value

    def integer(self, least: int, most: int) -> int:
        value = self.number(least, most)
        if not value.is_integer():
            self.fail(f"{value:g} must be a whole number.")
        return int(value)

    def items(self, most: int = limits.YAML_VALUES) -> list["Node"]:
        if not isinstance(self.value, list) or not self.value:
            self.fail("this must be a list with at least one item, such as [a, b].")
        if len(self.value) > most:
            self.fail(f"this list has {len(self.value)} items, and the limit is {most}.")
        return self.value

    def entries(self) -> dict[str, "Node"]:
        if not isinstance(self.value, dict):
            self.fail("this must be a set of `name: value` fields, with a space after each colon.")
        return self.value

    def fields(self, allowed: Collection[str], required: Collection[str] = ()) -> dict[str, "Node"]:
        """The fields that have a value, by their lower-case names."""
        found: dict[str, Node] = {}
        for name, node in self.entries().items():
            if name.casefold() not in allowed:
                advice = "Put a space after the colon." if ":" in name else suggestion(name, allowed)
                if node.value == "" and ":" not in name and not advice.startswith("Did"):
                    advice = "Inside { }, a comma starts a new field: put text that has a comma in quotes."
                node.fail(f"there is no field {quoted(name)} here. {advice}")
            if name.casefold() in found:
                node.fail(f"{quoted(name)} is given twice. Keep one.")
            if node.value != "":
                found[name.casefold()] = node
        for name in required:
            if name not in found:
                self.fail(f"`{name}` is missing. Add it.")
        return found

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {name: node.plain() for name, node in self.value.items()}
        return self.value if isinstance(self.value, str) else [node.plain() for node in self.value]


def parse_document(text: str, file: str, error: type[GradeError] = ExerciseError) -> Node:
    builder = _Builder(yaml.parse(text, _LOADER), file, error)
    try:
        return builder.document()
    except yaml.MarkedYAMLError as problem:
        mark = problem.problem_mark or problem.context_mark
        last = mark.line if mark else 0
        first = problem.context_mark.line if problem.context_mark and "block" not in str(problem.context) else last
        advice = _advice("\n".join(text.split("\n")[max(0, min(first, last - 1)) : last + 1]))
        raise error(f"{file}, line {first + 1}: this is not valid YAML ({problem.problem}). {advice}") from None
    except yaml.YAMLError:
        raise error(f"{file} is not a plain text file. Save it from a text editor, as UTF-8.") from None


def _advice(lines: str) -> str:
    if "\t" in lines:
        return "Indent with spaces, not tabs."
    if "\xa0" in lines:
        return "There is a non-breaking space, as pasted from a web page. Retype the spaces."
    if re.search("[“”‘]", lines):
        return 'Use straight quotes ("), not curly ones.'
    if re.search(r"^[\s-]*\w+:[^\s/]", lines, re.MULTILINE):
        return "Put a space after each colon."
    return "Check the indentation and brackets, and put quotes around text that has a colon or starts with {."


class _Builder:
    """Builds from events, so that limits apply before anything large exists and tags never construct objects."""

    def __init__(self, events: Iterator[yaml.Event], file: str, error: type[GradeError]) -> None:
        self.events, self.file, self.error = events, file, error
        self.size = 0
        self.anchors: dict[str, tuple[Node, int]] = {}

    def document(self) -> Node:
        root = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                node = self.node(event, "", 0)
                if root and node.value:
                    node.fail("a second document starts here. Remove the `---` line above it.")
                root = root or node
        if root is None:
            raise self.error(f"{self.file} is empty.")
        return root

    def node(self, event: Any, field: str, depth: int) -> Node:
        node = Node(self.file, event.start_mark.line + 1, field, self.error)
        size_before = self.size
        self.size += 1
        if depth > limits.YAML_DEPTH:
            node.fail(f"this is nested deeper than the limit of {limits.YAML_DEPTH} levels.")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                node.fail(f"no anchor is called {quoted(event.anchor)}. Put text that starts with * in quotes.")
            target, size = self.anchors[event.anchor]
            node.value, self.size = target.value, self.size + size
        elif event.tag:
            node.fail(f"the tag {quoted(event.tag)} is not allowed. Put text that starts with ! in quotes.")
        elif isinstance(event, yaml.ScalarEvent):
            node.value = "" if not event.style and event.value in ("~", "null") else event.value
            self.size += len(event.value) // 50
        elif isinstance(event, yaml.SequenceStartEvent):
            node.value = [self.node(child, field, depth + 1) for child in self.children()]
        else:
            node.value = self.mapping(field, depth)
        if self.size > limits.YAML_VALUES:
            node.fail(f"the file holds more than the limit of {limits.YAML_VALUES:,} values, with aliases expanded.")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = node, self.size - size_before
        return node

    def mapping(self, field: str, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        inherited: dict[str, Node] = {}
        for event in self.children():
            key = self.node(event, field, depth + 1)
            name = key.label()
            value = self.node(next(self.events), f"{field}.{name}".lstrip("."), depth + 1)
            value.line = key.line
            if name in entries:
                value.fail(f"{quoted(name)} is already given on line {entries[name].line}. Keep one.")
            if name == "<<":
                inherited |= value.entries()
            else:
                entries[name] = value
        return inherited | entries

    def children(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event
