"""Measure how fairly simulated students are marked, beside fixed tolerances on the same papers.

python benchmarks/accuracy.py --papers 12000 --seed 1 [--workers 2] [--show KIND]
"""

import argparse
import json
import math
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import yaml
from students import Fault, Habit, Kind, Value, sit

import grader

LAYOUTS = {
    "all": [
        *("mean_x", "mean_y", "sxx", "sxy", "sst", "var_x", "sd_x", "sd_y", "cov_xy", "b", "a", "residual"),
        *("r", "sse", "ssr", "r2", "s", "se_b", "se_a", "t", "t_crit", "p", "decision"),
        *("y_hat", "se_mean", "se_pred", "ci_b", "ci_a", "ci_mean", "pi"),
    ],
    "few": ["a", "b", "r2", "t", "ci_b", "ci_mean", "pi"],
}
LAYOUT_TITLES = {"all": "All steps asked", "few": "Only a, b, R², t and intervals"}
KINDS: tuple[Kind, ...] = ("honest", "mistaken", "slipping")
# The papers dealt from each recipe.
SEATS = list(product(range(2), KINDS, LAYOUTS))
TOLERANCES = (0.001, 0.01, 0.05)
R2_BANDS = ([0.05, 0.3], [0.3, 0.6], [0.6, 0.9], [0.6, 0.9], [0.9, 0.98], [0.98, 0.998])
RANGES = {"r": (-1, 1), "r2": (0, 1), "p": (0, 1)} | dict.fromkeys(
    ["sxx", "sst", "var_x", "sd_x", "sd_y", "sse", "ssr", "s", "se_b", "se_a", "se_mean", "se_pred"], (0, math.inf)
)
STRATA = ("R² up to 0.9", "R² 0.9 to 0.98", "R² over 0.98", "Years as x")


# Exercises


def short(value: float) -> float:
    return float(f"{value:.4g}")


def draw_x(rng: random.Random, logged: bool) -> tuple[float, float, int]:
    """The range of x, and its decimals."""
    if not logged and rng.random() < 0.1:
        first_year = rng.randint(1950, 1995)
        return first_year, first_year + rng.randint(15, 60), 0
    power = rng.choice([-3, -2, -1, 0, 0, 1, 1, 1, 2, 2, 3, 5])
    width = rng.uniform(1, 9) * 10.0**power
    low = width * (rng.uniform(0.03, 0.3) if logged else rng.choice([-1.5, -0.4, 0, 0.1, 0.1, 0.3, 1, 3]))
    return short(low), short(low + width), max(0, (2 if logged else rng.randint(1, 2)) - power)


def draw_y(rng: random.Random, logged: bool) -> tuple[float, float, int]:
    """The height of the line in the middle of the data, its rise across them, and the decimals of y."""
    sign = rng.choice([-1, 1])
    if logged:
        return rng.uniform(3, 10), sign * rng.uniform(0.4, 2), 2
    power = rng.choice([-3, -2, -1, 0, 0, 1, 1, 1, 2, 2, 3, 4, 6])
    rise = rng.uniform(1, 9) * 10.0**power
    return rise * rng.choice([-2, 0.2, 0.7, 1, 1, 2, 3, 8]), sign * rise, max(0, rng.randint(1, 3) - power)


def draw_recipe(rng: random.Random) -> dict[str, Any]:
    """An exercise without its questions."""
    n = rng.randint(*rng.choices([(5, 12), (13, 30), (31, 60), (61, 200)], [45, 35, 17, 3])[0])
    logged = rng.choices(["", "x", "y", "xy"], [80, 4, 6, 10])[0]
    low, high, x_decimals = draw_x(rng, "x" in logged)
    height, rise, y_decimals = draw_y(rng, "y" in logged)
    left, right = (math.log(low), math.log(high)) if "x" in logged else (low, high)
    slope = rise / (right - left)
    level = rng.choice([0.9, 0.95, 0.95, 0.95, 0.99])
    simulate = {
        "n": n,
        "x": [low, high],
        "intercept": float(f"{height - slope * (left + right) / 2:.7g}"),
        "slope": short(slope),
        "r2": list(rng.choice(R2_BANDS)),
        "decimals": {"x": x_decimals, "y": y_decimals},
    }
    settings = {
        "level": level,
        "alpha": round(1 - level, 2) if rng.random() < 0.8 else 0.05,
        "alternative": rng.choices(["two-sided", "greater", "less"], [70, 15, 15])[0],
        "beta0": float(f"{slope * rng.uniform(0.3, 1.5):.2g}") if rng.random() < 0.15 else 0,
        "x0": "mean" if rng.random() < 0.05 else [low, short(high + (high - low) / 5)],
        "row": rng.randint(1, n),
    }
    return {**{axis: {"transform": "log"} for axis in logged}, "data": {"simulate": simulate}, "settings": settings}


