"""Verdicts: rounding, follow-through and diagnosis."""

import random

import accuracy
import numpy as np
import pytest
import students
from helpers import X, Y, fit, fitted_answers, paper_of, verdicts, write
from scipy import stats

import grader

MODEL = fit()
A, B = MODEL.params
MEAN_X, MEAN_Y, SXX = np.mean(X), np.mean(Y), np.var(X) * 10
S, T = MODEL.scale**0.5, stats.t.ppf(0.975, 8)
FEW = ["b", "a", "r2", "t", "ci_b", "ci_mean", "pi"]


def worked(b=B, s=S, t=T, **changes):
    """Answers that follow consistently from this slope, s and critical value."""
    a, leverage = MEAN_Y - b * MEAN_X, 0.1 + (15 - MEAN_X) ** 2 / SXX
    margins = {
        "ci_b": (b, SXX**-0.5),
        "ci_mean": (a + 15 * b, leverage**0.5),
        "pi": (a + 15 * b, (1 + leverage) ** 0.5),
    }
    intervals = {name: f"{centre:.5g} ± {t * s * factor:.4g}" for name, (centre, factor) in margins.items()}
    return (
        {"b": f"{b:.4g}", "a": f"{a:.4g}", "r2": f"{MODEL.rsquared:.3g}", "t": f"{b * SXX**0.5 / s:.4g}"}
        | intervals
        | changes
    )


def outcome(answers, questions=FEW, **fields):
    report = paper_of(questions, settings={"x0": 15}, **fields).grade(answers)
    return {
        mark.question: " ".join([mark.verdict, *(it for it, _ in mark.mistakes)])
        for mark in report.marks
        if mark.verdict not in ("correct", "blank")
    }, report


LINE = ([1, 2, 3, 4], [2.1, 2.9, 3.9, 5.1])  # the slope is exactly 1
FLAT = ([1, 2, 3], [0.1, 0.4, 0.1])  # and here exactly 0
EIGHTH = ([0, 8], [0, 1])
LOOSE = {"ask": "b", "tolerance": {"abs": 0.01}}


@pytest.mark.parametrize(
    ("points", "question", "text", "verdict"),
    [
        (LINE, LOOSE, "1.01", "correct"),
        (LINE, LOOSE, "0.99", "correct"),
        (LINE, LOOSE, "1.02", "imprecise"),
        (LINE, {"ask": "b", "tolerance": {"rel": 0.1}}, "1.1", "correct"),
        (LINE, "b", "1", "correct"),
        (LINE, "b", "1.00000012", "correct"),
        (EIGHTH, {"ask": "b", "digits": 2}, "0.12", "correct"),
        (EIGHTH, {"ask": "b", "digits": 2}, "0.13", "correct"),
        (EIGHTH, "b", "0.13", "imprecise"),
        (EIGHTH, "b", "0.1", "wrong"),
        *[(FLAT, "b", zero, "correct") for zero in ("0", "0.00", "-0.0", "1e-17")],
        (FLAT, "b", "0.01", "wrong"),
        ((X, Y), "r2", f"{100 * MODEL.rsquared:.2f}%", "correct"),
        ((X, Y), "t_crit", "-2.306", "correct"),
        ((X, Y), "t_crit", "±2.31", "correct"),
        ((X, Y), "df", "8.0", "correct"),
        ((X, Y), "decision", "We reject H0", "correct"),
        ((X, Y), "decision", "fail to reject", "wrong"),
        ((X, Y), "b", "", "blank"),
    ],
)
def test_single_answers(points, question, text, verdict):
    assert (
        paper_of([question], points)
        .grade({question["ask"] if isinstance(question, dict) else question: text})
        .marks[0]
        .verdict
        == verdict
    )


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("1e-9", "correct"),
        ("0.000", "correct"),
        ("<0.001", "correct"),
        ("p < .0001", "correct"),
        ("1e-12", "wrong"),
        ("<1", "unreadable"),
        ("<0.05", "unreadable"),
    ],
)
def test_a_tiny_p_value(text, verdict):
    path = write("p.yaml", {"data": {"given": {"n": 20, "t": float(stats.t.isf(0.5e-9, 18))}}, "questions": ["p"]})
    assert verdicts(grader.load(path).deal("ada"), p=text) == {"p": verdict}


