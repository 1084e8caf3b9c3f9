"""The student's commands. Each imports what it needs when it runs, which keeps start-up short."""

import re
from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import Json, OptionalTarget, Student, explained_names, open_paper
from grader.cli.output import paint, say, say_json, terminal, warn
from grader.errors import JSON_FORMAT
lazy from grader.cli.submitting import run_submit
lazy from grader.course.ids import id_warning
lazy from grader.course.targets import load_target, open_document, shipped
lazy from grader.render.explain import explain as explanation
lazy from grader.render.handout import ANSWERS_FILE
lazy from grader.stats.notation import Notation
lazy from grader.workspace.answers import answers_path, open_answers
lazy from grader.workspace.folder import class_file_for, start_folder


class Marked(Exception):
    """How `submit` ends, and the only way to exit code 1."""

    def __init__(self, exit_code: int) -> None:
        self.exit_code = exit_code


def list_exercises(as_json: Json = False) -> None:
    """List the shipped exercises and sets."""
    documents = {name: open_document(path).plain() for name, path in shipped().items()}
    sets = [
        {"id": name, "title": it["title"], "exercises": it["exercises"]}
        for name, it in documents.items()
        if "exercises" in it
    ]
    exercises = [{"id": name, "title": it["title"]} for name, it in documents.items() if "exercises" not in it]
    if as_json:
        return say_json({"format": JSON_FORMAT, "exit_code": 0, "exercises": exercises, "sets": sets})
    width = max(map(len, documents)) + 2
    say(
        [
            paint("Exercises", "bold"),
            *(f"  {each['id']:{width}}{each['title']}" for each in exercises),
            "",
            paint("Sets", "bold"),
        ]
    )
    for each in sets:
        say(terminal().wrap(f"{each['title']}: {', '.join(each['exercises'])}", width + 2, f"  {each['id']:{width}}"))
    say(["", "To begin: grade start ols-basics --student YOUR_ID"])


def show(target: OptionalTarget = None, student: Student = None, as_json: Json = False) -> None:
    """Show your story, data and questions.

    Example: grade show ols-basics --student ada
    """
    paper, _ = open_paper(target, student)
    if as_json:
        return say_json(paper.to_dict())
    say(terminal().paper(paper))


def start(
    target: OptionalTarget = None,
    student: Student = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder. By default it is named after the exercise.")
    ] = None,
) -> None:
    """Make a folder with your problem page, your data and answers.yaml.

    Running it again refreshes the page and keeps your answers.

    Example: grade start class.yaml --student 00123
    """
    paper, folder = open_paper(target, student)
    assignment, own = paper.assignment, answers_path(folder / ANSWERS_FILE)
    if out is None and (target is None or (own.is_file() and paper.is_answered_by(open_answers(own)))):
        out = folder
    elif out is None:
        name = assignment.exercises[0].id if len(assignment.exercises) == 1 else assignment.title.casefold()
        out = Path(re.sub(r"[^\w-]+", "-", name).strip("-")[:60] or "exercises")
    names = start_folder(paper, out)
    if warning := id_warning(paper.student, assignment.id_advice):
        warn(f"Warning: {warning}")
    say([f"Your folder for {paint(paper.student, 'bold')} is ready: {out}", *(f"  {name}" for name in names), ""])
    say("Open problem.html in a browser to read the questions. To answer them, run:")
    say([f'  cd "{out}"' if " " in str(out) else f"  cd {out}"] * (out != Path()) + ["  grade submit"])


def submit(
    words: Annotated[list[str] | None, typer.Argument(metavar="[TARGET] [NAME=VALUE]...", show_default=False)] = None,
    student: Student = None,
    answers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Mark the answers in this file.", readable=False)
    ] = None,
    hint_level: Annotated[
        int | None, typer.Option(min=1, max=3, help="1 asks, 2 gives the formula, 3 says what goes where.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Mark your answers and get hints. Nothing is sent anywhere.

    With no answers given, it asks question by question. In a working folder, answers are saved to answers.yaml and
    hints say more each time that a question is wrong again.

    \b
    Examples:
      grade submit
      grade submit b=1.87 a=46.1 "ci_b=[1.15, 2.60]"
      grade submit ols-basics --student ada --answers answers.yaml --json
    """
    raise Marked(run_submit(words or [], student, answers, hint_level, as_json))


def explain(
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME", help="A quantity, such as r2, or a mistake, such as x-on-y.", autocompletion=explained_names
        ),
    ],
) -> None:
    """Explain a quantity or a mistake in words and symbols.

    Example: grade explain se_b
    """
    notation = Notation()
    if class_file := class_file_for(Path()):  # in a working folder: its symbols, and its names for questions
        assignment = load_target(class_file)
        notation = assignment.exercises[0].notation
        for exercise in assignment.exercises:
            for question in exercise.questions:
                if assignment.names.find(name) == [(exercise.id, question.id)]:
                    if not question.ask:
                        return say("That question is about ideas, and has no formula. Answer it to get its hint.")
                    name, notation = question.ask, exercise.notation
    heading, paragraphs = explanation(name, notation)
    say([paint(heading, "bold"), "", *terminal().wrap("\n\n".join(filter(None, paragraphs)))])
