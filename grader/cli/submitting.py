"""`grade submit`: gathering answers from the command line, a file or prompts, and marking them."""

import re
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from grader.cli.options import deal_to, open_target
from grader.cli.output import say, say_json, terminal, warn
from grader.course.assignment import Paper
from grader.course.names import Names, Slot
from grader.course.streams import normal_id
from grader.errors import SubmissionError, UsageError, quoted, suggestion
from grader.marking.answers import answers_by_slot
from grader.marking.report import mark_paper, rising_levels, times_wrong
from grader.reading.answers_file import AnswersFile, Entry
from grader.render.handout import ANSWERS_FILE
from grader.workspace.answers import answers_path, open_answers, save_answers
from grader.workspace.folder import class_file_for
from grader.workspace.hint_state import read_hint_state, write_hint_state
lazy from grader.cli.prompts import ask_for_answers

_WITH_COLON = re.compile(r"[\w.-]+:(?![\\/])")  # as in the answers file, and unlike a Windows drive
_OPTIONS = ("--student", "--answers", "--hint-level", "--json", "--help")


def run_submit(words: list[str], student: str | None, file_path: Path | None, level: int | None, as_json: bool) -> int:
    target = words.pop(0) if _starts_with_target(words) else None
    if target and not file_path and Path(target).name.casefold().startswith("answers") and Path(target).is_file():
        file_path, target = Path(target), None
    assignment, folder = open_target(target, student)
    inline = _inline_entries(words, assignment.names)
    inline = [
        it._replace(name=f"{target}.{it.name}") if assignment.names.find(f"{target}.{it.name}") else it for it in inline
    ]
    own_path = answers_path(folder / ANSWERS_FILE)
    path = answers_path(file_path) if file_path else own_path
    file = open_answers(path) if file_path or path.is_file() else None
    paper = deal_to(assignment, student if student is not None else (file and file.student) or None)
    interactive = (
        not (inline or file_path or as_json) and sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    )

    is_own = file is not None and paper.is_answered_by(file)
    in_folder = class_file_for(folder) is not None
    if file and not file_path and not is_own and (inline or interactive):
        file = None  # somebody else's file, or one for another exercise, happens to be here
    # Outside a working folder, answers on the command line stand alone.
    if file and not file_path and inline and not (in_folder or file.datasets):
        file, is_own = None, False
    keeps_state = path.resolve() == own_path.resolve() and (is_own or (in_folder and not path.exists()))
    if not (file or inline or interactive):
        if in_folder:
            raise SubmissionError(f"There is no {path}. `grade start` writes a blank one.")
        raise UsageError("There are no answers to mark. Give them as in b=1.23, or name a file with --answers.")

    typed, problems = _from_file(file, paper, path) if file else ({}, [])
    if interactive:
        path = path if keeps_state else _free_name(folder, paper)
        ask_for_answers(paper, path)
        typed, problems = _from_file(open_answers(path), paper, path) if path.exists() else ({}, [])
        keeps_state = path == own_path
    elif inline:
        fresh, more = assignment.names.resolve(inline)
        if keeps_state and (worth_saving := _without_unreadable(paper, typed, fresh)):
            save_answers(path, paper, worth_saving)
            problems = _from_file(open_answers(path), paper, path)[1]
        typed, problems = typed | fresh, problems + more

    state = read_hint_state(folder) if keeps_state else {}
    report = mark_paper(paper, typed, problems, (lambda _: level) if level else rising_levels(state))
    if keeps_state and (in_folder or interactive) and (later := times_wrong(state, report)) != state:
        with suppress(OSError):  # a read-only checkout can still be marked; its hints just do not rise
            write_hint_state(folder, later)
    if as_json:
        say_json(report.to_dict())
    else:
        say(terminal().report(report, assignment.names))
        if keeps_state and path.exists():
            say(f"Nothing has been sent. The file to hand in is {path}.")
    return report.exit_code


def _starts_with_target(words: list[str]) -> bool:
    if not words or words[0].startswith("-") or words[1:2] == ["="]:
        return False
    return not (_WITH_COLON.match(words[0]) or "=" in words[0]) or Path(words[0][:200]).exists()


def _inline_entries(words: list[str], names: Names) -> list[Entry]:
    """NAME=VALUE words, also where the shell has split them at spaces, and --NAME VALUE."""
    pairs: list[list[str]] = []
    for position, word in enumerate(words):
        name, equals, value = word.partition(":" if _WITH_COLON.match(word) else "=")
        if word.startswith("--") and word[2:3].isalpha():
            if not names.find(name[2:]):
                advice = suggestion(name, [*_OPTIONS, *(f"--{names.label(slot)}" for slot in names.slots)])
                raise UsageError(f"There is no option {quoted(name)}. {advice} An answer is written as in b=-0.39.")
            pairs.append([name[2:], value])
        elif (equals and name and name[-1] not in "<>") or words[position + 1 : position + 2] == ["="]:
            pairs.append([name, value])
        elif pairs:
            pairs[-1][1] += "" if word == "=" else f" {word}"
        else:
            raise UsageError(f"{quoted(word)} is not an answer. Write the question's name first, as in b=-0.39.")
    # cmd.exe passes single quotes on, and people put commas between answers.
    return [Entry(name.strip(" '"), value.strip().rstrip(",;").strip("'")) for name, value in pairs]


def _from_file(file: AnswersFile, paper: Paper, path: Path) -> tuple[dict[Slot, str], list[str]]:
    typed, problems = paper.assignment.names.resolve(file.entries)
    if normal_id(file.student) not in ("", paper.student):
        warn(f"Note: {path} names {quoted(file.student)}, and is marked on the data of {quoted(paper.student)}.")
    elif moved := paper.other_data(file.datasets):
        problems.append(
            f"{path} answers other data than {quoted(moved[0])} deals to {quoted(paper.student)} here. Use the class "
            "file and the id that you started with."
        )
    return typed, file.problems + problems


def _without_unreadable(paper: Paper, earlier: dict[Slot, str], fresh: dict[Slot, str]) -> dict[Slot, str]:
    """A slip of the keyboard must not replace an answer that was saved before."""
    answers = answers_by_slot(paper.problems, earlier | fresh)
    return {slot: text for slot, text in fresh.items() if not answers[slot].unreadable or slot not in earlier}


def _free_name(folder: Path, paper: Paper) -> Path:
    paths = (folder / (ANSWERS_FILE if number == 1 else f"answers-{number}.yaml") for number in count(1))
    return next(path for path in paths if not path.exists() or paper.is_answered_by(open_answers(path)))
