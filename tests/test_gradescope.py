"""The Gradescope zip, run by its own scripts in a copy of the autograder's folders."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from helpers import grade

import grader

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="autograders run bash")

ROSTER = "student id,email\n00123,ada@uni.example\n00456,bob@uni.example\n00789,\n"


def deal(folder: Path, extra: str = "", roster: str = ROSTER) -> Path:
    (folder / "set.yaml").write_text(f"exercises: [ols-basics]\nseed: 1\n{extra}")
    (folder / "roster.csv").write_text(roster)
    grade(
        "generate", folder / "set.yaml", "--out", folder / "class", *["--roster", folder / "roster.csv"] * bool(roster)
    )
    return folder / "class"


def answers(dealt: Path, student: str, **changes: object) -> str:
    """A student's file with every answer right, but for the changes."""
    paper = grader.load(dealt).deal(student)
    fields = {"student": student, "dataset": f"ols-basics@{paper.problems[0].fingerprint}"}
    fields |= {answer["question"]: answer["value"] for answer in paper.solve()["answers"]}
    return "".join(f"{name}: {value}\n" for name, value in (fields | changes).items())


def bare_environment(folder: Path) -> dict[str, str]:
    """A python3 with none of the packages that are installed here."""
    (folder / "bin").mkdir(exist_ok=True)
    if not (folder / "bin/python3").exists():
        (folder / "bin/python3").symlink_to(Path(os.environ.get("GRADE_BARE_PYTHON", sys.executable)).resolve())
    return {"PATH": f"{folder / 'bin'}:/usr/bin:/bin", "LC_ALL": "C"}


