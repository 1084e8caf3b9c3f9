"""Textbook routes other than the usual one, worked by hand on seeded tables."""

from math import sqrt
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import fit, paper_of
from scipy import stats

X0 = 15


def kept(value):
    return float(f"{value:.4g}")


def table(seed, scatter=4.0):
    random = np.random.default_rng(seed)
    x = random.uniform(2, 20, 12).round(1)
    y = (30 + 2.5 * x + random.normal(0, scatter, 12)).round(1)
    model = fit(x, y)
    sums = {"sxx": 12 * x.var(), "sst": 12 * y.var(), "sse": model.ssr, "s": sqrt(model.scale), "se_b": model.bse[1]}
    (a, b), t = model.params, stats.t.ppf(0.975, 10)
    return SimpleNamespace(x=x, y=y, a=a, b=b, t=t, h=1 / 12 + (X0 - x.mean()) ** 2 / sums["sxx"], **sums)


def marks_for(w, answers, **settings):
    typed = {name: it if isinstance(it, str) else f"{it:.4g}" for name, it in answers.items()}
    return paper_of(list(answers), (w.x, w.y), settings={"x0": X0} | settings).grade(typed).marks


def s_from_variances(w):
    return sqrt(11 / 10 * kept(kept(w.sst / 11) - kept(kept(kept(w.b) ** 2) * kept(w.sxx / 11))))


HONEST = {
    "population key": lambda w: {"sxx": 12 * kept(w.x.std()) ** 2, "sst": 12 * kept(w.y.std()) ** 2},
    "s from variances": lambda w: {"sse": w.sse, "s": s_from_variances(w)},
    "one more rounding": lambda w: {"a": kept(144 * w.x.var() * w.a) / kept(144 * w.x.var())},
}


@pytest.mark.parametrize("route", HONEST)
def test_a_route_with_four_digits_is_right(route):
    for seed in range(150):
        w = table(seed, scatter=2)
        assert {mark.verdict for mark in marks_for(w, HONEST[route](w))} == {"correct"}, seed


def handed_in(w):
    """The usual answers with three digits, which a student may go on from."""
    (sd_x, sd_y), r2 = (w.x.std(ddof=1), w.y.std(ddof=1)), 1 - w.sse / w.sst
    values = vars(w) | {"mean_x": w.x.mean(), "mean_y": w.y.mean(), "sd_x": sd_x, "sd_y": sd_y, "r": sqrt(r2)}
    values |= {"var_x": sd_x**2, "var_y": sd_y**2, "cov_xy": w.b * sd_x**2, "mse": w.s**2, "f": 10 * r2 / (1 - r2)}
    values |= {"fitted": w.a + w.b * w.x[0], "r2": r2, "t": w.b / w.se_b}
    return {name: float(f"{value:.3g}") for name, value in values.items() if name not in ("x", "y")}


# The answers that come first, and the last one from them. It goes round one of them, or starts from a later one.
ROUNDABOUT = {
    "a": ("mean_x mean_y var_x cov_xy b", lambda w, v: v.mean_y - v.cov_xy / v.var_x * v.mean_x),
    "residual": ("mean_x mean_y b a fitted", lambda w, v: w.y[0] - v.mean_y - v.b * (w.x[0] - v.mean_x)),
    "cov_xy": ("sd_x sd_y r", lambda w, v: v.r * v.sd_x * v.sd_y),
    "adj_r2": ("var_y r2 mse s", lambda w, v: 1 - v.s**2 / v.var_y),
    "se_b": ("sxx r b s", lambda w, v: v.b / v.r * sqrt((1 - v.r**2) / 10)),
    "p": ("t f", lambda w, v: stats.f.sf(v.f, 1, 10)),
}


@pytest.mark.parametrize("last", ROUNDABOUT)
def test_own_short_answers_may_be_reused_on_a_route_that_goes_round_one(last):
    names, formula = ROUNDABOUT[last]
    for seed in range(60):
        w = table(seed)
        values = handed_in(w)
        answers = {name: values[name] for name in names.split()} | {last: formula(w, SimpleNamespace(**values))}
        typed = {name: f"{value:.3g}" for name, value in answers.items()}
        assert {mark.verdict for mark in marks_for(w, typed, row=1)} == {"correct"}, seed


@pytest.mark.parametrize("name", ["mean_x", "sxx", "b", "r2"])
def test_the_allowance_for_unlisted_routes_does_not_cover_two_per_cent(name):
    for seed in range(20):
        w = table(seed)
        right = vars(w) | {"mean_x": w.x.mean(), "r2": 1 - w.sse / w.sst}
        assert marks_for(w, {name: right[name] * 0.98})[0].verdict != "correct", seed


FROM_A_SLIP = {
    "se_a from se_b": lambda w, k: {"se_b": k * w.se_b, "se_a": sqrt(w.s**2 / 12 + (k * w.se_b * w.x.mean()) ** 2)},
    "se_pred from se_b": lambda w, k: {
        "se_b": k * w.se_b,
        "se_mean": w.s * sqrt(w.h),
        "se_pred": sqrt(w.s**2 * 13 / 12 + (k * w.se_b * (X0 - w.x.mean())) ** 2),
    },
    "margin in one piece": lambda w, k: {
        "s": k * w.s,
        "se_b": w.se_b,
        "ci_b": f"{w.b:.4g} ± {w.t * k * w.s / sqrt(w.sxx):.4g}",
    },
    "slope worked out again inside the intercept": lambda w, k: {
        "cov_xy": k * w.b * w.sxx / 11,
        "b": w.b,
        "a": w.y.mean() - k * w.b * w.x.mean(),
    },
    "ssr from raw sums": lambda w, k: {
        "a": k * w.a,
        "ssr": k * w.a * w.y.sum() + w.b * w.x @ w.y - w.y.sum() ** 2 / 12,
    },
}


