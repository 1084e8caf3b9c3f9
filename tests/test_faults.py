"""Kills, full disks, locked folders, two runs at once, and input past the limits."""

import random
import re
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
from helpers import GRADE, ROOT, grade, rows_of, snapshot, write

from grader import limits

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's resource limits")

GENERATE = ["generate", "set.yaml", "--roster", "roster.csv", "--out"]


def limited(name, value):
    import resource

    return lambda: resource.setrlimit(getattr(resource, name), (value, value))


@pytest.fixture
def whole():
    """A class, and its marks, made without any fault."""
    write("set.yaml", "exercises: [ols-basics]\nseed: 1")
    write("roster.csv", "student\n" + "\n".join(f"s{number}" for number in range(150)))
    grade(*GENERATE, "whole")
    grade("mark", "whole", "whole/instructor/keys.csv", "--out", "whole-marks")
    return {
        "generate": (GENERATE, snapshot("whole")),
        "mark": (["mark", "whole", "whole/instructor/keys.csv", "--out"], snapshot("whole-marks")),
    }


def assert_nothing_half_written(finished):
    assert all(finished[name] == content for name, content in snapshot("out").items() if not name.startswith(".grade-"))


@pytest.mark.parametrize("command", ["generate", "mark"])
def test_kills_a_full_disk_and_a_second_run_leave_whole_files(whole, command):
    arguments, finished = whole[command]
    arguments, rng = [*arguments, "out"], random.Random(1)
    assert "Free some space" in grade(*arguments, code=5, preexec_fn=limited("RLIMIT_FSIZE", 2500)).stderr
    assert_nothing_half_written(finished)
    for _ in range(4):
        process, files = (
            subprocess.Popen([GRADE, *arguments], stdout=subprocess.DEVNULL),
            len(list(Path("out").rglob("*"))),
        )
        while len(list(Path("out").rglob("*"))) <= files + 1 and process.poll() is None:
            time.sleep(0.002)
        time.sleep(rng.uniform(0, 0.01))
        process.kill()
        process.wait()
        assert_nothing_half_written(finished)
    both = [subprocess.Popen([GRADE, *arguments], stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert snapshot("out") == finished


def test_saved_answers_survive_a_full_disk_and_submits_at_once():
    grade("start", "ols-basics", "--student", "ada", "--out", ".")
    runs = [subprocess.Popen([GRADE, "submit", f"{name}=1.23"], stdout=subprocess.DEVNULL) for name in ("a", "b", "t")]
    assert [process.wait() for process in runs] == [1, 1, 1]
    grade("submit", "r2=0.5", code=5, preexec_fn=limited("RLIMIT_FSIZE", 100))
    assert re.findall(r"\n(\w+): 1.23", Path("answers.yaml").read_text("utf-8")) == ["b", "a", "t"]


def test_a_read_only_folder_gets_a_clear_message():
    import ctypes

    def obey_permissions():
        """Root ignores them, unless it gives up the capability to."""
        drop_capability, override_permissions = 24, 1
        ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)

    grade("start", "ols-basics", "--student", "ada", "--out", "mine")
    grade("submit", "b=1.23", cwd="mine", code=1)
    before = snapshot("mine")
    Path("mine").chmod(0o555)
    if subprocess.run(["touch", "mine/probe"], preexec_fn=obey_permissions, capture_output=True).returncode == 0:
        pytest.skip("this user cannot be kept out of a folder")
    assert "permissions" in grade("submit", "a=1", cwd="mine", code=5, preexec_fn=obey_permissions).stderr
    grade("submit", cwd="mine", code=1, preexec_fn=obey_permissions)
    assert snapshot("mine") == before


START = "data: {simulate: {}}\nquestions: [b]\n"
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{at}: &a{at} [*a{at - 1}, *a{at - 1}]\n" for at in range(1, 60))
TOO_MUCH = {
    "size": lambda: "#" * (limits.YAML_BYTES + 1),
    "aliases": lambda: ALIASES,
    "nesting": lambda: "a: " + "[" * 100_000,
    "rows": lambda: "data: {simulate: {n: 1e9}}\nquestions: [b]",
    "template length": lambda: START + "story: " + "x" * 30_000,
    "template parts": lambda: START + "story: '" + "{{ n }} " * 2000 + "'",
    "template nesting": lambda: START + "story: '{{ " + "(" * 9000 + "n" + ")" * 9000 + " }}'",
    "template power": lambda: START + "story: '{{ 9 ** 99999999 }}'",
    "template repeat": lambda: START + "story: '{{ x.label * 9999999999 }}'",
    "table rows": lambda: (
        write("t.csv", "x,y\n" + "1,2\n" * 300_000) and "data: {file: {path: t.csv, x: x, y: y}}\nquestions: [b]"
    ),
}


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_too_much_is_refused_within_small_limits_of_memory_and_processor_time(kind):
    write("big.yaml", TOO_MUCH[kind]())

    def caps():
        limited("RLIMIT_AS", 500 * 2**20)()
        limited("RLIMIT_CPU", 10)()

    assert re.search(
        "limit|range|template|depth", grade("show", "big.yaml", "--student", "a", code=4, preexec_fn=caps).stderr
    )


def test_submissions_cannot_unpack_too_much_or_reach_outside():
    grade("generate", "ols-basics", "--out", "class")
    with zipfile.ZipFile("pile.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("huge.yaml", " " * 2**24)
        archive.writestr("../escape.yaml", "student: ../../escape\nb: 1")
    Path("links").mkdir()
    Path("links/ada.yaml").symlink_to(write("secret.txt", "student: secret\nb: 1").resolve())
    grade("mark", "class", "pile.zip", "links", "--out", "deep/out")
    notes = {Path(name).name: row["note"] for name, row in rows_of("deep/out/files.csv", "file").items()}
    assert "limit" in notes["huge.yaml"] and "link" in notes["ada.yaml"]
    assert list(rows_of("deep/out/grades.csv")) == ["../../escape"] and not list(Path().rglob("escape*"))


def test_the_page_of_limits_matches_the_code():
    stated = {
        name: text
        for text, name in re.findall(r"\| ([^|]+) \| `(\w+)` \|", (ROOT / "docs/limits.md").read_text("utf-8"))
    }
    sizes = {"MB": 2**20, "kB": 2**10, "": 1}
    values = {
        name: float(text.partition(" ")[0].replace(",", "")) * sizes[text.partition(" ")[2]]
        for name, text in stated.items()
    }
    assert values == {name: value for name, value in vars(limits).items() if name.isupper() and name != "MB"}


@pytest.mark.parametrize("line", [" x\n", "- 1\n"])
def test_an_answer_that_runs_on_for_the_whole_file_takes_little_work(line):
    write("answers.yaml", "student: a\nb:\n" + line * 60_000 + "a: 1\n")
    printed = grade("submit", "ols-basics", code=3, preexec_fn=limited("RLIMIT_CPU", 10)).stdout
    assert "limit of 500" in " ".join(printed.split()) and re.search(r"a +wrong", printed)