class Autograder:
    def __init__(self, dealt: Path, *options: object) -> None:
        self.dealt, self.root = dealt, dealt.parent / "auto grader"
        self.advice = grade("export", "gradescope", dealt, "--out", dealt.parent / "out.zip", *options).stdout
        with zipfile.ZipFile(dealt.parent / "out.zip") as archive:
            archive.extractall(self.root / "source")
            for member in archive.infolist():
                (self.root / "source" / member.filename).chmod(member.external_attr >> 16)
        shutil.copy(self.root / "source/run_autograder", self.root)
        self.environment = bare_environment(dealt.parent)
        subprocess.run(["bash", "setup.sh"], cwd=self.root / "source", env=self.environment, check=True)

    def run(self, upload, after=None, users=("Ada@uni.example",), script="run_autograder", previous=None) -> dict:
        shutil.rmtree(self.root / "submission", ignore_errors=True)
        for name, content in (upload if isinstance(upload, dict) else {"answers.yaml": upload}).items():
            (self.root / "submission" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / "submission" / name).write_text(content, "utf-8")
        metadata = {
            "users": [user if isinstance(user, dict) else {"email": user} for user in users],
            "previous_submissions": [{"score": after["score"], "results": after}] if after else previous or [],
        }
        (self.root / "submission_metadata.json").write_text(json.dumps(metadata))
        subprocess.run([self.root / script], cwd=self.root.parent, env=self.environment, check=True)
        return json.loads((self.root / "results/results.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Autograder(deal(tmp_path_factory.mktemp("gradescope")), "--attempts", 3)


@pytest.fixture(scope="module")
def first(site):
    return site.run(answers(site.dealt, "00123", r2=0.123))


def test_right_answers_get_full_marks_by_the_roster(site):
    results = site.run({"week 5/answers (1).yaml": answers(site.dealt, "00123")}, script="source/run_autograder")
    assert results["score"] == 7 and "7 autograder points" in site.advice
    assert [(test["score"], test["status"]) for test in results["tests"]] == [(1, "passed")] * 7


def test_the_zip_is_plain_python_with_its_licences(site):
    names = zipfile.ZipFile(site.root.parent / "out.zip").namelist()
    assert not [
        name for name in names if name.endswith((".so", ".pyd", ".pyc")) or "numpy/" in name or "typer/" in name
    ]
    assert len({name.split("/")[1] for name in names if "LICENSE" in name}) == 6


def test_hints_rise_until_the_attempts_run_out(site, first):
    runs = [first]
    for _ in range(2):
        runs.append(site.run(answers(site.dealt, "00123", r2=0.123), runs[-1]))
    hints = [run["tests"][2]["output"] for run in runs]
    assert len(hints[0]) < len(hints[1]) < len(hints[2])
    assert "attempt 3 of 3" in runs[2]["output"]
    refused = site.run(answers(site.dealt, "00123"), runs[2])
    assert "no attempts left" in refused["output"]
    assert (refused["score"], refused["tests"]) == (6, runs[2]["tests"])


@pytest.mark.parametrize(
    ("upload", "message"),
    [
        (lambda dealt: {"homework.docx": "b: 1"}, "no answers.yaml in your upload, which has `homework.docx`"),
        (lambda dealt: {}, "no files"),
        (lambda dealt: {"answers.yaml": "b: 1", "old/answers.yaml": "b: 2"}, "several answers files"),
        (lambda dealt: "%PDF-1.7", "is a PDF"),
        (lambda dealt: "b: about two\na:", "no answer that can be read"),
        (lambda dealt: answers(dealt, "00456"), "it is for the id `00456`. Your id is `00123`"),
        (lambda dealt: answers(dealt, "00123", dataset="ols-basics@000000"), "`dataset` line"),
    ],
)
def test_a_refused_upload_changes_nothing(site, first, upload, message):
    results = site.run(upload(site.dealt), first)
    assert message in results["output"]
    assert results | {"output": ""} == first | {"output": ""}


def test_identity_comes_from_gradescope(site):
    bobs = answers(site.dealt, "00456")
    stranger = site.run(bobs, users=[{"email": "00456@elsewhere.example", "sid": "00456"}])
    assert stranger["score"] == 0 and "not on this assignment's roster" in stranger["output"]
    assert site.run(bobs.split("\n", 2)[2])["score"] < 4  # with no id in it, it is marked on Ada's data
    assert site.run(bobs, users=["ada@uni.example", "bob@uni.example"])["score"] == 7
    assert site.run(answers(site.dealt, "00789"), users=[{"email": "cy@uni.example", "sid": "00789"}])["score"] == 7
    assert "trial run" in site.run(bobs, users=[])["output"]


def test_a_crashed_run_costs_neither_the_score_nor_an_attempt(site):
    previous = [
        {"submission_time": "2027-01-02T10:00:00.000000-07:00", "score": 5},
        {"submission_time": "2027-01-01T10:00:00.000000-07:00", "score": 3},
        {"submission_time": "2027-01-03T10:00:00.000000-07:00", "score": 0, "autograder_error": True},
    ]
    results = site.run("", previous=previous)
    assert (results["score"], results["extra_data"]["attempts"]) == (5, 2)


def test_adjustments_apply_and_withheld_marks_stay_hidden(tmp_path):
    dealt = deal(tmp_path, "feedback: none", roster="")
    (dealt / "instructor/adjustments.yaml").write_text("void: [t]\nfull_credit: [r2]\nalso_accept: {pi: {level: 0.9}}")
    (tmp_path / "other.yaml").write_text(
        (dealt / "instructor/set.yaml").read_text("utf-8").replace('"0.95"', '"0.9"'), "utf-8"
    )
    narrower = grader.load(tmp_path / "other.yaml").deal("ada@uni.example").solve()["answers"][-1]["value"]
    upload = answers(dealt, "ada@uni.example", t=99, r2=0.123, pi=narrower, a=-999)
    assert f"pi: {narrower}" not in answers(dealt, "ada@uni.example")
    site = Autograder(dealt)
    results = site.run(upload)
    assert [test["score"] for test in results["tests"]] == [1, 0, 1, 0, 1, 1, 1]
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    assert results["output"] == "7 of 7 answers can be read. Your instructor marks them after you hand in."

    (site.root / "source/bundle/class/instructor/set.yaml").write_text("damaged")
    faulty = site.run(upload, results)
    assert faulty["score"] == 5 and "tell your instructor" in faulty["output"]
    shutil.rmtree(site.root / "source/bundle/grader")
    assert "tell your instructor" in site.run(upload)["output"]