def test_a_printed_table_passes_where_it_skips_rows():
    x = np.arange(47.0)
    assert verdicts(paper_of([{"ask": "t_crit", "digits": 4}], (x, np.sin(x))), t_crit="2.021") == {"t_crit": "correct"}


def test_an_intercept_from_the_accepted_rounded_slope_passes():
    paper = paper_of(["b", "a"], ([101, 102, 104, 105, 109, 110], [20.1, 23.0, 24.2, 28.9, 33.1, 37.7]))
    assert verdicts(paper, b="1.79", a="-160.415") == {"b": "correct", "a": "correct"}


def test_equal_weights_add_up_to_exactly_everything():
    found, report = outcome(worked(), [{"ask": name, "points": 1 / 7} for name in FEW])
    assert (found, report.score, report.exit_code) == ({}, report.max_score, 0)


def test_a_slip_costs_once_and_the_feedback_says_so():
    found, report = outcome(worked(b=B * 1.37))
    assert found == {"b": "wrong"} | dict.fromkeys(["a", "t", "ci_b", "ci_mean", "pi"], "carried")
    assert report.score == 6
    assert "`b`" in report.marks[1].hint
    assert report.first_to_fix.question == "b"


def test_earlier_means_in_the_graph_and_not_on_the_paper():
    assert outcome({name: worked(b=B * 1.37)[name] for name in "ab"}, ["a", "b"])[0] == {"a": "carried", "b": "wrong"}


def test_a_mistake_in_an_unasked_step_is_named_once():
    found, report = outcome(worked(s=MODEL.resid.std(ddof=1)))
    assert found == {"t": "wrong s-divisor-n-minus-1", "ci_b": "carried", "ci_mean": "carried", "pi": "carried"}
    assert report.marks[3].mistakes == (("s-divisor-n-minus-1", "s"),)


def test_an_uncatalogued_slip_in_an_unasked_step_costs_once():
    found, report = outcome(worked(s=S * 1.4321))
    assert found == {"t": "wrong", "ci_b": "carried", "ci_mean": "carried", "pi": "carried"}
    assert "residual standard error" in report.marks[3].hint


def test_two_mistakes_in_different_places():
    found, _ = outcome(worked(t=1.96, r2=f"{MODEL.rsquared**0.5:.4f}"))
    assert found == {"r2": "wrong r-for-r2", "ci_b": "wrong z-for-t", "ci_mean": "carried", "pi": "carried"}


def test_two_mistakes_in_one_answer():
    answers = worked(t=1.96, s=MODEL.resid.std())
    found, _ = outcome({name: answers[name] for name in FEW[4:]})
    assert set(found.pop("ci_b").split()) == {"wrong", "s-divisor-n", "z-for-t"}
    assert found == {"ci_mean": "carried", "pi": "carried"}


def test_the_rest_of_the_paper_tells_a_swap_from_a_wrong_slope():
    swapped = fit(Y, X).params
    found, report = outcome({"b": f"{swapped[1]:.4g}", "a": f"{swapped[0]:.4g}"})
    assert found == {"b": "wrong x-y-swapped line-x-on-y", "a": "carried"}
    assert report.marks[0].mistakes[0][1] == "data"
    assert outcome({name: worked(b=swapped[1])[name] for name in "ab"})[0]["b"] == "wrong x-on-y"
    found, report = outcome({"b": f"{swapped[1]:.4g}"})
    assert set(found["b"].split()) == {"wrong", "x-on-y", "x-y-swapped", "line-x-on-y"}
    assert report.first_to_fix.hint.count(" Or: ") == 1


