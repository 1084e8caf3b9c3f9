"""The shipped course: its cases, the lessons' own figures, and the promises that its stories make."""

from collections import Counter

import pytest
import yaml

import grader
from grader.authoring.cases import cases_file, run_cases
from grader.course.targets import shipped, shipped_folder

DOCUMENTS = {name: yaml.safe_load(path.read_text(encoding="utf-8")) for name, path in shipped().items()}
SETS = [name for name, document in DOCUMENTS.items() if "exercises" in document]
EXERCISES = [name for name in DOCUMENTS if name not in SETS]

PRINTED = {
    "stamps": {
        "b": "−0.394",
        "a": "12.24",
        "sse": "2.28",
        "s": "0.347",
        "r2": "0.909",
        "y_hat": "9.794",
        "pi_k": "9.1 to 10.5",
        "pi_k_level": "9000 to 36000",
        "y_hat_level": "17900",
        "pi": "9.00 to 10.59",
    },
    "prestige": {"a": "−10.732", "b": "5.361", "r2": "0.7228", "s": "9.103"},
    "alcohol": {
        "t": "3.648",
        "p": "0.0033",
        "decision": "reject",
        "dy": "2.76",
        "y_hat": "9.7",
        "extrapolation": "no",
        "y_far": "14.6",
        "extrapolation_far": "yes",
        "r2": "0.625",
    },
}
ALSO_RIGHT = [("stamps", "y_hat", "9.795"), ("alcohol", "t", "3.632"), ("alcohol", "r2", "62.5%")]
SLIPS = [("stamps", "y_hat_level", "22000", "midpoint-of-limits"), ("alcohol", "p", "0.0065", "p-two-sided")]


def exercise(name):
    return grader.load(name).exercises[0]


def marks(name, answers):
    report = grader.load(name).deal("ada").grade(answers).to_dict()
    return {mark["question"]: mark for mark in report["answers"] if mark["question"] in answers}


def asks(name, quantity):
    return any(question.ask == quantity for question in exercise(name).questions)


@pytest.mark.parametrize("name", EXERCISES)
def test_cases_get_their_verdicts(name):
    outcomes = list(run_cases(cases_file(exercise(name)), (exercise(name),)))
    assert outcomes
    assert [failure for outcome in outcomes for failure in outcome] == []


@pytest.mark.parametrize("name", EXERCISES)
def test_cases_hold_a_whole_model_paper_and_a_diagnosed_mistake(name):
    cases = yaml.safe_load(cases_file(exercise(name)).read_text(encoding="utf-8"))["cases"]
    questions = {question.id for question in exercise(name).questions}
    assert any(set(case["answers"]) == questions and "expect" not in case for case in cases)
    assert any(wanted.startswith("wrong ") for case in cases for wanted in case.get("expect", {}).values())


def test_every_file_of_cases_has_its_exercise():
    assert {path.stem for path in shipped_folder("solutions").glob("*.yaml")} == set(EXERCISES)


@pytest.mark.parametrize("name", PRINTED)
def test_a_lessons_printed_answers_are_right_together(name):
    verdicts = {question: mark["verdict"] for question, mark in marks(name, PRINTED[name]).items()}
    assert verdicts == dict.fromkeys(PRINTED[name], "correct")


@pytest.mark.parametrize(
    ("name", "question", "answer"), [(name, *pair) for name in PRINTED for pair in PRINTED[name].items()] + ALSO_RIGHT
)
def test_a_lessons_printed_answer_is_right_alone(name, question, answer):
    assert marks(name, {question: answer})[question]["verdict"] == "correct"


@pytest.mark.parametrize("alone", [True, False])
@pytest.mark.parametrize(("name", "question", "answer", "mistake"), SLIPS)
def test_a_lessons_slip_is_rejected_and_diagnosed(name, question, answer, mistake, alone):
    mark = marks(name, ({} if alone else PRINTED[name]) | {question: answer})[question]
    assert mark["verdict"] == "wrong"
    assert mistake in [named["id"] for named in mark["mistakes"]]


def test_prestige_has_every_row():
    [shown] = grader.load("prestige").deal("ada").to_dict()["exercises"]
    assert len(shown["data"]["x"]) == 102


@pytest.mark.parametrize("name", [name for name in EXERCISES if asks(name, "decision") and name != "alcohol"])
def test_both_decisions_come_up_often(name):
    assignment = grader.load(name)
    answers = [answer for student in range(100) for answer in assignment.deal(f"s{student}").solve()["answers"]]
    decisions = Counter(answer["value"] for answer in answers if answer["question"] == "decision")
    assert min(decisions["reject"], decisions["do not reject"]) >= 30


@pytest.mark.parametrize("name", EXERCISES)
def test_data_are_called_simulated_or_credited(name):
    [shown] = grader.load(name).deal("ada").to_dict()["exercises"]
    assert shown["simulated"] == ("simulate" in DOCUMENTS[name]["data"])
    assert shown["simulated"] or exercise(name).source


def test_the_look_alike_says_so_in_its_story():
    assert "simulated" in exercise("stamps-simulated").story


def test_every_data_file_is_used_and_credited():
    folder = shipped_folder() / "data"
    used = {DOCUMENTS[name]["data"]["file"]["path"] for name in EXERCISES if "file" in DOCUMENTS[name]["data"]}
    credits = (folder / "README.md").read_text(encoding="utf-8")
    assert used == {f"data/{path.name}" for path in folder.glob("*.csv")}
    assert all(path.name in credits for path in folder.glob("*.csv"))


def test_concept_questions_have_hints_and_no_favourite_position():
    concepts = [question for name in EXERCISES for question in exercise(name).questions if question.choices]
    assert all(choice.right or choice.hint for question in concepts for choice in question.choices)
    positions = Counter([choice.right for choice in question.choices].index(True) for question in concepts)
    assert max(positions.values()) <= 0.4 * len(concepts)


def test_the_three_sets_hold_every_exercise_once():
    assert len(SETS) == 3
    assert len(EXERCISES) >= 14
    assert sorted(each.id for name in SETS for each in grader.load(name).exercises) == sorted(EXERCISES)
