"""Faulty exercises get a message that says where and what; data files are read as people save them."""

import copy
import io
import json
from contextlib import suppress

import jsonschema
import openpyxl
import pytest
import yaml
from helpers import ROOT, grade, grade_json, write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import grader
from grader.authoring.schema import exercise_schema
from grader.course.exercise_file import EXERCISE_FIELDS
from grader.render.pages import make_handout, solution_page

DATA = "data: {simulate: {n: 8}}\n"
FAULTS = [
    (DATA + "questions: [b, r22]", "line 2, `questions`", "Did you mean `r2`?"),
    (DATA + "qestions: [b]", "line 2", "Did you mean `questions`?"),
    (DATA, "line 1", "`questions` is missing"),
    (DATA + "questions: [b]\nquestions: [a]", "line 3", "already given on line 2"),
    (DATA + "questions: [b, b]", "line 2", "an `id` of its own"),
    (DATA + "questions:\n\t- b", "line 3", "not tabs"),
    (DATA + "questions: [b]\nstory: '{{ x_mena }}'", "line 3, `story`", "Available: alpha"),
    (DATA + "questions: [b]\nstory: '{{ x.__class__ }}'", "line 3", "not defined"),
    (DATA + "questions: [b]\nstory: '{% for i in n %}{% endfor %}'", "line 3", "no loops"),
    (DATA + "questions: [b]\ntitle: !!python/object/apply:os.system [ls]", "line 3", "not allowed"),
    (DATA + "questions: [b]\nsettings: {level: 95}", "`settings.level`", "0.95"),
    (DATA + "questions: [b]\nsettings: {x0: [0,5; 1,5]}", "`settings.x0`", "two ends"),
    (DATA + "questions: [sse_line]", "line 2", "candidate line"),
    (DATA + "questions: [y_hat_level]", "line 2", "transform: log"),
    (DATA + "questions: [{ask: residual, row: 9}]", "line 2", "only 8 rows"),
    (DATA + "questions: [{id: c, text: Why, choices: [a, b]}]", "choices", "right: true"),
    (DATA + "questions: [{ask: b, tolerance: 0.1}]", "tolerance", "{abs: 0.1}"),
    ("data: {simulate: {n: 2}}\nquestions: [t]", "line 2", "`n` is 2"),
    ("data: {simulate: {x: [5, 5.01], decimals: 0}}\nquestions: [b]", "line 1, `data`", "keep more `decimals`"),
    ("data: {simulate: {slope: 0}}\nquestions: [b]", "slope", "`noise`"),
    ("data: {given: {n: 9, b: 2}}\nquestions: [t]", "line 2", "Missing: se_b"),
    ("data: {given: {sst: 100, ssr: 120}}\nquestions: [sse]", "line 1, `data`", "impossible"),
    ("data: {given: {b: 2, r: -0.5}}\nquestions: [r2]", "line 1, `data`", "same sign"),
    ("data: {given: {r2: 7}}\nquestions: [r2]", "`data.given.r2`", "not a possible value"),
    ("data: {points: {x: [1, 2], y: [0, 1]}}\ny: {transform: log}\nquestions: [b]", "points.y", "no logarithm"),
    ("data: {file: {path: ../secret.csv, x: a, y: b}}\nquestions: [b]", "path", "lies outside"),
    ("exercises: [stamp]", "line 1", "Did you mean `stamps`?"),
    ("exercises: [stamps]\npass_mark: 80", "line 2", "from 0 to 1"),
    ("class_format: 2\nnew_field: 1", "line 1", "Upgrade"),
    ("", "exercise.yaml", "empty"),
]


@pytest.mark.parametrize(("text", "place", "advice"), FAULTS, ids=[advice for _, _, advice in FAULTS])
def test_a_fault_names_its_place_and_its_mend(text, place, advice):
    with pytest.raises(grader.ExerciseError) as fault:
        grader.load(write("exercise.yaml", text)).deal("ada")
    assert all(part in str(fault.value) for part in ("exercise.yaml", place, advice))


def test_yaml_words_mean_what_their_fields_say():
    text = "id: 0123\ntitle: 1:30\ndata: {points: {x: [1e-3, 2e-3], y: [010, 12]}}\n"
    text += "questions:\n- {id: no, text: on, choices: [yes, {text: no, right: yes}]}"
    shown = grader.load(write("e.yaml", text.encode("utf-16"))).deal("ada").to_dict()["exercises"][0]
    assert (shown["id"], shown["title"], shown["data"]) == ("0123", "1:30", {"x": [0.001, 0.002], "y": [10, 12]})
    assert (shown["questions"][0]["id"], shown["questions"][0]["choices"]) == ("no", ["yes", "no"])


