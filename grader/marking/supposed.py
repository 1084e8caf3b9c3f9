"""The graph evaluated with the student's wrong answers carried forward, and perhaps a fault put in at some steps."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from grader.marking.answers import Answer, Claim
from grader.marking.pieces import Piece, Pieces, column_outcome, within
from grader.marking.sheets import Sheet
from grader.marking.working import GAP, MOST_PIECES, Working
from grader.stats.plan import Route, Step, mask_of

STRAYED = 0.005  # even the roughest trial starts from a right answer that is this far from the key
MOST_IN_A_TRIAL = 8  # pieces for a step, which keeps the trial of a cause quick


class Fault(NamedTuple):
    """What a student did at one step, in place of its right routes."""

    route: Route | None
    fixed: dict[int, Pieces]  # inputs that the fault itself would disturb; with no route, the step's own value
    is_optional: bool = False  # the right routes stay open beside it


def set_to(step: Step, low: float, high: float) -> dict[int, Fault]:
    return {step.index: Fault(None, {step.index: ((low, high),)})}


class Supposed(Working):
    most_pieces = MOST_IN_A_TRIAL
    thorough = False  # whether to take every detour, which is slow
    is_reckless = False

    def __init__(self, base: Working, changed: int, faults: dict[int, Fault], starts: dict[int, Claim]) -> None:
        """`changed` masks the steps that may differ from `base`."""
        super().__init__(base.sheet, base.keep, starts)
        self.base, self.changed, self.faults = base, changed, faults
        self.honest = base.sheet.honest(base.keep)
        self._across_zero: dict[int, list[Piece]] = {}
        self.tainted: int = changed | getattr(base, "tainted", 0)
        self.untyped: int = getattr(base, "untyped", 0)  # a mask of steps whose answers are passed over

    @classmethod
    def carrying(cls, sheet: Sheet) -> "Supposed":
        changed = 0
        for step in sheet.key.plan.among(sheet.refused):
            changed |= step.feeds
        for index in sheet.pinned:  # so that trials start from the student's value, and not only from the key's
            changed |= sheet.steps[index].feeds ^ 1 << index
        return cls(sheet.honest(sheet.keep), changed, {}, sheet.right)

    def assuming(self, faults: dict[int, Fault], starts: Iterable[Claim] = ()) -> "Supposed":
        """This working with more faults, and with routes running backwards from these wrong answers."""
        steps, changed = self.sheet.steps, 0
        usable = {claim.step: claim for claim in starts if claim.typed}
        for index in faults:
            changed |= steps[index].feeds
        for index in usable:
            changed |= steps[index].feeds_back
        return Supposed(self, changed, self.faults | faults, self.starts | usable) if changed else self

    def ignoring(self, answers: Iterable[Answer]) -> "Supposed":
        """This working as if these answers, and no others, had not been given."""
        untyped = mask_of(claim.step for answer in answers for claim in answer.claims)
        if untyped == self.untyped:
            return self
        working = Supposed(self.honest, self.tainted, self.faults, self.starts)
        working.untyped = untyped
        return working

    @cached_property
    def thoroughly(self) -> "Supposed":
        working = Supposed(self.honest, self.tainted, self.faults, self.starts)
        working.thorough, working.most_pieces, working.untyped = True, MOST_PIECES, self.untyped
        return working

    @cached_property
    def usually(self) -> "Supposed":
        """By each step's first route only. That is the way most students go, and it spares trying the others."""
        working = Supposed(self.honest, self.tainted, self.faults, self.starts)
        working.is_plain, working.untyped = True, self.untyped
        return working

    def recklessly(self, impossible: list[Claim]) -> "Supposed":
        """This working for somebody who goes on from impossible values."""
        working = self.assuming(
            {it.step: Fault(None, {it.step: (it.fine,)}) for it in impossible}, impossible
        ).thoroughly
        working.is_reckless = True
        return working

    def fits(self, answer: Answer, loosely: bool = False) -> bool:
        return all(self.explains(claim, loosely) for claim in answer.claims)

    def explains(self, claim: Claim, loosely: bool = False) -> bool:
        if not self.tainted >> claim.step & 1 and not loosely:
            return self.sheet.accepted(claim)
        is_open = self.tainted >> claim.step & 1 and not (claim.step in self._reach or self.thorough or self.is_plain)
        if is_open and (self.usually.gives(claim.step, claim.tolerated) or self.usually._turns_off_to(claim)):
            return True
        if self.gives(claim.step, claim.tolerated) or (loosely and self.gives(claim.step, claim.loose)):
            return True
        return (
            self.thorough and claim.step not in self.faults and bool(within(self.afresh(claim.step), claim.tolerated))
        )

    def _turns_off_to(self, claim: Claim) -> bool:
        """Whether another route gives the answer, from inputs that came the usual way."""
        step = self.sheet.steps[claim.step]
        return claim.step not in self.faults and bool(within(self._by(step, step.routes[1:]), claim.tolerated))

    def _work_out(self, step: Step) -> Pieces:
        if not self.changed >> step.index & 1:
            return self.base.reach(step.index)
        fault = self.faults.get(step.index)
        if fault is None:
            return super()._work_out(step)
        if fault.route is None:
            return fault.fixed[step.index]
        inputs = [fault.fixed.get(source) or self.onward(source) for source in fault.route.inputs]
        if step.kind == "column":
            return column_outcome(fault.route.formula, inputs)
        rightly = super()._work_out(step) if fault.is_optional else ()
        return self._joined(step, [*self._outcomes(fault.route, inputs), *rightly])

    def _routes(self, step: Step) -> list[Route]:
        """A shortcut passes a wrong mean or line on quite differently from the formula that it stands for."""
        if not self.thorough:
            usual, *others = super()._routes(step)
            return [usual, *[it for it in others if not ((pair := it.scatter_and_error) and self._would_mix(*pair))]]
        return step.routes + step.detours + [route for route in step.shortcuts if route.reads & self.sheet.refused]

    def _would_mix(self, scatter: int, error: int) -> bool:
        """Each of several values of s, paired with the standard error from each other one, would give any number."""
        is_own = error in self.sheet.typed or error in self.faults or not self.sheet.steps[error].routes
        return not is_own and len(self.onward(scatter)) > 2

    def gives(self, index: int, zone: Piece) -> bool:
        """An error can shrink a share or a sum to nothing or below, and the student then hands that in."""
        return super().gives(index, zone) or bool(within(self._untrimmed(index), zone))

    def _untrimmed(self, index: int) -> list[Piece]:
        is_inherited = not self.changed >> index & 1
        if is_inherited and isinstance(self.base, Supposed):
            return self.base._untrimmed(index)
        return self._across_zero.get(index, [])

    def _possible(self, step: Step, pieces: list[Piece]) -> list[Piece]:
        """Nobody goes on from below zero, so that part is trimmed. It is kept aside for the step's own answer."""
        self._across_zero[step.index] = [(low, high) for low, high in pieces if low <= 0 < high]
        return pieces if self.is_reckless else super()._possible(step, pieces)

    def _follows_its_route(self, step: Step) -> bool:
        claims = self.sheet.typed.get(step.index, ())
        is_own = step.index in self.faults or not super()._follows_its_route(step)
        return not is_own and all(self.sheet.accepted(it) or self.explains(it) for it in claims)

    def _carry(self, step: Step) -> Pieces:
        index, sheet = step.index, self.sheet
        if not self.changed >> index & 1:
            return self.base.onward(index)
        reach, claims, fault = self.reach(index), sheet.typed.get(index), self.faults.get(index)
        if not claims or self.untyped >> index & 1:
            return self._joined(step, self._written(step, reach))
        pieces: list[Piece] = list(reach) if fault and not fault.route else []
        for claim in claims:
            inside = within(reach, claim.fine if claim.is_long else claim.loose)
            follows = bool(within(reach, claim.loose))
            if sheet.accepted(claim):
                pieces += self._written(step, inside)
            elif (follows and not fault) or (sheet.can_carry(claim) and (follows or not sheet.is_trivial(claim))):
                pieces += [*self._written(step, inside or [claim.fine]), (claim.value, claim.value)]
        # A wrong answer may be a slip of the pen, with the right value used from there on.
        return self._joined(step, pieces if pieces and self.is_plain else [*pieces, *self.honest.onward(index)])


class Points(dict[int, list[Any]]):
    """A value from each piece that is carried onward: enough for a quick trial."""

    def __init__(self, working: Supposed, with_reuse: bool) -> None:
        self.working, self.with_reuse = working, with_reuse

    def __missing__(self, index: int) -> list[Any]:
        sheet = self.working.sheet
        if self.working.tainted >> index & 1:
            self[index] = middles(self.working.onward(index), sheet.key[index])
        else:
            key, least = sheet.key[index], GAP if self.with_reuse else STRAYED
            typed = [it.value for it in sheet.typed.get(index, ()) if abs(it.value - key) > least * abs(key)]
            self[index] = [key, *typed]
        return self[index]


def middles(pieces: Pieces, key: Any = None) -> list[Any]:
    """The key stands for the piece that holds it."""
    if pieces and isinstance(pieces[0][0], tuple):
        return [pieces[0][0]]
    return [key if key is not None and low <= key <= high else (low + high) / 2 for low, high in pieces[:3]]