def test_a_sum_worked_out_from_a_later_one_is_carried():
    sse = np.abs(MODEL.resid).sum()
    found, _ = outcome({"sse": f"{sse:.5g}", "ssr": f"{MODEL.centered_tss - sse:.5g}"}, ["ssr", "sse"])
    assert found == {"sse": "wrong absolute-residuals", "ssr": "carried"}


def test_base_ten_logarithms():
    model = fit(np.log10(X), np.log10(Y))
    logged = {"transform": "log"}
    answers = {"b": f"{model.params[1]:.4g}", "a": f"{model.params[0]:.4g}", "s": f"{model.scale**0.5:.4g}"}
    assert outcome(answers, ["b", "a", "s"], x=logged, y=logged)[0] == {"a": "wrong log-base-10", "s": "carried"}


def test_logarithms_written_to_four_digits_pass():
    x, y = np.array(X) * 30_000, np.array(Y) * 900
    model = fit(*([float(f"{value:.4g}") for value in np.log(column)] for column in (x, y)))
    paper = paper_of(["b", "a", "s"], (x, y), x={"transform": "log"}, y={"transform": "log"})
    assert paper.grade({"b": model.params[1], "a": model.params[0], "s": model.scale**0.5}).exit_code == 0


def test_early_rounding_is_imprecise_and_a_bare_percentage_gets_a_hint():
    found, report = outcome(
        {"b": f"{B:.3g}", "a": f"{MEAN_Y - round(B, 1) * MEAN_X:.4g}", "r2": f"{100 * MODEL.rsquared:.2f}"}
    )
    assert found == {"a": "imprecise", "r2": "wrong percent-without-sign"}
    assert (report.score, "scale" in report.marks[2].hint) == (1.5, True)


def test_a_rounded_shortcut_is_imprecise():
    x = np.array(X) + 100.03
    b = (x @ Y - 10 * float(f"{x.mean():.4g}") * MEAN_Y) / (x @ x - 10 * float(f"{x.mean():.4g}") ** 2)
    assert abs(b / B - 1) > 0.02
    assert verdicts(paper_of(["b"], (x, Y)), b=f"{b:.4g}") == {"b": "imprecise"}


@pytest.mark.parametrize(
    "answers",
    [
        {"b": "0", "a": f"{MEAN_Y:.4g}", "t": "0", "r2": "0"},
        {"b": "1e-9", "a": f"{MEAN_Y:.4g}"},
        {"se_b": "0", "t": "0"},
        {"r2": "7", "adj_r2": "7.75"},
    ],
)
def test_nothing_follows_from_trivial_or_impossible_values(answers):
    assert outcome(answers, list(answers))[1].score == 0


def test_invented_and_borrowed_answers_stay_below_half():
    assignment = grader.load("ols-basics")
    for number in range(60):
        paper, friend = (assignment.deal(f"{who}{number}") for who in ("student", "friend"))
        for source, kind in ((paper, "inventing"), (friend, "honest")):
            assert paper.grade(students.answer(source.to_dict(), random.Random(number), kind)).score < 3.5


def test_instructors_set_credit_and_hints():
    questions = [{"ask": "b", "hint": "See chapter three."}, "a"]
    answers = {name: worked(b=B * 1.37)[name] for name in "ab"}
    paper = paper_of(questions, credit={"carried": 0.25}, max_hint_level=2)
    report = paper.grade(answers, hint_level=3)
    assert report.score == 0.25
    assert report.marks[0].hint.endswith("b = Sxy / Sxx. See chapter three.")


def test_hints_follow_the_notation_and_rise():
    paper = paper_of(["b", "sse", "r2"], notation={"line": "b0b1", "residual": "SSR"})
    hints = [paper.grade({"sse": MODEL.ssr, "r2": 1 - MODEL.rsquared}, level).marks[2].hint for level in (1, 2, 3)]
    assert "=" not in hints[0]
    assert "R² = 1 − SSR / SST" in hints[1]
    assert "SSR is the residual sum of squares (your answer to `sse`)" in hints[2]


