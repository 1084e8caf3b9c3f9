"""Simulated students, with their own arithmetic: nothing here comes from the grader.

    answers = answer(paper.to_dict(), random.Random(1), "mistaken")    # {"b": "0.276", "ci_b": "0.276 ± 0.175", …}

`sit` does the same, and also tells what the student did and what the right answers are.
"""

import graphlib
import math
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from math import exp, fsum, sqrt
from typing import Any, Literal

from scipy import special

Kind = Literal["honest", "mistaken", "slipping", "inventing"]
Value = float | tuple[float, float] | str
Column = Sequence[float]
Formula = Callable[["Working"], Any]

# The centre of each symmetric interval. Its margin is the step "<interval>_margin".
CENTRES = {"ci_b": "b", "ci_a": "a", "ci_mean": "y_hat", "pi": "y_hat", "pi_k": "y_hat"}
# Counted or copied from the paper, so never rounded.
COPIED = {"n", "df", "min_x", "max_x"}
CHOICES = {"decision", "extrapolation"}


# Arithmetic


def significant(value: float, digits: int | None) -> float:
    """Round to significant digits, with halves away from zero as people do."""
    return value if digits is None else float(f"{value * (1 + 1e-13):.{digits - 1}e}")


def mean(values: Column) -> float:
    return fsum(values) / len(values)


def dot(left: Column, right: Column) -> float:
    return fsum(u * v for u, v in zip(left, right, strict=True))


def cross(left: Column, right: Column) -> float:
    """The sum of products of deviations, as an unrounded shortcut or a calculator gives it."""
    left_mean, right_mean = mean(left), mean(right)
    return dot([u - left_mean for u in left], [v - right_mean for v in right])


def slope(x: Column, y: Column) -> float:
    return cross(x, y) / cross(x, x)


def intercept(x: Column, y: Column) -> float:
    return mean(y) - slope(x, y) * mean(x)


def t_cdf(t: float, df: float) -> float:
    return float(special.stdtr(df, t))


def t_quantile(probability: float, df: float) -> float:
    return float(special.stdtrit(df, probability))


def t_density(t: float, df: float) -> float:
    scale = exp(math.lgamma((df + 1) / 2) - math.lgamma(df / 2)) / sqrt(df * math.pi)
    return scale * (1 + t * t / df) ** (-(df + 1) / 2)


# A student's working


@dataclass(frozen=True)
class Habit:
    """How a student works. The defaults round nothing."""

    routes: Mapping[str, str]
    step_digits: int | None = None
    row_digits: int | None = None  # in each cell of a hand table, logarithms included
    answer_digits: int | None = None
    p_decimals: int | None = None  # gives p as 0.004 or <0.001, not to significant digits
    t_table: bool = False
    reuses_answers: bool = False
    plus_minus: bool = False
    keeps_units_digit: bool = False  # hands in 12346, not 12300
    drops_zeros: bool = False  # hands in 2.5, not 2.50

    def __str__(self) -> str:
        return " ".join(
            name if value is True else f"{name}={value}"
            for name, value in vars(self).items()
            if value and name != "routes"
        )

    def write(self, value: float) -> str:
        """A number as this student types it."""
        digits = self.answer_digits
        if digits is None:
            return repr(value)
        if self.keeps_units_digit and abs(value) < 1e9:
            digits = max(digits, len(str(int(abs(value)))))
        text = f"{significant(value, digits):.{digits - 1}e}"
        if value and not 1e-6 <= abs(value) < 1e9:
            return text
        text = f"{Decimal(text):f}"
        return text.rstrip("0").rstrip(".") if self.drops_zeros and "." in text else text


@dataclass(frozen=True)
class Fault:
    """What a student does wrong: a catalogued mistake, a slip or invented numbers."""

    name: str
    steps: tuple[str, ...]  # where a marker could fairly place it
    formulas: Mapping[str, Formula] = field(default_factory=dict)  # each reads the student's faultless working
    applies: Callable[[Working], bool] = lambda w: True
    swaps_columns: bool = False
    log_base: float = math.e


