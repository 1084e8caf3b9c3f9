"""Explaining a paper's wrong answers with the fewest causes.

Answers are taken in the order of the graph. One that follows from the causes found so far is carried. For any other,
each kind of cause is tried in turn, and the one that leaves the fewest answers unexplained is kept.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from math import isfinite
from typing import Literal, NamedTuple

from grader.marking.answers import FEWEST_DIGITS, Answer, Claim
from grader.marking.catalogue import Mistake, Placed, placed_at
from grader.marking.pieces import written_down
from grader.marking.trail import Trail
from grader.marking.working import Fault, Sheet, Supposed
from grader.stats.plan import Step
from grader.stats.rounding import to_digits

Cause = Literal["carried", "mistake", "either", "both", "short", "rounding", "shortcut", "hidden slip", "unknown"]

MOST_NAMED = 3
SHARP = 0.012  # a match this narrow, as a share of the value, seldom comes by chance


class Named(NamedTuple):
    mistake: Mistake
    step: Step


class Finding(NamedTuple):
    cause: Cause
    mistakes: tuple[Named, ...] = ()
    step: Step | None = None  # where to look, when that is not the question itself


class _Option(NamedTuple):
    left: int  # wrong answers still unexplained
    clashes: int  # right answers that the cause should have spoiled
    finding: Finding
    working: Supposed
    charged: Answer


def diagnose(sheet: Sheet, answers: list[Answer]) -> dict[str, Finding]:
    """A finding for each answer that is not right, by question id, in the order of the graph."""
    return _Diagnosis(sheet, answers).run()


def _last_step(answer: Answer) -> int:
    return max(claim.step for claim in answer.claims)


class _Diagnosis:
    def __init__(self, sheet: Sheet, answers: list[Answer]) -> None:
        self.sheet = sheet
        self.right = [answer for answer in answers if sheet.is_right(answer)]
        self.open = sorted((answer for answer in answers if not sheet.is_right(answer)), key=_last_step)
        self.working = Supposed.carrying(sheet)
        numbers = [answer for answer in answers if answer.task.kind in ("number", "interval")]
        self.mostly_short = 2 * sum(answer.short for answer in numbers) > len(numbers)

    def run(self) -> dict[str, Finding]:
        findings: dict[str, Finding] = {}
        charged_ids: set[str] = set()
        while self.open:
            answer = self.open.pop(0)
            if self.working.fits(answer):
                findings[answer.task.question.id] = Finding("carried")
                continue
            option = self._explain(answer)
            finding = option.finding
            if finding.mistakes and (ids := {named.mistake.id for named in finding.mistakes}):
                repeated = ids <= charged_ids if finding.cause == "both" else ids & charged_ids
                finding = Finding("carried") if repeated else finding
                charged_ids |= ids
            findings[option.charged.task.question.id] = finding
            if option.charged is not answer:
                self.open = [answer, *(other for other in self.open if other is not option.charged)]
            self.working = option.working.assuming({}, option.charged.claims)
        return findings

    def _explain(self, answer: Answer) -> _Option:
        unexplained = _Option(len(self.open) + 1, 0, Finding("unknown"), self.working, answer)
        cut_short = self.working.fits(answer, loosely=True)
        if cut_short and answer.short:
            return unexplained._replace(finding=Finding("short"))
        trail = Trail(self.working, answer)
        best = self._best(list(self._singles(trail)))
        if answer.task.kind in ("choice", "count"):
            return best or unexplained
        if (not best or best.clashes) and (pair := self._best(list(self._pairs(trail)))):
            best = pair if not best or pair.left < best.left else best
        if not best and cut_short:
            return unexplained._replace(finding=Finding("short"))
        best = best or self._best(list(self._rounding(trail)))
        if best and not best.left:
            return best
        fallback = best or unexplained._replace(left=self._left(self.working.assuming({}, answer.claims)))
        slip = self._best(list(self._hidden_slips(trail))) if fallback.left else None
        # A free value can be tuned to any one answer, so it must explain two more to displace a named cause.
        return slip if slip and slip.left + bool(best) < fallback.left else fallback

    def _fits(self, working: Supposed, answer: Answer) -> bool:
        return working.fits(answer, loosely=self.mostly_short and answer.short)

    def _left(self, working: Supposed) -> int:
        return sum(not working.fits(answer, loosely=answer.short) for answer in self.open)

    def _option(self, working: Supposed, finding: Finding, charged: Answer) -> _Option:
        spoiled = [answer for answer in self.right if any(working.changed >> each.step & 1 for each in answer.claims)]
        clashes = sum(not working.fits(answer) and self.working.fits(answer) for answer in spoiled)
        return _Option(self._left(working.assuming({}, charged.claims)), clashes, finding, working, charged)

    def _best(self, options: list[_Option]) -> _Option | None:
        if not options:
            return None
        options.sort(key=lambda option: (option.left + option.clashes, option.clashes))
        best = options[0]
        if best.finding.cause != "mistake":
            return best
        level = (best.left, best.clashes, best.charged)
        tied = [
            option.finding.mistakes[0] for option in options if (option.left, option.clashes, option.charged) == level
        ]
        tied.sort(key=lambda named: not named.mistake.common)
        distinct = tuple({named.mistake.id: named for named in tied}.values())[:MOST_NAMED]
        return best._replace(finding=Finding("either" if len(distinct) > 1 else "mistake", distinct))

    # ---- Catalogued mistakes ----

    def _faults(self, placed: Placed) -> dict[int, Fault]:
        faults = {}
        for index, route in placed.routes.items():
            fixed = {}
            for source in placed.undisturbed(index):
                if source == index:
                    fixed[source] = self.working.reach(source)
                else:
                    value = self.sheet.key[source]
                    pieces = [(value, value)]
                    is_number = self.sheet.steps[source].kind == "number"
                    fixed[source] = tuple(written_down(pieces, self.sheet.keep) if is_number else pieces)
            faults[index] = Fault(route, fixed)
        return faults

    def _suspects(self, trail: Trail) -> list[Placed]:
        # Half of all guesses would fit a yes-or-no answer, so only its own step is looked at.
        steps = trail.steps[-1:] if trail.answer.task.kind == "choice" else trail.steps
        found = {
            id(placed): placed
            for step in steps
            if step.feeds & trail.needed == trail.needed or step.kind == "column" or step.name.endswith("_low")
            for placed in placed_at(self.sheet.key.plan, step)
            if self.working.faults.keys().isdisjoint(placed.routes)
        }
        return list(found.values())

    def _singles(self, trail: Trail) -> Iterator[_Option]:
        answer = trail.answer
        for placed in self._suspects(trail):
            faults = self._faults(placed)
            if trail.comes_near(trail.follow(faults)) and self._fits(working := self.working.assuming(faults), answer):
                option = self._option(working, Finding("mistake", (Named(placed.mistake, placed.step),)), answer)
                if self._is_convincing(option, placed.mistake):
                    yield option
        # SSR may have come from SSE, or r from R², against the order of the graph.
        for later in self.open:
            step = self.sheet.steps[later.claims[0].step]
            if step.feeds_back & trail.needed == trail.needed:
                for placed in placed_at(self.sheet.key.plan, step):
                    faults = self._faults(placed)
                    if self._fits(self.working.assuming(faults), later):
                        working = self.working.assuming(faults, later.claims)
                        if self._fits(working, answer):
                            yield self._option(working, Finding("mistake", (Named(placed.mistake, step),)), later)

    def _is_convincing(self, option: _Option, mistake: Mistake) -> bool:
        """A mistake that right answers elsewhere speak against needs to be a usual one, and to fit closely."""
        if not option.clashes:
            return True
        claim = option.charged.claims[-1]
        return mistake.common and claim.zone[1] - claim.zone[0] <= SHARP * abs(claim.value)

    def _pairs(self, trail: Trail) -> Iterator[_Option]:
        usual = [(placed, self._faults(placed)) for placed in self._suspects(trail) if placed.mistake.common]
        for (first, one), (second, other) in combinations(usual, 2):
            if one.keys().isdisjoint(other) and trail.comes_near(trail.follow(one | other)):
                working = self.working.assuming(one | other)
                if self._fits(working, trail.answer):
                    both = (Named(first.mistake, first.step), Named(second.mistake, second.step))
                    option = self._option(working, Finding("both", both), trail.answer)
                    # Among so many pairs one fits a lone number by chance, so it must explain another answer too.
                    if not option.clashes and (option.left < self._left(self.working) or not self.right):
                        yield option

    # ---- Too few digits ----

    def _rounding(self, trail: Trail) -> Iterator[_Option]:
        answer, found = trail.answer, False
        digits = answer.task.question.digits
        own = {claim.step for claim in answer.claims if claim.typed}
        for step in reversed(trail.ends + trail.steps):
            if step.kind == "number" and step.index not in own and step.index not in self.working.faults:
                points = self.working.points[step.index][:2]
                for value in {to_digits(point, kept) for point in points for kept in range(FEWEST_DIGITS, digits + 1)}:
                    faults = {step.index: Fault(None, {step.index: ((value, value),)})}
                    if trail.comes_near(trail.follow(faults)):
                        working = self.working.assuming(faults)
                        if working.fits(answer, loosely=answer.short):
                            found = True
                            yield self._option(working, Finding("rounding", step=step), answer)._replace(clashes=0)
        if not found and (cause := self._rounded_throughout(trail, digits)):
            yield _Option(self._left(self.working), 0, Finding(cause), self.working, answer)

    def _rounded_throughout(self, trail: Trail, digits: int) -> Cause | None:
        for kept in range(digits, FEWEST_DIGITS - 1, -1):
            if trail.redo(partial(to_digits, digits=kept), kept, shortcuts=False):
                return "rounding"
        for decimals in (3, 2, 1):
            if trail.redo(partial(_to_decimals, decimals=decimals), None, shortcuts=False):
                return "rounding"
        if any(step.quantity and step.quantity.shortcuts for step in trail.steps) and "raw_x" in self.sheet.key.known:
            for kept in range(digits, digits + 3):
                if trail.redo(partial(to_digits, digits=kept), kept, shortcuts=True):
                    return "shortcut"
        return None

    # ---- A slip in a step that was not asked ----

    def _hidden_slips(self, trail: Trail) -> Iterator[_Option]:
        """Find the value of an unasked step that gives this answer, and see whether other answers agree on it."""
        claim = trail.misfits[-1]
        unexplained = [other for other in self.open if not self._fits(self.working, other)]
        usual_way = self.sheet.key.plan.leading_to(trail.answer.task.steps)
        for step in reversed([step for step in trail.steps if step in usual_way]):
            shared = any(step.feeds >> _last_step(other) & 1 for other in unexplained if other.task.kind != "choice")
            if shared and step.kind == "number" and step.index != claim.step and step.index not in self.sheet.typed:
                ends = [self._solve(trail, step, claim, target) for target in claim.zone]
                if ends[0] is not None and ends[1] is not None:
                    stand_in = claim._replace(step=step.index, value=ends[0])
                    piece = (min(ends[0], ends[1]), max(ends[0], ends[1]))
                    working = self.working.assuming({step.index: Fault(None, {step.index: (piece,)})})
                    if (
                        self.sheet.can_carry(stand_in)
                        and not self.sheet.is_trivial(stand_in)
                        and working.fits(trail.answer)
                    ):
                        option = self._option(working, Finding("hidden slip", step=step), trail.answer)
                        if not option.clashes:
                            yield option

    def _solve(self, trail: Trail, step: Step, claim: Claim, target: float) -> float | None:
        """The secant method, kept above zero where the step must be positive."""

        def miss(value: float) -> float:
            reached = trail.follow({step.index: Fault(None, {step.index: ((value, value),)})}).get(claim.step)
            return float(reached[0] - target) if reached else float("nan")

        positive = step.quantity is not None and step.quantity.domain in ("positive", "share")
        before = float(self.sheet.key[step.index])
        now, missed_before = before * 0.99, miss(before)
        for _ in range(12):
            missed = miss(now)
            if abs(missed) <= 1e-5 * abs(target):
                return now
            if not isfinite(missed) or missed == missed_before:
                break
            following = now - missed * (now - before) / (missed - missed_before)
            before, missed_before, now = now, missed, now / 4 if positive and following <= 0 else following
        return None


def _to_decimals(value: float, decimals: int) -> float:
    """Rounded to these decimals, unless that would leave fewer than the fewest digits."""
    return (
        round(value, decimals)
        if abs(value) >= 10.0 ** (FEWEST_DIGITS - 1 - decimals)
        else to_digits(value, FEWEST_DIGITS)
    )
