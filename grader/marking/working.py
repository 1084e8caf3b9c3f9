"""The band of honest answers: the graph evaluated as a student might work it, by every route, with rounded steps."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from grader.marking.answers import Claim
from grader.marking.pieces import (
    Piece,
    Pieces,
    merged,
    sweep,
    with_rows_rounded,
    within,
    written_down,
)
from grader.stats.plan import Route, Step
from grader.stats.quantities import INTERVAL_PARTS, ROUND_RESIDUALS
from grader.stats.rounding import unit

if TYPE_CHECKING:
    from grader.marking.sheets import Sheet

Lines = tuple[Pieces, Pieces]  # intercepts and slopes

GAP = 5e-4  # pieces closer than this share of their size are joined, which keeps their number small
MOST_PIECES = 40
NEGLIGIBLE = 1e-3  # a stand-in this small beside the true value does the work of zero


class Working:
    most_pieces = MOST_PIECES
    is_plain = False  # each step by its first route, with no rounding inside it: part of the band, and quick

    def __init__(self, sheet: "Sheet", keep: int, starts: dict[int, Claim]) -> None:
        self.sheet, self.keep = sheet, keep
        self.starts = starts  # typed answers from which routes may run backwards
        self._reach: dict[int, Pieces] = {}
        self._onward: dict[int, Pieces] = {}
        self._starting: dict[int, Pieces] = {}
        self._lines: list[list[Lines]] | None = None

    def reach(self, index: int) -> Pieces:
        """What the routes to a step give."""
        pieces = self._reach.get(index)
        if pieces is None:
            pieces = self._reach[index] = self._work_out(self.sheet.steps[index])
        return pieces

    def extent(self, index: int) -> float:
        """From the least that the routes to a step give to the most."""
        ends = [end for piece in self.reach(index) for end in piece] or [0.0]
        return float(max(ends) - min(ends))

    def onward(self, index: int) -> Pieces:
        """What the student may have used for a step in later ones."""
        pieces = self._onward.get(index)
        if pieces is None:
            pieces = self._onward[index] = self._carry(self.sheet.steps[index])[: self.most_pieces]
        return pieces

    def gives(self, index: int, zone: Piece) -> bool:
        """A result may be written down with the working's digits before it is rounded for handing in."""
        pieces = self.reach(index)
        return bool(within(pieces, zone) or within(self._written(self.sheet.steps[index], pieces), zone))

    def afresh(self, index: int) -> list[Piece]:
        """A student may work an input out again inside a formula, by another route than gave the answer to it."""
        step = self.sheet.steps[index]
        if not step.is_measure:
            return []
        found, routes = list(self.reach(index)), [route for route in self._routes(step) if not route.tie]
        sources = dict.fromkeys(source for route in routes for source in route.inputs)
        inputs = {source: self._input_afresh(self.sheet.steps[source]) for source in sources}
        for route in routes:
            found += self._outcomes(route, route.values(inputs))
        return self._written(step, self._gathered(step, found))

    def _input_afresh(self, step: Step) -> Pieces:
        if step.is_measure and step.index in self.sheet.typed:
            return self._joined(step, [*self.onward(step.index), *self._written(step, self._again(step))])
        is_part = step.is_measure and step.name.endswith(INTERVAL_PARTS)
        return tuple(self.afresh(step.index)) if is_part else self.onward(step.index)

    def _again(self, step: Step) -> Pieces:
        return self.reach(step.index)

    def forget(self, mask: int) -> None:
        self._lines = None
        self._starting.clear()
        for memo in (self._reach, self._onward):
            for index in [index for index in memo if mask >> index & 1]:
                del memo[index]

    def _work_out(self, step: Step) -> Pieces:
        if not step.routes or step.kind == "column":
            value = self.sheet.key[step.index]
            return ((value, value),)
        return self._by(step, self._routes(step))

    def _by(self, step: Step, routes: list[Route]) -> Pieces:
        found: list[Piece] = []
        known = self._onward
        for route in routes:
            for source in route.inputs:
                if source not in known:
                    self.onward(source)
            inputs = route.values(known)
            results = (route.tie and self._tied(route, inputs, *route.tie)) or self._outcomes(route, inputs)
            found += self._with_least(step, results) if route.formula.is_column_total else results
        for route in step.back_routes:
            for source in route.inputs:
                if source > step.index and not self._can_start(source):
                    break
            else:
                inputs = [self.onward(at) if at < step.index else self._started(at) for at in route.inputs]
                found += self._outcomes(route, inputs)
        return self._gathered(step, found)

    def _gathered(self, step: Step, found: list[Piece]) -> Pieces:
        """Trimmed before joining, or trimming one route's piece would take another's small values with it."""
        return self._joined(step, self._possible(step, found) if step.is_bounded else found)

    def _routes(self, step: Step) -> list[Route]:
        return step.routes[:1] if self.is_plain else step.routes

    def _outcomes(self, route: Route, inputs: Sequence[Any]) -> list[Piece]:
        return self._with_rows(route, inputs, sweep(route.formula)(*inputs, self._keep_inside(route)))

    def _keep_inside(self, route: Route) -> int:
        """The digits to which each operation of a formula is rounded, or 0 when none is."""
        return 0 if self.is_plain or (route.formula.over_rows and not self.sheet.short_table) else self.keep

    def _with_rows(self, route: Route, inputs: Sequence[Pieces], found: list[Piece]) -> list[Piece]:
        if found and route.formula.is_column_total and self._keep_inside(route):
            return with_rows_rounded(route.formula, inputs, found, self.keep, self.sheet.noises)
        return found

    def _possible(self, step: Step, pieces: list[Piece]) -> list[Piece]:
        return [it if it[0] > 0 and (it[0] >= 1 or it[1] < 1) else _possible_part(step, *it) for it in pieces]

    def _with_least(self, step: Step, pieces: list[Piece]) -> list[Piece]:
        return pieces

    def _can_start(self, index: int) -> bool:
        return index in self.starts

    def _started(self, index: int) -> Pieces:
        if index not in self._starting:
            self._starting[index] = self._start(index)
        return self._starting[index]

    def _start(self, index: int) -> Pieces:
        """A later step's value as typed, or with the digits behind it."""
        claim, key = self.starts.get(index), self.sheet.key[index]
        copied = self._written(self.sheet.steps[index], [(key, key)])
        if claim is None:
            return tuple(copied)
        behind = within(copied, claim.zone) if self.sheet.right.get(index) else [claim.fine]
        return merged([(claim.value, claim.value), *behind], 0)

    def _tied(self, route: Route, inputs: Sequence[Pieces], follower: int, leader: int) -> list[Piece]:
        """The intercept's error offsets the slope's. Taken apart, they would give lines that nobody fitted."""
        if self._lines is None:
            self._lines = self._fitted_lines(self.sheet.steps[route.inputs[follower]], route.inputs[leader])
        outcomes, keep, chosen = sweep(route.formula), self._keep_inside(route), list(inputs)
        found: list[Piece] = []
        for lines in self._lines:
            results = []
            for chosen[follower], chosen[leader] in lines:
                results += outcomes(*chosen, keep)
            results = [(min(results)[0], max([high for _, high in results]))] if results and lines[1:] else results
            found += self._with_rows(route, chosen, results)
        return found

    def _fitted_lines(self, step: Step, source: int) -> list[list[Lines]]:
        """Intercepts with the slopes that they go with. Two in a list stand for all the lines between them."""
        if not self._follows_its_route(step):
            return []
        slopes = self.onward(source)
        found: list[list[Lines]] = [
            [(self._intercepts(step, source, end), ((end, end),)) for end in it] for it in slopes
        ]
        if self.is_plain:
            return found
        # The two may also be copied side by side from a calculator.
        copied = self._copied(source)
        others = [(self._copied(step.index), copied)]
        # And a short answer may be reused in one place while the longer number serves in another.
        others.append((self._reused(step.index), slopes))
        for reused in self._reused(source):
            others += [(self._intercepts(step, source, *longer), (reused,)) for longer in copied[:1]]
            others.append((self._intercepts(step, source, reused[0]), slopes))
        return found + [[lines] for lines in others if all(lines)]

    def _intercepts(self, step: Step, source: int, *slopes: float) -> Pieces:
        """Which way the intercept rounds changes from one value of the slope to the next, so allow for either."""
        own = step.routes[0]
        given = [((slopes[0], slopes[-1]),) if at == source else self.onward(at) for at in own.inputs]
        return tuple(
            (low - unit(low, self.keep) / 2, high + unit(high, self.keep) / 2)
            for low, high in self._outcomes(own, given)
        )

    def _copied(self, index: int) -> Pieces:
        key, onward = self.sheet.key[index], self.onward(index)
        typed = [(claim.value, claim.value) for claim in self.sheet.typed.get(index, ())]
        return tuple(it for it in merged([*written_down([(key, key)], self.keep), *typed], 0) if within(onward, it))

    def _reused(self, index: int) -> Pieces:
        short = [it for it in self.sheet.typed.get(index, ()) if not it.is_long and self.sheet.accepted(it)]
        return tuple((claim.value, claim.value) for claim in short)

    def _follows_its_route(self, step: Step) -> bool:
        return step.index not in self.sheet.right_afresh

    def _joined(self, step: Step, pieces: list[Piece]) -> Pieces:
        if len(pieces) == 1 or step.kind == "column":
            return tuple(pieces)
        return merged(pieces, GAP if step.kind == "number" else 0)

    def _written(self, step: Step, pieces: Iterable[Piece]) -> list[Piece]:
        return written_down(pieces, self.keep) if step.kind == "number" else list(pieces)

    def _carry(self, step: Step) -> Pieces:
        raise NotImplementedError