class Working:
    """One student's sheet for one set of settings. Reading a step, as in `w.sxx`, works it out once."""

    def __init__(
        self, exercise: Mapping[str, Any], settings: Mapping[str, Any], habit: Habit, fault: Fault | None = None
    ) -> None:
        self.settings, self.habit = settings, habit
        self.asked = {question["ask"] for question in exercise["questions"]}
        self.wrong_formulas = fault.formulas if fault else {}
        if self.wrong_formulas:
            # Its numbers are never handed in, so they keep the digits of the working.
            self.faultless = Working(exercise, settings, replace(habit, reuses_answers=False))
        self.base = fault.log_base if fault else math.e
        self.log_x, self.log_y = (exercise[axis]["transform"] == "log" for axis in "xy")
        self.raw_x = exercise["data"]["x"]
        self.x = self.logs(self.raw_x) if self.log_x else self.raw_x
        self.y = self.logs(exercise["data"]["y"]) if self.log_y else exercise["data"]["y"]
        if fault and fault.swaps_columns:
            self.x, self.y = self.y, self.x
        self.n = len(self.x)
        self.beta0, self.alternative = settings["beta0"], settings["alternative"]
        self.tails = 2 if self.alternative == "two-sided" else 1
        self.row = settings["row"] - 1
        self.results: dict[str, Any] = {}  # each step before it is rounded for handing in

    def __getattr__(self, step: str) -> Any:
        if step in self.wrong_formulas:
            value = self.wrong_formulas[step](self.faultless)
        elif step in ROUTES:
            value = ROUTES[step][self.habit.routes[step]](self)
        elif step in FORMULAS:
            value = FORMULAS[step](self)
        else:
            raise AttributeError(step)
        if isinstance(value, float) and step not in COPIED:
            if not math.isfinite(value):
                raise ArithmeticError(step)
            value = self.keep(value)
        self.results[step] = vars(self)[step] = value
        if self.habit.reuses_answers and step in self.asked:
            vars(self)[step] = self.hand_in(step)[1]
        return vars(self)[step]

    def hand_in(self, step: str) -> tuple[str, Value]:
        """The answer as typed, and the value that it stands for."""
        value, write = self.result(step), self.habit.write
        if step in CHOICES or step in COPIED:
            return str(value), value
        if step in CENTRES and self.habit.plus_minus:
            centre, margin = write(getattr(self, CENTRES[step])), write(abs(getattr(self, f"{step}_margin")))
            return f"{centre} ± {margin}", (float(centre) - float(margin), float(centre) + float(margin))
        if isinstance(value, tuple):
            low, high = map(write, value)
            return f"[{low}, {high}]", (float(low), float(high))
        if step == "p" and (decimals := self.habit.p_decimals):
            # The value stays unrounded, so that a fixed tolerance is not blamed for a format it never offered.
            return (f"<{10**-decimals}" if 0 <= value < 10**-decimals else f"{value:.{decimals}f}"), value
        text = write(value)
        return text, float(text)

    def result(self, step: str) -> Any:
        value = getattr(self, step)
        return self.results.get(step, value)

    def keep(self, value: float) -> float:
        return significant(value, self.habit.step_digits)

    def cells(self, column: Iterable[float]) -> list[float]:
        digits = self.habit.row_digits
        return [significant(value, digits) for value in column] if digits else list(column)

    def logs(self, column: Column) -> list[float]:
        return self.cells(math.log(value, self.base) for value in column)

    def total(self, left: Column, right: Column) -> float:
        """Add up a hand table's column of products."""
        return fsum(self.cells(u * v for u, v in zip(left, right, strict=True)))

    def squares_around(self, centres: Iterable[float]) -> float:
        gaps = self.cells(y - centre for y, centre in zip(self.y, centres, strict=True))
        return self.total(gaps, gaps)

    def look_up(self, quantile: float) -> float:
        return round(quantile, 3) if self.habit.t_table else quantile

    def tail_area(self, cdf: Callable[[float], float]) -> float:
        return self.tails * cdf({"two-sided": -abs(self.t), "greater": -self.t, "less": self.t}[self.alternative])

    def unlog(self, limits: tuple[float, float]) -> tuple[float, float]:
        return self.base ** limits[0], self.base ** limits[1]

    @property
    def one_critical_value(self) -> bool:
        """Whether the test and the intervals use the same entry of the t table."""
        return self.tails == 2 and math.isclose(self.settings["alpha"], 1 - self.settings["level"])


def x0_on_line(w: Working) -> float:
    x0 = w.settings["x0"]
    if x0 == "mean":
        return w.mean_x
    return math.log(x0, w.base) if w.log_x else x0


def multiplier(w: Working) -> float:
    return w.t_crit if w.one_critical_value else w.look_up(t_quantile((1 + w.settings["level"]) / 2, w.df))


def elasticity(w: Working) -> float:
    return w.b * (1 if w.log_x else w.x0) / (1 if w.log_y else w.y_hat)


def extrapolation(w: Working) -> str:
    x0 = w.settings["x0"]
    return "no" if x0 == "mean" or min(w.raw_x) <= x0 <= max(w.raw_x) else "yes"


def decide(rejects: bool) -> str:
    return "reject" if rejects else "do not reject"


def decide_by_critical_value(w: Working) -> str:
    return decide({"two-sided": abs(w.t), "greater": w.t, "less": -w.t}[w.alternative] > w.t_crit)


def decide_by_interval(w: Working) -> str:
    return decide(not w.ci_b[0] <= w.beta0 <= w.ci_b[1]) if w.one_critical_value else decide_by_critical_value(w)


