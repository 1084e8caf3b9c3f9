"""Answers inside the band: honest rounding passes, and a mistake that gives every digit is found."""

from math import sqrt

import numpy as np
import pytest
from helpers import fit, paper_of
from test_routes import marks_for, table


def tight_fit(divisor, digits=9, phase=0):
    """R² is 0.99, where four-digit working can move SST − SSR by as much as a wrong divisor moves s."""
    x = np.arange(1.0, 25)
    y = 3 + 1.31 * x + 1.3 * np.sin(x * x + phase)
    model, sxx = fit(x, y), np.var(x) * 24
    b, sst = (float(f"{it:.{digits}g}") for it in (model.params[1], model.centered_tss))
    se_b = ((sst - b * b * sxx) / divisor / sxx) ** 0.5
    numbers = {"b": b, "se_b": se_b, "t": b / se_b, "se_a": se_b * np.mean(x * x) ** 0.5}
    numbers |= {"mean_x": np.mean(x), "mean_y": np.mean(y)}
    answers = {name: f"{value:.4g}" for name, value in numbers.items()}
    return paper_of(list(answers), (x, y)), answers


@pytest.mark.parametrize("digits", [4, 5, 9])
def test_rounding_that_a_tight_fit_magnifies_still_passes(digits):
    for phase in range(20):
        paper, answers = tight_fit(22, digits, phase)
        assert paper.grade(answers).exit_code == 0, phase


def test_a_mistake_inside_the_band_is_often_found_when_it_gives_every_digit():
    """On about half of these tables the second look cannot rule out honest rounding, and the paper passes."""
    marks = [paper.grade(answers).marks[1] for paper, answers in (tight_fit(23, phase=it) for it in range(20))]
    assert sum(("s-divisor-n-minus-1", "s") in mark.mistakes for mark in marks) >= 7


def test_a_gross_mistake_is_charged_however_wide_years_make_the_band():
    """A simulated student put the explained sum of squares into s, so t is a fifth of what it should be."""
    x = [2020, 2019, 2016, 2015, 2019, 2007, 2006, 2008]
    y = [-1.239, -1.256, -1.354, -1.338, -1.301, -1.583, -1.608, -1.495]
    answers = {"a": "-50.7", "b": "0.0245", "r2": "0.967", "t": "2.45", "ci_b": "[0.0000706, 0.0489]"}
    answers |= {"ci_mean": "[-1.46, -1.12]", "pi": "[-1.71, -0.878]"}
    report = paper_of(list(answers), (x, y), settings={"x0": 2018}).grade(answers)
    assert report.score == 6
    assert ("s-from-explained", "s") in report.marks[3].mistakes


def test_few_answers_get_the_benefit_of_the_doubt_inside_the_band():
    """Worked with four digits by a simulated student. R² happens to land where mixed divisors would put it."""
    x = [5.6, 18.2, 13.1, 15.3, 19.0, 7.2, 9.5, 14.8, 15.1, 15.6, 7.9, 15.1]
    y = [65.3, 96.5, 84.4, 91.7, 97.9, 69.3, 74.3, 88.1, 91.1, 90.6, 68.5, 90.0]
    answers = {"f": "884.5", "y_hat": "89.1", "fitted": "64.7", "mean_y": "83.98", "r2": "0.9878"}
    assert paper_of(list(answers), (x, y), settings={"x0": 15}).grade(answers).exit_code == 0


def test_r_from_a_short_r2_is_right():
    """SSR = 141·Sxy, so R² is 0.978 and its root 0.989. The adjusted R² happens to be 0.978 too."""
    x = [30, 33, 51, 17, 60, 58, 34, 30, 24, 47, 37]
    y = [6447, 6419, 9625, 4381, 10265, 10045, 6832, 5813, 5208, 8264, 7560]
    sxy, sst = np.cov(x, y)[0, 1] * 10, np.var(y) * 11
    sse = sst - 141 * sxy
    numbers = {"sxy": sxy, "sst": sst, "ssr": 141 * sxy, "sse": sse, "s": sqrt(sse / 9)}
    answers = {name: f"{value:.0f}" for name, value in numbers.items()} | {"b": "141", "r2": "0.978", "r": "0.989"}
    assert paper_of(list(answers), (x, y)).grade(answers).exit_code == 0


def test_a_paper_with_logarithms_gets_its_second_look():
    """s has the divisor n − 1. Each answer is in the band of one rounding of the logarithms or another."""
    x = [-8.63, -5.59, -5.35, -5.57, -7.52, -8.66, -6.39, -9.38, -4.99, -5.99]
    y = [30949.82, 12557.34, 14430.63, 12087.94, 20009.0, 32166.46, 16152.44, 40682.39, 24241.17, 27670.98]
    answers = {"a": "8.60", "b": "-0.201", "r2": "0.565", "t": "-3.42", "ci_b": "[-0.336, -0.0654]"}
    answers |= {"ci_mean": "[9.65, 10.1]", "pi": "[9.18, 10.6]"}
    report = paper_of(list(answers), (x, y), y={"transform": "log"}, settings={"x0": -6.3}).grade(answers)
    assert report.score == 6
    assert ("s-divisor-n-minus-1", "s") in report.marks[3].mistakes


def test_a_mistake_too_small_to_see_in_the_slope_is_often_found_from_the_scatter():
    named = []
    for w in (table(seed, scatter=1.2) for seed in range(150)):
        b = fit(w.x[:-1], w.y[:-1]).params[1]
        if abs(b / w.b - 1) < 0.002:
            sse = w.sst - b * w.b * w.sxx
            answers = {"b": f"{b:.3g}", "a": f"{w.y.mean() - b * w.x.mean():.3g}", "sst": w.sst, "sse": sse}
            answers |= {"s": sqrt(sse / 10), "r2": 1 - sse / w.sst, "t": b * sqrt(w.sxx * 10 / sse)}
            named.append(any(("slope-range-short", "b") in mark.mistakes for mark in marks_for(w, answers)))
    assert sum(named) >= len(named) / 5 > 5
