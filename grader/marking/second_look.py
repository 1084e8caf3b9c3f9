"""A second look at answers that only the far reaches of the honest band admit.

The band holds the worst that rounding can do. Where a formula subtracts nearly equal numbers, as with R² near 1 or
years as x, that is as much as a mistake does. But few honest students get so far, and then seldom just where a mistake
leads. So imagined students work the paper with and without the mistake, and only long odds overrule the band.
"""

from collections.abc import Iterable
from math import exp, fsum, inf, log, sqrt
from typing import NamedTuple

from grader.marking.answers import FEWEST_DIGITS, Answer, Claim
from grader.marking.catalogue import Placed
from grader.marking.findings import AS_LIKELY, Finding, Findings, Named, charged_once, naming
from grader.marking.habits import habit_of
from grader.marking.hidden_mistakes import hidden_mistakes
from grader.marking.paths import up_to_answers
from grader.marking.retrace import AS_IS, Retracing, Weights
from grader.marking.sheets import Sheet
from grader.stats.plan import mask_of


class _Sifting(NamedTuple):
    students: int  # so far, for each mistake
    allowed: float  # the cost over the best honest student's
    kept: int  # mistakes


class _Hearing(NamedTuple):
    mistaken: int  # students so far
    honest: int
    decisive: float  # odds this many times those needed end the hearing


USUAL_STUDENTS = 24
MOST_STUDENTS = 3000
NEAR_ENOUGH = 3.5  # a student who fits at no more cost than this ends the search
FAR_OFF = 10.0  # and it goes past the usual students only while no honest one comes as near as this
SIFTINGS = (_Sifting(12, 3.0, 6), _Sifting(24, 2.0, 4), _Sifting(100, 0.0, 2))
HEARINGS = (_Hearing(24, 100, 1000), _Hearing(100, 250, 100), _Hearing(200, 500, 30))
LUCKIEST = 0.2  # the weight of a mistake's best student, for whose fit it was picked from among many
LOOSE = 1e-5  # a mistake with less chance than this fits badly too, so the odds are discounted
NEGLIGIBLE = 4.0  # a student who costs this much more than the best adds nothing to the chance
ASIDE = 0.6  # the weight of a miss that is not in dispute
ODDS = 140
FEWEST_WITNESSES = 6  # numeric answers; fewer, or answers of two digits, say too little about how the student rounds
ODDS_WITHOUT_WITNESSES = 30_000
ODDS_OVER_A_SLIP = 5  # before the mistake is named


def second_look(retracing: Retracing, answers: list[Answer], strayed: list[Claim]) -> Findings:
    """Findings for the answers that a mistake explains far better than rounding does."""
    to_beat = _least_honest(retracing, range(USUAL_STUDENTS), inf)
    if to_beat <= NEAR_ENOUGH or not (trials := _sifted(retracing, strayed, to_beat)):
        return {}
    placed = trials[0].placed
    likeliest = _Trial(placed, [], _aside(retracing.sheet, placed))
    likeliest.extend(retracing, len(trials[0].costs), to_beat)
    has_witnesses = len(answers) >= FEWEST_WITNESSES and retracing.sheet.keep > FEWEST_DIGITS + 1
    odds = ODDS if has_witnesses else ODDS_WITHOUT_WITNESSES
    if _could_be_honest(retracing, likeliest, to_beat, odds):
        return {}
    moved = [it for it in answers if any(claim in strayed and placed.feeds >> claim.step & 1 for claim in it.claims)]
    moved.sort(key=lambda it: it.claims[-1].step)
    if slipped := _likeliest_slip(retracing, moved, likeliest):
        return charged_once(Finding("unknown"), [slipped])
    rivals = [it.placed for it in trials if it.chance * AS_LIKELY >= trials[0].chance]
    return charged_once(naming(Named(it.mistake, it.step) for it in rivals), moved)


def _least_honest(retracing: Retracing, students: range, least: float) -> float:
    for number in students:
        if (least := min(least, retracing.cost(number, most=least))) <= NEAR_ENOUGH:
            break
    return least


def _chance(costs: list[float]) -> float:
    return fsum(exp(-cost) for cost in costs) / len(costs)


