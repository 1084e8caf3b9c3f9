"""A second look at answers that only the far reaches of the honest band admit.

The band holds the worst that rounding can do. Where a formula subtracts nearly equal numbers, as with R² near 1 or
years as x, that is as much as a mistake does. But few honest students get so far, and then seldom just where a mistake
leads. So imagined students work the paper with and without the mistake, and only long odds overrule the band.
"""

from collections.abc import Iterator
from math import exp, fsum, inf, log

from grader.marking.answers import Answer, Claim
from grader.marking.catalogue import Placed
from grader.marking.findings import AS_LIKELY, Finding, Findings, Named, charged_once, naming
from grader.marking.matching import faults_of, suspects
from grader.marking.retrace import Fit, Retracing
from grader.marking.supposed import Supposed
from grader.marking.trail import Trail, inside
from grader.marking.working import Sheet

USUAL_STUDENTS = 24
NEAR_ENOUGH = 3.0  # if one of those fits at no more cost than this, the paper needs no more thought
# Mistakes are sifted in rounds: the students so far, the cost allowed over the usual student's, the mistakes kept.
ROUNDS = ((12, 2.0, 3), (24, 0.0, 2), (100, 0.0, 2))
HONEST_STUDENTS = 400
UNIMAGINED = 1e-4  # the chance left for honest habits that none of those has, as a multiple of a random slip's
NEGLIGIBLE = 4.0  # a student who costs this much more than the best adds nothing to the chance
ODDS = 30
FEWEST_WITNESSES = 6  # numeric answers; fewer say too little about how the student rounds
ODDS_WITHOUT_WITNESSES = 300
LONGER_UNNAMED = 10  # times those odds, when a slip fits as well as the mistake does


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
    weighed = _likeliest(retracing, near, usual.cost)
    if not weighed:
        return {}
    best, placed = weighed[0]
    moved = [claim for claim in strayed if placed.feeds >> claim.step & 1]
    # A random slip gives the digits typed about as often as they are coarse.
    by_slip = min((it.fine[1] - it.fine[0]) / abs(it.value) if it.value else 1.0 for it in moved)
    odds = ODDS if len(answers) >= FEWEST_WITNESSES else ODDS_WITHOUT_WITNESSES
    to_acquit = best / odds / (1 if best >= by_slip else LONGER_UNNAMED) - UNIMAGINED * by_slip
    if to_acquit <= 0 or _could_be_honest(retracing, to_acquit):
        return {}
    rivals = [Named(it.mistake, it.step) for chance, it in weighed if chance * AS_LIKELY >= best]
    cause = naming(rivals) if best >= by_slip else Finding("unknown")
    return charged_once(cause, [it for it in in_order if any(claim in moved for claim in it.claims)])


def _likeliest(retracing: Retracing, mistakes: list[Placed], to_beat: float) -> list[tuple[float, Placed]]:
    """The few that fit best, each with the chance of the digits typed for a student who makes it."""
    trials = [(list[float](), mistake) for mistake in mistakes]
    for students, allowed, kept in ROUNDS:
        for costs, mistake in trials:
            least = min(costs, default=inf)
            for number in range(len(costs), students):
                costs.append(retracing.fit(number, mistake, min(to_beat + allowed, least + NEGLIGIBLE)).cost)
                least = min(least, costs[-1])
        trials = sorted((it for it in trials if min(it[0]) < to_beat + allowed), key=lambda it: min(it[0]))[:kept]
    chances = [(fsum(exp(-cost) for cost in costs) / len(costs), mistake) for costs, mistake in trials]
    return sorted(chances, key=lambda it: -it[0])


def _could_be_honest(retracing: Retracing, least_chance: float) -> bool:
    """One honest student who gives every digit settles it, however rare that student's habits."""
    chance, least, most = 0.0, inf, NEGLIGIBLE - log(least_chance)
    for number in range(HONEST_STUDENTS):
        cost = retracing.fit(number, most=min(least + NEGLIGIBLE, most)).cost
        chance, least = chance + exp(-cost) / HONEST_STUDENTS, min(least, cost)
        if chance >= least_chance or not least:
            return True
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
                if id(placed) not in seen and inside(trail.follow(faults_of(working, placed)), windows):
                    seen.add(id(placed))
                    yield placed
