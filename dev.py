"""Set up an environment in .venv, on any system, and then run something in it.

python dev.py demo    mark a sample submission
python dev.py test    run the tests; further arguments go to pytest
python dev.py lint    run ruff on all code and mypy on the package
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = Path(os.environ.get("GRADE_VENV", ROOT / ".venv"))
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"demo": "", "test": "[test]", "lint": "[lint,pdf]"}


def run(*arguments: str) -> int:
    return subprocess.run([PYTHON, "-m", *arguments], cwd=ROOT).returncode


def set_up(task: str) -> None:
    done, wanted = ENVIRONMENT / f"installed-for-{task}", f"{ROOT}\n" + (ROOT / "pyproject.toml").read_text("utf-8")
    if done.exists() and done.read_text("utf-8") == wanted:
        return
    print(f"Setting up {ENVIRONMENT} ...", flush=True)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    if run("pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{EXTRAS[task]}"):
        sys.exit("The installation failed.")
    done.write_text(wanted, "utf-8")


def main() -> int:
    task = sys.argv[1] if len(sys.argv) > 1 else ""
    if task not in EXTRAS:
        sys.exit(__doc__)
    set_up(task)
    if task == "test":
        return run("pytest", "-n", "auto", *sys.argv[2:])
    if task == "lint":
        return run("ruff", "check", ".") or run("ruff", "format", "--check", ".") or run("mypy")
    # The sample has a mistake in it on purpose, so "marked, not passed" is the demo's success.
    return int(run("grader", "submit", "ols-basics", "--answers", "docs/sample-answers.yaml") != 1)


if __name__ == "__main__":
    sys.exit(main())
