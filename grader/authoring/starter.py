"""The commented exercise that `grade new` writes."""

import json
from pathlib import Path

from grader.authoring.schema import exercise_schema
from grader.course.data_forms import Folders
from grader.course.exercise_file import read_exercise
from grader.course.model import Policy
from grader.course.problem import Problem
from grader.errors import UsageError, quoted
from grader.files import write_file
from grader.reading.document import parse_document
from grader.reading.numbers import is_number
from grader.reading.tables import has_any, read_table

SCHEMA_FILE = "grade.schema.json"
SAMPLE = 20

_SIMULATED = """\
title: Rent and floor area
story: |                    # Markdown. {{ n }}, the labels and the settings are filled in for each student.
  An agency lists the {{ x.label }} and {{ y.label }} of {{ n }} flats.
x: {label: floor area, unit: m²}    # add `transform: log` to work with natural logarithms
y: {label: monthly rent, unit: €}
data:
  simulate:                 # each student's values are drawn from these ranges
    n: 12
    x: [25, 110]
    intercept: [150, 350]
    slope: [7, 12]
    r2: [0.6, 0.9]          # the R² that the student will get
    decimals: 0
settings:
  level: 0.95
  x0: [40, 90]              # where to predict: a value, a range to draw from, or `mean`
"""
_QUESTIONS = """\
digits: 3                   # significant digits asked for. Tolerances and hints follow by themselves.
questions:                  # `grade explain NAME` describes each. Others include r, s, se_b, p, decision, ci_mean.
  - b
  - a
  - {ask: r2, points: 2, text: "What share of the variation in {{ y.label }} does the line explain?"}
  - t
  - ci_b
  - pi
  - id: cause               # a concept question
    text: Does this fit show that a change in {{ x.label }} causes a change in {{ y.label }}?
    choices:
      - {text: "Yes, if the slope is significant", hint: "What else might differ between the cases?"}
      - {text: Not by itself, right: true}
"""


def write_starter(path: Path, data: Path | None, x: str | None, y: str | None) -> list[Path]:
    """Returns the files written."""
    if path.exists():
        raise UsageError(f"{path} is already there. Choose another name.")
    if (x or y) and not data:
        raise UsageError("--x and --y name columns of a data file. Add --data FILE.")
    head = f"# yaml-language-server: $schema={SCHEMA_FILE}\n# Try it with: grade check {path.name}\n"
    files: dict[Path, str | bytes] = {}
    text = head + _SIMULATED + _QUESTIONS
    if data:
        columns = _columns(data, x, y)
        # Read the data where they lie first, so that a fault in them leaves no files behind.
        trial = parse_document(_from_file(data.name, *columns) + _QUESTIONS, str(path))
        Problem(read_exercise(trial, "trial", Folders(data.parent, data.parent), Policy()), "0", "trial")
        inside = data.resolve().is_relative_to(path.parent.resolve())
        name = data.resolve().relative_to(path.parent.resolve()).as_posix() if inside else data.name
        if not inside:  # an exercise reads only from its own folder
            if (path.parent / name).exists():
                raise UsageError(
                    f"{path.parent / name} is already there, so {data} cannot be copied beside the exercise."
                )
            files[path.parent / name] = data.read_bytes()
        text = head + _from_file(name, *columns) + _QUESTIONS
    files |= {path.parent / SCHEMA_FILE: json.dumps(exercise_schema(), indent=1), path: text}
    for place, content in files.items():
        write_file(place, content)
    return list(reversed(files))


def _columns(data: Path, x: str | None, y: str | None) -> tuple[str, str, int]:
    table = read_table(data, has_any(*filter(None, (x, y))))
    if all(map(is_number, filter(None, table.header))):
        table.fail("the first row holds numbers. Add a row above it that names the columns.")
    numeric = [
        name
        for column, name in enumerate(table.header)
        if name
        and 2 * sum(is_number(row.cells[column].strip("$€£%")) for row in table.rows[:50]) > len(table.rows[:50])
    ]
    x, y = (name and table.header[table.column(name)] for name in (x, y))
    free = [name for name in numeric if name not in (x, y)]
    if len(free) != (not x) + (not y) and not (x and y):
        raise UsageError(
            f"Choose the columns with --x and --y. In {data} these hold numbers: "
            f"{', '.join(map(quoted, numeric)) or 'none'}."
        )
    return x or free[0], y or free[-1], len(table.rows)


def _from_file(name: str, x: str, y: str, rows: int) -> str:
    path, x_name, y_name, title = (json.dumps(text, ensure_ascii=False) for text in (name, x, y, f"{y} and {x}"))
    sample = min(SAMPLE, max(min(rows, 4), rows * 3 // 4))
    return f"""\
title: {title}
story: |                    # Markdown. Say where the data come from, and why anybody would ask.
  You have {{{{ n }}}} observations of {{{{ x.label }}}} and {{{{ y.label }}}}.
x: {{label: {x_name}}}    # add a `unit`, or `transform: log` to work with natural logarithms
y: {{label: {y_name}}}
data:
  file:
    path: {path}
    x: {x_name}
    y: {y_name}
    sample: {sample}              # rows for each student, out of {rows}. Without it, everybody gets them all.
settings:
  level: 0.95
  x0: mean                  # where to predict: a value, a range to draw from, or `mean`
"""