def write_exercise(recipe: dict[str, Any], layout: str, path: Path) -> Path:
    back_from_logs = ["y_hat_level", "pi_level"] if layout == "all" and "y" in recipe else []
    path.write_text(yaml.safe_dump({**recipe, "questions": LAYOUTS[layout] + back_from_logs}), encoding="utf-8")
    return path


# Marking


@dataclass(frozen=True)
class Outcome:
    """One marked paper."""

    layout: str
    exercise: str
    recipe: dict[str, Any]
    student: str
    kind: Kind
    habit: Habit
    fault: str
    fair_steps: tuple[str, ...]
    visible: bool
    is_possible: bool
    answers: dict[str, str]
    key: dict[str, Value]
    marks: list[dict[str, Any]]
    tolerances_met: set[float]
    seconds: float

    @property
    def questions_lost(self) -> int:
        return sum(mark["score"] < mark["max_score"] for mark in self.marks)

    @property
    def steps_named(self) -> set[str]:
        return {mistake["step"] for mark in self.marks for mistake in mark["mistakes"]}

    @property
    def stratum(self) -> str:
        """With R² near 1, or years as x, the usual formulas subtract nearly equal numbers and so magnify rounding."""
        simulate = self.recipe["data"]["simulate"]
        if isinstance(simulate["x"][0], int):
            return STRATA[3]
        return STRATA[(simulate["r2"][1] > 0.9) + (simulate["r2"][1] > 0.98)]

    @property
    def visibly_mistaken(self) -> bool:
        return self.kind == "mistaken" and self.visible


def within(value: Value, right: Value, tolerance: float) -> bool:
    """Whether a grader with a fixed relative tolerance accepts this answer."""
    if isinstance(right, tuple):
        return all(within(limit, true, tolerance) for limit, true in zip(value, right, strict=True))
    return value == right if isinstance(right, str) else abs(value - right) <= tolerance * abs(right)


def is_possible(question: str, value: Value) -> bool:
    """By design, nothing is carried from a value that its quantity cannot take."""
    low, high = RANGES.get(question, (-math.inf, math.inf))
    return isinstance(value, tuple | str) or low <= value <= high


def mark_recipe(index: int, papers: int, seed: int, folder: Path) -> list[Outcome]:
    """Deal, answer and mark one recipe's papers. Each has its own random stream, so workers change nothing."""
    name = f"recipe-{seed}-{index}"
    recipe = draw_recipe(random.Random(name))
    exercises = {
        layout: grader.load(write_exercise(recipe, layout, folder / f"{name}-{layout}.yaml")) for layout in LAYOUTS
    }
    outcomes = []
    for number, kind, layout in SEATS[: papers - index * len(SEATS)]:
        student = f"{kind}-{number}"
        paper = exercises[layout].deal(student)
        script = sit(paper.to_dict(), random.Random(f"{name}-{layout}-{student}"), kind)
        started = time.process_time()
        report = paper.grade(script.answers)
        seconds = time.process_time() - started
        fault = script.fault or Fault("none", ())
        tolerances_met = {
            tolerance
            for tolerance in TOLERANCES
            if all(within(script.values[question], right, tolerance) for question, right in script.key.items())
        }
        outcomes.append(
            Outcome(
                layout=layout,
                exercise=f"{name}-{layout}",
                recipe=recipe,
                student=student,
                kind=kind,
                habit=script.habit,
                fault=fault.name,
                fair_steps=fault.steps,
                visible=script.visible,
                is_possible=all(is_possible(*answer) for answer in script.values.items()),
                answers=script.answers,
                key=script.key,
                marks=report.to_dict()["answers"],
                tolerances_met=tolerances_met,
                seconds=seconds,
            )
        )
    return outcomes


def mark_papers(papers: int, seed: int, workers: int = 1) -> list[Outcome]:
    recipes = range(math.ceil(papers / len(SEATS)))
    with tempfile.TemporaryDirectory() as folder:
        mark = partial(mark_recipe, papers=papers, seed=seed, folder=Path(folder))
        if workers == 1:
            return [outcome for batch in map(mark, recipes) for outcome in batch]
        with ProcessPoolExecutor(workers) as pool:
            return [outcome for batch in pool.map(mark, recipes, chunksize=4) for outcome in batch]


# Figures


@dataclass(frozen=True)
class Rate:
    count: int
    total: int

    @classmethod
    def of(cls, flags: Iterable[bool]) -> Rate:
        counts = Counter(flags)
        return cls(counts[True], counts.total())

    @property
    def share(self) -> float:
        return self.count / self.total if self.total else math.nan

    def __str__(self) -> str:
        return f"{self.share:.2%} ({self.count}/{self.total})" if self.total else "no papers"


