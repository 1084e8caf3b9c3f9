"""A student's data: pinned for good, realistic, and moved by nothing but the seed, the recipe and the ids."""

import json

import pytest
from helpers import DATA, fit, write

import grader

PINNED = json.loads((DATA / "dealt.json").read_text("utf-8"))


def dealt(fields, student="ada", name="plain", seed=20270104):
    write(f"{name}.yaml", {"questions": ["b"]} | fields)
    return (
        grader.load(write("set.yaml", {"exercises": [f"{name}.yaml"], "seed": seed}))
        .deal(student)
        .to_dict()["exercises"][0]
    )


@pytest.mark.parametrize("pinned", PINNED, ids=lambda pinned: pinned["id"])
def test_datasets_never_change(pinned):
    for student, wanted in pinned["dealt"].items():
        shown = dealt(pinned["exercise"], student, pinned["id"])
        assert {name: (shown["data"] | shown["settings"])[name] for name in wanted} == wanted


def test_only_the_seed_the_recipe_and_the_ids_move_the_data():
    recipe = PINNED[0]["exercise"]
    first = dealt(recipe)
    edited = recipe | {"story": "New", "questions": ["t", "pi"], "settings": recipe["settings"] | {"beta0": [0, 1]}}
    again = dealt(edited, " ADＡ ")
    assert (again["data"], again["settings"]["x0"]) == (first["data"], first["settings"]["x0"])
    others = [dealt(recipe, "0ada"), dealt(recipe, seed=1), dealt(recipe, name="other")]
    assert all(other["data"] != first["data"] for other in others)
    assert dealt(recipe, "nu\u0301n\u0303ez")["data"] == dealt(recipe, "NÚÑEZ")["data"]


def test_draws_keep_to_the_recipe_and_away_from_the_edge_of_a_decision():
    recipe = {"n": 10, "x": [1, 9], "intercept": 50, "slope": [-3, -1], "r2": [0.2, 0.7], "decimals": {"x": 0, "y": 2}}
    assignment = grader.load(write("e.yaml", {"data": {"simulate": recipe}, "questions": ["b"]}))
    for number in range(200):
        data = assignment.deal(number).to_dict()["exercises"][0]["data"]
        model = fit(data["x"], data["y"])
        assert all(1 <= x == round(x) <= 9 for x in data["x"]) and all(y == round(y, 2) for y in data["y"])
        assert 0.2 <= model.rsquared <= 0.7 and model.params[1] < 0
        assert all(abs(model.pvalues[1] / sides / level - 1) > 0.099 for sides in (1, 2) for level in (0.01, 0.05, 0.1))