@pytest.mark.parametrize("route", FROM_A_SLIP)
def test_a_slip_is_carried_along_the_route(route):
    for seed in range(10):
        w = table(seed)
        first, *later = marks_for(w, FROM_A_SLIP[route](w, 1.37))
        assert (first.verdict, [mark.score for mark in later]) == ("wrong", [1] * len(later)), seed


def test_a_slope_that_leaves_r2_next_to_nothing_costs_once():
    w = table(1)
    y = 1000 * w.y
    b = 1 / (1000 * w.b)
    r2 = 1 - ((y - y.mean() - b * (w.x - w.x.mean())) ** 2).sum() / (12 * y.var())
    marks = paper_of(["b", "r2"], (w.x, y)).grade({"b": f"{b:.6g}", "r2": f"{r2:.3g}"}).marks
    assert [mark.verdict for mark in marks] == ["wrong", "carried"]


def test_zeros_that_pad_an_answer_do_not_hurt():
    for seed in range(60):
        w = table(seed, scatter=1)
        ssr = kept(w.b) ** 2 * w.sxx
        answers = {"sst": f"{kept(w.sst):.5f}", "ssr": f"{kept(ssr):.5f}", "sse": f"{kept(w.sst - ssr):.5f}"}
        assert {mark.verdict for mark in marks_for(w, answers)} == {"correct"}, seed


def test_either_critical_value_of_a_one_sided_paper_is_named_when_given_as_t():
    w = table(2)
    for critical in (w.t, stats.t.ppf(0.95, 10)):
        answers = {"t": critical, "decision": "reject", "ci_b": f"{w.b:.4g} ± {w.t * w.se_b:.4g}"}
        assert marks_for(w, answers, alternative="greater")[0].mistakes == (("critical-for-statistic", "t"),)


def test_two_coarse_limits_still_name_a_dropped_distance():
    named = 0
    for seed in range(40):
        w = table(seed, scatter=2.5)
        centre, margin = w.a + w.b * 22, w.t * w.s / sqrt(12)
        (mark,) = marks_for(w, {"ci_mean": f"[{centre - margin:.3g}, {centre + margin:.3g}]"}, x0=22)
        named += ("distance-dropped", "se_mean") in mark.mistakes
    assert named >= 36


def test_coarse_limits_for_the_mean_given_as_the_prediction_interval_are_named():
    named = 0
    for seed in range(40):
        w = table(seed, scatter=2.5)
        w.y, centre, margin = w.y + 100, w.a + 100 + w.b * X0, w.t * w.s * sqrt(w.h)
        (mark,) = marks_for(w, {"pi": f"[{centre - margin:.3g}, {centre + margin:.3g}]"})
        named += ("mean-for-prediction-interval", "se_pred") in mark.mistakes
    assert named >= 30


def test_the_whole_line_of_x_on_y_costs_once():
    for seed in range(10):
        w = table(seed)
        (a, b), r2 = fit(w.y, w.x).params, 1 - w.sse / w.sst
        marks = marks_for(w, {"b": b, "a": a, "r2": r2, "s": w.s})
        assert [mark.score for mark in marks] == [0, 1, 1, 1], seed
        assert marks[0].mistakes[0] == ("line-x-on-y", "b")


def test_roundabout_routes_mostly_leave_a_gross_slip_wrong_on_a_tight_fit():
    """With R² near 0.99, three-digit answers reused on the usual routes already move F that far on some tables."""
    verdicts = []
    for seed in range(20):
        w = table(seed, scatter=1.3)
        values = handed_in(w) | {"ssr": w.sst - w.sse}
        answers = {name: f"{values[name]:.3g}" for name in ("sxx", "sst", "b", "ssr", "sse", "r2", "mse", "s")}
        verdicts.append(marks_for(w, answers | {"f": f"{0.6 * values['f']:.3g}"})[-1].verdict)
    assert verdicts.count("correct") <= 8


def test_a_long_answer_is_never_called_cut_short():
    w = table(0)
    (mark,) = marks_for(w, {"t_crit": f"{w.t + 0.007:.4f}"})
    assert mark.verdict == "wrong" and "cut short" not in mark.hint


def test_r_from_an_r2_that_was_not_asked_is_right():
    """With years as x, four digits in the line move the residuals, and R² with them."""
    x = np.array([1976, 1957, 1974, 1955, 1959, 1972, 1975, 1978, 1968, 1979])
    y = np.array([47.72, 67.15, 35.73, 76.52, 58.65, 36.72, 39.59, 33.91, 45.07, 29.6])
    b = kept(fit(x, y).params[1])
    a = kept(kept(y.mean()) - kept(b * kept(x.mean())))
    r2 = kept(1 - np.sum((y - a - b * x) ** 2) / (10 * y.var()))
    assert f"{sqrt(r2):.3f}" != f"{sqrt(fit(x, y).rsquared):.3f}"
    assert paper_of(["a", "r"], (x, y)).grade({"a": f"{a:.0f}", "r": f"{-sqrt(r2):.3f}"}).exit_code == 0


def test_a_wrong_r_that_agrees_with_r2_points_to_both():
    w = table(1)
    r2 = 0.71 * (1 - w.sse / w.sst)
    marks = marks_for(w, {"r": sqrt(r2), "r2": r2})
    assert [mark.verdict for mark in marks] == ["wrong", "carried"]
    assert marks[0].hint.endswith("If you worked it out from your `r2`, check there first.")
