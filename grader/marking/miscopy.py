"""One value copied wrongly from the table, or one row skipped. It moves every sum, so it looks like several errors."""

from collections.abc import Iterator
from decimal import Decimal
from heapq import nsmallest
from math import copysign, inf, log

from grader.marking.answers import Answer, Claim
from grader.marking.sheets import Sheet, usual_error
from grader.stats.columns import Column
from grader.stats.formula import UNDEFINED
from grader.stats.plan import Key
from grader.stats.rounding import plain

Table = tuple[Column, Column]

MOST_ROWS = 60  # longer tables are pasted, not typed
MOST_DECIMALS = 12
FEWEST_WITNESSES = 3  # some slip of the finger fits any two numbers
WITNESSES = ("mean_x", "mean_y", "sxx", "sxy", "sst", "sd_x", "sd_y", "b", "a", "r", "r2", "sse", "s", "se_b", "t")
MOMENTS = ("n", "mean_x", "mean_y", "sxx", "sxy", "sst", "sse")
LEEWAY = 2  # times the usual rounding error
MOST_TRIED = 3


def is_miscopied(sheet: Sheet, answers: list[Answer]) -> bool:
    """Whether every answer is right for such a table."""
    key = sheet.key
    claims = [each[0] for index, each in sheet.typed.items() if sheet.steps[index].name in WITNESSES]
    if len(claims) < FEWEST_WITNESSES or not 3 < len(key.known.get("raw_x", ())) <= MOST_ROWS:
        return False
    for _, table in nsmallest(MOST_TRIED, _near_tables(key, sorted(claims, key=lambda it: (sheet.accepted(it), it)))):
        other = Sheet(key.with_rows(*table), answers, sheet.keep - 1)
        other.settle()
        if all(map(other.is_right, answers)):
            return True
    return False


def _near_tables(key: Key, claims: list[Claim]) -> Iterator[tuple[float, Table]]:
    """Each with how far it leaves the claims. Changing the sums by one row spares adding a thousand tables up."""
    raw = key.known["raw_x"], key.known["raw_y"]
    trial, steps = key.with_rows(*raw), [step.index for name in MOMENTS if (step := key.plan.find(name))]
    goals = [(claim.step, claim.value, LEEWAY * usual_error(claim)) for claim in claims]

    def distance(sums: tuple[float, ...]) -> float:
        trial.clear()
        trial.update(zip(steps, (*sums, sums[5] - sums[4] ** 2 / sums[3]), strict=True))
        total = 0.0
        for step, value, leeway in goals:
            if not (miss := abs(trial[step] - value)) < leeway:
                return inf
            total += miss / leeway
        return total

    whole, decimals = tuple(key[step] for step in steps[:-1]), list(map(_decimals, raw))
    for row, point in enumerate(zip(key.named("x"), key.named("y"), strict=True)):
        rest = _with_point(whole, -1, *point)
        if rest[3] > 0 and (found := distance(rest)) < inf:
            yield found, (raw[0][:row] + raw[0][row + 1 :], raw[1][:row] + raw[1][row + 1 :])
        for axis, column in enumerate(raw):
            is_logged = point[axis] != column[row]
            for value in _slips_of(column[row], decimals[axis]):
                try:
                    used = log(value) if is_logged else value
                    found = distance(
                        _with_point(rest, 1, point[0], used) if axis else _with_point(rest, 1, used, point[1])
                    )
                except UNDEFINED:
                    continue
                if found < inf:
                    changed = (*column[:row], value, *column[row + 1 :])
                    yield found, (raw[0], changed) if axis else (changed, raw[1])


def _with_point(sums: tuple[float, ...], sign: int, x: float, y: float) -> tuple[float, ...]:
    """Welford's update, which adds a row to the first six `MOMENTS` or takes one away."""
    n, mean_x, mean_y, sxx, sxy, sst = sums
    across, up, count = x - mean_x, y - mean_y, n + sign
    weight = sign * n / count
    return (
        count,
        mean_x + sign * across / count,
        mean_y + sign * up / count,
        sxx + weight * across * across,
        sxy + weight * across * up,
        sst + weight * up * up,
    )


def _decimals(column: Column) -> int:
    return min(MOST_DECIMALS, max(0, *[-int(Decimal(plain(value)).as_tuple().exponent) for value in column]))


def _slips_of(value: float, decimals: int) -> list[float]:
    """A digit wrong, dropped or doubled; two exchanged; the point moved or left out; the sign lost."""
    digits, scale = str(round(abs(value) * 10**decimals)), copysign(10**decimals, value)
    typed = {digits + "0" * decimals}
    for at, digit in enumerate(digits):
        before, after = digits[:at], digits[at + 1 :]
        typed.update([before + other + after for other in (*"0123456789", "", digit * 2)])
        typed.add(before + after[:1] + digit + after[1:])
    return [int(text or "0") / scale for text in typed] + [value * 10, value / 10, abs(value)]
