"""The key against statsmodels, SciPy and NIST's certified values."""

import numpy as np
import pytest
from helpers import DATA, X, Y, fit, paper_of, write
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import grader
from grader.stats.quantities import ASKABLE
from grader.stats.rounding import display
from grader.stats.student_t import t_quantile, t_tail


def key_of(paper):
    return {answer["question"]: answer["value"] for answer in paper.solve()["answers"]}


def expected(raw_x, raw_y, log_x, log_y, settings):
    x, y = np.log(raw_x) if log_x else raw_x, np.log(raw_y) if log_y else raw_y
    model, n, miss = fit(x, y), len(x), 1 - settings["level"]
    (a, b), s, x0 = model.params, model.scale**0.5, np.log(settings["x0"]) if log_x else settings["x0"]
    at = model.get_prediction([1, x0])
    y_hat, t = at.predicted_mean[0], (b - settings["beta0"]) / model.bse[1]
    tails = {"two-sided": 2 * stats.t.sf(abs(t), n - 2), "greater": stats.t.sf(t, n - 2), "less": stats.t.cdf(t, n - 2)}
    p, cov, line = tails[settings["alternative"]], np.cov(x, y), settings["line"]
    values = {
        **{"n": n, "min_x": x.min(), "max_x": x.max(), "mean_x": x.mean(), "mean_y": y.mean(), "df": model.df_resid},
        **{"var_x": cov[0, 0], "var_y": cov[1, 1], "sd_x": x.std(ddof=1), "sd_y": y.std(ddof=1), "cov_xy": cov[0, 1]},
        **{"sxx": cov[0, 0] * (n - 1), "sxy": cov[0, 1] * (n - 1), "r": np.corrcoef(x, y)[0, 1], "a": a, "b": b},
        **{"fitted": model.fittedvalues[2], "residual": model.resid[2], "mse": model.scale, "s": s, "t": t, "p": p},
        **{"sst": model.centered_tss, "sse": model.ssr, "ssr": model.ess, "r2": model.rsquared, "f": model.fvalue},
        **{"adj_r2": model.rsquared_adj, "se_a": model.bse[0], "se_b": model.bse[1], "t_a": model.tvalues[0]},
        **{"y_hat": y_hat, "se_mean": at.se_mean[0], "se_pred": at.se_obs[0], "dy": b * settings["dx"]},
        **{"ci_a": model.conf_int(miss)[0], "ci_b": model.conf_int(miss)[1], "ci_mean": at.conf_int(alpha=miss)[0]},
        "pi": at.conf_int(obs=True, alpha=miss)[0],
        "pi_k": np.array([y_hat - 3 * s, y_hat + 3 * s]),
        "sse_line": ((y - line["a"] - line["b"] * x) ** 2).sum(),
        "t_crit": stats.t.isf(0.1 / (2 if settings["alternative"] == "two-sided" else 1), n - 2),
        "decision": "reject" if p < 0.1 else "do not reject",
        "elasticity": b * (1 if log_x else x0) / (1 if log_y else y_hat),
        "extrapolation": "no" if x.min() <= x0 <= x.max() else "yes",
    }
    return values | {f"{name}_level": np.exp(values[name]) for name in ("y_hat", "pi", "pi_k") if log_y}


@pytest.mark.parametrize("seed", range(24))
def test_every_quantity_agrees_with_statsmodels(seed):
    random = np.random.default_rng(seed)
    n, log_x, log_y = int(random.integers(4, 300)), seed % 2 == 1, seed % 4 > 1
    x = random.uniform(1, 50, n) * 10.0 ** random.integers(-3, 4)
    y = np.exp(3 + random.normal() * x / x.max() + random.normal(0, 0.3, n))
    settings = {"level": 0.9, "alpha": 0.1, "alternative": ["two-sided", "greater", "less"][seed % 3], "row": 3, "k": 3}
    settings |= {
        "beta0": seed % 5 // 4 * 0.5,
        "x0": float(x.max() * (0.5 + seed % 7 / 8)),
        "dx": 4,
        "line": {"a": 1, "b": 2},
    }
    wanted = expected(x, y, log_x, log_y, settings)
    variables = {name: {"transform": "log"} for name, logged in (("x", log_x), ("y", log_y)) if logged}
    paper = paper_of(list(wanted), (x, y), settings=settings, **variables)
    assert not log_y or set(wanted) == set(ASKABLE)
    for name, value in key_of(paper).items():
        assert value == (wanted[name] if isinstance(value, str) else pytest.approx(wanted[name], rel=1e-7)), name
    key = paper.problems[0].key
    for step in key.plan.steps:  # and every other route agrees with the one that made the key
        for route in step.routes + step.back_routes + step.detours if step.kind != "column" else ():
            if "table" not in route.formula.text:
                by_route = route.formula.exact(*(key[source] for source in route.inputs))
                assert by_route == pytest.approx(key[step.index], rel=1e-6), route.formula.text


