"""Answers files, as beginners type them.

They look like YAML, but a YAML parser would misread or refuse `b:0.5`, `[0,5; 1,5]` and tabs, and one bad line would
lose all the others. So they are read line by line, and each answer stays text.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from grader.errors import SubmissionError, quoted
from grader.limits import ANSWER_LENGTH
from grader.reading.document import parse_document
from grader.reading.text import decode, one_line

_FIELD = re.compile(r"""["'“‘]?([^:=#"'“”‘’]{1,130})["'”’]?\s*[:=：](.*)""")
_COMMENT = re.compile(r"(?:^|\s)#")
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')\s*(?:#.*)?""")
_SPECIAL = re.compile(r"""[#"'“‘„~]|^null$""")
_OTHER_FORMATS = {b"PK\x03\x04": "a Word, Excel or zip file", b"%PDF": "a PDF", b"{\\rtf": "rich text (RTF)"}


class Entry(NamedTuple):
    name: str  # with its section, as in rent.b
    text: str
    file: str = ""
    line: int = 0
    last_line: int = 0
    in_braces: bool = False

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}: " if self.line else f"{self.file}: " if self.file else ""


class AnswersFile(NamedTuple):
    student: str
    datasets: dict[str, str]  # the fingerprint of the data answered, by exercise
    entries: list[Entry]
    problems: list[str]
    lines: list[str]


def entries_of(answers: Mapping[str, Any], prefix: str = "") -> Iterator[Entry]:
    for name, value in answers.items():
        if isinstance(value, Mapping):
            yield from entries_of(value, "" if name == "answers" else f"{prefix}{name}.")
        else:
            yield Entry(f"{prefix}{name}", _as_text(value))


def _as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return f"[{', '.join(map(_as_text, value))}]"
    return "" if value is None else str(value).strip()


def parse_answers(raw: bytes, file: str) -> AnswersFile:
    for start, kind in _OTHER_FORMATS.items():
        if raw.startswith(start):
            raise SubmissionError(f"{file} is {kind}. Hand in the answers file itself, saved as plain text.")
    text = decode(raw)
    if "\0" in text:
        raise SubmissionError(f"{file} is not plain text. Save the answers file from a text editor, as UTF-8.")
    lines = re.split(r"\r\n|\r|\n", text.rstrip())
    problems: list[str] = []
    if text.lstrip().startswith("{"):
        entries, lines = [entry._replace(file=file, in_braces=True) for entry in _flow(text, file, "")], []
    else:
        entries = _entries(lines, file, problems)
    own = {name: [entry for entry in entries if entry.name.casefold() == name] for name in ("student", "dataset")}
    if len({entry.text for entry in own["student"]}) > 1:
        raise SubmissionError(f"{own['student'][1].place}`student` is given twice. Keep one.")
    marks = " ".join(entry.text for entry in own["dataset"])
    return AnswersFile(
        own["student"][0].text if own["student"] else "",
        dict(re.findall(r"(?<![\w-])([\w-]+)@([0-9a-f]{6})\b", marks)),
        [entry for entry in entries if entry.name.casefold() not in own],
        problems,
        lines,
    )


def _flow(text: str, file: str, prefix: str) -> list[Entry]:
    document = parse_document(text, file, SubmissionError)
    return list(entries_of({name: node.plain() for name, node in document.entries().items()}, prefix))


def _entries(lines: list[str], file: str, problems: list[str]) -> list[Entry]:
    fields: list[tuple[int, Entry]] = []  # each with its indentation
    for number, line in enumerate(lines, 1):
        content = line.strip()
        if not content or content[0] == "#" or content in ("---", "..."):
            continue
        indent = line.expandtabs(4).index(content[0])
        field = None if content.startswith("- ") else _FIELD.fullmatch(content)
        depth, last = fields[-1] if fields else (0, None)
        if (
            last and not field and len(last.text) > 2 * ANSWER_LENGTH
        ):  # too long to read already, so let it grow no more
            fields[-1] = depth, last._replace(last_line=number)
            continue
        unclosed = last and last.text[:1] in ('"', "'") and indent > depth and not _QUOTED.fullmatch(last.text)
        if field and not (unclosed and " " in field[1].strip()):
            fields.append((indent, Entry(field[1].strip(), field[2].strip(), file, number, number)))
        elif last and content.startswith("- ") and (last.last_line > last.line or not _value(last.text)):
            items = [*filter(None, [_value(last.text)[1:-1]]), _value(content[2:].strip())]
            fields[-1] = depth, last._replace(text=f"[{', '.join(items)}]", last_line=number)
        elif last and (indent > depth or not _value(last.text)) and last.last_line == number - 1:
            start = last.text if unclosed else _value(last.text)
            fields[-1] = depth, last._replace(text=f"{start} {content}".strip(), last_line=number)
        else:
            problems.append(f"{file}, line {number}: {quoted(content)} is not an answer. Write it as `name: value`.")
    entries: list[Entry] = []
    sections: list[tuple[int, str]] = []
    for position, (indent, entry) in enumerate(fields):
        sections = [section for section in sections if section[0] < indent][:4]
        prefix = "".join(f"{name}." for _, name in sections if name != "answers")
        text = _value(entry.text)
        if entry.text.startswith("{") and ":" in entry.text and not entry.text.startswith("{{"):
            inner = _flow("\n" * (entry.line - 1) + entry.text, file, f"{prefix}{entry.name}.".removeprefix("answers."))
            entries += [entry._replace(name=each.name, text=each.text, in_braces=True) for each in inner]
            continue
        if not text and position + 1 < len(fields) and fields[position + 1][0] > indent:
            sections.append((indent, entry.name))
        entries.append(Entry(prefix + entry.name, text, file, entry.line, entry.last_line))
    return entries


def _value(typed: str) -> str:
    if not _SPECIAL.search(typed):
        return typed
    if in_quotes := _QUOTED.fullmatch(typed):
        try:
            return str(parse_document(in_quotes[1], "", SubmissionError).value).strip()
        except SubmissionError:  # a backslash that is no escape stands for itself
            return in_quotes[1][1:-1]
    text = _COMMENT.split(typed, maxsplit=1)[0].strip()
    if text[:1] in "“‘„" and text[-1:] in "”’“":
        return text[1:-1].strip()
    return "" if text in ("~", "null") else text


def as_yaml(text: str, quote: bool = False) -> str:
    """A value for an answers file, in a form that this reader and any YAML parser both read back."""
    text = one_line(text)
    simple = re.fullmatch(r"(?:[\w<(+.]|-[\d.])[\w .,;/±^%()+<>=×−@-]*|\[[\w .+-]+, [\w .+-]+\]|", text)
    return text if simple and text != "null" and not quote else json.dumps(text, ensure_ascii=False)
