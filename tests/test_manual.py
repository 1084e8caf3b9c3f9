"""The manual's commands, YAML and links, and the wheel that users install."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from helpers import ROOT, grade, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def write_named_files(page):
    named = [(match[1], block) for block in blocks(page, "yaml") if (match := re.match(r"# (\S+\.yaml)", block))]
    return [write(*each) for each in named]


@pytest.mark.parametrize("name", ["README.md", "docs/students.md", "docs/instructors.md"])
def test_the_commands_run(name):
    for table in ("roster.csv", "canvas.csv"):
        write(table, "Student,ID,SIS User ID,Section,HW5 (1)\nAda,1,ada,A,\nBob,2,bob,A,\nCy,3,cy,A,\n")
    with zipfile.ZipFile("submissions.zip", "w") as archive:
        archive.writestr("answers.yaml", "student: ada\nb: 1")
    write_named_files(ROOT / name)
    commands = [shlex.split(line, comments=True) for block in blocks(ROOT / name, "sh") for line in block.splitlines()]
    home = Path.cwd()
    assert commands
    for program, *arguments in commands:
        if arguments[:1] == ["new"]:  # the instructor does not work in the student's folder
            os.chdir(home)
        if program == "cd":
            os.chdir(arguments[0])
        elif program == "grade":
            done = grade(*arguments, code=int(arguments[0] == "submit"))
            assert " wrong " not in done.stdout or arguments[0] != "submit"


def test_the_formats_examples_work():
    write("prestige.csv", (ROOT / "exercises/data/prestige.csv").read_bytes())
    files = [path for path in write_named_files(ROOT / "docs/exercises.md") if path.parent.name != "solutions"]
    assert files
    for path in files:
        assert "No faults" in grade("check", path, "--students", 2).stdout


def test_the_python_example_runs():
    [example] = blocks(ROOT / "docs/marking.md", "python")
    assert subprocess.run([sys.executable, "-c", example]).returncode == 0


def test_the_readme_shows_what_the_demo_prints():
    printed = grade(
        "submit", "ols-basics", "--answers", ROOT / "docs/sample-answers.yaml", code=1, env={"COLUMNS": "100"}
    )
    assert printed.stdout == blocks(ROOT / "README.md", "text")[0]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_a_wheel_works_away_from_the_checkout():
    import hatchling.build

    Path("dist").mkdir()
    target, here = Path("dist").resolve(), Path.cwd()
    os.chdir(ROOT)
    wheel = target / hatchling.build.build_wheel(str(target))
    os.chdir(here)
    shutil.unpack_archive(wheel, "site", "zip")
    script = "import grader, sys; from grader.__main__ import main; assert 'site' in grader.__file__; main()"
    for arguments in (["check", "prestige", "--students", "1"], ["start", "lesson-1", "--student", "ada"]):
        done = subprocess.run(
            [sys.executable, "-c", script, *arguments], env=os.environ | {"PYTHONPATH": "site"}, capture_output=True
        )
        assert done.returncode == 0 and (b"Cases:" in done.stdout or arguments[0] == "start"), done.stderr
    assert "grade = grader.__main__:main" in next(Path("site").glob("*-info/entry_points.txt")).read_text()