def test_norris_matches_its_certified_values():
    certified = {"a": -0.262323073774029, "b": 1.00211681802045, "se_a": 0.232818234301152, "f": 5436385.54079785}
    certified |= {"se_b": 0.429796848199937e-3, "s": 0.884796396144373, "r2": 0.999993745883712}
    certified |= {"ssr": 4255954.13232369, "sse": 26.6173985294224}
    write("norris.csv", (DATA / "nist_norris.csv").read_bytes())
    path = write(
        "norris.yaml", {"data": {"file": {"path": "norris.csv", "x": "x", "y": "y"}}, "questions": list(certified)}
    )
    assert key_of(grader.load(path).deal("ada")) == pytest.approx(certified, rel=1e-10)


@pytest.mark.parametrize("offset", [2000, 1e9])
def test_a_large_offset_in_x_loses_no_digits(offset):
    steps = list(range(10))
    model = fit(steps, Y)
    paper = paper_of(["b", "s", "r2", "y_hat"], ([offset + step for step in steps], Y), settings={"x0": offset + 4})
    wanted = {"b": model.params[1], "s": model.scale**0.5, "r2": model.rsquared, "y_hat": model.fittedvalues[4]}
    assert key_of(paper) == pytest.approx(wanted, rel=1e-12)


def test_the_key_comes_from_the_rounded_figures_that_are_shown():
    paper = paper_of(["t"], show=["n", "b", "se_b"])
    shown, model = paper.to_dict()["exercises"][0], fit(X, Y)
    assert "data" not in shown
    assert shown["given"] == {"n": 10, "b": float(f"{model.params[1]:.4g}"), "se_b": float(f"{model.bse[1]:.4g}")}
    assert key_of(paper)["t"] == pytest.approx(shown["given"]["b"] / shown["given"]["se_b"], rel=1e-14)


@given(st.floats(-40, 40), st.sampled_from([1, 2, 3, 8, 30, 119, 121, 1000, 99998]))
def test_tail_areas_agree_with_scipy(t, df):
    assert t_tail(t, df) == pytest.approx(stats.t.sf(t, df), rel=1e-7, abs=1e-290)


@given(st.floats(2.5e-5, 0.9), st.sampled_from([1, 2, 5, 18, 198]))
def test_quantiles_agree_with_scipy(tail, df):
    assert t_quantile(tail, df) == pytest.approx(stats.t.isf(tail, df), rel=1e-7, abs=1e-7)


@pytest.mark.parametrize(
    ("value", "digits", "text"), [(0.125, 2, "0.13"), (2.675, 3, "2.68"), (-0.0, 3, "0"), (2.5, 3, "2.50")]
)
def test_numbers_are_shown_as_people_round_them(value, digits, text):
    assert display(value, digits) == text


@pytest.mark.parametrize(
    ("figures", "wanted"),
    [
        ({"r": 0.6, "sd_x": 3, "sd_y": 45, "mean_x": 70, "mean_y": 180, "divisor": "n"}, {"b": 9, "a": -450}),
        ({"b": 9, "sd_x": 3, "sd_y": 45, "divisor": "n"}, {"r": 0.6}),
        ({"n": 10, "ssr": 14200, "sse": 1530}, {"p": stats.f.sf(14200 / (1530 / 8), 1, 8)}),
        ({"n": 12, "r2": 0.2}, {"p": stats.f.sf(2.5, 1, 10)}),
    ],
)
def test_textbook_sets_of_given_figures(figures, wanted):
    path = write("given.yaml", {"data": {"given": figures}, "questions": list(wanted)})
    assert key_of(grader.load(path).deal("ada")) == pytest.approx(wanted)
