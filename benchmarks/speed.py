"""Time every command and the Python interface, as ratios to two baselines from the same run.

python benchmarks/speed.py [--large]      (--large adds the runs at ten times the usual size, and takes minutes)
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
import students
import yaml

import grader

START_UP = """
import jinja2, numpy, typer, yaml
app = typer.Typer()
@app.command()
def one(): pass
@app.command()
def two(): pass
app()
"""
FITS = """
import numpy as np, statsmodels.api as sm
random = np.random.default_rng(1)
for _ in range(10_000):
    x = random.uniform(0, 10, 20)
    fit = sm.OLS(2 + 3 * x + random.normal(size=20), sm.add_constant(x)).fit()
    fit.params, fit.bse, fit.rsquared
"""
QUESTIONS = ["b", "a", "r2", "t", "ci_b", "ci_mean", "pi"]
GRADE = [sys.executable, "-m", "grader"]
STARTING, FITTING = [sys.executable, "-c", START_UP, "one"], [sys.executable, "-c", FITS]
RARELY = 60  # seconds between looks at memory, where only time counts
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float


def run_once(command: list[str], folder: Path, interval: float) -> Run:
    """Wall time, and the peak memory of the process and its workers together."""
    started, peak = time.perf_counter(), 0
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    process = psutil.Popen(command, cwd=folder, env=ENVIRONMENT, **quiet)
    ended = threading.Event()

    def watch() -> None:
        nonlocal peak
        while not ended.wait(interval):
            try:
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
            except psutil.Error:
                continue

    threading.Thread(target=watch, daemon=True).start()
    errors = process.communicate()[1]
    ended.set()
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(command)} failed:\n{errors.decode()}")
    return Run(time.perf_counter() - started, peak / 2**20)


def write_exercise(path: Path, rows: int) -> None:
    recipe = {"n": rows, "x": [5, 80], "intercept": [100, 300], "slope": [-3, -1], "r2": [0.4, 0.9], "decimals": 1}
    fields = {"story": "Data on {{ n }} cases.", "data": {"simulate": recipe}, "settings": {"x0": [20, 70]}}
    path.write_text(yaml.safe_dump(fields | {"questions": QUESTIONS}), encoding="utf-8")


def answers_for(
    paper: grader.course.assignment.Paper, number: int, kind: students.Kind | None = None
) -> dict[str, str]:
    """A third of papers are wrong: half with a catalogued mistake, and half with a random slip."""
    kind = kind or {0: "mistaken", 3: "slipping"}.get(number % 6, "honest")
    return students.answer(paper.to_dict(), random.Random(number), kind)


def write_submissions(class_folder: Path, pile: Path, size: int) -> None:
    assignment = grader.load(class_folder)
    pile.mkdir()
    for number in range(size):
        answers = answers_for(assignment.deal(f"s{number:06}"), number)
        lines = [f"student: s{number:06}", *(f"{name}: {text}" for name, text in answers.items())]
        (pile / f"{number}.yaml").write_text("\n".join(lines), encoding="utf-8")


class Table:
    """A shared machine changes speed by the minute, so each run is set against the baselines on either side of it."""

    def __init__(self, heading: str, title: str, baseline: list[str], folder: Path) -> None:
        self.baseline, self.folder = baseline, folder
        print(f"\n| {heading} | Time | Ratio | Target | Memory |\n| --- | --- | --- | --- | --- |")
        run_once(baseline, folder, RARELY)  # this warms the caches
        self.show(f"Baseline: {title}", run_once(baseline, folder, 0.02), 1)

    def show(self, title: str, run: Run, ratio: float, target: str = "", size: int = 0) -> None:
        each = f" ({1000 * run.seconds / size:.2f} ms each)" if size else ""
        memory = f"{run.megabytes:.0f} MB" if run.megabytes else ""
        print(f"| {title} | {run.seconds:.2f} s{each} | {ratio:.2f}× | {target} | {memory} |", flush=True)

    def time(self, title: str, work: Callable[[int], Run], turns: int = 1, target: str = "", size: int = 0) -> None:
        """Shows the turn with the median ratio."""
        before, found = run_once(self.baseline, self.folder, RARELY), []
        for turn in range(turns):
            run, after = work(turn), run_once(self.baseline, self.folder, RARELY)
            found.append((2 * run.seconds / (before.seconds + after.seconds), run))
            before = after
        ratio, run = sorted(found, key=lambda it: it[0])[turns // 2]
        self.show(title, run, ratio, target, size)

    def short(self, title: str, *arguments: str, turns: int = 15, target: str = "") -> None:
        """Watching its memory would slow a short command, so that has a run of its own."""
        memory = run_once([*GRADE, *arguments], self.folder, 0.004).megabytes

        def work(_: int) -> Run:
            (self.folder / "new.yaml").unlink(missing_ok=True)
            return Run(run_once([*GRADE, *arguments], self.folder, RARELY).seconds, memory)

        self.time(title, work, turns, target)

    def long(self, title: str, *arguments: str, out: str, size: int = 0, target: str = "") -> None:
        """Each turn writes to a place of its own, and the first to `out`."""

        def work(turn: int) -> Run:
            return run_once([*GRADE, *arguments, "--out", "again-" * turn + out], self.folder, 0.2)

        self.time(title, work, 5 if target else 1, target, size)


def time_commands(folder: Path) -> None:
    table = Table("Command", "an empty Typer program that imports numpy, yaml and jinja2", STARTING, folder)
    paper, who = grader.load("ols-basics").deal("ada"), ["ols-basics", "--student", "ada"]
    for title, number in (("`submit`, all right", 1), ("`submit`, with a slip to diagnose", 3)):
        answers = [f"{name}={text}" for name, text in answers_for(paper, number).items()]
        table.short(title, "submit", *who, *answers, target="1.2×, 80 MB")
    for arguments in (
        ["list"],
        ["show", *who],
        ["start", *who],
        ["explain", "t"],
        ["solve", *who],
        ["new", "new.yaml"],
    ):
        table.short(f"`{arguments[0]}`", *arguments)
    table.short("`check`, 200 students", "check", "ols-basics", turns=3)
    for rows in (10_000, 100_000):
        write_exercise(folder / "long.yaml", rows)
        table.short(f"`submit`, wrong, {rows:,} rows", "submit", "long.yaml", *who[1:], "b=-7.7", "t=5.5", turns=5)
    for size in (5, 50):
        for number in range(size):
            write_exercise(folder / f"part{number}.yaml", 20)
        (folder / "set.yaml").write_text(yaml.safe_dump({"exercises": [f"part{it}.yaml" for it in range(size)]}))
        answers = [f"part{it}.b=-7.7" for it in range(size)]
        table.short(f"`submit`, wrong, {size} exercises", "submit", "set.yaml", *who[1:], *answers, turns=5)


def time_class(table: Table, size: int) -> None:
    folder, dealt, pile = table.folder, f"class{size}", f"pile{size}"
    (folder / "roster.csv").write_text("student,name\n" + "".join(f"s{it:06},Name {it}\n" for it in range(size)))
    targets = ("3×, 400 MB", "5×, 400 MB") if size == 10_000 else ("", "")
    title = f"`generate`, {size:,} students"
    table.long(title, "generate", "class.yaml", "--roster", "roster.csv", out=dealt, size=size, target=targets[0])
    write_submissions(folder / dealt, folder / pile, size)
    title = f"`mark`, {size:,} papers, a third wrong"
    table.long(title, "mark", dealt, pile, out=f"marks{size}", size=size, target=targets[1])


def time_python(
    table: Table, title: str, call: Callable[[Any], object], items: Sequence[Any], target: str = ""
) -> None:
    def work(_: int) -> Run:
        started = time.perf_counter()
        for item in items:
            call(item)
        return Run(time.perf_counter() - started, 0)

    table.time(f"Python: {title}", work, 1, target, len(items))


def time_classes(folder: Path, large: bool) -> None:
    table = Table("Class-sized work", "statsmodels fits 10,000 datasets of 20 points", FITTING, folder)
    write_exercise(folder / "class.yaml", 20)
    for size in (300, 10_000, 100_000)[: 3 if large else 2]:
        time_class(table, size)
    table.long("`generate --pdf`, 300 students", "generate", "class.yaml", "--pdf", out="class300", size=300)
    for system in ("gradescope", "vpl"):
        table.long(f"`export {system}`", "export", system, "class300", out="lms.zip")
    arguments = ["export", "moodle", "class300", "--variants", "1000"]
    table.long("`export moodle`, 1,000 variants", *arguments, out="bank.xml", size=1000, target="1×")
    assignment = grader.load(folder / "class.yaml")
    time_python(table, "`deal`, 10,000 students", assignment.deal, list(map(str, range(10_000))))
    papers = [assignment.deal(str(number)) for number in range(1000)]
    piles = {"honest": ["honest"], "wrong": ["mistaken", "slipping"], "invented": ["inventing"]}
    for title, kinds in piles.items():
        pile = [(paper, answers_for(paper, at, kinds[at % len(kinds)])) for at, paper in enumerate(papers)]
        target = "5 ms each" * (title == "wrong")
        time_python(table, f"`grade`, 1,000 {title} papers", lambda it: it[0].grade(it[1]), pile, target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--large", action="store_true")
    large = parser.parse_args().large
    with tempfile.TemporaryDirectory() as folder:
        time_commands(Path(folder))
        time_classes(Path(folder), large)


if __name__ == "__main__":
    main()
