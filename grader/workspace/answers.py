"""Opening a student's answers file, and changing it without losing anything that they typed."""

import re
from collections.abc import Mapping
from pathlib import Path

from grader.course.assignment import Paper
from grader.course.names import Slot
from grader.errors import SubmissionError
from grader.files import Folder
from grader.limits import ANSWERS_BYTES
from grader.reading.answers_file import AnswersFile, as_yaml, parse_answers
from grader.reading.text import read_bytes
from grader.render.handout import ANSWERS_FILE, blank_answers, dataset_line, question_comment, questions, student_line


def open_answers(path: Path) -> AnswersFile:
    return parse_answers(read_bytes(answers_path(path), ANSWERS_BYTES, SubmissionError), str(path))


def answers_path(path: Path) -> Path:
    """Notepad adds .txt to a name, and Windows hides it. Where both files are there, the later one is meant."""
    with_txt = path.with_name(f"{path.name}.txt")
    is_later = with_txt.is_file() and (not path.exists() or with_txt.stat().st_mtime > path.stat().st_mtime)
    return with_txt if is_later else path


def save_answers(path: Path, paper: Paper, answers: Mapping[Slot, str]) -> None:
    """Change these answers and no other line. The file is read again, in case it was edited meanwhile."""
    with Folder(path.parent).locked() as folder:
        file = open_answers(path) if path.exists() else parse_answers(blank_answers(paper).encode(), str(path))
        folder.write(path.name, updated_text(file, paper, answers), durable=True)


def _without_braces(file: AnswersFile, paper: Paper) -> AnswersFile:
    """Answers inside { } have no line of their own to change. Each gets one, and the braces stay as a comment."""
    inside = [entry for entry in file.entries if entry.in_braces]
    if file.lines and not inside:
        return file
    retired = {number for entry in inside for number in range(entry.line, entry.last_line + 1)}
    lines = [f"# {line}" if number in retired else line for number, line in enumerate(file.lines, 1)]
    lines = lines or [student_line(paper), dataset_line(paper)]
    lines += [f"{entry.name}: {as_yaml(entry.text)}" for entry in inside]
    return parse_answers("\n".join(lines).encode(), ANSWERS_FILE)


def updated_text(file: AnswersFile, paper: Paper, answers: Mapping[Slot, str]) -> str:
    names = paper.assignment.names
    file = _without_braces(file, paper)
    lines: list[str | None] = list(file.lines)
    present: set[Slot] = set()
    for entry in file.entries:
        slots = names.find(entry.name)
        if len(slots) == 1 and slots[0] in answers:
            line = file.lines[entry.line - 1]
            comment = re.search(r"""\s#[^"']*$""", line)
            fresh = f"{re.split('[:=：]', line)[0]}: {as_yaml(answers[slots[0]])}{comment[0] if comment else ''}"
            lines[entry.line - 1 : entry.last_line] = [None] * (entry.last_line - entry.line + 1)
            lines[entry.line - 1] = None if slots[0] in present else fresh
        present.update(slots if len(slots) == 1 else ())
    for problem in paper.problems:
        if any((problem.exercise.id, task.question.id) not in present for task in problem.tasks):
            for question in questions(paper, problem):
                if (slot := (problem.exercise.id, question.id)) not in present:
                    lines += ["", *question_comment(question), f"{question.label}: {as_yaml(answers.get(slot, ''))}"]
    if not file.student:
        lines = [
            student_line(paper),
            *(it for it in lines if it is None or it.strip() != "student:"),
        ]
    return "".join(f"{line}\n" for line in lines if line is not None)