@dataclass(frozen=True)
class Measure:
    title: str
    limit: float | None  # the largest share of failures that meets the target
    covers: Callable[[Outcome], bool]
    fails: Callable[[Outcome], bool]
    shown_as_success: bool = False

    @property
    def target(self) -> str:
        if self.limit is None:
            return ""
        return f"at least {1 - self.limit:.0%}" if self.shown_as_success else f"at most {self.limit * 100:g}%"

    def cell(self, failures: Rate, with_counts: bool = True) -> str:
        rate = Rate(failures.total - failures.count, failures.total) if self.shown_as_success else failures
        is_missed = self.limit is not None and failures.share > self.limit
        return (str(rate) if with_counts else f"{rate.share:.2%}") + " ✗" * is_missed


MEASURES = {
    "honest": Measure(
        "Honest papers that lose any mark",
        0.001,
        covers=lambda paper: paper.kind == "honest",
        fails=lambda paper: paper.questions_lost > 0,
    ),
    "missed": Measure(
        "Visibly mistaken papers that get full marks",
        0.01,
        covers=lambda paper: paper.visibly_mistaken,
        fails=lambda paper: paper.questions_lost == 0,
    ),
    "misnamed": Measure(
        "Visibly mistaken papers with the right step named",
        0.03,
        covers=lambda paper: paper.visibly_mistaken,
        fails=lambda paper: paper.steps_named.isdisjoint(paper.fair_steps),
        shown_as_success=True,
    ),
    "blamed": Measure(
        "Random slips blamed on a catalogued mistake",
        0.03,
        covers=lambda paper: paper.kind == "slipping",
        fails=lambda paper: bool(paper.steps_named),
    ),
    "twice": Measure(
        "Papers with one slip or mistake that lose marks on more than one question",
        0.01,
        covers=lambda paper: paper.kind != "honest",
        fails=lambda paper: paper.questions_lost > 1,
    ),
    "twice-possible": Measure(
        "The same, without papers that hold an impossible value",
        None,
        covers=lambda paper: paper.kind != "honest" and paper.is_possible,
        fails=lambda paper: paper.questions_lost > 1,
    ),
    "slipped": Measure(
        "Random slips that get full marks",
        None,
        covers=lambda paper: paper.kind == "slipping",
        fails=lambda paper: paper.questions_lost == 0,
    ),
}


@dataclass(frozen=True)
class Figures:
    """The results for one layout. Every rate counts failures, and is named as in `MEASURES`."""

    failures: dict[str, Rate]
    fixed_tolerances: dict[float, dict[str, Rate]]  # "honest" and "missed" only
    wrong_paper_ms: float  # mean processor time of `grade`, over faulty papers that lose marks


def summarise(outcomes: Sequence[Outcome]) -> dict[str, Figures]:
    figures = {}
    for layout in LAYOUTS:
        papers = [paper for paper in outcomes if paper.layout == layout]
        covered = {name: list(filter(measure.covers, papers)) for name, measure in MEASURES.items()}
        seconds = [paper.seconds for paper in papers if paper.kind != "honest" and paper.questions_lost]
        figures[layout] = Figures(
            failures={name: Rate.of(map(measure.fails, covered[name])) for name, measure in MEASURES.items()},
            fixed_tolerances={
                tolerance: {
                    "honest": Rate.of(tolerance not in paper.tolerances_met for paper in covered["honest"]),
                    "missed": Rate.of(tolerance in paper.tolerances_met for paper in covered["missed"]),
                }
                for tolerance in TOLERANCES
            },
            wrong_paper_ms=1000 * sum(seconds) / len(seconds) if seconds else math.nan,
        )
    return figures


def run(papers: int, seed: int, workers: int = 1) -> dict[str, Figures]:
    """The figures by layout, as in `run(600, 1)["few"].failures["honest"].share`."""
    return summarise(mark_papers(papers, seed, workers))


def reaching_half(count: int, seed: int) -> dict[str, Rate]:
    """On ols-basics, the papers of a friend, and invented ones, that get at least half marks."""
    assignment, flags = grader.load("ols-basics"), {"a friend's": [], "invented": []}
    for number in range(count):
        paper, friend = (assignment.deal(f"{who}-{seed}-{number}") for who in ("student", "friend"))
        for found, source, kind in zip(flags.values(), (friend, paper), ("honest", "inventing"), strict=True):
            report = paper.grade(sit(source.to_dict(), random.Random(f"{seed}-{number}"), kind).answers)
            found.append(2 * report.score >= report.max_score)
    return {name: Rate.of(found) for name, found in flags.items()}


