"""The mistakes that are small enough to hide inside the honest band of a paper."""

from functools import lru_cache
from math import inf, isnan, prod
from typing import NamedTuple

from grader.marking.answers import Claim
from grader.marking.catalogue import Placed, placed_at
from grader.marking.matching import faults_of
from grader.marking.paths import Path, behind, path_from, up_to_answers, walk
from grader.marking.sheets import Sheet
from grader.marking.supposed import Supposed
from grader.stats.plan import Plan, mask_of

NO_CHANGE = 1e-5  # as a share of the key


class _Lead(NamedTuple):
    placed: Placed
    path: Path
    shown: list[int]  # the answers in which the mistake first shows
    unavoidable: list[int]  # those of them that it reaches by every route


def hidden_mistakes(sheet: Sheet, claims: dict[int, Claim], strayed: list[Claim]) -> list[Placed]:
    """Those that come nearest to the answers are first.

    A mistake need only do no worse than the key, since a slope that is off in its fourth digit may show only in SSE.
    """
    key, working, band = sheet.key, Supposed.carrying(sheet), sheet.honest(sheet.keep)
    digits = {at: claim.zone[1] - claim.zone[0] for at, claim in claims.items()}
    leeway = {at: digits[at] + band.extent(at) for at in claims}
    windows = {at: (claim.value - leeway[at], claim.value + leeway[at]) for at, claim in claims.items()}

    def is_plausible(at: int, value: float) -> bool:
        most = min(leeway[at], abs(key[at] - claims[at].value) + digits[at] / 2)
        return bool(abs(value - claims[at].value) <= most and abs(value - key[at]) > NO_CHANGE * abs(key[at]))

    def distance(at: int, value: float) -> float:
        return abs(value - claims[at].value) + digits[at] / 2 or 1e-300

    goals, nearness = mask_of(claim.step for claim in strayed), {}
    for placed, path, shown, unavoidable in _leads(key.plan, mask_of(claims)):
        if placed.feeds & goals:
            values = walk(path, faults_of(working, placed), key, key, {at: windows[at] for at in unavoidable})
            if values and any(is_plausible(at, values[at]) for at in shown):
                ratios = (distance(at, values[at]) / distance(at, key[at]) for at in shown)
                nearness[placed] = prod(inf if isnan(ratio) else ratio for ratio in ratios)
    return sorted(nearness, key=nearness.__getitem__)


@lru_cache(maxsize=512)
def _leads(plan: Plan, typed: int) -> list[_Lead]:
    found = []
    for placed in dict.fromkeys(it for step in plan.among(behind(plan, typed)) for it in placed_at(plan, step)):
        faulty = mask_of(placed.routes)
        path = path_from(plan, faulty, up_to_answers(plan, faulty, typed), goals=typed)
        shown = [step.index for step in plan.among(path.changed & typed)]
        found.append(_Lead(placed, path, shown, [at for at in shown if path.blocked >> at & 1]))
    return found