def t_by_slope(w: Working) -> float:
    return (w.b - w.beta0) / w.se_b


def limits(interval: str) -> Formula:
    def formula(w: Working) -> tuple[float, float]:
        centre, margin = getattr(w, CENTRES[interval]), abs(getattr(w, f"{interval}_margin"))
        return w.keep(centre - margin), w.keep(centre + margin)

    return formula


# Steps that everybody does in the same way.
FORMULAS: dict[str, Formula] = {
    "df": lambda w: w.n - 2,
    "min_x": lambda w: min(w.x),
    "max_x": lambda w: max(w.x),
    "mean_x": lambda w: mean(w.x),
    "mean_y": lambda w: mean(w.y),
    "x_gaps": lambda w: w.cells(x - w.mean_x for x in w.x),
    "y_gaps": lambda w: w.cells(y - w.mean_y for y in w.y),
    "var_x": lambda w: w.sxx / (w.n - 1),
    "var_y": lambda w: w.sst / (w.n - 1),
    "sd_x": lambda w: sqrt(w.var_x),
    "sd_y": lambda w: sqrt(w.var_y),
    "cov_xy": lambda w: w.sxy / (w.n - 1),
    "fits": lambda w: w.cells(w.a + w.b * x for x in w.x),
    "fitted": lambda w: w.a + w.b * w.x[w.row],
    "residual": lambda w: w.y[w.row] - w.fitted,
    "sse_line": lambda w: w.squares_around(w.cells(w.settings["line"]["a"] + w.settings["line"]["b"] * x for x in w.x)),
    "mse": lambda w: w.sse / w.df,
    "s": lambda w: sqrt(w.mse),
    "t_a": lambda w: w.a / w.se_a,
    "t_crit": lambda w: w.look_up(t_quantile(1 - w.settings["alpha"] / w.tails, w.df)),
    "multiplier": multiplier,
    "p": lambda w: w.tail_area(lambda t: t_cdf(t, w.df)),
    "x0": x0_on_line,
    "distance": lambda w: (w.x0 - w.mean_x) ** 2 / w.sxx,
    "leverage": lambda w: 1 / w.n + w.distance,
    "dy": lambda w: w.b * w.settings["dx"],
    "elasticity": elasticity,
    "extrapolation": extrapolation,
    "ci_b_margin": lambda w: w.multiplier * w.se_b,
    "ci_a_margin": lambda w: w.multiplier * w.se_a,
    "ci_mean_margin": lambda w: w.multiplier * w.se_mean,
    "pi_margin": lambda w: w.multiplier * w.se_pred,
    "pi_k_margin": lambda w: w.settings["k"] * w.s,
    **{interval: limits(interval) for interval in CENTRES},
    "y_hat_level": lambda w: w.base**w.y_hat,
    "pi_level": lambda w: w.unlog(w.pi),
    "pi_k_level": lambda w: w.unlog(w.pi_k),
}

