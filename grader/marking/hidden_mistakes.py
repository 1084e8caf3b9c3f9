"""The mistakes that are small enough to hide inside the honest band of a paper."""

from collections.abc import Iterator
from functools import cache, lru_cache

from grader.marking.answers import Claim
from grader.marking.catalogue import Placed, placed_at
from grader.marking.matching import faults_of
from grader.marking.paths import Path, behind, path_from, up_to_answers, walk
from grader.marking.sheets import Sheet
from grader.marking.supposed import Supposed
from grader.stats.plan import Plan, mask_of

NO_CHANGE = 1e-5  # as a share of the key


def hidden_mistakes(sheet: Sheet, claims: dict[int, Claim], strayed: list[Claim]) -> Iterator[Placed]:
    """Each does no worse than the key at some answer where it first shows, and spoils none that it must reach.

    It need not come nearer: a slope that is off in its fourth digit may show only in SSE.
    """
    key, working, band = sheet.key, Supposed.carrying(sheet), sheet.honest(sheet.keep)
    goals, extent = mask_of(claim.step for claim in strayed), cache(band.extent)
    for placed, path, shown in _paths(key.plan, mask_of(claims)):
        if not placed.feeds & goals:
            continue
        values, is_suspect = walk(path, faults_of(working, placed), key, key, {}) or {}, False
        for index in shown:
            claim, value, right = claims[index], values[index], key[index]
            miss, digit = abs(value - claim.value), claim.zone[1] - claim.zone[0]
            if miss <= digit + extent(index):
                is_no_worse = miss <= abs(right - claim.value) + digit / 2
                is_suspect |= is_no_worse and abs(value - right) > NO_CHANGE * abs(right)
            elif path.blocked >> index & 1:
                break
        else:
            if is_suspect:
                yield placed


@lru_cache(maxsize=512)
def _paths(plan: Plan, typed: int) -> list[tuple[Placed, Path, list[int]]]:
    """Every mistake behind the answers, with the way to those where it first shows."""
    found = []
    for placed in dict.fromkeys(it for step in plan.among(behind(plan, typed)) for it in placed_at(plan, step)):
        faulty = mask_of(placed.routes)
        path = path_from(plan, faulty, up_to_answers(plan, faulty, typed), goals=typed)
        found.append((placed, path, [step.index for step in plan.among(path.changed & typed)]))
    return found
