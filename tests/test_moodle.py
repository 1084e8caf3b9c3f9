"""The Moodle question bank, answered through a separate reader of the cloze syntax."""

import csv
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from cloze_reader import Question, read_bank, visible
from helpers import grade
from scipy import stats

import grader
from grader.marking.examples import mistaken_values
from grader.marking.hints import mistake_hint
from grader.stats.quantities import QUANTITIES

AWKWARD = r"{1:NUMERICAL:=5} {#1} y ~ x #1 ]]> <b>&amp; \ }"
TEMPLATE = AWKWARD.replace("{#", "{{ '{' }}#")  # {# opens a comment in Jinja
FALLING = {"x": [1, 2, 3, 4, 5, 6, 7, 8], "y": [9.1e-6, 8.2e-6, 6.9e-6, 6.1e-6, 5.2e-6, 3.9e-6, 3.1e-6, 1.8e-6]}


def export(folder: Path, exercises: list, variants: int = 3, **fields: object) -> list[Question]:
    (folder / "set.yaml").write_text(json.dumps({"title": "Week 5/6", "seed": 1, "exercises": exercises} | fields))
    grade("generate", folder / "set.yaml", "--out", folder / "class")
    grade("export", "moodle", folder / "class", "--out", folder / "bank.xml", "--variants", variants)
    return read_bank(folder / "bank.xml")


def columns(question: Question) -> np.ndarray:
    return np.array(list(csv.reader(io.StringIO(question.files["data.csv"].decode("utf-8-sig"))))[1:], float).T


def three(value: float) -> str:
    return f"{value:.3g}"


@pytest.fixture(scope="module")
def basics(tmp_path_factory):
    folder = tmp_path_factory.mktemp("basics")
    return export(folder, ["ols-basics"], 20), grader.load(folder / "class")


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    line = {"points": {"x": [1, 2, 3, 4], "y": [1, 3, 2, 4.333]}}
    choices = [{"text": "=" + TEMPLATE, "hint": TEMPLATE + "\\"}, {"text": "%50% sure", "right": True}]
    exercises = [
        {
            "id": "tiny",
            "data": {"points": FALLING},
            "settings": {"alternative": "less"},
            "questions": ["b", "t_crit", "p", "decision", "df"],
        },
        {
            "id": "awkward",
            "story": TEMPLATE,
            "x": {"label": AWKWARD},
            "data": line,
            "questions": [{"ask": "b", "hint": TEMPLATE}, {"id": "why", "text": TEMPLATE, "choices": choices}],
        },
        {
            "id": "weights",
            "data": {"points": {"x": [1, 2, 3], "y": [1, 2.5, 3]}},
            "questions": [
                {"ask": "b", "points": 0.5, "tolerance": {"abs": 0.02}},
                {"ask": "ci_b", "points": 1.5},
                {"ask": "a", "points": 2, "tolerance": {"rel": 0.1}},
            ],
        },
        {"id": "given", "data": {"given": {"n": 21, "b": 0.276, "se_b": 0.0837}}, "questions": ["t", "p"]},
        {"id": "sure", "data": {"given": {"n": 21, "b": 1.1, "se_b": 0.1}}, "questions": ["p"]},
        {"id": "drawn", "data": line, "questions": [{"ask": "y_hat", "x0": [1, 4]}]},
        {"id": "flat", "data": {"points": {"x": [1, 2, 3], "y": [1, 2, 1]}}, "questions": ["b"]},
    ]
    bank = export(tmp_path_factory.mktemp("own"), exercises)
    return {question.name.split()[0]: question for question in bank}, bank


def test_answers_worked_from_the_csv_get_full_marks(basics):
    for question in basics[0]:
        x, y = columns(question)
        fit, t = stats.linregress(x, y), stats.t.ppf(0.975, len(x) - 2)
        s, centre = fit.stderr * np.sqrt(len(x) * x.var()), fit.intercept + 15 * fit.slope
        leverage = (1 + (15 - x.mean()) ** 2 / x.var()) / len(x)
        answers = [fit.slope, fit.intercept, fit.rvalue**2, fit.slope / fit.stderr]
        for middle, error in (
            (fit.slope, fit.stderr),
            (centre, s * leverage**0.5),
            (centre, s * (1 + leverage) ** 0.5),
        ):
            answers += [middle - t * error, middle + t * error]
        for gap, answer in zip(question.gaps, answers, strict=True):
            assert [gap.respond(f"{answer:.{digits}g}").credit for digits in (3, 4, 12)] == [1, 1, 1]
            assert gap.respond(three(answer * 1.2 + 0.1)).credit == 0
            assert float(gap.alternatives[0].answer.split(":")[0]) == pytest.approx(answer, rel=0.005)


def test_any_right_slope_and_intercept_may_be_reused(basics):
    bank, assignment = basics
    for question in bank:
        paper, (x, y) = assignment.deal(question.name.split()[1]), columns(question)
        fit = stats.linregress(x, y)
        s = fit.stderr * np.sqrt(len(x) * x.var())
        margin = 2.228 * s * np.sqrt((1 + (15 - x.mean()) ** 2 / x.var()) / len(x))
        for b in (float(three(fit.slope + shift)) for shift in (-0.01, 0, 0.01)):
            if paper.grade({"b": three(b)}).marks[0].verdict == "correct":
                a = float(three(y.mean() - b * x.mean()))
                worked = {0: b, 1: a, 3: b / fit.stderr, 6: a + 15 * b - margin, 7: a + 15 * b + margin}
                assert all(question.gaps[at].respond(three(value)).credit for at, value in worked.items())