# Steps with several textbook routes. Nothing is rounded inside a shortcut.
ROUTES: dict[str, dict[str, Formula]] = {
    "sxx": {"table": lambda w: w.total(w.x_gaps, w.x_gaps), "shortcut": lambda w: cross(w.x, w.x)},
    "sxy": {"table": lambda w: w.total(w.x_gaps, w.y_gaps), "shortcut": lambda w: cross(w.x, w.y)},
    "sst": {"table": lambda w: w.total(w.y_gaps, w.y_gaps), "shortcut": lambda w: cross(w.y, w.y)},
    "b": {
        "sums": lambda w: w.sxy / w.sxx,
        "cov": lambda w: w.cov_xy / w.var_x,
        "r": lambda w: w.r * w.sd_y / w.sd_x,
        "shortcut": lambda w: slope(w.x, w.y),
    },
    "a": {
        "means": lambda w: w.mean_y - w.b * w.mean_x,
        "product-first": lambda w: w.mean_y - w.keep(w.b * w.mean_x),
        "totals": lambda w: (fsum(w.y) - w.b * fsum(w.x)) / w.n,
    },
    "r": {
        "sums": lambda w: w.sxy / sqrt(w.sxx * w.sst),
        "cov": lambda w: w.cov_xy / (w.sd_x * w.sd_y),
        "b": lambda w: w.b * w.sd_x / w.sd_y,
        "r2": lambda w: math.copysign(sqrt(w.r2), w.sxy),
    },
    "sse": {
        "table": lambda w: w.squares_around(w.fits),
        "b": lambda w: w.sst - w.b * w.sxy,
        "ssr": lambda w: w.sst - w.ssr,
        "r2": lambda w: (1 - w.r2) * w.sst,
        "shortcut": lambda w: cross(w.y, w.y) - slope(w.x, w.y) * cross(w.x, w.y),
    },
    "ssr": {
        "table": lambda w: fsum(w.cells((fit - w.mean_y) ** 2 for fit in w.fits)),
        "b-sxy": lambda w: w.b * w.sxy,
        "b-sxx": lambda w: w.b**2 * w.sxx,
        "sums": lambda w: w.sxy**2 / w.sxx,
        "sse": lambda w: w.sst - w.sse,
        "r2": lambda w: w.r2 * w.sst,
    },
    "r2": {"r": lambda w: w.r**2, "ssr": lambda w: w.ssr / w.sst, "sse": lambda w: 1 - w.sse / w.sst},
    "adj_r2": {"r2": lambda w: 1 - (1 - w.r2) * (w.n - 1) / w.df, "mse": lambda w: 1 - w.mse / w.var_y},
    "se_b": {
        "s": lambda w: w.s / w.keep(sqrt(w.sxx)),
        "mse": lambda w: sqrt(w.mse / w.sxx),
        "sd": lambda w: w.s / (w.sd_x * sqrt(w.n - 1)),
    },
    "se_a": {
        "mean": lambda w: w.s * sqrt(1 / w.n + w.mean_x**2 / w.sxx),
        "raw": lambda w: w.s * sqrt(dot(w.x, w.x) / (w.n * w.sxx)),
        "se_b": lambda w: w.se_b * sqrt(dot(w.x, w.x) / w.n),
    },
    "t": {
        "se_b": t_by_slope,
        "s": lambda w: (w.b - w.beta0) * sqrt(w.sxx) / w.s,
        "r": lambda w: t_by_slope(w) if w.beta0 else w.r * sqrt(w.df) / sqrt(1 - w.r2),
    },
    "f": {
        "mse": lambda w: w.ssr / w.mse,
        "r2": lambda w: w.r2 * w.df / (1 - w.r2),
        "t": lambda w: (w.b / w.se_b if w.beta0 else w.t) ** 2,
    },
    "decision": {
        "p": lambda w: decide(w.p < w.settings["alpha"]),
        "t_crit": decide_by_critical_value,
        "ci_b": decide_by_interval,
    },
    "y_hat": {"line": lambda w: w.a + w.b * w.x0, "centred": lambda w: w.mean_y + w.b * (w.x0 - w.mean_x)},
    "se_mean": {
        "s": lambda w: w.s * w.keep(sqrt(w.leverage)),
        "mse": lambda w: sqrt(w.mse * w.leverage),
        "se_b": lambda w: sqrt(w.s**2 / w.n + ((w.x0 - w.mean_x) * w.se_b) ** 2),
    },
    "se_pred": {
        "s": lambda w: w.s * w.keep(sqrt(1 + w.leverage)),
        "mse": lambda w: sqrt(w.mse * (1 + w.leverage)),
        "se_mean": lambda w: sqrt(w.s**2 + w.se_mean**2),
    },
}

# These steps can be worked out from one another: the one that each route leans on.
LEANS_ON = {
    "b": {"r": "r"},
    "r": {"b": "b", "r2": "r2"},
    "sse": {"table": "b", "b": "b", "ssr": "ssr", "r2": "r2"},
    "ssr": {"table": "b", "b-sxy": "b", "b-sxx": "b", "sse": "sse", "r2": "r2"},
    "r2": {"r": "r", "ssr": "ssr", "sse": "sse"},
}
EXACT = Habit({step: next(iter(routes)) for step, routes in ROUTES.items()})


def draw_routes(rng: random.Random) -> dict[str, str]:
    """Pick a route for each step, such that none goes round in a circle."""
    while True:
        routes = {step: rng.choice(list(options)) for step, options in ROUTES.items()}
        routes["sxy"] = routes["sst"] = routes["sxx"]  # one table gives all three
        needs = {step: [leans[routes[step]]] for step, leans in LEANS_ON.items() if routes[step] in leans}
        try:
            graphlib.TopologicalSorter(needs).prepare()
        except graphlib.CycleError:
            continue
        return routes


def draw_habit(rng: random.Random, digits: int) -> Habit:
    """Pick a way of working that obeys the rule: `digits` in the answers, and one more in the working."""
    spare = rng.choice([None, None, 1, 1, 2, 3])
    step_digits = spare and digits + spare
    answer_digits = digits + rng.choices([0, 1, 2, 3], [45, 40, 10, 5])[0]
    return Habit(
        routes=draw_routes(rng),
        step_digits=step_digits,
        row_digits=(step_digits or digits + rng.randint(1, 3)) if rng.random() < 0.35 else None,
        answer_digits=min(answer_digits, step_digits or answer_digits),
        p_decimals=rng.choice([None, None, 3, 4]),
        t_table=rng.random() < 0.5,
        reuses_answers=rng.random() < 0.3,
        plus_minus=rng.random() < 0.3,
        keeps_units_digit=rng.random() < 0.7,
        drops_zeros=rng.random() < 0.3,
    )


