"""With a tight fit the band for s is wide, but the answers on one paper must still agree on it."""

from functools import cache
from math import sqrt

import pytest
from helpers import paper_of
from test_routes import X0, marks_for, table


def short(value):
    return float(f"{value:.3g}")


def answers_from(w, s, **others):
    """The seven usual answers of a student who goes on from a and b as typed. `others` gives some another s."""
    scale, a, b = dict.fromkeys(["t", "ci_b", "ci_mean", "pi"], s) | others, short(w.a), short(w.b)
    return {
        "b": f"{b:#.3g}",
        "a": f"{a:#.3g}",
        "r2": f"{1 - w.sse / w.sst:.3g}",
        "t": b * sqrt(w.sxx) / scale["t"],
        "ci_b": f"{b:#.3g} ± {w.t * scale['ci_b'] / sqrt(w.sxx):.4g}",
        "ci_mean": f"{a + b * X0:.4g} ± {w.t * scale['ci_mean'] * sqrt(w.h):.4g}",
        "pi": f"{a + b * X0:.4g} ± {w.t * scale['pi'] * sqrt(1 + w.h):.4g}",
    }


@cache
def tight_fits():
    """Each with the s of a student who takes SST − b·Sxy with the three-digit slope, where that is 5% or more off."""
    tables = [table(seed, scatter=1.2) for seed in range(60)]
    fits = [(w, sqrt(max(0, w.sst - short(w.b) * w.b * w.sxx) / 10)) for w in tables]
    moved = [(w, by_hand) for w, by_hand in fits if 0.05 < abs(by_hand / w.s - 1) < 0.5]
    assert len(moved) >= 20
    return moved


def losing(w, answers):
    return [mark.question for mark in marks_for(w, answers) if mark.score < mark.max_score]


@pytest.mark.parametrize("from_software", ["", "t ci_b"])
def test_a_scatter_that_rounding_moved_is_right_beside_answers_from_software(from_software):
    for w, by_hand in tight_fits():
        assert losing(w, answers_from(w, by_hand, **dict.fromkeys(from_software.split(), w.s))) == []


def test_t_from_software_is_right_beside_intervals_by_hand():
    for w, by_hand in tight_fits():
        assert losing(w, answers_from(w, by_hand) | {"t": w.b / w.se_b}) == []


def test_the_slope_from_software_says_nothing_against_one_interval_by_hand():
    for w, by_hand in tight_fits():
        answers = answers_from(w, w.s, ci_mean=by_hand)
        del answers["pi"]
        assert losing(w, answers) == []


@pytest.mark.parametrize("question", ["ci_mean", "pi"])
def test_a_scatter_worked_out_twice_is_never_an_unexplained_slip(question):
    """The second look may still, on a rare table, find a catalogued mistake far likelier."""
    marks = [mark for w, by_hand in tight_fits() for mark in marks_for(w, answers_from(w, w.s, **{question: by_hand}))]
    charged = [mark for mark in marks if mark.score < mark.max_score]
    assert len(charged) <= 1
    assert all(mark.mistakes for mark in charged)


@pytest.mark.parametrize("question", ["ci_mean", "pi"])
def test_an_interval_a_quarter_of_the_way_to_that_scatter_is_a_slip(question):
    """It lies well inside the band, but no other answer and no route from the short slope gives it."""
    far = [(w, by_hand) for w, by_hand in tight_fits() if abs(by_hand / w.s - 1) > 0.15]
    assert len(far) >= 5
    for w, by_hand in far:
        assert losing(w, answers_from(w, w.s, **{question: 0.75 * w.s + 0.25 * by_hand})) == [question]


def test_a_mistake_is_named_from_the_scatter_that_the_student_had():
    for w, by_hand in tight_fits():
        answers = answers_from(w, by_hand)
        marks = marks_for(w, answers | {"ci_mean": answers["pi"]})
        assert [mark.question for mark in marks if mark.verdict != "correct"] == ["ci_mean"]
        assert ("prediction-for-mean", "se_mean") in marks[-2].mistakes


SIX_ROWS = ([5, 9, 10, 14, 17, 19], [15.6, 22.1, 22.9, 27.5, 32.5, 35.8])


@pytest.mark.parametrize(
    "by_hand",
    [
        {"t": "27.9"},  # from R² = 194.7² / 139.3 / 273.5 = 0.9949
        {"t": "27.9", "s": "0.616", "se_b": "0.0522"},
        {"r2": "0.994", "t": "28.9"},  # from SSE = 273.5 − 272.2
    ],
)
def test_t_by_hand_is_right_beside_intervals_from_software(by_hand):
    answers = {"b": "1.40", "a": "8.84", "ci_mean": "29.79 ± 0.798", "pi": "29.79 ± 1.89"} | by_hand
    marks = paper_of(list(answers), SIX_ROWS, settings={"x0": 15}).grade(answers).marks
    assert {mark.verdict for mark in marks} == {"correct"}


def test_a_nearly_perfect_fit_is_marked():
    answers = {"b": "2.00", "r2": "1.00", "t": "17000"}
    marks = paper_of(list(answers), ([1, 2, 3, 4, 5], [3.001, 5, 7, 9, 11])).grade(answers).marks
    assert [mark.verdict for mark in marks[:2]] == ["correct", "correct"]
