"""A second look at answers that only the far reaches of the honest band admit.

The band holds the worst that rounding can do. Where a formula subtracts nearly equal numbers, as with R² near 1 or
years as x, that is as much as a mistake does. But few honest students get so far, and then seldom just where a mistake
leads. So imagined students work the paper with and without the mistake, and only long odds overrule the band.
"""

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

USUAL_STUDENTS = 24
NEAR_ENOUGH = 3.5  # a student who fits at no more cost than this ends the search
# Mistakes are sifted in rounds: the students so far, the cost allowed over the best honest one's, and how many stay.
SIFTINGS = ((12, 4.0, 6), (24, 3.0, 6), (100, 2.0, 2), (200, 0.0, 2))
# The likeliest is then heard in rounds too: its students, the honest ones, and by how many times the odds must pass
# those needed for the rest to be spared.
HEARINGS = ((24, 100, 1000), (100, 250, 50), (200, 500, 8), (200, 1000, 1))
MOST_STUDENTS = 3000  # among whom those who round only their answers are heard
LOOSE = 1e-5  # a mistake with less chance than this fits badly too, so the odds are discounted
NEGLIGIBLE = 4.0  # a student who costs this much more than the best adds nothing to the chance
ASIDE = 0.6  # the weight of a miss that is not in dispute
ODDS = 180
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
    heard = USUAL_STUDENTS
    for students, allowed, kept in SIFTINGS:
        if students > heard:  # an unusual student may need no mistake, so the honest get as many tries
            if not trials or min(trials[0].costs) <= NEAR_ENOUGH:
                break
            to_beat, heard = _least_honest(retracing, range(heard, students), to_beat), students
            if to_beat <= NEAR_ENOUGH:
                return []
        fitting: list[_Trial] = []
        for place, trial in enumerate(trials):
            if place >= kept and any(min(it.costs) <= NEAR_ENOUGH for it in fitting):
                break
            trial.extend(retracing, students, to_beat + allowed)
            fitting += [trial] * (min(trial.costs) < to_beat + allowed)
        trials = sorted(fitting, key=lambda it: -it.chance)[:kept]
    return trials


def _aside(sheet: Sheet, placed: Placed) -> Weights:
    """Where a mistake arrives only through another answer, misses befall honest and mistaken students alike."""
    reached = up_to_answers(sheet.key.plan, mask_of(placed.routes), mask_of(sheet.typed))
    return {index: ASIDE for index in sheet.typed if not reached >> index & 1}


def _could_be_honest(retracing: Retracing, rival: _Trial, to_beat: float, odds: float) -> bool:
    """One honest student who gives every digit settles it, however rare that student's habits."""
    total, heard, everyone = 0.0, 0, HEARINGS[-1][1]
    for mistaken, honest, decisive in HEARINGS:
        rival.extend(retracing, mistaken, to_beat)
        enough = rival.chance * min(1, sqrt(rival.chance / LOOSE)) / odds  # an honest chance that acquits
        if not enough:
            return True
        for number in range(heard, honest):
            # A student who stops early is given the cost so far, which can only favour the paper.
            cost = retracing.cost(number, None, NEGLIGIBLE - log(enough), rival.weights)
            total += exp(-cost)
            if not cost or total >= enough * everyone:
                return True
        heard = honest
        if total * decisive < enough * heard:
            break
    return _is_given_by_short_answers(retracing, heard)


def _is_given_by_short_answers(retracing: Retracing, heard: int) -> bool:
    """Students who round only their answers land on a few exact values, which the others give no sign of."""
    band = retracing.sheet.unrounded
    if not all(band.gives(claim.step, claim.zone) for claim in retracing.sheet.strayed()):
        return False
    unheard = (number for number in range(heard, MOST_STUDENTS) if habit_of(number).rounds_only_answers)
    return any(not retracing.cost(number, most=0) for number in unheard)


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
