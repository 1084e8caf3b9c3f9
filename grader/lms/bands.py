"""The ranges of typed numbers that are right, or that show a mistake, fixed before any student has answered."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from grader.course.problem import Problem, Task
from grader.marking.answers import P_DECIMALS, read_answer
from grader.marking.catalogue import Mistake
from grader.marking.examples import typed_answer
from grader.marking.working import ZERO, Sheet
from grader.reading.numbers import NO_HABIT
from grader.stats.rounding import to_digits, unit

Band = tuple[float, float]

MOST_ROUNDS = 4  # of reusing answers that were themselves worked from reused answers
MISTAKE_SPREAD = 0.01  # the most that rounded working is taken to move a mistaken answer, as a share of it
_SLACK = 1e-8  # keeps the edge of a tolerance inside it once the band is printed


class MistakeBand(NamedTuple):
    low: float
    high: float
    mistakes: list[Mistake]  # several when they give the same answer


def typed_steps(task: Task) -> tuple[int, ...]:
    """An interval's centre and margin are not typed."""
    return task.steps[:2]


def honest_pieces(problem: Problem) -> dict[int, list[Band]]:
    """What honest working gives for each typed step, also from any right answers reused at the digits asked."""
    tasks = [task for task in problem.tasks if task.steps]
    asked = sum({1 << step for task in tasks for step in typed_steps(task)})
    reusable = [task for task in tasks if task.kind in ("number", "interval") and _feeds(problem, task, asked)]
    # The key's own answer comes last, since routes that run backwards start from the last one given.
    texts = [[typed_answer(problem, task, {}, task.question.digits)] for task in reusable]
    for _ in range(MOST_ROUNDS):
        answers = [
            read_answer(problem, task, text, NO_HABIT)
            for task, row in zip(reusable, texts, strict=True)
            for text in row
        ]
        sheet = Sheet(problem.key, answers, problem.exercise.digits)
        for task, row in zip(reusable, texts, strict=True):
            reached = {step: _reach(sheet, task, step) for step in typed_steps(task)}
            for end in (min, max):
                extremes = {step: end(map(end, pieces)) for step, pieces in reached.items()}
                if (text := typed_answer(problem, task, extremes, task.question.digits)) not in row:
                    row.insert(0, text)
        if sum(map(len, texts)) == len(answers):
            break
    pieces: dict[int, list[Band]] = {}
    for task in tasks:
        for step in typed_steps(task):
            pieces.setdefault(step, []).extend(_reach(sheet, task, step))
    return pieces


def _feeds(problem: Problem, task: Task, asked: int) -> bool:
    steps = [problem.key.plan.steps[index] for index in typed_steps(task)]
    return any((step.feeds | step.feeds_back) & asked & ~(1 << step.index) for step in steps)


def _reach(sheet: Sheet, task: Task, step: int) -> list[Band]:
    return [(sheet.key[step], sheet.key[step]), *sheet.honest(task.question.digits + 1).reach(step)]


def rounding_alike(low: float, high: float, digits: int) -> Band:
    """Every number that rounds to the same digits as one in this range: extra digits never hurt."""
    low, high = to_digits(low, digits), to_digits(high, digits)
    # Just below a power of ten the last digit is worth a tenth as much.
    return low - unit(low - abs(low) * 1e-9, digits) / 2, high + unit(high + abs(high) * 1e-9, digits) / 2


def right_bands(task: Task, key: float, pieces: list[Band]) -> list[Band]:
    if task.kind == "count":
        return [(key, key)]
    question = task.question
    bands = [rounding_alike(low, high, question.digits) for low, high in pieces]
    if allowed := max(question.tolerance.absolute, question.tolerance.relative * abs(key), ZERO * (key == 0)):
        allowed += _SLACK * (allowed + abs(key))
        bands.append((key - allowed, key + allowed))
    if question.ask == "p":  # right to as many decimals as typed; with more than these it has the digits asked
        for low, high in pieces:
            for decimals in range(P_DECIMALS, P_DECIMALS + 12):
                if 10.0**-decimals > unit(high, question.digits):
                    bands.append((round(low, decimals), round(high, decimals)))
    return _joined(bands)


def _joined(bands: Iterable[Band]) -> list[Band]:
    joined: list[Band] = []
    for low, high in sorted(bands):
        if joined and low <= joined[-1][1] + abs(low) * 1e-12:
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        else:
            joined.append((low, high))
    return joined


def mistake_bands(
    task: Task, key: float, pieces: list[Band], right: list[Band], mistaken: Iterable[tuple[float, Mistake]]
) -> list[MistakeBand]:
    """A band for each wrong answer that mistakes give. No two overlap, so that none can hide another."""
    digits, exact = task.question.digits, task.kind == "count"
    by_answer: dict[float, list[Mistake]] = {}
    for value, mistake in mistaken:
        answer = value if exact else to_digits(value, digits)
        for low, high in right:
            if low <= answer <= high:
                break
        else:
            by_answer.setdefault(answer, []).append(mistake)
    # A student who makes a mistake rounds the working as much as one who makes none.
    spread = min(MISTAKE_SPREAD, max(abs(end - key) for piece in pieces for end in piece) / abs(key)) if key else 0
    answers, bands = sorted(by_answer), []
    for position, answer in enumerate(answers):
        margin = 0 if exact else abs(answer) * spread + unit(answer, digits) / 2
        if task.question.ask == "p":
            margin = max(margin, 10.0**-P_DECIMALS / 2)
        below = (answers[position - 1] + answer) / 2 if position else -inf
        above = (answer + answers[position + 1]) / 2 if position + 1 < len(answers) else inf
        bands.append(MistakeBand(max(answer - margin, below), min(answer + margin, above), by_answer[answer]))
    return bands