# Mistakes


def mistake(
    step: str, name: str, formula: Formula, also: str = "", when: Callable[[Working], bool] = lambda w: True
) -> Fault:
    """A wrong formula at one step. `also` lists other steps at which the same wrong number can fairly be placed."""
    place = step.removesuffix("_margin")
    return Fault(f"{place}/{name}", (place, *also.split()), {step: formula}, when)


def table_mistake(name: str, quantile: Callable[[float, int, int], float], also: str = "") -> Fault:
    """A wrong look-up, from alpha, the number of tails and n. It is made for the test and the intervals alike."""
    formulas: dict[str, Formula] = {
        "t_crit": lambda w: w.look_up(quantile(w.settings["alpha"], w.tails, w.n)),
        "multiplier": lambda w: w.look_up(quantile(1 - w.settings["level"], 2, w.n)),
    }
    return Fault(f"t_crit/{name}", ("t_crit", *also.split()), formulas)


def rows(w: Working) -> Column:
    return range(1, w.n + 1)


def sums_exchanged(w: Working) -> float:
    return (w.n * dot(w.x, w.x) - fsum(w.x) * fsum(w.y)) / (w.n * (dot(w.x, w.y) - fsum(w.x) ** 2))


def explained_through_origin(w: Working) -> float:
    return dot(w.x, w.y) ** 2 / dot(w.x, w.x)


def coefficient_limits(w: Working) -> float:
    return float(special.ndtri((1 + w.settings["level"]) / 2)) * (w.se_a + w.se_b * abs(w.x0))


def margin_unlogged_apart(interval: str) -> Formula:
    def formula(w: Working) -> tuple[float, float]:
        margin = w.keep(exp(getattr(w, f"{interval}_margin")))
        return w.y_hat_level - margin, w.y_hat_level + margin

    return formula


def two_sided(w: Working) -> bool:
    return w.tails == 2


def stated_x0(w: Working) -> bool:
    return w.settings["x0"] != "mean"


