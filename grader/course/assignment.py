"""A set of exercises, and the paper that it deals to one student."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.course.model import Exercise
from grader.course.names import Names
from grader.course.problem import Problem
from grader.course.streams import checked_id, normal_id
from grader.errors import JSON_FORMAT
from grader.reading.answers_file import AnswersFile, Entry, entries_of

if TYPE_CHECKING:
    from grader.marking.report import Report


class IdAdvice(NamedTuple):
    """What a class file tells students about their ids, without holding any."""

    name: str = ""
    shapes: tuple[str, ...] = ()


class Assignment:
    def __init__(
        self,
        title: str,
        exercises: tuple[Exercise, ...],
        pass_mark: float = 1.0,
        seed: str | None = None,
        feedback: str = "hints",
    ) -> None:
        self.title = title
        self.exercises = exercises
        self.pass_mark = pass_mark
        self.seed = seed
        self.feedback = feedback
        self.names = Names(exercises)
        self.for_students = False  # read from a class file
        self.instructors_copy = False  # read from the folder that `generate` made
        self.id_advice = IdAdvice()

    @property
    def withholds_marks(self) -> bool:
        return self.feedback == "none" and not self.instructors_copy

    def deal(self, student: str) -> "Paper":
        return Paper(self, checked_id(str(student)))


class Paper:
    def __init__(self, assignment: Assignment, student: str) -> None:
        self.assignment = assignment
        self.student = student
        self.problems = [Problem(exercise, assignment.seed or "0", student) for exercise in assignment.exercises]

    def grade(self, answers: Mapping[str, Any], hint_level: int = 1) -> "Report":
        """Mark answers such as `{"b": "0.276", "ci_b": "[0.101, 0.451]"}`; in a set, `"rent.b"` or nested mappings."""
        return self.mark(entries_of(answers), hint_level)

    def mark(self, entries: Iterable[Entry], hint_level: int = 1) -> "Report":
        from grader.marking.report import mark_paper

        typed, problems = self.assignment.names.resolve(entries)
        return mark_paper(self, typed, problems, lambda _: hint_level)

    def other_data(self, datasets: Mapping[str, str]) -> list[str]:
        """The exercises for which an answers file says that it answers other data than this paper's."""
        own = {problem.exercise.id: problem.fingerprint for problem in self.problems}
        if own.keys().isdisjoint(datasets):
            return list(datasets)
        return [name for name, mark in datasets.items() if own.get(name, mark) != mark]

    def is_answered_by(self, file: AnswersFile) -> bool:
        same_exercises = file.datasets.keys() <= {problem.exercise.id for problem in self.problems}
        return normal_id(file.student) in ("", self.student) and same_exercises and not self.other_data(file.datasets)

    def to_dict(self) -> dict[str, Any]:
        """What `grade show --json` prints."""
        exercises = []
        for problem in self.problems:
            exercise = problem.exercise
            shown: dict[str, Any] = {"id": exercise.id, "title": exercise.title, "story": problem.story()}
            for name, variable in (("x", exercise.x), ("y", exercise.y)):
                shown[name] = {
                    "label": variable.label,
                    "unit": variable.unit,
                    "transform": "log" if variable.log else None,
                }
            if problem.rows:
                shown["data"] = {"x": list(problem.rows.x), "y": list(problem.rows.y)}
            else:
                shown["given"] = {figure.name.removesuffix("_n"): figure.value for figure in problem.figures()}
                if any(figure.name.endswith("_n") for figure in problem.figures()):
                    shown["given"]["divisor"] = "n"
            shown["simulated"] = exercise.simulated
            shown["settings"] = _plain_settings(problem.settings)
            shown["questions"] = [
                {
                    "id": task.question.id,
                    "ask": task.question.ask or None,
                    "kind": task.kind,
                    "text": problem.text(task),
                    "points": task.question.points,
                    "digits": task.question.digits,
                    "settings": _plain_settings(task.settings),
                    "choices": problem.choices(task),
                }
                for task in problem.tasks
            ]
            exercises.append(shown)
        return {"format": JSON_FORMAT, "exit_code": 0, "student": self.student, "exercises": exercises}

    def solve(self) -> dict[str, Any]:
        """What `grade solve --json` prints."""
        from grader.errors import UsageError

        if self.assignment.for_students:
            raise UsageError("A class file has no worked solutions. Instructors: give the folder that generate made.")
        answers = [
            {"exercise": problem.exercise.id, "question": task.question.id, "value": problem.value(task)}
            for problem in self.problems
            for task in problem.tasks
        ]
        return {"format": JSON_FORMAT, "exit_code": 0, "student": self.student, "answers": answers}


def _plain_settings(settings: dict[str, Any]) -> dict[str, Any]:
    return settings | {"line": settings["line"] and settings["line"]._asdict()}
