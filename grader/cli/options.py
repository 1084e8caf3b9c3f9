"""Arguments that several commands share, and finding the paper that they mean."""

from pathlib import Path
from typing import Annotated

import typer

from grader.errors import UsageError
lazy from grader.course.assignment import Assignment, Paper
lazy from grader.course.targets import load_target, shipped
lazy from grader.marking.catalogue import catalogue
lazy from grader.render.handout import ANSWERS_FILE
lazy from grader.stats.quantities import ASKABLE
lazy from grader.workspace.answers import answers_path, open_answers
lazy from grader.workspace.folder import class_file_for


def _shipped_ids(incomplete: str) -> list[str]:
    return [name for name in shipped() if name.startswith(incomplete)]


def explained_names(incomplete: str) -> list[str]:
    return [name for name in (*ASKABLE, *catalogue()) if name.startswith(incomplete)]


TARGET_HELP = "A shipped id, an exercise or set file, or a class file."
Target = Annotated[str, typer.Argument(metavar="TARGET", help=TARGET_HELP, autocompletion=_shipped_ids)]
OptionalTarget = Annotated[
    str | None,
    typer.Argument(
        metavar="[TARGET]", help=f"{TARGET_HELP} Leave it out in a working folder.", autocompletion=_shipped_ids
    ),
]
Student = Annotated[
    str | None,
    typer.Option("--student", metavar="ID", envvar="GRADE_STUDENT", help="The id that your data are drawn for."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


def open_target(target: str | None, student: str | None) -> tuple[Assignment, Path]:
    """The assignment, and the folder in which to look for answers."""
    own = class_file_for(Path())
    if target is None:
        if not own:
            raise UsageError(
                "Name an exercise, as in `ols-basics`, or go into the folder that `grade start` made. "
                "`grade list` shows the shipped exercises."
            )
        return load_target(own), Path()
    if Path(target).is_dir() and (class_file := class_file_for(Path(target))):
        return load_target(target if target.casefold() in shipped() else class_file), Path(target)
    # In a working folder, an exercise's id means the student's own copy, whose data come from the class's seed.
    if own and student is None:
        assignment = load_target(own)
        if any(exercise.id == target for exercise in assignment.exercises):
            return assignment, Path()
    return load_target(target), Path()


def open_paper(target: str | None, student: str | None) -> tuple[Paper, Path]:
    assignment, folder = open_target(target, student)
    if student is None and answers_path(folder / ANSWERS_FILE).is_file():
        student = open_answers(folder / ANSWERS_FILE).student or None
    return deal_to(assignment, student), folder


def deal_to(assignment: Assignment, student: str | None) -> Paper:
    if student is None:
        which = assignment.id_advice.name or "student id"
        raise UsageError(f"Whose data? Add --student and your {which}, as in --student ada.")
    return assignment.deal(student)
