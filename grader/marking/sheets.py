"""A student's answers set against the key, or against the keys that rounded logarithms lead to."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from math import inf

from grader.course.problem import Problem
from grader.marking.answers import Answer, Claim
from grader.marking.pieces import ROWS_BY_HAND, Noises, Piece, within
from grader.marking.working import NEGLIGIBLE, Honest
from grader.stats.plan import Key, Step, mask_of
from grader.stats.quantities import in_domain
from grader.stats.rounding import unit

USUAL = 0.004  # the share by which rounding commonly moves an answer
UNLISTED_ROUNDINGS = 2  # each at its worst, with the digits of the working
OUT_OF_REACH = 3  # times as far from the key as honest working goes
FURTHEST_AFRESH = 0.2  # as a share of the key, where that cannot be near zero
FULL_DIGITS = 12
ZERO = 1e-9  # what software prints for a result that is exactly zero


def last_digit_error(claim: Claim) -> float:
    return 0.7 * (claim.tolerated[1] - claim.tolerated[0])


def usual_error(claim: Claim) -> float:
    return max(USUAL * abs(claim.value), last_digit_error(claim))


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
        self._accepted = {id(claim): True for claim in self.claims if self._matches_key(claim)}
        self._out_of_reach: set[int] = set()
        self.right_afresh: set[int] = set()  # steps that are right only with an input worked out again
        self.pinned: dict[int, list[Piece]] = {}  # steps that were not asked, but whose values the answers show
        self._honest: dict[int, Honest] = {}
        self.noises: Noises = {}
        self.short_table = len(key.known.get("raw_x", ())) <= ROWS_BY_HAND
        # A route that runs backwards starts only from an answer that is right without it, or it would prove itself.
        self.right = {claim.step: claim for claim in self.claims if claim.typed and id(claim) in self._accepted}

    def _matches_key(self, claim: Claim) -> bool:
        key = self.key[claim.step]
        if claim.tolerated[0] <= key <= claim.tolerated[1] or (key == 0 and abs(claim.value) < ZERO):
            return True
        return bool(within([self.near_key(claim.step, claim.digits)], claim.zone))

    def near_key(self, index: int, digits: int) -> Piece:
        """The graph cannot list every way to arrange a formula, and one that it lacks may round at other places."""
        key = self.key[index]
        slack = abs(key) * UNLISTED_ROUNDINGS * 10.0**-digits / 2 if self.steps[index].is_derived else 0
        return key - slack, key + slack

    def settle(self) -> None:
        self._accept_usual()
        self._accept_backwards()
        while claim := next(filter(self._is_right_afresh, self._first_errors()), None):
            self._accepted[id(claim)] = True
            self.right_afresh.add(claim.step)
            self._reopen(self.steps[claim.step].feeds)
            self._accept_backwards()

    def _first_errors(self) -> Iterator[Claim]:
        """Those that no other error feeds. The rest are tried later, with follow-through."""
        fed = 0
        for claim in sorted(self.claims):
            if not self.accepted(claim) and not fed >> claim.step & 1:
                fed |= self.steps[claim.step].feeds
                yield claim

    def _is_right_afresh(self, claim: Claim) -> bool:
        is_open = id(claim) not in self._out_of_reach and within([self._afresh_limits(claim.step)], claim.zone)
        return bool(is_open and within(self.afresh_pieces(claim.step, claim.digits), claim.zone))

    def afresh_pieces(self, index: int, digits: int) -> list[Piece]:
        return within(self.honest(digits + 1).afresh(index), self._afresh_limits(index))

    def _afresh_limits(self, index: int) -> Piece:
        """With a tight fit some such turn reaches almost any number, and a slip is then the likelier cause."""
        key = self.key[index]
        reach = inf if self.may_be_zero(index) else FURTHEST_AFRESH * abs(key)
        return key - reach, key + reach

    def _reopen(self, mask: int) -> None:
        for working in self._honest.values():
            working.forget(mask)
        for claim in self.claims:
            if mask >> claim.step & 1 and id(claim) not in self._out_of_reach and not self._accepted.get(id(claim)):
                self._accepted.pop(id(claim), None)

    def _accept_backwards(self) -> None:
        """Judge every claim, again for as long as a newly accepted answer opens a backward route to a refused one."""
        while refused := self.near_misses():
            fresh = {it.step: it for it in self.claims if it.typed and it.step not in self.right and self.accepted(it)}
            backwards = 0
            for step in fresh:
                backwards |= self.steps[step].feeds_back
            if not any(backwards >> claim.step & 1 for claim in refused):
                return
            self.right |= fresh
            self._reopen(backwards)

    def near_misses(self) -> list[Claim]:
        """The refused claims, but for those that the first sheet refused by a long way."""
        return [it for it in self.claims if not self.accepted(it) and id(it) not in self._out_of_reach]

    def _accept_usual(self) -> None:
        """Most papers that just miss the key are right by each step's first route, which spares trying the others."""
        if len(self._accepted) < len(self.claims) and not any(self._strayed(usual_error)):
            usual = Honest(self, self.keep, {})
            usual.is_plain = True
            for claim in sorted(self.claims):
                if id(claim) not in self._accepted:
                    if claim.digits + 1 != self.keep or not usual.gives(claim.step, claim.zone):
                        return
                    self._accepted[id(claim)] = True

    def pin(self, step: Step, pieces: list[Piece], doubted: list[Claim]) -> None:
        """Allow only these values for a step, and judge some accepted claims again."""
        self.pinned[step.index] = pieces
        for claim in doubted:
            del self._accepted[id(claim)]
            self.right.pop(claim.step, None)
        for working in self._honest.values():
            working.forget(step.feeds)
        self.settle()

    def admit(self, claims: Iterable[Claim]) -> None:
        """Take these as right, since they are right on another sheet."""
        if fresh := [claim for claim in claims if not self._accepted.get(id(claim))]:
            self._accepted |= {id(claim): True for claim in fresh}
            self._honest.clear()

    def start_from(self, first: "Sheet") -> None:
        """This key differs a little from the first sheet's, so what that refused by a long way needs no new trial."""
        for claim in self.claims:
            if not first.accepted(claim) and first.steps[claim.step].kind == "number":
                key, ends = first.key[claim.step], first.honest(claim.digits + 1).reach(claim.step)
                reach = abs(self.key[claim.step] - key) + max([0.0, *[abs(end - key) for it in ends for end in it]])
                gap = max(claim.tolerated[0] - key, key - claim.tolerated[1])
                if gap > OUT_OF_REACH * reach + unit(key, claim.digits + 1):  # it may have been rounded twice
                    self._out_of_reach.add(id(claim))
                    self._accepted[id(claim)] = False

    def add_right(self, claims: Iterable[Claim]) -> None:
        """More right answers, for steps that nothing has been worked out from yet."""
        for claim in claims:
            self.claims.append(claim)
            self._accepted[id(claim)] = True
            self.typed.setdefault(claim.step, []).extend([claim] * claim.typed)

    def accepted(self, claim: Claim) -> bool:
        verdict = self._accepted.get(id(claim))
        if verdict is None:
            verdict = self._accepted[id(claim)] = self.honest(claim.digits + 1).gives(claim.step, claim.zone)
        return verdict

    @cached_property
    def claimed(self) -> int:
        """A mask of the steps with a claim. Only diagnosis asks for it."""
        return mask_of(claim.step for claim in self.claims)

    @cached_property
    def refused(self) -> int:
        """A mask of the steps with a wrong answer typed. It is asked for only once every claim is settled."""
        return mask_of(index for index, claims in self.typed.items() if not all(map(self.accepted, claims)))

    def is_right(self, answer: Answer) -> bool:
        return all(map(self.accepted, answer.claims))

    def honest(self, keep: int) -> Honest:
        if keep not in self._honest:
            self._honest[keep] = Honest(self, keep, self.right)
        return self._honest[keep]

    @property
    def unrounded(self) -> Honest:
        """The band of a student who rounds nothing but the answers, and may reuse those."""
        return self.honest(FULL_DIGITS)

    def release(self) -> None:
        """Each band refers back to its sheet, which would leave them all to the slow garbage collector."""
        self._honest.clear()

    def strayed(self) -> list[Claim]:
        """Typed answers that rounding the key would not give."""
        return list(self._strayed(last_digit_error))

    def _strayed(self, error: Callable[[Claim], float]) -> Iterator[Claim]:
        for index, claims in self.typed.items():
            if self.steps[index].is_measure and abs(claims[0].value - self.key[index]) > error(claims[0]):
                yield claims[0]

    def can_carry(self, claim: Claim) -> bool:
        quantity = self.steps[claim.step].quantity
        return quantity is not None and in_domain(quantity, claim.value)

    def may_be_zero(self, index: int) -> bool:
        quantity = self.steps[index].quantity
        return quantity is None or quantity.domain in ("any", "probability")

    def is_trivial(self, claim: Claim) -> bool:
        return not self.may_be_zero(claim.step) and abs(claim.value) < NEGLIGIBLE * abs(self.key[claim.step])


def keys_for(problem: Problem) -> Iterator[Key]:
    """Rounding the logarithms moves all the sums together, so it cannot be treated as an error in each by itself."""
    exercise = problem.exercise
    yield problem.key
    if problem.rows and len(problem.rows.x) <= ROWS_BY_HAND and (exercise.x.log or exercise.y.log):
        yield from map(problem.key.with_logs_rounded, (exercise.digits + 1, exercise.digits + 2))


def sheets_for(problem: Problem, answers: list[Answer]) -> list[Sheet]:
    """As many as it takes. An answer that is right on one is right on all."""
    sheets: list[Sheet] = []
    for key in keys_for(problem):
        sheet = Sheet(key, answers, problem.exercise.digits)
        if sheets:
            sheet.start_from(sheets[0])
            sheet.admit(filter(sheets[-1].accepted, sheet.claims))
        sheet.settle()
        sheets.append(sheet)
        if not sheet.near_misses():  # more digits in the logarithms reach no further
            break
    for sheet in sheets[:-1]:
        sheet.admit(filter(sheets[-1].accepted, sheet.claims))
    return sheets
