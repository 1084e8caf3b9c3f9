"""The graph evaluated as a student might have worked it: by every route, with rounded steps.

`Honest` gives the band of right answers. `Supposed` does the same while carrying the student's wrong answers forward,
perhaps with a wrong formula or value put in at some steps.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from grader.marking.answers import Answer, Claim
from grader.marking.pieces import ROWS_BY_HAND, Piece, Pieces, meets, merged, outcomes, written_down
from grader.stats.plan import Key, Route, Step
from grader.stats.quantities import in_domain
from grader.stats.rounding import to_digits

GAP = 0.003  # pieces closer than this share of their size are joined, which keeps their number small
NEGLIGIBLE = 1e-3  # a stand-in this small beside the true value does the work of zero
ZERO = 1e-9  # what software prints for a result that is exactly zero


class Fault(NamedTuple):
    """What a student did at one step, in place of its right routes."""

    route: Route | None
    fixed: dict[int, Pieces]  # inputs that the fault itself would disturb; with no route, the step's own value


class Sheet:
    """One student's claims about one problem."""

    def __init__(self, key: Key, answers: Iterable[Answer], digits: int) -> None:
        self.key, self.steps = key, key.plan.steps
        self.claims = [claim for answer in answers for claim in answer.claims]
        self.keep = min([digits, *(claim.digits for claim in self.claims)]) + 1
        self.typed: dict[int, list[Claim]] = {}
        for claim in self.claims:
            if claim.typed:
                self.typed.setdefault(claim.step, []).append(claim)
        self._accepted = {claim: True for claim in self.claims if self._matches_key(claim)}
        self._honest: dict[int, Honest] = {}
        self._outcomes: dict[tuple[Any, ...], list[Piece]] = {}
        self._short_table = len(key.known.get("raw_x", ())) <= ROWS_BY_HAND
        # A route that runs backwards starts only from an answer that is right without it, or it would prove itself.
        self.right_values = {claim.step: claim.value for claim in self._accepted if claim.typed}

    def _matches_key(self, claim: Claim) -> bool:
        key = self.key[claim.step]
        return bool(claim.tolerated[0] <= key <= claim.tolerated[1] or (key == 0 and abs(claim.value) < ZERO))

    def settle(self) -> None:
        """Judge every claim, again for as long as a newly accepted answer opens a backward route to a refused one."""
        while refused := [claim for claim in self.claims if not self.accepted(claim)]:
            fresh = {
                claim.step: claim.value
                for claim, right in self._accepted.items()
                if right and claim.typed and claim.step not in self.right_values
            }
            backwards = 0
            for step in fresh:
                backwards |= self.steps[step].feeds_back
            if not any(backwards >> claim.step & 1 for claim in refused):
                return
            self.right_values |= fresh
            self._honest.clear()
            for claim in refused:
                del self._accepted[claim]

    def accepted(self, claim: Claim) -> bool:
        verdict = self._accepted.get(claim)
        if verdict is None:
            verdict = self._accepted[claim] = meets(self.honest(claim.digits + 1).reach(claim.step), claim.zone)
        return verdict

    def is_right(self, answer: Answer) -> bool:
        return all(map(self.accepted, answer.claims))

    def honest(self, keep: int) -> "Honest":
        if keep not in self._honest:
            self._honest[keep] = Honest(self, keep)
        return self._honest[keep]

    def outcomes(self, route: Route, inputs: list[Pieces], keep: int) -> list[Piece]:
        index = (route.formula, keep, *inputs)
        found = self._outcomes.get(index)
        if found is None:
            by_hand = self._short_table or not route.formula.over_rows
            found = self._outcomes[index] = outcomes(route.formula, inputs, keep, by_hand)
        return found

    def can_carry(self, claim: Claim) -> bool:
        quantity = self.steps[claim.step].quantity
        return quantity is not None and in_domain(quantity, claim.value)

    def is_trivial(self, claim: Claim) -> bool:
        quantity = self.steps[claim.step].quantity
        matters = quantity is not None and quantity.domain not in ("any", "probability")
        return matters and abs(claim.value) < NEGLIGIBLE * abs(self.key[claim.step])


class Working:
    def __init__(self, sheet: Sheet, keep: int, starts: dict[int, float]) -> None:
        self.sheet, self.keep = sheet, keep
        self.starts = starts  # typed answers from which routes may run backwards
        self._reach: dict[int, Pieces] = {}
        self._onward: dict[int, Pieces] = {}

    def reach(self, index: int) -> Pieces:
        """What the routes to a step give."""
        pieces = self._reach.get(index)
        if pieces is None:
            pieces = self._reach[index] = self._work_out(self.sheet.steps[index])
        return pieces

    def onward(self, index: int) -> Pieces:
        """What the student may have used for a step in later ones."""
        pieces = self._onward.get(index)
        if pieces is None:
            pieces = self._onward[index] = self._carry(self.sheet.steps[index])
        return pieces

    def _work_out(self, step: Step) -> Pieces:
        if not step.routes:
            value = self.sheet.key[step.index]
            return ((value, value),)
        found: list[Piece] = []
        for route in step.routes:
            found += self.sheet.outcomes(route, [self.onward(source) for source in route.inputs], self.keep)
        for route in step.back_routes:
            if all(source < step.index or source in self.starts for source in route.inputs):
                inputs = [self.onward(at) if at < step.index else ((self.starts[at],) * 2,) for at in route.inputs]
                found += self.sheet.outcomes(route, inputs, self.keep)
        return self._joined(step, found)

    def _joined(self, step: Step, pieces: list[Piece]) -> Pieces:
        return tuple(pieces) if step.kind == "column" else merged(pieces, GAP if step.kind == "number" else 0)

    def _written(self, step: Step, pieces: Iterable[Piece]) -> list[Piece]:
        if step.kind == "number":
            return written_down(pieces, self.keep)
        if step.kind == "column" and step.routes and "log" in step.routes[0].formula.text:
            return [(rows, tuple([to_digits(value, self.keep) for value in rows])) for rows, _ in pieces]
        return list(pieces)

    def _carry(self, step: Step) -> Pieces:
        raise NotImplementedError


