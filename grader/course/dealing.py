"""Drawing a student's rows.

A student's data must be the same in every release, so this module keeps arithmetic of its own: neither the graph nor
the catalogue of mistakes may bear on which draw is kept. tests/test_dealing.py pins the results.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from math import copysign, exp, fsum, log, sqrt
from typing import NamedTuple

from grader.course.model import Exercise, Range, Recipe, Rows
from grader.course.streams import Uniform, normal, stream
from grader.limits import LARGEST_NUMBER
from grader.stats.student_t import t_tail

ATTEMPTS = 300
ROWS_TO_TRY = 300_000  # bounds the time that a hopeless recipe takes to fail
ATTEMPTS_TO_STAY_POSITIVE = 20
USUAL_LEVELS = (0.01, 0.05, 0.10)
EDGE = 0.1  # within this share of a level, rounding or a table could turn the decision


class PoorDraw(Exception):
    """Says which bound to loosen."""


class _Sums(NamedTuple):
    xx: float
    xy: float
    yy: float


def deal_rows(exercise: Exercise, data: Recipe | Rows, seed: str, student: str) -> Rows:
    if isinstance(data, Rows) and data.sample in (None, len(data.x)):
        return data
    uniform = stream(seed, exercise.id, student, "data")
    size = int(data.n.high) if isinstance(data, Recipe) else data.sample or 0
    attempts = max(3, min(ATTEMPTS, ROWS_TO_TRY // size))
    reasons: Counter[str] = Counter()
    usable = None
    for attempt in range(attempts):
        try:
            rows = _simulate(exercise, data, uniform) if isinstance(data, Recipe) else _sample(data, size, uniform)
            _check(exercise, rows, data.r2 if isinstance(data, Recipe) else Range(0, 1))
        except PoorDraw as reason:
            reasons[str(reason)] += 1
            continue
        if not (isinstance(data, Recipe) and min(rows.y) < 0 < _lowest_mean(exercise, data)):
            return rows
        # A line that stays above zero describes something like a price, where a negative value would look wrong.
        usable = usable or rows
        if attempt >= ATTEMPTS_TO_STAY_POSITIVE:
            break
    if usable:
        return usable
    exercise.fields["data"].fail(f"no usable dataset came up in {attempts} draws: {reasons.most_common(1)[0][0]}")


def _lowest_mean(exercise: Exercise, recipe: Recipe) -> float:
    return recipe.intercept.low + min(b * (log(x) if exercise.x.log else x) for b in recipe.slope for x in recipe.x)


def _simulate(exercise: Exercise, recipe: Recipe, uniform: Uniform) -> Rows:
    def within(ends: Range) -> float:
        return ends.low + uniform() * (ends.high - ends.low)

    n = int(within(Range(recipe.n.low, recipe.n.high + 1)))
    intercept, slope, r2 = within(recipe.intercept), within(recipe.slope), within(recipe.r2)
    x_decimals, y_decimals = recipe.decimals
    span = Range(log(recipe.x.low), log(recipe.x.high)) if exercise.x.log else recipe.x
    from_x: Callable[[float], float] = exp if exercise.x.log else float
    from_y: Callable[[float], float] = exp if exercise.y.log else float
    x = tuple([round(from_x(within(span)), x_decimals) + 0.0 for _ in range(n)])
    errors = [normal(uniform) for _ in range(n)]
    on_line = _on_model_scale(x, exercise.x.log, "x")
    sigma = within(recipe.noise) if recipe.noise else _sigma_for(r2, slope, on_line, errors)
    heights = [intercept + slope * value + sigma * error for value, error in zip(on_line, errors, strict=True)]
    if max(map(abs, heights)) > (log(LARGEST_NUMBER) if exercise.y.log else LARGEST_NUMBER):
        raise PoorDraw("y is far too large. Under `transform: log`, `intercept` and `slope` are on the log scale.")
    return Rows(x, tuple([round(from_y(height), y_decimals) + 0.0 for height in heights]))


def _sigma_for(r2: float, slope: float, x: Sequence[float], errors: Sequence[float]) -> float:
    """The size of error that gives this R² with these very errors: R²/(1 − R²) = b²·Sxx/SSE, solved for σ."""
    if len(x) == 2:
        return 0.0
    sums = _sums(x, errors)
    tilt = sums.xy / sums.xx
    scatter = max(0.0, sums.yy - tilt * sums.xy)
    slope_per_sigma = copysign(sqrt(r2 / max(1 - r2, 1e-15) * scatter / sums.xx), slope)
    # Keep the fitted slope within half of the true one, or the recipe would no longer describe the data.
    if slope == 0 or slope_per_sigma == 0 or not -1 <= tilt / slope_per_sigma <= 1 / 3:
        raise PoorDraw("`r2` is too low for this slope. Raise it, or set `noise` in its place.")
    return slope / (slope_per_sigma - tilt)


def _sample(rows: Rows, size: int, uniform: Uniform) -> Rows:
    """Floyd's method, which takes time for the sample and not for the whole file."""
    chosen: set[int] = set()
    for last in range(len(rows.x) - size, len(rows.x)):
        pick = int(uniform() * (last + 1))
        chosen.add(last if pick in chosen else pick)
    order = sorted(chosen)
    return Rows(tuple([rows.x[index] for index in order]), tuple([rows.y[index] for index in order]))


def _on_model_scale(column: Sequence[float], logged: bool, name: str) -> Sequence[float]:
    if min(column) == max(column):
        raise PoorDraw(f"every {name} comes out the same. Widen its range or keep more `decimals`.")
    if logged and min(column) <= 0:
        raise PoorDraw(f"some {name} rounds to 0, which has no logarithm. Raise it or keep more `decimals`.")
    return [log(value) for value in column] if logged else column


def _sums(x: Sequence[float], y: Sequence[float]) -> _Sums:
    mean_x, mean_y = fsum(x) / len(x), fsum(y) / len(y)
    across, up = [value - mean_x for value in x], [value - mean_y for value in y]
    products = [u * v for u, v in zip(across, up, strict=True)]
    return _Sums(fsum([u * u for u in across]), fsum(products), fsum([v * v for v in up]))


def _check(exercise: Exercise, rows: Rows, bounds: Range) -> None:
    sums = _sums(_on_model_scale(rows.x, exercise.x.log, "x"), _on_model_scale(rows.y, exercise.y.log, "y"))
    df = len(rows.x) - 2
    if df == 0:
        return
    r2 = sums.xy * sums.xy / (sums.xx * sums.yy)
    if r2 > 1 - 1e-10:
        raise PoorDraw("the points lie exactly on a line. Lower `r2`, keep more `decimals` or take more rows.")
    if not bounds.low <= r2 <= bounds.high:
        raise PoorDraw("R² falls outside `r2` once the values are rounded. Widen `r2` or keep more `decimals`.")
    t = sqrt(df * r2 / (1 - r2))
    if df >= 8 and t > 3.5:  # the tail is then below 0.0041, clear of every edge
        return
    tail = t_tail(t, df)
    if any(abs(sides * tail / level - 1) < EDGE for sides in (1, 2) for level in USUAL_LEVELS):
        raise PoorDraw("the p-value always lies on the edge of 0.01, 0.05 or 0.10. Widen `r2`.")