# Left out: early rounding, R² as a percentage, and the median given as the mean (no question asks for that mean).
MISTAKES: tuple[Fault, ...] = (
    Fault("data/x-and-y-swapped", ("data",), swaps_columns=True),
    Fault("data/log10", ("data",), applies=lambda w: w.log_x or w.log_y, log_base=10.0),
    Fault("data/calculator-ax+b", ("data", "a", "b"), {"a": lambda w: w.b, "b": lambda w: w.a}),
    mistake("b", "x-on-y", lambda w: w.sxy / w.sst),
    mistake("b", "no-intercept", lambda w: dot(w.x, w.y) / dot(w.x, w.x)),
    mistake("b", "sample-cov-over-population-var", lambda w: w.b * w.n / (w.n - 1), "var_x"),
    mistake("b", "population-cov-over-sample-var", lambda w: w.b * (w.n - 1) / w.n, "cov_xy"),
    mistake("b", "intercept-given", lambda w: w.a),
    mistake("b", "correction-term-as-sxy", lambda w: fsum(w.x) * fsum(w.y) / w.n / w.sxx, "sxy"),
    mistake("b", "squares-for-squared-sum", lambda w: w.sxy / (dot(w.x, w.x) * (1 - 1 / w.n)), "sxx"),
    mistake("b", "shortcut-sums-exchanged", sums_exchanged),
    mistake("b", "row-numbers-as-x", lambda w: slope(rows(w), w.y), "data"),
    mistake("b", "upside-down", lambda w: w.sxx / w.sxy),
    mistake("b", "sds-upside-down", lambda w: w.r * w.sd_x / w.sd_y),
    mistake("b", "correlation-given", lambda w: w.r),
    mistake("b", "cov-over-sd", lambda w: w.cov_xy / w.sd_x),
    mistake("b", "cov-over-sxx", lambda w: w.cov_xy / w.sxx),
    mistake("b", "r2-for-r", lambda w: w.r2 * w.sd_y / w.sd_x),
    mistake("b", "variances-for-sds", lambda w: w.r * w.var_y / w.var_x),
    mistake("b", "r-left-out", lambda w: w.sd_y / w.sd_x),
    mistake("b", "sign-lost", lambda w: abs(w.b)),
    mistake("b", "first-and-last-points", lambda w: (w.y[-1] - w.y[0]) / (w.x[-1] - w.x[0])),
    mistake("b", "x-on-y-solved-for-y", lambda w: w.sst / w.sxy),
    mistake("b", "columns-sorted", lambda w: slope(sorted(w.x), sorted(w.y)), "data"),
    mistake("b", "last-row-left-out", lambda w: slope(w.x[:-1], w.y[:-1]), "data"),
    mistake("a", "x-on-y", lambda w: w.mean_x - w.sxy / w.sst * w.mean_y),
    mistake("a", "plus-for-minus", lambda w: w.mean_y + w.b * w.mean_x),
    mistake("a", "slope-given", lambda w: w.b),
    mistake("a", "row-numbers-as-x", lambda w: intercept(rows(w), w.y), "data"),
    mistake("a", "means-exchanged", lambda w: w.mean_x - w.b * w.mean_y),
    mistake("a", "sums-for-means", lambda w: fsum(w.y) - w.b * fsum(w.x)),
    mistake("a", "subtracted-first", lambda w: (w.mean_y - w.b) * w.mean_x),
    mistake("a", "subtraction-reversed", lambda w: w.b * w.mean_x - w.mean_y),
    mistake("r", "sign-lost", lambda w: abs(w.r)),
    mistake("r", "population-cov", lambda w: w.r * (w.n - 1) / w.n, "cov_xy"),
    mistake("r", "no-root", lambda w: w.sxy / (w.sxx * w.sst)),
    mistake("r2", "unexplained-share", lambda w: w.sse / w.sst),
    mistake("r2", "multiple-r", lambda w: abs(w.r)),
    mistake("r2", "adjusted", lambda w: w.adj_r2),
    mistake("r2", "no-intercept-uncentred", lambda w: explained_through_origin(w) / dot(w.y, w.y)),
    mistake("r2", "no-intercept-centred", lambda w: 1 - (dot(w.y, w.y) - explained_through_origin(w)) / w.sst),
    mistake("r2", "population-variance", lambda w: 1 - w.sse / ((w.n - 1) * w.sst / w.n), "sst"),
    mistake("r2", "variance-for-sst", lambda w: 1 - w.sse / w.var_y, "sst"),
    mistake("r2", "explained-over-unexplained", lambda w: w.ssr / w.sse),
    mistake("r2", "sign-kept", lambda w: math.copysign(w.r2, w.r)),
    mistake("residual", "reversed", lambda w: -w.residual),
    mistake("sse", "explained-sum", lambda w: w.ssr),
    mistake("sse", "absolute-residuals", lambda w: fsum(abs(y - fit) for y, fit in zip(w.y, w.fits, strict=True))),
    mistake("sse", "shortcut-sign", lambda w: w.sst + w.b * w.sxy),
    mistake("mse", "divisor-n", lambda w: w.sse / w.n, "s df"),
    mistake("mse", "divisor-n-1", lambda w: w.sse / (w.n - 1), "s df"),
    mistake("mse", "explained-sum", lambda w: w.ssr / w.df, "s sse"),
    mistake("s", "no-root", lambda w: w.mse),
    mistake("s", "sd-of-y", lambda w: w.sd_y, "mse"),
    mistake("s", "se-b-given", lambda w: w.se_b),
    mistake("s", "root-of-numerator", lambda w: sqrt(w.sse) / w.df),
    mistake("s", "brackets-missing", lambda w: sqrt(w.sse / w.n - 2), "mse"),
    mistake("se_b", "var-y-for-mse", lambda w: w.sd_y / sqrt(w.sxx), "s mse"),
    mistake("se_b", "s-given", lambda w: w.s),
    mistake("se_b", "se-of-a-mean", lambda w: w.s / sqrt(w.n)),
    mistake("se_b", "no-root", lambda w: w.s / w.sxx),
    mistake("se_b", "sd-for-root-sxx", lambda w: w.s / w.sd_x),
    mistake("se_b", "raw-squares", lambda w: w.s / sqrt(dot(w.x, w.x))),
    mistake("se_b", "n-with-sample-sd", lambda w: w.s / (w.sd_x * sqrt(w.n))),
    mistake("se_b", "variance-given", lambda w: w.se_b**2),
    mistake("se_b", "root-n-again", lambda w: w.se_b / sqrt(w.n)),
    mistake("se_b", "intercept-row", lambda w: w.se_a),
    mistake("se_a", "1/n-dropped", lambda w: w.s * abs(w.mean_x) / sqrt(w.sxx)),
    mistake("t", "slope-over-s", lambda w: (w.b - w.beta0) / w.s, "se_b"),
    mistake("t", "f-given", lambda w: w.t**2),
    mistake("t", "n-1-in-r-form", lambda w: w.r * sqrt(w.n - 1) / sqrt(1 - w.r2), "df", when=lambda w: not w.beta0),
    mistake("t", "critical-value-given", lambda w: w.t_crit),
    mistake("t", "intercept-row", lambda w: w.t_a),
    mistake("p", "two-sided-for-one", lambda w: 2 * t_cdf(-abs(w.t), w.df)),
    mistake("p", "one-tail-for-two", lambda w: t_cdf(-abs(w.t), w.df), when=two_sided),
    mistake("p", "complement", lambda w: 1 - 2 * t_cdf(abs(w.t), w.df), when=two_sided),
    mistake("p", "density", lambda w: t_density(w.t, w.df)),
    mistake("p", "no-absolute-value", lambda w: 2 * t_cdf(-w.t, w.df), when=two_sided),
    mistake("p", "df-n-1", lambda w: w.tail_area(lambda t: t_cdf(t, w.n - 1)), "df"),
    mistake("p", "normal-table", lambda w: w.tail_area(lambda t: float(special.ndtr(t)))),
    mistake("p", "doubled-again", lambda w: 4 * t_cdf(-abs(w.t), w.df), when=two_sided),
    mistake("p", "cumulative", lambda w: t_cdf(abs(w.t), w.df)),
    table_mistake("normal", lambda alpha, tails, n: float(special.ndtri(1 - alpha / tails))),
    table_mistake("df-n-1", lambda alpha, tails, n: t_quantile(1 - alpha / tails, n - 1), "df"),
    table_mistake("alpha-not-halved", lambda alpha, tails, n: t_quantile(1 - alpha, n - 2)),
    table_mistake("alpha-halved-twice", lambda alpha, tails, n: t_quantile(1 - alpha / tails / 2, n - 2)),
    replace(table_mistake("level-as-alpha", lambda alpha, _, n: t_quantile((1 + alpha) / 2, n - 2)), applies=two_sided),
    mistake("ci_b_margin", "observed-t", lambda w: abs(w.t) * w.se_b, "t_crit"),
    mistake("ci_b_margin", "no-multiplier", lambda w: w.se_b),
    mistake("ci_b_margin", "s-for-se-b", lambda w: w.multiplier * w.s, "se_b"),
    mistake("ci_mean_margin", "prediction-formula", lambda w: w.pi_margin, "se_mean"),
    mistake("se_mean", "residual-variance-over-df", lambda w: sqrt(w.sse / (w.n - 1) / w.df), "ci_mean"),
    mistake("se_mean", "distance-dropped", lambda w: w.s / sqrt(w.n), "ci_mean"),
    mistake("se_mean", "distance-not-squared", lambda w: w.s * sqrt(1 / w.n + (w.x0 - w.mean_x) / w.sxx), "ci_mean"),
    mistake("se_mean", "var-for-sxx", lambda w: w.s * sqrt(1 / w.n + (w.x0 - w.mean_x) ** 2 / w.var_x), "ci_mean"),
    mistake("se_pred", "leading-1-dropped", lambda w: w.se_mean, "pi"),
    mistake("se_pred", "1/n-dropped", lambda w: w.s * sqrt(1 + w.distance), "pi"),
    mistake("se_pred", "residual-variance-for-mse", lambda w: sqrt(w.mse * w.leverage + w.sse / (w.n - 1)), "pi"),
    mistake("se_pred", "mse-outside-root", lambda w: w.mse * sqrt(1 + w.leverage), "pi"),
    mistake("se_pred", "errors-added", lambda w: w.s + w.se_mean, "pi"),
    mistake("pi_margin", "two-s-rule", lambda w: 2 * w.s),
    mistake("pi_margin", "coefficient-limits", coefficient_limits, "se_pred"),
    mistake("y_hat", "a-and-b-exchanged", lambda w: w.b + w.a * w.x0),
    mistake("y_hat", "intercept-left-out", lambda w: w.b * w.x0),
    mistake("y_hat", "x0-times-1000", lambda w: w.a + w.b * 1000 * w.x0, when=lambda w: stated_x0(w) and not w.log_x),
    # The unlogged x0 goes into the standard errors too.
    mistake("x0", "not-logged", lambda w: w.settings["x0"], "y_hat", when=lambda w: stated_x0(w) and w.log_x),
    mistake("y_hat_level", "midpoint-of-limits", lambda w: mean(w.pi_level), when=lambda w: w.log_y),
    mistake("y_hat_level", "bases-mixed", lambda w: 10**w.y_hat),
    mistake("y_hat_level", "not-unlogged", lambda w: w.y_hat),
    mistake("pi_level", "margin-unlogged-apart", margin_unlogged_apart("pi")),
    mistake("pi_k_level", "margin-unlogged-apart", margin_unlogged_apart("pi_k")),
)


