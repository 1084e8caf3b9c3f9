"""Reads a Moodle XML bank as Moodle's rules describe it. It shares no code with the writer."""

import base64
import html
import re
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

OPENING = re.compile(r"\{([0-9]*):([A-Z_]+):")
NUMBER = r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"


class Alternative(NamedTuple):
    credit: float
    answer: str
    feedback: str  # as the student reads it


class Gap(NamedTuple):
    weight: int
    kind: str
    alternatives: list[Alternative]

    def respond(self, typed: str) -> Alternative:
        """The first match wins."""
        matches = (each for each in self.alternatives if self._matches(each.answer, typed))
        return next(matches, Alternative(0, "", ""))

    def _matches(self, answer: str, typed: str) -> bool:
        if self.kind == "MULTICHOICE":
            return answer == typed
        if answer == "*":
            return True
        centre, _, tolerance = answer.partition(":")
        return abs(float(typed) - float(centre)) <= float(tolerance or 0) + 1e-14 * abs(float(centre))


class Question(NamedTuple):
    category: str
    name: str
    html: str  # with the gaps taken out
    gaps: list[Gap]
    files: dict[str, bytes]
    general_feedback: str


def visible(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def read_bank(path: Path) -> list[Question]:
    questions, category = [], ""
    for element in ElementTree.parse(path).getroot():
        if element.get("type") == "category":
            category = element.findtext("category/text")
            continue
        assert element.get("type") == "cloze"
        text, gaps = _split(element.findtext("questiontext/text"))
        files = {file.get("name"): base64.b64decode(file.text) for file in element.findall("questiontext/file")}
        name, feedback = element.findtext("name/text"), element.findtext("generalfeedback/text")
        questions.append(Question(category, name, text, gaps, files, feedback))
    return questions


def _split(text: str) -> tuple[str, list[Gap]]:
    outside, gaps = "", []
    while opening := OPENING.search(text):
        outside += text[: opening.start()]
        body, text = re.split(r"(?<!\\)\}", text[opening.end() :], maxsplit=1)
        gap = Gap(int(opening[1] or 1), opening[2], [_alternative(it) for it in re.split(r"(?<!\\)~", body)])
        assert any(each.credit == 1 for each in gap.alternatives), "Moodle refuses a gap with no right answer"
        if gap.kind == "NUMERICAL":
            assert all(re.fullmatch(rf"\*|{NUMBER}(:{NUMBER})?", each.answer) for each in gap.alternatives)
        else:
            assert gap.kind == "MULTICHOICE" and len(gap.alternatives) > 1
        gaps.append(gap)
    outside += text
    assert not re.search(r"\{#\d+\}", outside), "Moodle would take this for the place of a gap"
    return outside, gaps


def _alternative(text: str) -> Alternative:
    prefix = re.match(r"=|%(-?[0-9.]+)%|", text)
    credit = 1 if prefix[0] == "=" else float(prefix[1] or 0) / 100
    answer, *feedback = re.split(r"(?<!\\)#", text[prefix.end() :], maxsplit=1)
    return Alternative(credit, _decoded(answer), _decoded("".join(feedback)))


def _decoded(text: str) -> str:
    return visible(html.unescape(text).replace("\\}", "}").replace("\\#", "#"))
