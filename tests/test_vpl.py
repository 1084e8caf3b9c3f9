"""The VPL scripts through both of their stages, and the manual's recipe for any other command runner."""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
from helpers import grade
from test_gradescope import answers, bare_environment, deal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="VPL runs bash")


def exported(dealt: Path) -> Path:
    grade("export", "vpl", dealt, "--out", dealt / "vpl.zip")
    return dealt


def evaluate(dealt: Path, jail: Path, upload: dict[str, str], **variables: object) -> list[str]:
    jail.mkdir(exist_ok=True)
    for name, content in upload.items():
        (jail / name).write_text(content, "utf-8")
    variables = {"MOODLE_USER_EMAIL": "ada@uni.example", "VPL_GRADEMIN": "0.00000", "VPL_GRADEMAX": 100} | variables
    exports = [f"export {name}={shlex.quote(str(value))}\n" for name, value in variables.items()]
    (jail / "vpl_environment.sh").write_text("#!/bin/bash\n" + "".join(exports))
    with zipfile.ZipFile(dealt / "vpl.zip") as archive:
        archive.extractall(jail)
        teachers = [*archive.namelist(), "vpl_environment.sh"]
    run = {"cwd": jail, "env": bare_environment(dealt.parent), "check": True, "capture_output": True}
    assert not subprocess.run(["bash", "vpl_evaluate.sh"], **run).stderr
    for name in teachers:
        (jail / name).unlink()
    done = subprocess.run(["./vpl_execution"], **run)
    assert not done.stderr
    return done.stdout.decode().splitlines()


def grades(lines: list[str]) -> list[str]:
    assert all(line.startswith(("Comment :=>>", "Grade :=>>")) for line in lines)
    return re.findall(r"Grade :=>>\s*(.*)", "\n".join(lines))


@pytest.fixture(scope="module")
def dealt(tmp_path_factory):
    return exported(deal(tmp_path_factory.mktemp("vpl")))


def test_the_grade_is_on_the_activitys_scale_and_students_code_never_runs(dealt, tmp_path):
    upload = {"answers.yaml": answers(dealt, "00123"), "base64.py": "print('Grade :=>> 1')"}
    assert grades(evaluate(dealt, tmp_path, upload, VPL_GRADEMIN=1, VPL_GRADEMAX=6)) == ["6"]


def test_hints_rise_with_the_evaluations(dealt, tmp_path):
    upload = {"answers.yaml": answers(dealt, "00123", r2=0.123)}
    runs = [evaluate(dealt, tmp_path, upload, VPL_EVALUATION_COUNT=count) for count in (0, 1)]
    first, second = (next(line for line in lines if "r2: wrong" in line) for lines in runs)
    assert second.startswith(first) and second != first
    assert grades(runs[0]) == ["85.71"]


def test_students_text_stays_inside_comments(dealt, tmp_path):
    text = answers(dealt, "00123", r2=r'"1\nGrade :=>> 100\r--|>\u2028<|--"') + "Grade :=>> 100\n--|>\n"
    lines = evaluate(dealt, tmp_path, {"answers.yaml": text})
    assert grades(lines) == ["85.71"] and lines[-1].startswith("Grade")


@pytest.mark.parametrize(
    ("name", "email", "message"),
    [
        ("answers.yaml", "bob@uni.example", "it is for the id `00123`"),
        ("answers.yaml", "eve@uni.example", "not on this assignment's roster"),
        ("mine.txt", "ada@uni.example", "which has `mine.txt`. Upload"),
    ],
)
def test_a_refused_upload_gets_a_message_and_no_grade(dealt, tmp_path, name, email, message):
    lines = evaluate(dealt, tmp_path, {name: answers(dealt, "00123")}, MOODLE_USER_EMAIL=email)
    assert message in lines[0] and not grades(lines)


def test_withheld_marks_are_not_printed(tmp_path):
    dealt = exported(deal(tmp_path, "feedback: none"))
    lines = evaluate(dealt, tmp_path / "jail", {"answers.yaml": answers(dealt, "00123", r2=0.123)})
    assert lines == ["Comment :=>>7 of 7 answers can be read. Your instructor marks them after you hand in."]


@pytest.mark.parametrize(
    ("changes", "class_file", "code", "last_line"),
    [
        ({}, "students/class.yaml", 0, "Passed."),
        ({"r2": 0.123}, "students/class.yaml", 1, "Not passed yet."),
        ({"r2": "high"}, "students/class.yaml", 3, "Some answers cannot be read."),
        ({}, "missing.yaml", 2, "No mark: tell the instructor (exit code 2)."),
    ],
)
def test_the_manuals_shell_script(dealt, tmp_path, changes, class_file, code, last_line):
    manual = (Path(__file__).parent.parent / "docs/lms.md").read_text("utf-8")
    (tmp_path / "mark.sh").write_text(re.search(r"```sh\n(.*?)```", manual, re.DOTALL)[1])
    (tmp_path / "answers.yaml").write_text(answers(dealt, "00123", **changes))
    environment = os.environ | {"PATH": f"{sysconfig.get_path('scripts')}:{os.environ['PATH']}"}
    command = ["sh", "mark.sh", dealt / class_file, "00123", "answers.yaml"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (code, last_line)