def test_the_simulated_class_is_marked_fairly():
    """Loose bounds on a small class. benchmarks/accuracy.py measures the real figures."""
    for figures in accuracy.run(720, seed=7).values():
        shares = {name: rate.share for name, rate in figures.failures.items()}
        assert shares["honest"] == 0
        assert max(shares["missed"], shares["blamed"], shares["misnamed"] / 2, shares["twice"] * 2) < 0.08


@pytest.mark.parametrize("digits", [3, 4, 6])
def test_a_near_miss_is_not_blamed_on_a_mistake_that_changes_nothing(digits):
    for shift in (2, 3, 5):
        found, _ = outcome({"b": f"{B + shift * 10.0 ** (1 - digits):.{digits}g}"}, ["b"], digits=digits)
        assert "sign" not in found.get("b", "") and "mean" not in found.get("b", "")


def test_the_usual_level_in_place_of_the_one_asked():
    assert outcome({"ci_b": worked()["ci_b"]}, [{"ask": "ci_b", "level": 0.99}])[0] == {"ci_b": "wrong usual-level"}


def test_a_swap_costs_once_when_every_step_is_asked_and_the_scales_differ():
    y = np.array(Y) * 1000
    model = fit(y, X)
    answers = {"b": model.params[1], "a": model.params[0], "ssr": model.ess, "sse": model.ssr, "s": model.scale**0.5}
    assert paper_of(list(answers), (X, y)).grade(answers).score == 4


def digits4(value):
    return float(f"{value:.4g}")


def test_sums_from_a_calculators_standard_deviation_pass():
    x = [2, 3, 5, 7, 9, 12.2]
    sxx = 5 * digits4(np.std(x, ddof=1)) ** 2
    assert f"{sxx:.3g}" != f"{np.var(x) * 6:.3g}"
    assert verdicts(paper_of(["sxx"], (x, Y[:6])), sxx=f"{sxx:.3g}") == {"sxx": "correct"}


def test_a_reading_between_two_rows_of_the_table_passes():
    x = np.arange(76.0)
    paper = paper_of([{"ask": "t_crit", "alpha": 0.01}], (x, np.sin(x)))
    assert verdicts(paper, t_crit=f"{2.660 - (2.660 - 2.617) * 14 / 60:.3f}") == {"t_crit": "correct"}


@pytest.mark.parametrize(("in_intercept", "in_prediction"), [(3, 4), (4, 3), (3, 9)])
def test_the_slope_may_be_reused_as_typed_in_one_place_only(in_intercept, in_prediction):
    years = np.array(X) + 2000
    a = MEAN_Y - float(f"{B:.{in_intercept}g}") * years.mean()
    y_hat = a + float(f"{B:.{in_prediction}g}") * 2020
    paper = paper_of(["b", "a", "y_hat"], (years, Y), settings={"x0": 2020})
    assert paper.grade({"b": f"{B:.3g}", "a": f"{a:.3g}", "y_hat": f"{y_hat:.3g}"}).exit_code == 0


def test_work_from_an_impossible_value_earns_nothing_and_is_no_new_mistake():
    sse = MODEL.ssr * 20
    report = paper_of(["sst", "sse", "r2", "adj_r2"]).grade(
        {"r2": f"{1 - sse / MODEL.centered_tss:.4g}", "adj_r2": f"{1 - sse / MODEL.centered_tss * 9 / 8:.4g}"}
    )
    later = report.marks[3]
    assert (later.verdict, later.mistakes) == ("wrong", ())
    assert later.hint.startswith("Your method looks right. Mend `r2` first")


