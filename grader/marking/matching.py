"""Matching a wrong answer against the catalogue: one mistake, or two at once."""

from collections.abc import Iterator
from itertools import combinations
from math import nan
from typing import Any, NamedTuple

from grader.marking.answers import Claim
from grader.marking.catalogue import Placed, placed_at
from grader.marking.findings import Case, Finding, Named, Option
from grader.marking.supposed import Fault, middles
from grader.marking.trail import Trail
from grader.stats.formula import UNDEFINED

# How loosely a mistake may match when one answer is all the evidence for it, as a share of that answer. A random slip
# lands that near about as often, so these bound the chance of a confident wrong diagnosis.
LOOSEST_COMMON = 0.024
LOOSEST_RARE = 0.012
LOOSEST_DISPUTED = 0.003  # when a right answer should have been spoiled by it
FAR_OFF_ALLOWANCE = 8  # slips crowd around the right value, so far from it a looser match will do
CLOSE_ENOUGH = 0.004  # at three digits, a match that needs no test against the band
SPOILED = 0.01  # a change that rounding would not hide
BORROWED = 0.002  # the rounding allowed in a right value that a wrong formula borrows from a later step


def single_mistakes(case: Case, trail: Trail) -> Iterator[Option]:
    answer = case.answer
    direct_inputs = {source for route in case.sheet.steps[answer.task.steps[0]].routes for source in route.inputs}
    finer = 10.0 ** min(0, 3 - answer.task.question.digits)
    allowance = FAR_OFF_ALLOWANCE if trail.is_far_off else 1
    for placed in _suspects(case, trail):
        mistake = placed.mistake
        is_aside = placed.step not in trail.usual_way
        # Off the usual way, a mistake needs either a short route to this answer or other answers to vouch for it.
        if is_aside and placed.step.index not in direct_inputs and not case.others:
            continue
        faults = _faults(case, placed)
        if not (values := trail.leads_near(faults)):
            continue
        is_measured = answer.task.kind in ("number", "interval")
        looseness = trail.looseness(values) if is_measured else 0.0
        clashes, detours, elsewhere = _consequences(case, faults)
        if clashes or is_aside:
            is_plausible = (mistake.common or allowance > 1) and (not is_aside or placed.step.index in direct_inputs)
            limit = LOOSEST_DISPUTED if is_plausible else 0.0
        else:
            limit = LOOSEST_COMMON if mistake.common and not detours else LOOSEST_RARE
        if not case.is_possible and placed.step.index not in answer.task.steps:
            limit = min(limit, CLOSE_ENOUGH / allowance)
        convincing = looseness <= limit * allowance
        if not convincing and (clashes > len(case.others) or not case.reaches_others(placed.step)):
            continue
        working = case.working.assuming(faults)
        is_close = is_measured and len(answer.claims) == 1 and looseness <= CLOSE_ENOUGH * allowance * finer
        if is_close or working.fits(answer, loosely=answer.short):
            prior = (
                (1 if mistake.common else 2)
                * (2 if mistake.together else 1)
                * (1 + detours + 4 * clashes + 2 * is_aside)
            )
            option = case.option(
                Finding("mistake", (Named(mistake, placed.step),)),
                working,
                max(looseness, elsewhere, CLOSE_ENOUGH / 2) * prior,
            )
            if convincing or case.unexplained.left - option.left >= max(1, clashes):
                yield option


def pairs_of_mistakes(case: Case, trail: Trail) -> Iterator[Option]:
    """Among so many pairs one fits a lone number by chance, so a pair must explain more, or match to every digit."""
    if not (case.others or trail.telling.is_long):
        return
    usual = [
        (it, _faults(case, it)) for it in _suspects(case, trail) if it.mistake.common and it.step in trail.usual_way
    ]
    usual = [(placed, faults) for placed, faults in usual if not _consequences(case, faults).clashes]
    for (first, one), (second, other) in combinations(usual, 2):
        if one.keys().isdisjoint(other) and (values := trail.leads_near(one | other)):
            working, looseness = case.working.assuming(one | other), trail.looseness(values)
            if looseness <= LOOSEST_RARE and working.fits(case.answer):
                both = (Named(first.mistake, first.step), Named(second.mistake, second.step))
                option = case.option(Finding("both", both), working, looseness)
                if option.left < case.unexplained.left or looseness <= LOOSEST_DISPUTED / 5:
                    yield option


def _suspects(case: Case, trail: Trail) -> list[Placed]:
    # Half of all guesses would fit a yes-or-no answer, so only its own step is looked at.
    steps = trail.steps[-1:] if case.answer.task.kind == "choice" else trail.steps
    found = {
        id(placed): placed
        for step in steps
        for placed in placed_at(case.sheet.key.plan, step)
        if placed.feeds & trail.needed == trail.needed and case.working.faults.keys().isdisjoint(placed.routes)
    }
    return list(found.values())


def _faults(case: Case, placed: Placed) -> dict[int, Fault]:
    faults = {}
    for index, route in placed.routes.items():
        fixed = {}
        for source in placed.undisturbed(index):
            value = case.sheet.key[source]
            slack = abs(value) * BORROWED if case.sheet.steps[source].kind == "number" else 0
            piece = (value - slack, value + slack) if slack else (value, value)
            fixed[source] = case.working.reach(source) if source == index else (piece,)
        faults[index] = Fault(route, fixed)
    return faults


class _Consequences(NamedTuple):
    clashes: int  # right answers that the faults would spoil by every route
    detours: int  # those that they would spoil by the usual route only
    looseness: float  # of the match with the other wrong answers that they reach


def _consequences(case: Case, faults: dict[int, Fault]) -> _Consequences:
    sheet, values = case.sheet, dict[int, Any]()
    changed = blocked = 0
    for step in sheet.steps[min(faults) :]:
        fault = faults.get(step.index)
        route = fault.route if fault else step.routes[0] if step.routes else None
        # Past a wrong answer, the right value may have been used.
        if route and (fault or route.reads & changed) and all(map(sheet.accepted, sheet.typed.get(step.index, ()))):
            fixed = {at: middles(pieces)[0] for at, pieces in fault.fixed.items() if pieces} if fault else {}
            inputs = [
                fixed[at] if at in fixed else values[at] if at in values else sheet.key[at] for at in route.inputs
            ]
            try:
                values[step.index] = route.formula.exact(*inputs)
            except UNDEFINED:
                values[step.index] = nan
            changed |= 1 << step.index
            if fault or all(each.reads & blocked for each in step.routes):
                blocked |= 1 << step.index

    def is_spoiled(claim: Claim) -> bool:
        slack, (low, high) = SPOILED * abs(claim.value), claim.tolerated
        return claim.step in values and not low - slack <= values[claim.step] <= high + slack

    spoiled = [list(filter(is_spoiled, answer.claims)) for answer in case.right if answer.task.kind != "choice"]
    clashes = sum(any(blocked >> claim.step & 1 for claim in claims) for claims in spoiled)
    reached = [claim for answer in case.others if (claim := answer.claims[-1]).step in values and claim.value]
    looseness = max([2 * abs(values[claim.step] / claim.value - 1) for claim in reached], default=0.0)
    return _Consequences(clashes, sum(map(bool, spoiled)) - clashes, min(LOOSEST_COMMON, looseness))