def scaled(step: str, factor: float) -> Formula:
    return lambda w: w.result(step) * factor


def slip(step: str, rng: random.Random) -> Fault:
    """Put one step, or an interval's margin, off by 5–60%."""
    factor = 1 + rng.choice([-1, 1]) * rng.uniform(0.05, 0.6)

    def stretched(w: Working) -> tuple[float, float]:
        low, high = w.result(step)
        centre, margin = (low + high) / 2, (high - low) / 2 * factor
        return centre - margin, centre + margin

    target = f"{step}_margin" if step in CENTRES else step
    formula = stretched if step in ("pi_level", "pi_k_level") else scaled(target, factor)
    return Fault(f"slip/{step} ×{factor:.3f}", (step,), {target: formula})


def invention(rng: random.Random) -> Fault:
    """Make up a line, its R² and its scatter, each of a believable size but far from the truth."""
    formulas = {step: scaled(step, rng.uniform(1.5, 4) ** rng.choice([-1, 1])) for step in ("b", "a", "mse")}
    shift = rng.uniform(0.15, 0.85)
    formulas["r2"] = lambda w: (w.r2 + shift) % 1
    return Fault("invented", tuple(formulas), formulas)


# Sitting a paper


@dataclass(frozen=True)
class Script:
    """What a student handed in and how it came about. The mappings are by question id."""

    answers: dict[str, str]
    values: dict[str, Value]  # what the typed answers stand for; an interval as its limits
    key: dict[str, Value]
    habit: Habit
    fault: Fault | None
    visible: bool  # the fault, unrounded, moves some answer by more than one unit in its third digit