def test_a_slipped_mean_is_carried_through_the_shortcut():
    mean = float(f"{MEAN_X * 0.83:.4g}")
    sxx, sxy = np.dot(X, X) - 10 * mean**2, np.dot(X, Y) - 10 * mean * MEAN_Y
    answers = {"mean_x": f"{mean}", "sxx": f"{sxx:.4g}", "sxy": f"{sxy:.4g}", "b": f"{sxy / sxx:.4g}"}
    found, _ = outcome(answers, list(answers))
    assert found == {"mean_x": "wrong"} | dict.fromkeys(["sxx", "sxy", "b"], "carried")


def test_a_mistake_first_seen_in_an_impossible_value_still_costs_once():
    sse = MODEL.centered_tss + MODEL.ess
    found, _ = outcome(worked(s=(sse / 8) ** 0.5, r2=f"{1 - sse / MODEL.centered_tss:.4g}"))
    assert found.pop("r2").startswith("wrong ")
    assert found == dict.fromkeys(["t", "ci_b", "ci_mean", "pi"], "carried")


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (X, [*Y[:4], 74.3, *Y[5:]]),
        (X, [*Y[:8], 6.35, Y[9]]),
        ([*X[:2], 8.1, *X[3:]], Y),
        ([*X[:7], 130, *X[8:]], Y),
        (X[:1] + X[2:], Y[:1] + Y[2:]),
    ],
)
def test_one_miscopied_value_or_skipped_row_costs_once(x, y):
    _, report = outcome(fitted_answers(x, y, 15, ".4g"))
    assert report.score == 6
    assert "copied wrongly" in report.first_to_fix.hint


def test_a_wholly_other_table_is_no_miscopy():
    _, report = outcome(fitted_answers(X, [*Y[:2], 52.7, 24.9, *Y[4:7], 71.3, *Y[8:]], 15, ".4g"))
    assert report.score < 3.5


@pytest.mark.parametrize(
    ("scale", "back", "mistake"), [(np.log10, np.exp, "log-base-10"), (list, float, "logs-not-taken")]
)
def test_the_wrong_scale_costs_once_however_it_is_undone(scale, back, mistake):
    model = fit(X, scale(Y))
    at = model.get_prediction([1, 15])
    low, high = map(back, at.conf_int(obs=True)[0])
    answers = {"b": f"{model.params[1]:.4g}", "a": f"{model.params[0]:.4g}"}
    later = {"y_hat_level": f"{back(at.predicted_mean[0]):.4g}", "pi_level": f"[{low:.4g}, {high:.4g}]"}
    found, _ = outcome(answers | later, [*answers, *later], y={"transform": "log"})
    assert found == {"b": f"wrong {mistake}"} | dict.fromkeys(["a", *later], "carried")


def test_a_choice_whose_text_is_another_letter_is_solved_so_that_it_reads_back():
    paper = paper_of(
        [{"id": "which", "text": "Which is the intercept?", "choices": ["b", {"text": "a", "right": True}]}]
    )
    assert paper.grade({"which": paper.solve()["answers"][0]["value"]}).score == 1


def test_an_interval_with_no_width_is_traced_to_its_standard_error():
    x = np.array(X) * 1000
    model = fit(x)
    b, margin = model.params[1], T * model.bse[1] ** 2
    answers = {"t": f"{model.tvalues[1]:.3g}", "ci_b": f"[{b - margin:.3g}, {b + margin:.3g}]"}
    assert ("variance-for-se", "se_b") in paper_of(list(answers), (x, Y)).grade(answers).marks[1].mistakes


@pytest.mark.parametrize(("y", "answers"), [([2, 1e-320, 0.3, 10], {"a": "77"}), ([-1, 1, 0, 5], {"a": "0"})])
def test_extreme_values_do_not_upset_the_search_for_a_miscopy(y, answers):
    paper = paper_of(["mean_y", "b", "a", "r2"], ([-1, 1, 0, 4], y))
    assert paper.grade({"mean_y": "0", "b": "55.5", "r2": "0.0123"} | answers).score < 2