def test_every_catalogued_mistake_gets_its_hint_unless_it_gives_the_right_answer(basics):
    bank, assignment = basics
    hinted = 0
    for question in bank[:5]:
        problem = assignment.deal(question.name.split()[1]).problems[0]
        places = [(task, step) for task in problem.tasks for step in task.steps[:2]]
        for placed, values in mistaken_values(problem, briefly=True):
            for gap, (task, step) in zip(question.gaps, places, strict=True):
                if step in values and not (met := gap.respond(three(values[step] * (1 + 1e-12)))).credit:
                    is_crowded_out = met.feedback.count(" Or: ") == 2  # at most three rivals are named
                    assert mistake_hint([placed.mistake], problem.wording(task)) in met.feedback or is_crowded_out
                    hinted += 1
    assert hinted > 500


def test_a_slope_of_x_on_y_gets_its_hint_and_anything_else_the_nudge(basics):
    question = basics[0][0]
    x, y = columns(question)
    assert "predicting x from y" in question.gaps[0].respond(three(stats.linregress(y, x).slope)).feedback
    assert question.gaps[0].respond("123456789").feedback == QUANTITIES["b"].nudge


def test_a_question_has_its_table_plot_and_solution(basics):
    bank = basics[0]
    assert len({question.files["data.csv"] for question in bank}) == 20
    question = bank[0]
    assert question.category == "$course$/Week 5//6/ols-basics"
    assert all(f"<td>{x:.1f}</td><td>{y:.1f}</td>" in question.html for x, y in columns(question).T)
    assert all(f"@@PLUGINFILE@@/{name}" in question.html for name in ("data.csv", "plot.svg"))
    assert ElementTree.fromstring(question.files["plot.svg"]).tag.endswith("svg")
    assert f"Answer: {question.gaps[0].alternatives[0].answer.split(':')[0]}" in question.general_feedback


def test_only_exercises_that_vary_get_several_questions(own):
    names = [question.category.rpartition("/")[2] for question in own[1]]
    assert names == ["tiny", "awkward", "weights", "given", "sure", "drawn", "drawn", "drawn", "flat"]


def test_negative_and_tiny_numbers(own):
    b, t_crit, p, decision, df = own[0]["tiny"].gaps
    fit = stats.linregress(FALLING["x"], FALLING["y"])
    assert [b.respond(text).credit for text in (three(fit.slope), three(-fit.slope), "0")] == [1, 0, 0]
    assert [t_crit.respond(text).credit for text in ("1.943", "-1.94", "2.447")] == [1, 1, 0]
    assert "normal" in t_crit.respond("-1.645").feedback
    assert [p.respond(text).credit for text in (three(fit.pvalue / 2), "0.000", "0.001")] == [1, 1, 0]
    assert [decision.respond(text).credit for text in ("reject", "do not reject")] == [1, 0]
    assert [own[0]["sure"].gaps[0].respond(text).credit for text in ("1.11e-9", "1e-9", "0", "1e-12")] == [1, 1, 1, 0]
    assert (df.respond("6").credit, df.respond("7").credit) == (1, 0)
    assert [own[0]["flat"].gaps[0].respond(text).credit for text in ("0", "-0.0", "1e-16", "0.01")] == [1, 1, 1, 0]


def test_given_figures_stand_in_for_rows(own):
    question = own[0]["given"]
    assert not question.files and "0.0837" in question.html
    assert [question.gaps[1].respond(text).credit for text in ("0.00379", "0.0038", "0.004", "0.003")] == [1, 1, 1, 0]


def test_weights_are_whole_and_tolerances_widen_the_band(own):
    gaps = own[0]["weights"].gaps
    assert [gap.weight for gap in gaps] == [2, 3, 3, 8]
    assert [gaps[0].respond(text).credit for text in ("0.98", "1.02", "1.021")] == [1, 1, 0]
    assert [gaps[3].respond(text).credit for text in ("0.15", "0.183", "0.19")] == [1, 1, 0]


def test_authors_text_stays_text(own):
    question = own[0]["awkward"]
    slope, why = question.gaps
    assert "<b>" not in question.html + question.general_feedback
    assert AWKWARD in visible(question.html)
    assert slope.respond("999").feedback.endswith(AWKWARD)
    # A choice is Markdown, in which &amp; is an ampersand.
    assert why.alternatives == [(0, "=" + AWKWARD.replace("&amp;", "&"), AWKWARD + "\\"), (1, "%50% sure", "")]


@pytest.mark.parametrize("policy", [{"feedback": "none"}, {"max_hint_level": 0}])
def test_no_hints_where_the_set_wants_none(tmp_path, policy):
    choices = [{"text": "Yes", "hint": "Think again"}, {"text": "No", "right": True}]
    concept = {"id": "c", "data": {"points": FALLING}, "questions": [{"id": "q", "text": "Well?", "choices": choices}]}
    bank = export(tmp_path, ["ols-basics", concept], 1, **policy)
    assert not any(each.feedback for question in bank for gap in question.gaps for each in gap.alternatives)
    assert grade("export", "moodle", tmp_path / "class", "--out", tmp_path, code=2).returncode == 2
