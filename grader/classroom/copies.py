"""Finding papers whose answers fit another student's data and not their own.

Comparing every paper with every dataset would take quadratic time. Instead each dataset is filed under pairs of its
rounded keys, and a suspect paper looks up the same pairs of its answers.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import nan
from typing import NamedTuple

from grader.course.assignment import Paper
from grader.course.names import Slot
from grader.course.problem import Problem, Task
from grader.marking.answers import read_answers
from grader.marking.report import Report

FEWEST_ERRORS = 2  # apart from carried answers; a paper with one slip has one
FEWEST_MATCHES = 3
FILED_KEYS = 6
CROWDED = 20  # a pair that this many datasets share points to nobody
CLOSE = 0.006  # three digits, and a little rounding on the way


class Evidence(NamedTuple):
    keys: list["array[float]"]  # for each exercise, a number for each numerical question
    suspect: dict[int, list[float]]  # by exercise: the answers that are not right on the student's own data


class Copy(NamedTuple):
    student: str
    source: str
    exercise: str
    matches: int


def _numerical(problem: Problem) -> list[Task]:
    return [task for task in problem.tasks if task.kind in ("number", "interval")]


def evidence_of(paper: Paper, report: Report | None, typed: dict[Slot, str]) -> Evidence:
    keys = [array("d", [problem.key[task.steps[0]] for task in _numerical(problem)]) for problem in paper.problems]
    suspect = {}
    for position, problem in enumerate(paper.problems):
        marks = {
            mark.question: mark for mark in (report.marks if report else ()) if mark.exercise == problem.exercise.id
        }
        if sum(mark.verdict in ("wrong", "imprecise") for mark in marks.values()) >= FEWEST_ERRORS:
            answers = {answer.task.question.id: answer for answer in read_answers([problem], typed)[0]}
            values = []
            for task in _numerical(problem):
                claims = answers[task.question.id].claims if marks[task.question.id].verdict != "correct" else ()
                is_centred = bool(claims) and claims[0].step != task.steps[0]
                values.append(claims[0].value - is_centred * claims[-1].value if claims else nan)
            suspect[position] = values
    return Evidence(keys, suspect)


def find_copies(students: Sequence[str], evidence: Sequence[Evidence], exercises: Sequence[str]) -> Iterator[Copy]:
    import numpy as np

    def codes(table: "np.ndarray") -> "np.ndarray":
        """Each number to three significant digits, as a whole number."""
        size = np.maximum(np.abs(np.nan_to_num(table)), 1e-99)
        power = np.floor(np.log10(size))
        return np.asarray(
            np.sign(np.nan_to_num(table)) * (np.round(size / 10 ** (power - 2)) + 1000 * (power + 100)), np.int64
        )

    for position, exercise in enumerate(exercises):
        suspects = [index for index, each in enumerate(evidence) if position in each.suspect]
        if not suspects:
            continue
        keys = np.array([each.keys[position] for each in evidence])
        answers = np.array([evidence[index].suspect[position] for index in suspects])
        key_codes, answer_codes = codes(keys), codes(answers)
        varied = sorted(range(keys.shape[1]), key=lambda column: -len(np.unique(key_codes[:, column])))[:FILED_KEYS]
        candidates: list[set[int]] = [set() for _ in suspects]
        for first, second in combinations(varied, 2):
            filed, wanted = (table[:, first] * 10**6 + table[:, second] for table in (key_codes, answer_codes))
            order = np.argsort(filed)
            in_order = filed[order]
            for shift in (-(10**6), 0, 10**6):  # honest rounding can move either number by one in its last digit
                starts, ends = (np.searchsorted(in_order, wanted + shift + edge) for edge in (-1, 2))
                for row in np.flatnonzero((ends > starts) & (ends - starts < CROWDED)):
                    candidates[row].update(order[starts[row] : ends[row]].tolist())
        for index, typed, others in zip(suspects, answers, candidates, strict=True):
            if rivals := sorted(others - {index}):
                matches = (np.abs(keys[rivals] - typed) <= CLOSE * np.abs(keys[rivals])).sum(axis=1)
                if matches.max() >= max(FEWEST_MATCHES, 0.7 * np.isfinite(typed).sum()):
                    yield Copy(students[index], students[rivals[matches.argmax()]], exercise, int(matches.max()))
