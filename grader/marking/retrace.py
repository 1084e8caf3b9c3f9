"""Working a paper through as an imagined student would, to see how nearly that gives the answers typed."""

from collections.abc import Iterator, Mapping
from math import inf, log1p
from typing import Any

from grader.marking.answers import Claim
from grader.marking.catalogue import Placed
from grader.marking.habits import Way, habit_of, moves_of
from grader.marking.sheets import Sheet
from grader.stats.formula import UNDEFINED
from grader.stats.plan import Key, mask_of
from grader.stats.rounding import to_digits

# Each imagined student stands for others who differ a little, so a near miss counts for something. "Near" is measured
# against the last digit asked, and against the honest band, which shows how much the step magnifies rounding.
BLUR_OF_DIGIT = 0.011
BLUR_OF_BAND = 0.0015
TAIL = 4.0  # the chance of a miss falls with this power of its size
FURTHER = 0.4  # and with this for each miss but the worst, since one odd step moves many answers

Weights = Mapping[int, float]  # for the misses at some steps; the rest have 1
AS_IS: Weights = {}
Miss = tuple[int, float, float]  # a step, the cost of the miss there, and that of spreading the chance thin


class _DeadEnd(Exception):
    """No route to some step can be taken, as when a sum of squares has gone below zero."""


class Retracing:
    def __init__(self, sheet: Sheet, keys: list[Key]) -> None:
        """The later keys are those of a student who rounds the logarithms."""
        self.sheet, self.keys = sheet, keys
        self.claims = {
            index: claims[0]
            for index, claims in sheet.typed.items()
            if sheet.steps[index].is_measure or sheet.steps[index].kind == "count"
        }
        self._typed = mask_of(self.claims)
        self._starts: dict[int, tuple[list[Any], list[Any]]] = {}
        self._totals: dict[tuple[Any, ...], float] = {}
        self._blurs: dict[int, tuple[float, float]] = {}

    def cost(self, student: int, mistake: Placed | None = None, most: float = inf, weights: Weights = AS_IS) -> float:
        """Minus the logarithm of the chance of the digits typed. The student stops once it is past `most`."""
        cost = total = worst = thinnest = 0.0
        try:
            for index, miss, thinning in self._misses(student, mistake):
                weight = weights.get(index, 1)
                total, worst = total + weight * miss, max(worst, weight * miss)
                thinnest = max(thinnest, weight * thinning)
                if (cost := thinnest + TAIL * worst + FURTHER * (total - worst)) > most:
                    break
        except _DeadEnd:
            return inf
        return cost

    def _misses(self, student: int, mistake: Placed | None) -> Iterator[Miss]:
        """At a step that was asked, the student takes the route that comes nearest."""
        sheet, habit, faults = self.sheet, habit_of(student), mistake.routes if mistake else {}
        digits = 0 if habit.spare_digits is None else sheet.keep + habit.spare_digits
        row_digits = (digits or sheet.keep) if habit.rounds_rows and sheet.short_table else 0
        right, start = self._start(student % len(self.keys) if row_digits else 0)
        worked, reused = start.copy(), start.copy()
        moves = moves_of(student, sheet.key.plan, self._typed, mask_of(faults))
        reached = mistake.feeds if mistake else 0
        claims = self.claims
        for index, is_number, ways, reuses, rounds, rounds_inside in moves:
            if not is_number:
                if not reached >> index & 1:
                    continue
                rounds = rounds_inside = False
            claim, values, gap, value = claims.get(index), reused if reuses else worked, inf, None
            for way in ways:
                try:
                    if way is None:
                        if reached >> index & 1 and index not in faults:
                            continue
                        result = right[index]
                    elif way.over_rows:
                        result = self._total(way, values, row_digits, rounds_inside)
                    elif rounds_inside and digits and way.by_hand:
                        result = way.by_hand(*way.inputs(values), digits)
                    else:
                        result = way.exact(*way.inputs(values))
                    if mistake and index in faults:
                        result = _mistaken(mistake, index, result, values if way else right, right)
                except UNDEFINED:
                    continue
                if rounds and digits:
                    result = to_digits(result, digits)
                if claim is None or claim.fine[0] <= result <= claim.fine[1]:
                    value, gap = result, 0.0
                    break
                nearest = claim.fine[result > claim.value]
                if abs(result - nearest) < gap:
                    value, gap = nearest, abs(result - nearest)
            if value is None:
                raise _DeadEnd
            worked[index], reused[index] = value, claim.value if claim else value
            if claim and gap:
                blur, thinning = self._blur(claim)
                yield index, log1p(gap / blur), thinning

    def _blur(self, claim: Claim) -> tuple[float, float]:
        """The size of a near miss, and the cost of spreading a student's chance over that many typed digits."""
        if claim.step not in self._blurs:
            band = self.sheet.honest(self.sheet.keep).extent(claim.step)
            blur = BLUR_OF_DIGIT * (claim.zone[1] - claim.zone[0]) + BLUR_OF_BAND * band or 1e-9
            self._blurs[claim.step] = blur, log1p(blur / (claim.fine[1] - claim.fine[0] or blur))
        return self._blurs[claim.step]

    def _total(self, way: Way, values: list[Any], digits: int, rounds_inside: bool) -> float:
        """Sums over the rows are the slow part, and the same few come up again and again."""
        function, inputs = way.exact, way.inputs(values)
        if digits and (rounded := way.by_hand if rounds_inside else way.by_cells):
            function, inputs = rounded, (*inputs, digits)
        total = self._totals.get(memo := (function, inputs))
        if total is None:
            total = self._totals[memo] = function(*inputs)
        return total

    def _start(self, which: int) -> tuple[list[Any], list[Any]]:
        """The right values, and the same with what is read off a calculator written down."""
        if which not in self._starts:
            key, steps = self.keys[which], self.sheet.steps
            right: list[Any] = [
                key[step.index] if step.is_measure or step.kind not in ("number", "choice") else None for step in steps
            ]
            read_off = [
                to_digits(right[step.index], self.sheet.keep) if step.is_read_off else right[step.index]
                for step in steps
            ]
            self._starts[which] = right, read_off
        return self._starts[which]


def _mistaken(mistake: Placed, index: int, own: Any, values: list[Any], right: list[Any]) -> Any:
    """A wrong formula may start from the step's own right value."""
    route, undisturbed = mistake.routes[index], mistake.undisturbed[index]
    return route.formula.exact(
        *[own if at == index else right[at] if at in undisturbed else values[at] for at in route.inputs]
    )
