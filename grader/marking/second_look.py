"""A second look at answers that only the far reaches of the honest band admit.

The band holds the worst that rounding can do. Where a formula subtracts nearly equal numbers, as with R² near 1 or
years as x, that is as much as a mistake does. But few honest students get so far, and then seldom just where a mistake
leads. So imagined students work the paper with and without the mistake, and only long odds overrule the band.
"""

from collections.abc import Iterator
from math import exp, inf

from grader.marking.answers import Answer, Claim
from grader.marking.catalogue import Placed
from grader.marking.findings import AS_LIKELY, Finding, Findings, Named, charged_once, naming
from grader.marking.habits import imagined
from grader.marking.matching import faults_of, suspects
from grader.marking.retrace import Fit, Retracing
from grader.marking.supposed import Supposed
from grader.marking.trail import Trail, inside
from grader.marking.working import Sheet

USUAL_STUDENTS = 12
NEAR_ENOUGH = 4.0  # if one of those fits at no more cost than this, the paper needs no more thought
SCREENING_STUDENTS = 20  # a mistake is dropped unless one of these fits better with it
MISTAKEN_STUDENTS = 100
HONEST_STUDENTS = 500
UNIMAGINED = 1e-6  # the chance left for honest habits that none of those has
NEGLIGIBLE = 5.0  # a student who costs this much more than the best adds nothing to the chance
ODDS = 30


def second_look(retracing: Retracing, answers: list[Answer], strayed: list[Claim]) -> Findings:
    """Findings for the answers that a mistake explains far better than rounding does."""
    usual = Fit(inf, strayed)
    for number in range(USUAL_STUDENTS):
        fit = retracing.fit(imagined(number), most=usual.cost)
        usual = fit if fit.cost < usual.cost else usual
        if usual.cost <= NEAR_ENOUGH:
            return {}
    in_order = sorted(answers, key=lambda it: it.claims[-1].step)
    goals = sum(1 << claim.step for claim in strayed)
    near = [it for it in _suspects(retracing.sheet, in_order, usual.missed + strayed) if it.feeds & goals]
    weighed = [(_chance(retracing, placed, usual.cost), placed) for placed in near]
    weighed.sort(key=lambda it: -it[0])
    if not weighed or _could_be_honest(retracing, weighed[0][0] / ODDS):
        return {}
    best, placed = weighed[0]
    moved = [claim for claim in strayed if placed.feeds >> claim.step & 1]
    # A random slip gives the digits typed about as often as they are coarse.
    by_slip = min((claim.fine[1] - claim.fine[0]) / (abs(claim.value) or 1.0) for claim in moved)
    rivals = [Named(it.mistake, it.step) for chance, it in weighed if chance * AS_LIKELY >= best]
    cause = naming(rivals) if best >= by_slip else Finding("unknown")
    return charged_once(cause, [it for it in in_order if any(claim in moved for claim in it.claims)])


def _chance(retracing: Retracing, mistake: Placed, to_beat: float) -> float:
    """The chance of the digits typed, for a student who makes this mistake."""
    total, least = 0.0, to_beat
    for number in range(MISTAKEN_STUDENTS):
        if number == SCREENING_STUDENTS and least == to_beat:
            return 0.0
        cost = retracing.fit(imagined(number), mistake, least + NEGLIGIBLE * (least < to_beat)).cost
        total, least = total + exp(-cost), min(least, cost)
    return total / MISTAKEN_STUDENTS


def _could_be_honest(retracing: Retracing, least_chance: float) -> bool:
    """One honest student who gives every digit settles it, however rare that student's habits."""
    chance, least = UNIMAGINED, inf
    for number in range(HONEST_STUDENTS):
        if chance >= least_chance or not least:
            return True
        cost = retracing.fit(imagined(number), most=least + NEGLIGIBLE).cost
        chance, least = chance + exp(-cost) / HONEST_STUDENTS, min(least, cost)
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