# Output


def markdown(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def table(figures: dict[str, Figures]) -> str:
    columns = figures.values()
    rows = [["", "Target", *(LAYOUT_TITLES[layout] for layout in figures)]]
    for name, measure in MEASURES.items():
        rows.append([measure.title, measure.target, *(measure.cell(column.failures[name]) for column in columns)])
    times = [f"{column.wrong_paper_ms:.1f} ms" + " ✗" * (column.wrong_paper_ms > 5) for column in columns]
    rows.append(["Mean processor time to mark a wrong paper", "at most 5 ms", *times])
    for tolerance, name in product(TOLERANCES, ("honest", "missed")):
        title = f"Fixed {tolerance * 100:g}% tolerance: {MEASURES[name].title.lower()}"
        rows.append([title, "", *(str(column.fixed_tolerances[tolerance][name]) for column in columns)])
    return markdown(rows)


def table_by_stratum(outcomes: Sequence[Outcome]) -> str:
    """Beside the 1% tolerance, which shows what catching more mistakes would cost honest students."""
    headings = ["Honest, lose marks", "Mistaken, full marks", "Step named", "Slips blamed", "Charged twice"]
    rows = [["Recipes", "Asked", "Papers", *headings, "1% tolerance: honest, lose marks"]]
    for stratum in STRATA:
        papers = [paper for paper in outcomes if paper.stratum == stratum]
        for layout, figures in summarise(papers).items():
            cells = [it.cell(figures.failures[name], with_counts=False) for name, it in MEASURES.items() if it.limit]
            count = sum(paper.layout == layout for paper in papers)
            rows.append(
                [stratum, layout, f"{count:,}", *cells, f"{figures.fixed_tolerances[0.01]['honest'].share:.1%}"]
            )
    return markdown(rows)


def show_value(value: Value) -> str:
    if isinstance(value, tuple):
        return f"[{value[0]:.6g}, {value[1]:.6g}]"
    return value if isinstance(value, str) else f"{value:.6g}"


def describe(paper: Outcome) -> str:
    """A paper in a few lines: each answer as `typed (key)`, the right ones together and the others one to a line."""
    right, others = [], []
    for mark in paper.marks:
        question = mark["question"]
        entry = f"{question}={paper.answers[question]} ({show_value(paper.key[question])})"
        named = "".join(f" {mistake['id']}@{mistake['step']}" for mistake in mark["mistakes"])
        if mark["verdict"] == "correct" and not named:
            right.append(entry)
        else:
            others.append(f"  {mark['verdict']} {mark['score']:g}: {entry}{named}")
    return "\n".join(
        [
            f"{paper.exercise} student={paper.student} mistake={paper.fault} steps={','.join(paper.fair_steps)}",
            f"  recipe: {json.dumps(paper.recipe)}",
            f"  habit: {paper.habit}",
            f"  routes: {' '.join(f'{step}:{route}' for step, route in paper.habit.routes.items())}",
            f"  correct: {'; '.join(right)}",
            *others,
        ]
    )


def show_failures(outcomes: Sequence[Outcome], measure: Measure) -> None:
    """Print each failing paper, then a count by mistake (for honest papers, by the first question lost)."""
    causes: Counter[tuple[str, str]] = Counter()
    for paper in filter(measure.fails, filter(measure.covers, outcomes)):
        print(describe(paper), end="\n\n")
        lost = (mark["question"] for mark in paper.marks if mark["score"] < mark["max_score"])
        causes[paper.layout, next(lost) if paper.kind == "honest" else paper.fault.split()[0]] += 1
    for (layout, cause), count in causes.most_common():
        print(f"{count:5}  {layout}  {cause}")
    print()


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--papers", type=positive, default=12000, help="shared evenly among layouts and students")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=positive, default=1)
    parser.add_argument("--show", choices=MEASURES, help="print the papers that fail this figure")
    options = parser.parse_args()
    outcomes = mark_papers(options.papers, options.seed, options.workers)
    if options.show:
        show_failures(outcomes, MEASURES[options.show])
    print(table(summarise(outcomes)), table_by_stratum(outcomes), sep="\n\n")
    halves = reaching_half(options.papers // 24, options.seed)
    print("\nHalf marks or more on ols-basics: " + "; ".join(f"{name} answers {it}" for name, it in halves.items()))
    print(
        f"\n{len(outcomes)} papers, seed {options.seed}. ✗ marks a missed target. A mistake is visible when its "
        "formula, unrounded, moves some answer by more than one unit in its third digit."
    )


if __name__ == "__main__":
    main()
