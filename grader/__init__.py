"""Regression exercises with a dataset for every student.

>>> report = grader.load("stamps").deal("ada").grade({"b": "-0.394"})
>>> report.to_dict()["answers"][0]["verdict"]
'correct'
"""

from __future__ import annotations

from grader.errors import ExerciseError, GradeError, SubmissionError, UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike

    from grader.course.assignment import Assignment

__version__ = "0.6.0"
__all__ = ["ExerciseError", "GradeError", "SubmissionError", "UsageError", "load"]


def load(target: str | PathLike[str]) -> Assignment:
    """Open a shipped id, an exercise or set file, a class file, or a folder made by `grade generate`."""
    # Imported here so that the command can guard its own start-up: a failed import must not exit with 1.
    from grader.course.targets import load_target

    return load_target(target)