def workbook(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Data")
    for row in rows:
        sheet.append(row)
    book.save(out)
    return out.getvalue()


CLEAN = "área,rent,note\n1.5,1200.25,a\n2.25,980,b\n4,1500,c\n"
TABLES = {
    "clean": CLEAN.encode(),
    "a mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "semicolons": ("sep=;\n" + CLEAN.replace(",", ";").replace(".", ",").replace("1200,", "1.200,")).encode(),
    "a title and gaps": ("Rents, by area, in euros, 2026\n\n" + CLEAN.replace("\n2", "\n,,\n\n2")).encode(),
    "capitals and spaces": CLEAN.upper().replace(",", " , ").encode(),
    "currency": CLEAN.replace("1200.25", '"€1,200.25"').encode(),
    "xlsx": workbook([["Rents"], [], ["área", "rent"], [1.5, 1200.25], [2.25, 980], [4, 1500]]),
}


def rows_from(raw):
    write("data.csv", raw)
    path = write("e.yaml", {"data": {"file": {"path": "data.csv", "x": "área", "y": "rent"}}, "questions": ["b"]})
    return grader.load(path).deal("ada").to_dict()["exercises"][0]["data"]


@pytest.mark.parametrize("kind", TABLES)
def test_a_table_as_people_save_it_gives_the_same_data(kind):
    assert rows_from(TABLES[kind]) == {"x": [1.5, 2.25, 4], "y": [1200.25, 980, 1500]}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("980", "", "row 3, column `rent`"),
        ("980", "n/a", "row 3, column `rent`"),
        ("980", "1,980", "row 3"),
        (",c\n", ",c\n7.75,3680.25,Total\n", "row 5: this looks like a total"),
        ("rent", "rnet", "Did you mean `rnet`"),
        (",a\n", ',"a\n', "quotation mark"),
    ],
)
def test_no_row_is_dropped_or_misread_in_silence(old, new, message):
    with pytest.raises(grader.ExerciseError, match=message):
        rows_from(CLEAN.replace(old, new).encode())


FUZZ = settings(max_examples=250, suppress_health_check=[HealthCheck.function_scoped_fixture])


@FUZZ
@given(st.text('12.,;\t"\r\n a-', max_size=40), st.sampled_from([",", ";"]))
def test_no_table_crashes_the_reader(body, mark):
    with suppress(grader.ExerciseError):
        data = rows_from(f"área{mark}rent\n{body}".encode())
        assert len(data["x"]) == len(data["y"]) >= 2


SHIPPED = {path.stem: yaml.safe_load(path.read_text("utf-8")) for path in sorted((ROOT / "exercises").glob("*.yaml"))}
ODD = [
    None,
    0,
    -1,
    2,
    1e-30,
    1e49,
    "x",
    "{{ 1/0 }}",
    "{{ line.a }}",
    "{b}",
    [],
    [0, 0],
    [[1]],
    {"a": 1},
    {"one_of": [1]},
    True,
    "log",
]


@FUZZ
@given(st.sampled_from([name for name, fields in SHIPPED.items() if "file" not in fields.get("data", ())]), st.data())
def test_no_edit_to_an_exercise_crashes(name, data):
    place = fields = copy.deepcopy(SHIPPED[name])
    while True:
        key = data.draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place))))
        if not isinstance(place[key], dict | list) or data.draw(st.integers(0, 3)) == 0:
            break
        place = place[key]
    place[key] = data.draw(st.sampled_from(ODD))
    with suppress(grader.ExerciseError):
        paper = grader.load(write("e.yaml", fields)).deal("ada")
        assert make_handout(paper).answers and solution_page(paper) and json.dumps(paper.solve(), allow_nan=False)


def test_the_starter_works_at_once_and_fits_its_schema():
    grade("new", "rent.yaml")
    trial = grade_json("check", "rent.yaml", "--students", 8)["exercises"][0]
    assert 0.6 <= trial["spread"]["r2"]["min"] < trial["spread"]["r2"]["max"] <= 0.9
    assert trial["invisible"]["x-on-y"] == 0
    with open("rent.yaml", encoding="utf-8") as exercise, open("grade.schema.json") as schema:  # noqa: PTH123
        jsonschema.validate(yaml.safe_load(exercise), json.load(schema))
    assert "already there" in grade("new", "rent.yaml", code=2).stderr


def test_a_starter_can_be_built_on_a_table_elsewhere():
    write("downloads/jobs.csv", (ROOT / "exercises" / "data" / "prestige.csv").read_bytes())
    assert "`education`" in grade("new", "course/jobs.yaml", "--data", "downloads/jobs.csv", code=2).stderr
    grade("new", "course/jobs.yaml", "--data", "downloads/jobs.csv", "--x", "Education", "--y", "prestige")
    first, second = (grader.load("course/jobs.yaml").deal(who).to_dict()["exercises"][0]["data"] for who in "ab")
    assert len(first["x"]) == 20 and first != second


def test_check_says_when_z_cannot_be_told_from_t_and_fails_on_a_wrong_case():
    write("big.yaml", "data: {simulate: {n: 200}}\nquestions: [ci_b]")
    assert grade_json("check", "big.yaml", "--students", 6)["exercises"][0]["invisible"]["z-for-t"] > 0.5
    write("solutions/big.yaml", "cases:\n- answers: {ci_b: [70, 80]}")
    assert "should be `correct`, and is `wrong`" in grade("check", "big.yaml", "--students", 1, code=4).stdout


def test_the_schema_knows_every_field_and_takes_the_shipped_files():
    schema = exercise_schema()
    assert set(schema["definitions"]["exercise"]["properties"]) == set(EXERCISE_FIELDS)
    for fields in SHIPPED.values():
        jsonschema.validate(fields, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(SHIPPED["stamps"] | {"questions": ["r22"]}, schema)