class _Trial(NamedTuple):
    placed: Placed
    costs: list[float]  # one for each student who has made the mistake so far
    weights: Weights = AS_IS

    @property
    def chance(self) -> float:
        return _chance(self.costs)

    def extend(self, retracing: Retracing, students: int, most: float) -> None:
        least = min(self.costs, default=inf)
        for number in range(len(self.costs), students):
            bound = min(most, least + NEGLIGIBLE)
            cost = retracing.cost(number, self.placed, bound, self.weights)
            self.costs.append(cost if cost <= bound else inf)
            least = min(least, self.costs[-1])


def _sifted(retracing: Retracing, strayed: list[Claim], to_beat: float) -> list[_Trial]:
    """The few mistakes that fit best, the likeliest first."""
    trials = [_Trial(placed, []) for placed in hidden_mistakes(retracing.sheet, retracing.claims, strayed)]
    for students, allowed, kept in SIFTINGS:
        if students > USUAL_STUDENTS:  # an unusual student may need no mistake, so the honest get as many tries
            if not trials or min(trials[0].costs) <= NEAR_ENOUGH or to_beat < FAR_OFF:
                break
            to_beat = _least_honest(retracing, range(USUAL_STUDENTS, students), to_beat)
            if to_beat <= NEAR_ENOUGH:
                return []
        fitting: list[_Trial] = []
        for place, trial in enumerate(trials):
            if place >= kept and any(min(it.costs) <= NEAR_ENOUGH for it in fitting):
                break
            trial.extend(retracing, students, to_beat + allowed)
            if min(trial.costs) < to_beat + allowed:
                fitting.append(trial)
        trials = sorted(fitting, key=lambda it: -it.chance)[:kept]
    return trials


def _aside(sheet: Sheet, placed: Placed) -> Weights:
    """Where a mistake arrives only through another answer, misses befall honest and mistaken students alike."""
    reached = up_to_answers(sheet.key.plan, mask_of(placed.routes), mask_of(sheet.typed))
    return {index: ASIDE for index in sheet.typed if not reached >> index & 1}


def _could_be_honest(retracing: Retracing, rival: _Trial, to_beat: float, odds: float) -> bool:
    """An honest student who is heard and gives every digit settles it, however rare that student's habits."""
    total, heard = 0.0, 0
    for mistaken, honest, decisive in HEARINGS:
        rival.extend(retracing, mistaken, to_beat)
        chance = rival.chance - (1 - LUCKIEST) * exp(-min(rival.costs)) / len(rival.costs)
        enough = chance * min(1, sqrt(chance / LOOSE)) / odds  # an honest chance that acquits
        if not enough:
            return True
        for number in range(heard, honest):
            # A student who stops early is given the cost so far, which can only favour the paper.
            cost = retracing.cost(number, None, NEGLIGIBLE - log(enough), rival.weights)
            total += exp(-cost)
            if not cost or total >= enough * HEARINGS[-1].honest:
                return True
        heard = honest
        if is_decided := total * decisive < enough * heard:
            break
    unheard: Iterable[int] = range(heard, MOST_STUDENTS)
    if is_decided:
        unheard = _rounding_only_answers(retracing.sheet, unheard)
    return any(not retracing.cost(number, most=0) for number in unheard)


def _rounding_only_answers(sheet: Sheet, students: Iterable[int]) -> list[int]:
    """They land on a few exact values, which the others give no sign of, so long odds say little against them."""
    is_in_reach = all(sheet.unrounded.gives(claim.step, claim.zone) for claim in sheet.strayed())
    return [number for number in students if habit_of(number).rounds_only_answers] if is_in_reach else []


def _likeliest_slip(retracing: Retracing, moved: list[Answer], rival: _Trial) -> Answer | None:
    """A slip in one answer gives its digits about as often as they are coarse, and must leave the rest honest."""
    slipped, to_beat = None, rival.chance / ODDS_OVER_A_SLIP
    for answer in moved:
        last = answer.claims[-1]
        chance = (last.fine[1] - last.fine[0]) / max(abs(last.value), abs(retracing.sheet.key[last.step]), 1e-300)
        if chance > to_beat:
            free = {**rival.weights, **{claim.step: 0 for claim in answer.claims}}
            chance *= _chance([retracing.cost(number, weights=free) for number in range(USUAL_STUDENTS)])
        if chance > to_beat:
            slipped, to_beat = answer, chance
    return slipped