def work(
    exercise: Mapping[str, Any], habit: Habit, fault: Fault | None = None
) -> tuple[dict[str, str], dict[str, Value]]:
    """Answer every computed question: the typed answers, and their values."""
    sheets: dict[str, Working] = {}
    answers, values = {}, {}
    for question in exercise["questions"]:
        if question["ask"] in (*FORMULAS, *ROUTES, "n"):
            settings = repr(question["settings"])
            if settings not in sheets:
                sheets[settings] = Working(exercise, question["settings"], habit, fault)
            answers[question["id"]], values[question["id"]] = sheets[settings].hand_in(question["ask"])
    return answers, values


def units_off(value: Value, right: Value) -> float:
    """The distance from the right answer, in units of its third significant digit."""
    if isinstance(right, tuple):
        return max(map(units_off, value, right, strict=True))
    if value == right:
        return 0.0
    if isinstance(right, str) or right == 0:
        return math.inf
    return abs(value - right) / 10.0 ** (math.floor(math.log10(abs(right))) - 2)


def candidate_faults(exercise: Mapping[str, Any], rng: random.Random, kind: Kind) -> Iterator[Fault | None]:
    """Faults to try in turn, until one can be carried through this paper."""
    if kind == "honest":
        yield None
    elif kind == "mistaken":
        sheet = Working(exercise, exercise["settings"], EXACT)
        yield from (fault for fault in rng.sample(MISTAKES, len(MISTAKES)) if fault.applies(sheet))
    elif kind == "slipping":
        asked = [question["ask"] for question in exercise["questions"]]
        # A step that is asked twice would make two slips.
        steps = [step for step in (*FORMULAS, *ROUTES) if asked.count(step) == 1 and step not in COPIED | CHOICES]
        yield from (slip(step, rng) for step in rng.sample(steps, len(steps)))
    elif kind == "inventing":
        yield from (invention(rng) for _ in range(10))
    else:
        raise ValueError(f"unknown kind of student: {kind!r}")


def sit(paper: Mapping[str, Any], rng: random.Random, kind: Kind = "honest") -> Script:
    """Like `answer`, but with the student's habit and fault, and the key."""
    if len(paper["exercises"]) != 1 or "data" not in paper["exercises"][0]:
        raise ValueError("simulated students need a paper with one exercise that shows its rows")
    exercise = paper["exercises"][0]
    digits = max(question["digits"] for question in exercise["questions"])
    _, key = work(exercise, EXACT)
    for fault in candidate_faults(exercise, rng, kind):
        for _ in range(5 if fault else 100):
            habit = draw_habit(rng, digits)
            if fault and "p" in fault.formulas:
                habit = replace(habit, p_decimals=None)  # "<0.001" would be a right answer, not a faulty one
            try:
                unrounded = work(exercise, Habit(habit.routes), fault)[1] if fault else key
                moved = max((units_off(unrounded[question], key[question]) for question in key), default=0.0)
                if fault and moved < 1e-4:
                    break  # the fault touches nothing that this student hands in
                answers, values = work(exercise, habit, fault)
            except ArithmeticError, ValueError:
                continue  # the calculator refuses, as for the root of a negative SSE: go another way
            return Script(answers, values, key, habit, fault, visible=moved > 1)
    raise ValueError(f"no {kind} student can answer this paper")


def answer(paper: Mapping[str, Any], rng: random.Random, kind: Kind = "honest") -> dict[str, str]:
    """One student's answers to `paper.to_dict()`, as typed text by question id, ready for `paper.grade`.

    - honest: right formulas, and rounding within the printed rule.
    - mistaken: one of `MISTAKES`, carried on consistently.
    - slipping: one asked step off by 5–60%, carried on consistently.
    - inventing: a made-up line, R² and scatter, carried on consistently.

    The paper must have one exercise and show its rows. Concept questions are left blank.
    """
    return sit(paper, rng, kind).answers
