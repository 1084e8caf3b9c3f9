"""The student's commands and every exit code, through the installed `grade`."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import GRADE, answers_text, grade, grade_json, right_answers, write

ADA = ["ols-basics", "--student", "ada"]
RIGHT = right_answers("ols-basics", "ada")
WORDS = [f"{name}={text}" for name, text in RIGHT.items()]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes, signals or terminals")


def verdicts_in(document):
    return {answer["question"]: answer["verdict"] for answer in document["answers"]}


def test_right_answers_pass_and_the_document_keeps_its_contract():
    document = grade_json("submit", *ADA, *WORDS)
    assert (document["student"], document["score"], document["max_score"]) == ("ada", 7, 7)
    first = {"exercise": "ols-basics", "question": "b", "verdict": "correct", "score": 1, "max_score": 1}
    assert document["answers"][0] == first | {"mistakes": [], "hint": ""}
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["submit", *ADA, "b=9"], 1, None),
        (["submit", *ADA, *WORDS[1:], "b=steep"], 3, None),
        (["submit", *ADA, *WORDS, "slop=1"], 3, None),
        (["submit", *ADA], 2, "no answers"),
        (["submit", "ols-basics", "b=1"], 2, "--student"),
        (["submit", *ADA, "--studnet", "x"], 2, "Did you mean `--student`?"),
        (["submit", *ADA, "1.87"], 2, "b=-0.39"),
        (["submit", *ADA, "b=1", "--hint-level", "9"], 2, "--hint-level"),
        (["show", "ols-basic", "--student", "ada"], 2, "Did you mean `ols-basics`?"),
        (["submit", *ADA, "--answers", "none.yaml"], 3, "no file none.yaml"),
        (["submit", "faulty.yaml", "--student", "ada", "b=1"], 4, "faulty.yaml, line 1"),
    ],
)
def test_exit_codes_with_one_json_document(arguments, code, message):
    write("faulty.yaml", "questions: [b]")
    document = grade_json(*arguments, code=code)
    assert message in document["error"] if message else len(document["answers"]) == 7


def test_answers_as_a_shell_splits_them():
    low, high = RIGHT["ci_b"].split()
    document = grade_json(
        "submit", *ADA, "--b", "-0.39", "a", "=", RIGHT["a"], f"ci_b={low}", high, f"--r2={RIGHT['r2']}", code=1
    )
    assert list(verdicts_in(document).values())[:5] == ["wrong", "correct", "correct", "blank", "correct"]


def test_a_set_has_a_pass_mark_and_prefixed_names():
    write("set.yaml", "exercises: [ols-basics, stamps]\npass_mark: 0.1")
    grade("submit", "set.yaml", "--student", "ada", "stamps.b=-0.394", f"ols-basics.a={RIGHT['a']}", f"t={RIGHT['t']}")
    assert "could mean" in grade("submit", "set.yaml", "--student", "ada", "b=1", code=3).stdout


def test_the_callers_identity_beats_the_files():
    write("answers.yaml", answers_text("ada", RIGHT))
    assert grade_json("submit", "ols-basics", "--answers", "answers.yaml")["student"] == "ada"
    assert (
        grade_json("submit", "ols-basics", "--answers", "answers.yaml", env={"GRADE_STUDENT": "Bob"}, code=1)["student"]
        == "bob"
    )


def test_a_working_folder_saves_answers_raises_hints_and_survives_start(monkeypatch):
    grade("start", *ADA)
    monkeypatch.chdir("ols-basics")
    file = Path("answers.yaml")
    write(file, file.read_text("utf-8").replace("\na: ", f"\na: {RIGHT['a']}  # my note"))
    hints = [grade_json("submit", *words, code=1)["answers"][0]["hint"] for words in (["b=7.77"], [], [])]
    assert hints[0] in hints[1] in hints[2] and len(set(hints)) == 3
    grade("submit", "b=oops", code=3)
    grade("start")
    grade("start", *ADA, "--out", ".")
    assert "\nb: 7.77\n" in file.read_text("utf-8") and "# my note" in file.read_text("utf-8")
    assert "already holds answers" in grade("start", "ols-basics", "--student", "bob", "--out", ".", code=2).stderr
    file.rename("answers.yaml.txt")
    grade("submit", *WORDS)
    assert not file.exists() and "# my note" in Path("answers.yaml.txt").read_text("utf-8")


def test_answers_to_other_data_are_pointed_out():
    grade("start", *ADA)
    write("set.yaml", "exercises: [ols-basics]\nseed: 99")
    assert "other data" in grade("submit", "set.yaml", "--answers", "ols-basics/answers.yaml", code=3).stdout


def test_show_solve_list_and_explain():
    shown = grade("show", *ADA).stdout
    assert "simulated" in shown and " o" in shown and "\x1b" not in shown
    assert grade_json("solve", *ADA)["answers"][4]["value"] == pytest.approx(json.loads(RIGHT["ci_b"]), abs=1e-5)
    assert "b = Sxy / Sxx" in grade("solve", *ADA).stdout
    assert grade_json("show", "stamps", "--student", "ada")["exercises"][0]["given"]["mean_x"] == 11.177
    assert "lesson-1" in grade("list").stdout
    assert "SSE / SST" in grade("explain", "R^2").stdout
    assert "Did you mean `x-on-y`?" in grade("explain", "x-onn-y", code=2).stderr


def test_help_version_and_completion():
    assert "grade submit b=" in grade("submit", "--help").stdout
    assert grade("--version").stdout.startswith("grade 0.")
    assert (
        "submit" in grade(env={"_GRADE_COMPLETE": "complete_bash", "COMP_WORDS": "grade sub", "COMP_CWORD": "1"}).stdout
    )


def test_a_console_without_greek_gets_words_and_typed_text_stays_text():
    done = subprocess.run([GRADE, "solve", *ADA], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 0 and b"beta" in done.stdout and b"y-hat" in done.stdout and b"?" not in done.stdout
    printed = grade("submit", *ADA, "b=[red]\x1b[2J", "\x1b[2Jx=1", code=3).stdout
    assert "[red]" in printed and "\x1b" not in printed


def test_a_crash_is_never_0_or_1():
    for broken in ("import grader.marking.report as it; it.mark_paper = None", "sys.modules['typer'] = None"):
        script = f"import sys; {broken}; from grader.__main__ import main; main()"
        done = subprocess.run([sys.executable, "-c", script, "submit", *ADA, *WORDS], capture_output=True, text=True)
        assert (done.returncode, "Traceback" in done.stderr) == (5, False)


@posix_only
@pytest.mark.parametrize("extra", [[], ["--json"]])
def test_a_closed_pipe_or_a_full_disk_is_never_0_or_1(extra):
    reader, writer = os.pipe()
    os.close(reader)
    outputs = [writer, *([os.open("/dev/full", os.O_WRONLY)] if Path("/dev/full").exists() else [])]
    for output in outputs:
        assert (
            subprocess.run([GRADE, "submit", *ADA, *WORDS, *extra], stdout=output, stderr=subprocess.PIPE).returncode
            == 5
        )
        os.close(output)


@posix_only
def test_an_interrupt_is_130():
    write("roster.csv", "student\n" + "\n".join(map(str, range(5000))))
    process = subprocess.Popen(
        [GRADE, "generate", "ols-basics", "--roster", "roster.csv", "--out", "c"], stderr=subprocess.PIPE
    )
    while not Path("c/instructor/solutions").exists() and process.poll() is None:
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 130


def prompting(**environment):
    import pexpect

    return pexpect.spawn(
        GRADE,
        ["submit"],
        cwd="ols-basics",
        encoding="utf-8",
        timeout=30,
        env=os.environ | {"TERM": "xterm"} | environment,
    )


def converse(child, *turns):
    for expected, reply in turns:
        child.expect_exact(expected)
        child.sendline(reply)


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, getattr(signal, "SIGKILL", None)])
def test_prompts_ask_again_and_lose_nothing_when_stopped(stop):
    grade("start", *ADA)
    child = prompting()
    converse(
        child,
        ("  b: ", "steep"),
        ("not a number", "1.9"),
        ("significant digits", RIGHT["b"]),
        ("  a: ", ""),
        ("  r2: ", "76.88"),
        ("% sign", "76.88%"),
    )
    child.expect_exact("  t: ")
    child.kill(stop)
    child.read()
    child.close()
    assert child.exitstatus == 130 or child.signalstatus == signal.SIGKILL

    child = prompting(NO_COLOR="1" * (stop == signal.SIGINT))
    rest = [(f"  {name}: ", RIGHT[name]) for name in ("t", "ci_b", "ci_mean", "pi")]
    converse(child, (f"  b [{RIGHT['b']}]: ", ""), ("  a: ", RIGHT["a"]), ("  r2 [76.88%]: ", ""), *rest)
    report = child.read()
    child.close()
    assert child.exitstatus == 0 and ("\x1b[32m" in report) == (stop != signal.SIGINT)
    grade("submit", "ols-basics", "--answers", "ols-basics/answers.yaml")


def test_a_beginners_ways_in_a_folder_for_a_class(monkeypatch):
    write("set.yaml", "exercises: [ols-basics, stamps]\nseed: 5")
    grade("start", "set.yaml", "--student", "ada", "--out", "mine")
    right = right_answers("set.yaml", "ada")
    monkeypatch.chdir("mine")
    assert (
        grade_json("submit", "ols-basics", f"b:{right['b']}", f"a={right['a']} thousand euros.", code=1)["score"] == 2
    )
    assert grade_json("submit", "answers.yaml", code=1)["score"] == 2
    write("ols-basics-data.csv", "my own sums")
    write("answers.yaml.txt", Path("answers.yaml").read_text("utf-8").replace("  t: ", f"  t: {right['t']}"))
    os.utime("answers.yaml", (0, 0))
    grade("start")
    assert Path("ols-basics-data.csv").read_text() == "my own sums"
    assert "3 of" in (printed := grade("submit", code=1).stdout) and "hand in is answers.yaml.txt" in printed


def test_saving_keeps_every_line_of_a_file_with_braces():
    grade("start", *ADA, "--out", ".")
    write("answers.yaml", f"student: ada\nols-basics: {{b: {RIGHT['b']}}}\na 46.1\nr2: {RIGHT['r2']} # my note\n")
    assert grade_json("submit", f"t={RIGHT['t']}", code=3)["score"] == 3
    assert grade_json("submit", code=3)["score"] == 3
    assert all(part in Path("answers.yaml").read_text("utf-8") for part in ("a 46.1", "# my note"))
