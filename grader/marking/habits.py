"""Imagined honest students: what each rounds or reuses, and the order in which each takes the steps.

They hold no numbers, so they serve a whole class. They come from fixed seeds, so a paper is always marked alike.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import fsum, sqrt
from random import Random
from typing import Any, NamedTuple

from grader.stats.formula import Function
from grader.stats.plan import Picker, Plan, Route, Step

POSTPONED = 0.25  # the chance that a step waits for later ones, as r may for R²
READ_OFF = 0.15  # the chance that a figure which calculators show is copied from one
ORDERS = 23  # a prime, so that every plain habit meets every order


class Habit(NamedTuple):
    spare_digits: int | None  # in the working, beyond the least allowed; None rounds nothing
    reuses: float = 0.0  # the chance that a step takes answers as typed, and not the longer numbers behind them
    rounds_rows: bool = False
    rounds: float = 1.0  # the chance of rounding a step
    rounds_inside: float = 0.0  # and of rounding each operation in it
    has_software: bool = False  # some answers may come from it, whatever the working by hand gives


class Choice(NamedTuple):
    """What a student does at one step."""

    route: float  # from 0 to 1, among the routes that are open
    reuses: bool
    rounds: bool
    rounds_inside: bool
    reads_off: bool


class Student(NamedTuple):
    number: int
    habit: Habit
    choices: list[Choice]


class Way(NamedTuple):
    """A route, made ready to be taken many times."""

    inputs: Picker
    exact: Function
    by_hand: Function | None  # takes the digits to keep as a last value
    over_rows: bool


_PLAIN = (Habit(0), Habit(0, reuses=1), Habit(None, reuses=1), Habit(0, rounds_rows=True), Habit(None))
_ROUND = 2 * len(_PLAIN)  # after this many students the plain habits repeat
_MIXED = ([0, 0, 0, 1, None], [0, 0.5, 1, 1], [False, True], [1, 1, 0.6], [0, 0, 0.7], [False, False, False, True])


@cache
def imagined(number: int) -> Student:
    """Routes advance by an irrational stride, so that students of one habit soon cover every route between them."""
    turn, seat = divmod(number, _ROUND)
    random, start, habit = Random(number).random, Random(seat).random, _habit(number)
    chances = habit.reuses, habit.rounds, habit.rounds_inside, READ_OFF
    choices = [
        Choice((start() + turn * sqrt(prime)) % 1, *[random() < chance for chance in chances])
        for prime in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41) * 5
    ]
    return Student(number, habit, choices)


def _habit(number: int) -> Habit:
    """Every other student has one of the plain habits, and the rest mix them."""
    if number % 2 == 0:
        return _PLAIN[number // 2 % len(_PLAIN)]
    random = Random(-number).random  # Python keeps this sequence from one release to the next, unlike that of choice
    options: Sequence[Sequence[Any]] = _MIXED
    return Habit(*[each[int(random() * len(each))] for each in options])


def order_of(student: Student, plan: Plan, needed: int, faulty: int) -> list[tuple[Step, list[Way]]]:
    """The steps in a mask, each with the routes that are open by the time that the student comes to it.

    Some students start with a faulty step, as by copying the wrong line of a printout, and work backwards from it.
    """
    number = student.number % ORDERS
    return _order(number, plan, needed, faulty if number % 3 == 1 else 0)


@lru_cache(maxsize=4096)
def _order(number: int, plan: Plan, needed: int, faulty: int) -> list[tuple[Step, list[Way]]]:
    random = Random(number).random
    copied = [step for step in plan.among(faulty & needed) if step.feeds_back and not step.is_read_off]
    pending = [step for step in plan.among(needed) if step.routes and step not in copied]
    postponed = [it for it in pending if number and it.back_routes and not it.is_read_off and random() < POSTPONED]
    done = sum(1 << step.index for step in plan.steps if not step.routes or step in copied)
    order: list[tuple[Step, list[Way]]] = [(step, []) for step in copied]
    while pending:
        for step in pending:
            ways = [(needs, way) for needs, way in _ways(plan, step) if not needs & ~done]
            if ways and (step not in postponed or max(needs for needs, _ in ways) >> step.index):
                order.append((step, [way for _, way in ways]))
                done |= 1 << step.index
                pending.remove(step)
                break
        else:
            postponed.pop()
    return order


@lru_cache(maxsize=8192)
def _ways(plan: Plan, step: Step) -> list[tuple[int, Way]]:
    """Each with a mask of the steps that must be done first."""
    # A shortcut with nothing rounded in it also stands for a calculator, so it counts twice.
    unrounded = [it for it in step.shortcuts if all(plan.steps[at].kind != "number" for at in it.inputs)] * 2
    read_off = sum(1 << it.index for it in plan.steps[step.index + 1 :] if it.is_read_off)
    routes = step.routes[:1] + step.routes + step.back_routes + step.detours + unrounded
    return [(route.reads & ~read_off, _way(route)) for route in routes]


def _way(route: Route) -> Way:
    formula, inputs = route.formula, route.values
    if formula.is_column_total:
        return Way(inputs, formula.exact, lambda *values: fsum(formula.row_terms[1](*values)), True)
    return Way(inputs, formula.exact, None if formula.over_rows else formula.by_hand, formula.over_rows)
