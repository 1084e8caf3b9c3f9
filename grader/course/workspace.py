"""A student's working folder and its answers file."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from grader.course.assignment import Paper
from grader.course.names import Slot
from grader.course.streams import normal_id
from grader.course.targets import CLASS_FILE, class_file_text
from grader.errors import SubmissionError, UsageError, quoted
from grader.files import Folder
from grader.limits import ANSWERS_BYTES
from grader.reading.answers_file import AnswersFile, as_yaml, parse_answers
from grader.reading.text import read_bytes
from grader.render.handout import ANSWERS_FILE, blank_answers, dataset_mark, question_comment, questions

HINT_STATE = ".grade-hints.json"


def open_answers(path: Path) -> AnswersFile:
    return parse_answers(read_bytes(answers_path(path), ANSWERS_BYTES, SubmissionError), str(path))


def answers_path(path: Path) -> Path:
    """Notepad adds .txt to a name, and Windows hides it. Where both files are there, the later one is meant."""
    with_txt = path.with_name(f"{path.name}.txt")
    is_later = with_txt.is_file() and (not path.exists() or with_txt.stat().st_mtime > path.stat().st_mtime)
    return with_txt if is_later else path


def class_file_for(folder: Path) -> Path | None:
    """`start` leaves a copy in the folder; in the folders that `generate` makes it lies one level up."""
    if (folder / CLASS_FILE).is_file():
        return folder / CLASS_FILE
    above = folder.absolute().parent / CLASS_FILE
    return above if above.is_file() and answers_path(folder / ANSWERS_FILE).is_file() else None


def other_data(datasets: Mapping[str, str], paper: Paper) -> list[str]:
    """The exercises for which an answers file says that it answers other data than this paper's."""
    own = {problem.exercise.id: problem.fingerprint for problem in paper.problems}
    if own.keys().isdisjoint(datasets):
        return list(datasets)
    return [name for name, mark in datasets.items() if own.get(name, mark) != mark]


def belongs_to(file: AnswersFile, paper: Paper) -> bool:
    same_exercises = file.datasets.keys() <= {problem.exercise.id for problem in paper.problems}
    return normal_id(file.student) in ("", paper.student) and same_exercises and not other_data(file.datasets, paper)


def start_folder(paper: Paper, root: Path) -> list[str]:
    """Write or refresh the folder, keeping any answers. Returns the names of its files."""
    from grader.render.pages import PROBLEM_PAGE, make_handout

    handout, assignment = make_handout(paper), paper.assignment
    with Folder(root).locked() as folder:
        path = answers_path(root / ANSWERS_FILE)
        earlier = open_answers(path) if path.exists() else None
        if earlier and not belongs_to(earlier, paper):
            if earlier.problems or any(entry.text for entry in earlier.entries):
                whose = "other data" if normal_id(earlier.student) == paper.student else quoted(earlier.student)
                raise UsageError(f"{path} already holds answers for {whose}. Choose another folder with --out.")
            earlier = None
        if not folder.has(CLASS_FILE) and not path.exists():
            for name in filter(folder.has, handout.files):
                raise UsageError(f"{root / name} is already there, and grade did not write it. Choose another --out.")
        elif folder.has(CLASS_FILE) and b"class_format:" not in (root / CLASS_FILE).read_bytes():
            raise UsageError(f"{root / CLASS_FILE} is already there, and grade did not write it. Choose another --out.")
        folder.write(
            CLASS_FILE,
            class_file_text(
                assignment, "students" if assignment.for_students or assignment.instructors_copy else "self-study"
            ),
        )
        for name, content in handout.files.items():
            # The data never change, so a data file that differs holds the student's own sums.
            if name == PROBLEM_PAGE or not (earlier and folder.has(name)):
                folder.write(name, content)
        folder.write(path.name, _updated(earlier, paper, {}) if earlier else handout.answers, durable=True)
    return [*reversed(handout.files), path.name]


def save_answers(path: Path, paper: Paper, answers: Mapping[Slot, str]) -> None:
    """Change these answers and no other line. The file is read again, in case it was edited meanwhile."""
    with Folder(path.parent).locked() as folder:
        file = open_answers(path) if path.exists() else parse_answers(blank_answers(paper).encode(), str(path))
        folder.write(path.name, _updated(file, paper, answers), durable=True)


def _updated(file: AnswersFile, paper: Paper, answers: Mapping[Slot, str]) -> str:
    names = paper.assignment.names
    if not file.lines or not all(
        entry.line for entry in file.entries
    ):  # written with braces, so it has no lines to edit
        kept = [f"{entry.name}: {as_yaml(entry.text)}" for entry in file.entries]
        header = [f"student: {as_yaml(paper.student, quote=True)}", f"dataset: {dataset_mark(paper)}"]
        notes = [line for line in file.lines if line.lstrip().startswith("#")]
        file = parse_answers("\n".join(notes + header + kept).encode(), ANSWERS_FILE)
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
            f"student: {as_yaml(paper.student, quote=True)}",
            *(it for it in lines if it is None or it.strip() != "student:"),
        ]
    return "".join(f"{line}\n" for line in lines if line is not None)


def read_hint_state(folder: Path) -> dict[str, int]:
    try:
        return {str(name): int(count) for name, count in json.loads((folder / HINT_STATE).read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):  # without it, hints start again at the first level
        return {}


def write_hint_state(folder: Path, state: dict[str, int]) -> None:
    with Folder(folder).locked() as locked:
        locked.write(HINT_STATE, json.dumps(state))
