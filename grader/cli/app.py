"""The list of commands, and the one place where an outcome becomes an exit code."""

import errno
import os
import sys
import warnings
from typing import Annotated
lazy import traceback

import typer

import grader
from grader import errors
from grader.cli import instructor, student
from grader.cli.output import prepare_streams, say, say_json, warn

EPILOG = """\b
Students:     grade start ols-basics --student ada
              cd ols-basics
              grade submit
Instructors:  grade new rent.yaml
              grade generate rent.yaml --roster roster.csv --out week5
              grade mark week5 submissions.zip --out marks

Exit codes: 0 passed or done, 1 marked and not passed, 2 wrong command line, 3 unreadable answer, 4 faulty exercise,
5 fault in the grader or its surroundings, 130 interrupted.
"""

app = typer.Typer(
    epilog=EPILOG,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)


@app.callback(invoke_without_command=True)
def _top(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
) -> None:
    """Regression exercises with a dataset for every student, marked with hints."""
    if version or not context.invoked_subcommand:
        say(f"grade {grader.__version__}" if version else context.get_help())
        raise typer.Exit


app.command("list")(student.list_exercises)
app.command()(student.show)
app.command()(student.start)
app.command(context_settings={"ignore_unknown_options": True})(student.submit)
app.command()(student.explain)
for _command in (
    instructor.new,
    instructor.check,
    instructor.solve,
    instructor.generate,
    instructor.mark,
    instructor.export,
):
    app.command()(_command)


def run(arguments: list[str]) -> int:
    prepare_streams()
    _leave_out_css_selectors()
    try:
        # Windows has Click expand wildcards itself, which would turn an answer such as 1*10^3 into file names.
        code = app(arguments, prog_name="grade", standalone_mode=False, windows_expand_args=False) or errors.PASSED
    except student.Marked as marked:
        return marked.exit_code
    except SystemExit as leaving:  # shell completion, or Click's answer to a closed pipe
        return errors.FAULT if leaving.code else errors.PASSED
    except BrokenPipeError:
        return errors.FAULT
    except Exception as problem:
        return _fail(*_describe(problem), arguments)
    if code == errors.INTERRUPTED:
        return _fail(*_describe(typer.Abort()), arguments)
    return errors.FAULT if code == errors.NOT_PASSED else int(code)


def _leave_out_css_selectors() -> None:
    """Beautiful Soup only decodes text here. Its optional selector engine would add an eighth to `submit`."""
    sys.modules.setdefault("soupsieve", None)  # type: ignore[arg-type]
    warnings.filterwarnings("ignore", "The soupsieve package")


def _describe(problem: Exception) -> tuple[int, str]:
    if isinstance(problem, errors.GradeError):
        return problem.exit_code, str(problem)
    if isinstance(problem, typer.Abort):
        return errors.INTERRUPTED, "Interrupted. Everything saved so far is kept."
    if hasattr(problem, "format_message"):  # Click's own
        context = getattr(problem, "ctx", None)
        if context and "student" in context.params and "extra argument" in problem.format_message():
            return (
                errors.BAD_COMMAND,
                f"{problem.format_message()}. An id needs --student before it, and quotes if it has a space.",
            )
        return (
            errors.BAD_COMMAND,
            f"{problem.format_message()}\nFor help: {context.command_path if context else 'grade'} --help",
        )
    if isinstance(problem, OSError):
        full = problem.errno in (errno.ENOSPC, errno.EFBIG)
        advice = (
            "Free some space" if full else "Check the folder's permissions, close any program that has the file open,"
        )
        place = f"{problem.filename}: " if problem.filename else ""
        return errors.FAULT, f"{place}{problem.strerror}. {advice} and run the command again."
    if isinstance(problem, MemoryError):
        return errors.FAULT, "There is not enough memory. Close other programs and run the command again."
    if os.environ.get("GRADE_DEBUG"):
        traceback.print_exception(problem)
    return errors.FAULT, f"This is a bug in grade, not a fault in your work: {problem!r}. GRADE_DEBUG=1 shows where."


def _fail(code: int, message: str, arguments: list[str]) -> int:
    if "--json" in arguments:
        say_json({"format": errors.JSON_FORMAT, "exit_code": code, "error": message})
    else:
        warn(message if code == errors.INTERRUPTED else f"Error: {message}")
    return code