class Honest(Working):
    def _can_start(self, index: int) -> bool:
        return index in self.starts or (self.sheet.steps[index].is_read_off and index not in self.sheet.typed)

    def afresh(self, index: int) -> list[Piece]:
        """A student may also go by way of a later step that was not asked, as with r from R²."""
        step, found = self.sheet.steps[index], list[Piece]()
        for route in step.back_routes if step.is_measure else ():
            if not any(at > index and at in self.sheet.typed for at in route.inputs):
                found += self._outcomes(route, [self.onward(at) for at in route.inputs])
        return super().afresh(index) + self._written(step, self._gathered(step, found))

    def _again(self, step: Step) -> Pieces:
        """Not by going round the residuals as well: with a tight fit, the two turns would reach almost any number."""
        return self._by(step, [it for it in step.routes if not any(map(it.formula.conditions.get, ROUND_RESIDUALS))])

    def _with_least(self, step: Step, pieces: list[Piece]) -> list[Piece]:
        """A sum of squares is least at the exact mean or line, which lies inside the first piece and at no corner."""
        key = self.sheet.key[step.index]
        return [(min(low, key), max(high, key)) for low, high in pieces[:1]] + pieces[1:]

    def _carry(self, step: Step) -> Pieces:
        if step.kind != "number":
            return tuple(self._written(step, self.reach(step.index)))
        if pinned := self.sheet.pinned.get(step.index):
            return self._joined(step, self._written(step, pinned))
        key = self.sheet.key[step.index]
        pieces = [(key, key)] if key == key else []
        claims = [claim for claim in self.sheet.typed.get(step.index, ()) if self.sheet.accepted(claim)]
        # A right answer shows which of the honest values this student had, and rules out the others. A long one says
        # so by itself, which spares working out the steps behind it.
        for claim in claims:
            inside = [] if claim.is_long and step.is_derived else within(self.reach(step.index), claim.fine)
            pieces += inside or [claim.fine] * claim.is_long
        pieces += [] if claims else self.reach(step.index)
        written = self._written(step, pieces)
        written = self._possible(step, written) if step.is_bounded and not claims else written  # R² may round to 1
        return self._joined(step, written + [(claim.value, claim.value) for claim in claims])


def _possible_part(step: Step, low: float, high: float) -> Piece:
    """Rounding can carry one end of a sum of squares below zero, or of R² above one, where nobody could go on."""
    domain = step.quantity.domain if step.quantity else "any"
    if domain in ("positive", "share") and low <= 0 < high:
        low = high * NEGLIGIBLE
    if domain in ("share", "correlation") and low < 1 <= high:
        high = 1 - (1 - low) * NEGLIGIBLE
    if domain == "correlation" and low <= -1 < high:
        low = (1 + high) * NEGLIGIBLE - 1
    return low, high
