"""Faults followed by the usual routes, with one value a step. It is the quickest trial, and most causes fail it."""

from collections.abc import Mapping
from functools import lru_cache
from math import nan
from typing import Any, NamedTuple

from grader.marking.supposed import Fault, middles
from grader.stats.formula import UNDEFINED
from grader.stats.plan import Key, Plan, Route

Windows = Mapping[int, tuple[float, float]]  # for some steps, the range in which the value must come


class Path(NamedTuple):
    """It depends on where the faults are and not on what they are, so it serves many mistakes and a whole class."""

    steps: list[tuple[int, list[Route]]]  # each step that changes and the routes to try there; none at a fault
    inputs: list[int]  # the steps that those routes read and that do not change
    changed: int
    blocked: int  # a mask of the steps to which no route goes round the faults


@lru_cache(maxsize=8192)
def path_from(plan: Plan, faulty: int, among: int, goals: int = 0) -> Path:
    """With `goals`, each step takes the first route that carries the change, and a goal takes them all."""
    steps = []
    changed = blocked = read = 0
    for step in plan.among(among):
        bit = 1 << step.index
        routes = [it for it in step.routes[: None if goals else 1] if it.reads & changed and not faulty & bit]
        if routes or faulty & bit:
            steps.append((step.index, routes if goals & bit else routes[:1]))
            for route in steps[-1][1]:
                read |= route.reads
            changed |= bit
            blocked |= bit * (not routes or all(it.reads & blocked for it in step.routes + step.detours))
    return Path(steps, [step.index for step in plan.among(read & ~changed)], changed, blocked)


@lru_cache(maxsize=512)
def behind(plan: Plan, mask: int) -> int:
    """These steps and all that a route or a detour to them goes through."""
    for step in reversed(plan.steps):
        for route in step.routes + step.detours if mask >> step.index & 1 else ():
            mask |= route.reads
    return mask


@lru_cache(maxsize=8192)
def up_to_answers(plan: Plan, faulty: int, typed: int) -> int:
    """The steps that faults reach without passing through an answer."""
    reached = passed_on = 0
    for step in plan.among(behind(plan, typed)):
        bit = 1 << step.index
        if faulty & bit or any(route.reads & passed_on for route in step.routes):
            reached |= bit
            passed_on |= bit & ~typed
    return reached


def walk(
    path: Path, faults: dict[int, Fault], key: Key, rest: Mapping[int, Any], windows: Windows
) -> dict[int, Any] | None:
    """The values along the path, or None once no route comes inside a window. `rest` has those of the other steps."""
    values = {at: rest[at] for at in path.inputs}
    for index, routes in path.steps:
        for route in routes or (None,):
            try:
                if route:
                    value = route.formula.exact(*route.values(values))
                else:
                    value = _at_fault(index, faults[index], key, values, rest)
            except UNDEFINED:
                value = nan
            if index not in windows or windows[index][0] <= value <= windows[index][1]:
                values[index] = value
                break
        else:
            return None
    return values


def _at_fault(index: int, fault: Fault, key: Key, values: dict[int, Any], rest: Mapping[int, Any]) -> Any:
    route, fixed, _ = fault
    if route is None:
        return middles(fixed[index])[0]
    return route.formula.exact(
        *[
            middles(fixed[at], key[at])[0] if at in fixed else values[at] if at in values else rest[at]
            for at in route.inputs
        ]
    )
