"""Imagined honest students: what each rounds or reuses, and the order in which each takes the steps.

They hold no numbers, so they serve a whole class. They come from fixed seeds, so a paper is always marked alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from math import fsum, sqrt
from operator import or_
from random import Random
from typing import Any, NamedTuple

from grader.stats.formula import Function
from grader.stats.plan import Picker, Plan, Route, Step, mask_of, picker
from grader.stats.quantities import IN_REGRESSION_MODE, ON_PRINTOUTS

POSTPONED = 0.25  # the chance that a step waits for later ones, as r may for R²
READ_OFF = 0.15  # the chance that a figure which calculators show is copied from one
PRINTED = 0.5  # and that somebody with software copies a figure from its printout
ORDERS = 47  # a prime, so that every plain habit meets every order


class Habit(NamedTuple):
    spare_digits: int | None  # in the working, beyond the least allowed; None rounds nothing
    reuses: float = 0.0  # the chance that a step takes answers as typed, and not the longer numbers behind them
    rounds_rows: bool = False
    rounds: float = 1.0  # the chance of rounding a step
    rounds_inside: float = 0.0  # and of rounding each operation in it
    has_software: bool = False  # some answers may come from it, whatever the working by hand gives

    @property
    def rounds_only_answers(self) -> bool:
        return self.spare_digits is None and self.reuses > 0 and not self.rounds_rows


@dataclass(eq=False, slots=True)
class Way:
    """A route, made ready to be taken many times."""

    inputs: Picker
    exact: Function
    by_hand: Function | None  # takes the digits to keep as a last value
    by_cells: Function | None  # the same for a column's total, with only the table's cells rounded
    over_rows: bool
    reads: int  # a mask of its inputs
    needs: int  # and of those that must be worked out first


# What a student does at one step: its index, whether it is a number, the ways to try in turn (None copies the right
# value from a machine), and whether to reuse typed answers, to round, and to round inside it.
Move = tuple[int, bool, tuple[Way | None, ...], bool, bool, bool]
Choice = tuple[int, tuple[Way | None, ...]]  # a mask of the steps that the ways read, and the ways

_PLAIN = (
    Habit(0),
    Habit(0, reuses=1),
    Habit(None, reuses=1, has_software=True),
    Habit(0, rounds_rows=True),
    Habit(None),
    Habit(0, rounds_rows=True, rounds_inside=1),
)
_ROUND = 2 * len(_PLAIN)  # after this many students the plain habits repeat
_MIXED = (
    [0, 0, 0, 0, 1, 2, None],
    [0, 0.5, 1, 1],
    [False, True],
    [1, 1, 0.6],
    [0, 0, 0.7],
    [False, False, False, True],
)


@cache
def habit_of(student: int) -> Habit:
    """Every other student has one of the plain habits, and the rest mix them."""
    if student % 2 == 0:
        return _PLAIN[student // 2 % len(_PLAIN)]
    random = Random(-student).random  # Python keeps this sequence from one release to the next, unlike that of choice
    options: Sequence[Sequence[Any]] = _MIXED
    return Habit(*[each[int(random() * len(each))] for each in options])


@cache
def _routes_from(seat: int) -> list[tuple[float, float]]:
    """For each step, a start and an irrational stride, so that students of one habit soon cover every route."""
    random = Random(seat).random
    is_exact = habit_of(seat) == Habit(None)  # the first of these takes the usual route at every step
    return [
        (0 if is_exact else random(), sqrt(prime)) for prime in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41) * 5
    ]


def moves_of(student: int, plan: Plan, typed: int, faulty: int) -> list[Move]:
    """The way to the steps in the mask `typed`. There the student tries each route, and elsewhere takes one.

    Some students start with a faulty step, as by copying the wrong line of a printout, and work backwards from it.
    """
    copied = 0
    for step in plan.among(faulty) if student % ORDERS % 3 == 1 else ():
        copied |= bool(step.feeds_back and not step.is_read_off) << step.index
    return _moves(student, plan, typed, copied)


@lru_cache(maxsize=8192)
def _moves(student: int, plan: Plan, typed: int, copied: int) -> list[Move]:
    _, reuses, _, rounds, rounds_inside, has_software = habit_of(student)
    turn, seat = divmod(student, _ROUND)
    random, routes, used, moves = Random(student).random, _routes_from(seat), typed, list[Move]()
    for index, is_number, name, choices in _order(student % ORDERS, plan, typed, copied):
        if used >> index & 1:
            start, stride = routes[index % len(routes)]
            reads, tried = choices[int((start + turn * stride) % 1 * len(choices))]
            used |= reads
            is_printed = has_software and name in ON_PRINTOUTS
            if is_printed or name in IN_REGRESSION_MODE or (has_software and typed >> index & 1):
                tried = (None, *tried) if random() < (PRINTED if is_printed else READ_OFF) else (*tried, None)
            moves.append((index, is_number, tried, random() < reuses, random() < rounds, random() < rounds_inside))
    return moves[::-1]


@lru_cache(maxsize=4096)
def _order(number: int, plan: Plan, typed: int, copied: int) -> list[tuple[int, bool, str, list[Choice]]]:
    """The steps that feed the typed ones, last first, each with the routes that are open when a student comes to it."""
    random = Random(number).random
    pending = [step for step in plan.steps if step.routes and step.feeds & typed and not copied >> step.index & 1]
    postponed = [it for it in pending if number and it.back_routes and not it.is_read_off and random() < POSTPONED]
    awaited = {step: _way_back(plan, step, random()) for step in postponed}
    undone = mask_of(step.index for step in plan.steps if step.routes) & ~copied
    order: list[tuple[Step, tuple[Way, ...]]] = [(step, (_as_it_stands(step),)) for step in plan.among(copied)]
    while pending:
        for step in pending:
            ways = [way for way in _ways(plan, step) if not way.needs & undone]
            if ways and (step not in awaited or awaited[step] in ways):
                way_back = None if typed >> step.index & 1 else awaited.get(step)
                order.append((step, (way_back,) if way_back else tuple(ways)))
                undone ^= 1 << step.index
                pending.remove(step)
                break
        else:
            del awaited[next(iter(awaited))]
    return [
        (step.index, step.kind == "number", step.name, _choices(ways, typed >> step.index & 1))
        for step, ways in reversed(order)
    ]


def _way_back(plan: Plan, step: Step, draw: float) -> Way | None:
    """One of the routes that start from a later step. With none to wait for, the step comes last."""
    later = [way for way in _ways(plan, step) if way.needs >> step.index]
    return later[int(draw * len(later))] if later else None


@lru_cache(maxsize=8192)
def _choices(ways: tuple[Way, ...], is_typed: bool) -> list[Choice]:
    """Each way by itself; at a typed step, followed by all the others."""
    if not is_typed:
        return [(way.reads, (way,)) for way in ways]
    reads = reduce(or_, [way.reads for way in ways])
    return [(reads, tuple(dict.fromkeys(ways[first:] + ways[:first]))) for first in range(len(ways))]


@lru_cache(maxsize=8192)
def _ways(plan: Plan, step: Step) -> list[Way]:
    """The usual route counts twice. So does an unrounded shortcut, which also stands for a calculator."""
    unrounded = [it for it in step.shortcuts if all(plan.steps[at].kind != "number" for at in it.inputs)]
    read_off = mask_of(it.index for it in plan.steps[step.index + 1 :] if it.is_read_off)
    ways = [_way(route, read_off) for route in step.routes + step.back_routes + step.detours + unrounded]
    return ways[:1] + ways + ways[len(ways) - len(unrounded) :]


def _as_it_stands(step: Step) -> Way:
    return Way(picker([step.index]), float, None, None, False, 0, 0)


def _way(route: Route, read_off: int) -> Way:
    formula = route.formula
    by_hand, by_cells = None if formula.over_rows else formula.by_hand, None
    if formula.is_column_total:
        by_hand, by_cells = _adding(formula.row_terms("hand")), _adding(formula.row_terms("cells"))
    return Way(route.values, formula.exact, by_hand, by_cells, formula.over_rows, route.reads, route.reads & ~read_off)


def _adding(terms: Function) -> Function:
    return lambda *values: fsum(terms(*values))