class Honest(Working):
    def __init__(self, sheet: Sheet, keep: int) -> None:
        super().__init__(sheet, keep, sheet.right_values)

    def _carry(self, step: Step) -> Pieces:
        pieces = list(self.reach(step.index))
        if step.kind == "number":
            key = self.sheet.key[step.index]
            pieces = list(merged([(key, key), *pieces], GAP)) if key == key else pieces
        claims = self.sheet.typed.get(step.index, ())
        reused = [(claim.value, claim.value) for claim in claims if self.sheet.accepted(claim)]
        return self._joined(step, self._written(step, pieces) + reused)


class Supposed(Working):
    def __init__(self, base: Working, changed: int, faults: dict[int, Fault], starts: dict[int, float]) -> None:
        """`changed` masks the steps that may differ from `base`."""
        super().__init__(base.sheet, base.keep, starts)
        self.base, self.changed, self.faults = base, changed, faults
        self.honest = base.sheet.honest(base.keep)
        self.tainted: int = changed | getattr(base, "tainted", 0)

    @classmethod
    def carrying(cls, sheet: Sheet) -> "Supposed":
        changed = 0
        for index, claims in sheet.typed.items():
            if not all(map(sheet.accepted, claims)):
                changed |= sheet.steps[index].feeds
        return cls(sheet.honest(sheet.keep), changed, {}, sheet.right_values)

    def assuming(self, faults: dict[int, Fault], starts: Iterable[Claim] = ()) -> "Supposed":
        """This working with more faults, and with routes running backwards from these wrong answers."""
        steps, changed = self.sheet.steps, 0
        usable = {claim.step: claim.value for claim in starts if claim.typed and self.sheet.can_carry(claim)}
        for index in faults:
            changed |= steps[index].feeds
        for index in usable:
            changed |= steps[index].feeds_back
        return Supposed(self, changed, self.faults | faults, self.starts | usable) if changed else self

    def fits(self, answer: Answer, loosely: bool = False) -> bool:
        return all(self.explains(claim, loosely) for claim in answer.claims)

    def explains(self, claim: Claim, loosely: bool = False) -> bool:
        if not self.tainted >> claim.step & 1 and not loosely:
            return self.sheet.accepted(claim)
        pieces = self.reach(claim.step)
        return meets(pieces, claim.tolerated) or (loosely and meets(pieces, claim.loose))

    @cached_property
    def points(self) -> "_Points":
        """The middle of each piece that is carried onward: enough for a quick trial."""
        return _Points(self)

    def _work_out(self, step: Step) -> Pieces:
        if not self.changed >> step.index & 1:
            return self.base.reach(step.index)
        fault = self.faults.get(step.index)
        if fault is None:
            return super()._work_out(step)
        if fault.route is None:
            return fault.fixed[step.index]
        inputs = [fault.fixed.get(source) or self.onward(source) for source in fault.route.inputs]
        return self._joined(step, self.sheet.outcomes(fault.route, inputs, self.keep))

    def _carry(self, step: Step) -> Pieces:
        index, sheet = step.index, self.sheet
        if not self.changed >> index & 1:
            return self.base.onward(index)
        reach, claims = self.reach(index), sheet.typed.get(index)
        if not claims:
            return self._joined(step, self._written(step, reach))
        pieces: list[Piece] = list(reach) if index in self.faults and not self.faults[index].route else []
        for claim in claims:
            low, high = claim.loose
            inside = [(max(low, start), min(high, end)) for start, end in reach if start <= high and low <= end]
            if sheet.accepted(claim):
                pieces += self._written(step, inside)
            elif sheet.can_carry(claim) and (inside or not sheet.is_trivial(claim)):
                pieces += [*self._written(step, inside or [claim.zone]), (claim.value, claim.value)]
        # A wrong answer may be a slip of the pen, with the right value used from there on.
        return self._joined(step, pieces + list(self.honest.onward(index)))


class _Points(dict[int, list[Any]]):
    def __init__(self, working: Supposed) -> None:
        self.working = working

    def __missing__(self, index: int) -> list[Any]:
        self[index] = middles(self.working.onward(index))
        return self[index]


def middles(pieces: Pieces) -> list[Any]:
    return [low if isinstance(low, tuple | str) or low == high else (low + high) / 2 for low, high in pieces[:3]]
