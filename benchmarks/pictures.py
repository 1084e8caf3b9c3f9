"""Remake the pictures in docs/images from a simulated class. It needs Chromium on the PATH.

python benchmarks/pictures.py
"""

import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import students
from playwright.sync_api import sync_playwright

import grader

IMAGES = Path(__file__).parent.parent / "docs" / "images"
USUAL = ("mse/divisor-n-1", "t_crit/normal", "b/x-on-y", "r2/multiple-r", "se_pred/leading-1-dropped")


def make_class(folder: Path) -> None:
    (folder / "set.yaml").write_text("title: Advertising and sales\nexercises: [ols-basics]\nseed: 5\npass_mark: 0.8\n")
    (folder / "roster.csv").write_text("student\n" + "".join(f"s{number:03}\n" for number in range(120)))
    grade = [sys.executable, "-m", "grader"]
    subprocess.run([*grade, "generate", "set.yaml", "--roster", "roster.csv", "--out", "class"], cwd=folder, check=True)
    (folder / "pile").mkdir()
    assignment, rng = grader.load(folder / "class"), random.Random(1)
    mistakes = {fault.name: fault for fault in students.MISTAKES}
    for number in range(117):
        paper = assignment.deal(f"s{number:03}").to_dict()
        name = USUAL[0] if number == 0 else rng.choices([*USUAL, None], [9, 6, 4, 3, 2, 18])[0]
        answers = students.work(paper["exercises"][0], students.draw_habit(rng, 3), mistakes.get(name))[0]
        kept = list(answers.items())[: 7 if number == 0 else rng.choice([3, 4, 5, 7, 7, 7, 7, 7])]
        (folder / "pile" / f"s{number:03}.yaml").write_text("\n".join(map(": ".join, kept)), encoding="utf-8")
    subprocess.run([*grade, "mark", "class", "pile", "--out", "marks"], cwd=folder, check=True)


def main() -> None:
    pages = {
        "handout": "class/students/s000/problem.html",
        "feedback": "marks/feedback/s000.html",
        "report": "marks/report.html",
    }
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        make_class(Path(folder))
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
            viewport={"width": 820, "height": 1000}
        )
        for name, path in pages.items():
            page.goto((Path(folder) / path).as_uri())
            page.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
