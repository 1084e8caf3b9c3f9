"""The JSON Schema that gives editors completion. It is built from the tables that the reader itself uses."""

from typing import Any

from grader.course.data_forms import SCALARS
from grader.course.settings import ALTERNATIVES, DEFAULTS
from grader.stats.notation import LINES, SUMS
from grader.stats.quantities import ASKABLE

Schema = dict[str, Any]

_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_NUMBER: Schema = {"type": ["number", "string"], "pattern": "^[-+−.0-9]"}  # a string such as 95% or 1e-3
_WHOLE: Schema = {"type": "integer"}


def _fields(required: tuple[str, ...] = (), /, **fields: Schema) -> Schema:
    return {"type": "object", "properties": fields, "required": list(required), "additionalProperties": False}


def _any(*options: Schema) -> Schema:
    return {"anyOf": list(options)}


def _list(item: Schema, **bounds: int) -> Schema:
    return {"type": "array", "items": item, "minItems": 1} | bounds


def _noted(schema: Schema, description: str) -> Schema:
    return schema | {"description": description}


def _settings() -> dict[str, Schema]:
    ranged = _any(_NUMBER, _list(_NUMBER, minItems=2, maxItems=2))
    settings = {
        "level": (_NUMBER, "The confidence level of intervals."),
        "alpha": (_NUMBER, "The significance level of tests."),
        "alternative": ({"enum": list(ALTERNATIVES)}, "The alternative hypothesis."),
        "beta0": (ranged, "The slope under the null hypothesis."),
        "x0": (_any({"const": "mean"}, ranged), "Where to predict, in the data's own units."),
        "dx": (ranged, "The change in x, for dy."),
        "k": (_NUMBER, "The multiple of s, for pi_k."),
        "row": (_WHOLE, "The row for fitted and residual, from 1."),
        "line": (_fields(("a", "b"), a=_NUMBER, b=_NUMBER), "The candidate line, for sse_line."),
    }
    return {
        name: _noted(_any(settings[name][0], _fields(one_of=_list(settings[name][0]))), settings[name][1])
        for name in DEFAULTS
    }


def exercise_schema() -> Schema:
    ranged = _any(_NUMBER, _list(_NUMBER, minItems=2, maxItems=2))
    quantity = {"enum": list(ASKABLE)}
    variable = _any(_TEXT, _fields(label=_TEXT, unit=_TEXT, transform={"enum": ["log", "none"]}))
    policy = {
        "credit": _noted(_fields(carried=_NUMBER, imprecise=_NUMBER), "The share of the points for these verdicts."),
        "max_hint_level": _noted({"enum": [0, 1, 2, 3]}, "The most that hints may say."),
    }
    recipe = dict.fromkeys(("n", "x", "intercept", "slope", "r2", "noise"), ranged)
    data = _fields(
        simulate=_noted(
            _fields(**recipe, decimals=_any(_WHOLE, _list(_WHOLE), _fields(x=_WHOLE, y=_WHOLE))), "A pair is a range."
        ),
        file=_fields(("path", "x", "y"), path=_TEXT, x=_TEXT, y=_TEXT, sample=_WHOLE),
        points=_fields(("x", "y"), x=_list(_NUMBER), y=_list(_NUMBER), sample=_WHOLE),
        given=_fields(**dict.fromkeys(SCALARS, _NUMBER), divisor={"enum": ["n", "n-1"]}),
    )
    common = {"id": _TEXT, "text": _TEXT, "points": _NUMBER, "hint": _noted(_TEXT, "Added to the derived hint.")}
    choice = _any(_TEXT, _fields(("text",), text=_TEXT, right={"type": "boolean"}, hint=_TEXT))
    question = _any(
        quantity,
        _fields(
            ("ask",), ask=quantity, digits=_WHOLE, tolerance=_fields(abs=_NUMBER, rel=_NUMBER), **common, **_settings()
        ),
        _fields(("id", "text", "choices"), choices=_list(choice, minItems=2), **common),
    )
    exercise = _fields(
        ("data", "questions"),
        id=_noted(_TEXT, "The file's name by default. Changing it changes every student's data."),
        title=_TEXT,
        story=_noted(_TEXT, "Markdown, with {{ x.label }}, {{ n }} and the settings."),
        source=_noted(_TEXT, "The credit for real data."),
        x=variable,
        y=variable,
        data=data | {"minProperties": 1, "maxProperties": 1},
        show=_noted(_list({"enum": list(SCALARS)}), "Hide the rows, and show only these."),
        settings=_fields(**_settings()),
        digits=_noted(_WHOLE, "The significant digits asked for."),
        notation=_any({"enum": list(LINES)}, _fields(line={"enum": list(LINES)}, residual={"enum": list(SUMS)})),
        questions=_list(question),
        **policy,
    )
    members = _list(_any(_TEXT, {"$ref": "#/definitions/exercise"}))
    a_set = _fields(
        title=_TEXT, exercises=members, pass_mark=_NUMBER, seed=_TEXT, feedback={"enum": ["hints", "none"]}, **policy
    )
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "An exercise or a set for grade",
        "definitions": {"exercise": exercise, "set": a_set},
        "if": {"required": ["exercises"]},
        "then": {"$ref": "#/definitions/set"},
        "else": {"$ref": "#/definitions/exercise"},
    }
