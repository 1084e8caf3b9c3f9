"""A second look at answers that only the far reaches of the honest band admit.

The band holds the worst that rounding can do. Where a formula subtracts nearly equal numbers, as with R² near 1 or
years as x, that is as much as a mistake does. But few honest students get so far, and then seldom just where a mistake
leads. So imagined students work the paper with and without the mistake, and only long odds overrule the band.
"""

from collections.abc import Iterator
from math import exp, fsum, inf, log
from typing import NamedTuple

from grader.marking.answers import Answer, Claim
from grader.marking.catalogue import Placed
from grader.marking.findings import AS_LIKELY, Findings, Named, charged_once, naming
from grader.marking.matching import faults_of, suspects
from grader.marking.retrace import Fit, Retracing
from grader.marking.supposed import Supposed
from grader.marking.trail import Trail, inside
from grader.marking.working import Sheet

USUAL_STUDENTS = 24
NEAR_ENOUGH = 3.0  # if one of those fits at no more cost than this, the paper needs no more thought
# Mistakes are sifted in rounds: the students so far, and the cost allowed over the usual student's.
ROUNDS = ((12, 2.0), (24, 0.0))
MOST_KEPT = 3  # mistakes, after each round
MISTAKEN_STUDENTS = 100  # for the likeliest, unless the first ones settle its chance
SETTLED = 3.0  # as many exact matches
HONEST_STUDENTS = 400
FAR_SHORT = 100  # if a third of those give this many times too little chance, the rest are spared
NEGLIGIBLE = 4.0  # a student who costs this much more than the best adds nothing to the chance
ODDS = 30
FEWEST_WITNESSES = 6  # numeric answers; fewer say too little about how the student rounds
ODDS_WITHOUT_WITNESSES = 300


def second_look(retracing: Retracing, answers: list[Answer], strayed: list[Claim]) -> Findings:
    """Findings for the answers that a mistake explains far better than rounding does."""
    usual = Fit(inf, strayed)
    for number in range(USUAL_STUDENTS):
        fit = retracing.fit(number, most=usual.cost)
        usual = fit if fit.cost < usual.cost else usual
        if usual.cost <= NEAR_ENOUGH:
            return {}
    in_order = sorted(answers, key=lambda it: it.claims[-1].step)
    goals = sum(1 << claim.step for claim in strayed)
    near = [it for it in _suspects(retracing.sheet, in_order, usual.missed + strayed) if it.feeds & goals]
    if not (trials := _sifted(retracing, near, usual.cost)):
        return {}
    likeliest = trials[0]
    rivals = [Named(it.placed.mistake, it.placed.step) for it in trials if it.chance * AS_LIKELY >= likeliest.chance]
    if likeliest.chance * len(likeliest.costs) < SETTLED:
        likeliest.extend(retracing, MISTAKEN_STUDENTS, usual.cost)
    moved = [claim for claim in strayed if likeliest.placed.feeds >> claim.step & 1]
    # A random slip gives the digits typed about as often as they are coarse.
    by_slip = min((it.fine[1] - it.fine[0]) / abs(it.value) if it.value else 1.0 for it in moved)
    odds = ODDS if len(answers) >= FEWEST_WITNESSES else ODDS_WITHOUT_WITNESSES
    if likeliest.chance <= by_slip or _could_be_honest(retracing, likeliest.chance / odds):
        return {}
    return charged_once(naming(rivals), [it for it in in_order if any(claim in moved for claim in it.claims)])


class _Trial(NamedTuple):
    placed: Placed
    costs: list[float]  # one for each student who has made the mistake so far

    @property
    def chance(self) -> float:
        return fsum(exp(-cost) for cost in self.costs) / len(self.costs)

    def extend(self, retracing: Retracing, students: int, most: float) -> None:
        least = min(self.costs, default=inf)
        for number in range(len(self.costs), students):
            cost = retracing.fit(number, self.placed, min(most, least + NEGLIGIBLE)).cost
            self.costs.append(cost)
            least = min(least, cost)


def _sifted(retracing: Retracing, mistakes: list[Placed], to_beat: float) -> list[_Trial]:
    """The few that fit best, the likeliest first."""
    trials = [_Trial(placed, []) for placed in mistakes]
    for students, allowed in ROUNDS:
        for trial in trials:
            trial.extend(retracing, students, to_beat + allowed)
        fitting = [it for it in trials if min(it.costs) < to_beat + allowed]
        trials = sorted(fitting, key=lambda it: -it.chance)[:MOST_KEPT]
    return trials


def _could_be_honest(retracing: Retracing, least_chance: float) -> bool:
    """One honest student who gives every digit settles it, however rare that student's habits."""
    chance, least, most = 0.0, inf, NEGLIGIBLE - log(least_chance)
    for number in range(HONEST_STUDENTS):
        cost = retracing.fit(number, most=min(least + NEGLIGIBLE, most)).cost
        chance, least = chance + exp(-cost) / HONEST_STUDENTS, min(least, cost)
        if chance >= least_chance or not least:
            return True
        if number == HONEST_STUDENTS // 3 and chance * FAR_SHORT < least_chance:
            break
    return False


def _suspects(sheet: Sheet, answers: list[Answer], odd: list[Claim]) -> Iterator[Placed]:
    """Each mistake that comes much nearer to an odd answer than the key does."""
    working, seen = Supposed.carrying(sheet), set[int]()
    for answer in answers:
        # Of an interval, the centre and the margin tell more than the limits.
        for claim in answer.claims[-2:] if any(it in odd for it in answer.claims) else ():
            half = abs(claim.value - sheet.key[claim.step]) / 2
            if half <= (claim.fine[1] - claim.fine[0]) / 4:
                continue
            trail, windows = Trail(working, answer, [claim]), [(claim.step, claim.value - half, claim.value + half)]
            for placed in suspects(working, trail):
                if id(placed) not in seen and inside(trail.follow(faults_of(working, placed), roughly=True), windows):
                    seen.add(id(placed))
                    yield placed
