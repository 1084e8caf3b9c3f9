"""The class report: scores, questions, and what to reteach."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from grader.classroom.adjustments import Adjustments
from grader.classroom.copies import Copy
from grader.classroom.marker import Result
from grader.course.assignment import Assignment
from grader.marking.catalogue import catalogue
from grader.marking.report import passes
from grader.render.pages import page, template


class Scores(NamedTuple):
    mean: float
    median: float
    most: float
    passed: int
    bins: list[tuple[str, int, float]]  # label, count, height


class QuestionFigures(NamedTuple):
    label: str
    earned: float
    discrimination: float | None
    verdicts: Counter[str]


def question_figures(
    assignment: Assignment, adjustments: Adjustments, results: Sequence[Result]
) -> list[QuestionFigures]:
    marked = [result for result in results if result.scores]
    if not marked:
        return []
    table = np.array([result.scores for result in marked])
    totals = table.sum(axis=1)
    points = [question.points for exercise in assignment.exercises for question in exercise.questions]
    figures = []
    for column, (slot, most) in enumerate(zip(assignment.names.slots, points, strict=True)):
        if most and slot not in adjustments.void:
            # Against the rest of the paper: against the total, a question would correlate with itself.
            own, rest = table[:, column], totals - table[:, column]
            varies = np.ptp(own) > 1e-9 and np.ptp(rest) > 1e-9
            discrimination = float(np.corrcoef(own, rest)[0, 1]) if varies else None
            verdicts = Counter(result.verdicts[column] for result in marked)
            figures.append(
                QuestionFigures(assignment.names.label(slot), float(own.mean() / most), discrimination, verdicts)
            )
    return figures


def _scores(results: Sequence[Result], most: float, pass_mark: float) -> Scores | None:
    scores = np.array([result.score for result in results if result.score is not None])
    if not len(scores):
        return None
    counts = np.bincount((scores / most * 10 + 1e-6).astype(int), minlength=11)
    bins = [(f"{10 * tenth}%", int(count), round(float(count / counts.max()), 3)) for tenth, count in enumerate(counts)]
    return Scores(
        float(scores.mean()),
        float(np.median(scores)),
        most,
        sum(passes(it, most, pass_mark) for it in scores.tolist()),
        bins,
    )


def report_page(
    assignment: Assignment,
    adjustments: Adjustments,
    results: Sequence[Result],
    copies: list[Copy],
    attention: list[tuple[str, str, str]],
) -> str:
    made = Counter(mistake for result in results for mistake in result.mistakes).most_common()
    body = template("report.html").render(
        title=assignment.title,
        statuses=Counter(result.status for result in results).most_common(),
        scores=_scores(results, adjustments.max_score, assignment.pass_mark),
        questions=question_figures(assignment, adjustments, results),
        mistakes=[(catalogue()[mistake], count, count / made[0][1]) for mistake, count in made],
        copies=copies,
        attention=attention,
    )
    return page(f"Class report: {assignment.title}", body)
