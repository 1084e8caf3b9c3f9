"""The instructor's commands. Each imports what it needs when it runs, which keeps start-up short."""

from pathlib import Path
from typing import Annotated, Literal

import typer

import grader
from grader import errors, limits
from grader.cli.options import Json, OptionalTarget, Student, Target, open_paper
from grader.cli.output import paint, progress, say, say_json, terminal, warn
lazy from grader.authoring.cases import cases_file, run_cases
lazy from grader.authoring.check import trial_dict, trial_lines, try_exercise
lazy from grader.authoring.starter import write_starter
lazy from grader.classroom.class_folder import open_class, refuse_if_handed_out
lazy from grader.classroom.generate import KEYS, PDF
lazy from grader.classroom.generate import generate as generate_class
lazy from grader.classroom.mark import FILES, GRADES, REPORT, Options, mark_class
lazy from grader.files import write_file
lazy from grader.lms.moodle import NEXT_STEPS, write_question_bank
lazy from grader.lms.packages import package_for

ClassDir = Annotated[Path, typer.Argument(metavar="DIR", help="The folder that generate made.")]
NOTES_SHOWN = 12


def new(
    path: Annotated[Path, typer.Argument(metavar="[FILE]", help="The exercise to write.")] = Path("exercise.yaml"),
    data: Annotated[Path | None, typer.Option(metavar="FILE", help="Build it on your own CSV or xlsx file.")] = None,
    x: Annotated[str | None, typer.Option("--x", metavar="COLUMN", help="The predictor's column.")] = None,
    y: Annotated[str | None, typer.Option("--y", metavar="COLUMN", help="The response's column.")] = None,
) -> None:
    """Write a commented exercise that works at once.

    \b
    Examples:
      grade new rent.yaml
      grade new wages.yaml --data survey.csv --x schooling --y wage
    """
    if path.suffix.casefold() in (".csv", ".xlsx", ".tsv") and not data:
        data = path
    path = path if path.suffix.casefold() in (".yaml", ".yml") else path.with_suffix(".yaml")
    written = write_starter(path, data, x, y)
    say([f"Wrote {', '.join(map(str, written))}.", f"Edit {path}, then run: grade check {path}"])


def check(
    target: Target,
    students: Annotated[int, typer.Option(min=1, max=limits.TABLE_ROWS, help="How many students to deal.")] = 200,
    cases: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Cases to run, if not in solutions/ID.yaml.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Try an exercise or set on many students, and run its cases.

    Example: grade check rent.yaml
    """
    assignment = grader.load(target)
    if assignment.for_students:
        raise errors.UsageError("That is the students' class file. Check the exercise or set that it was made from.")
    trials = [try_exercise(exercise, assignment.seed or "0", students) for exercise in assignment.exercises]
    files = [(cases, assignment.exercises)] if cases else [(cases_file(it), (it,)) for it in assignment.exercises]
    faults = [fault for trial in trials for fault in trial.faults]
    outcomes = [outcome for path, exercises in files if path and not faults for outcome in run_cases(path, exercises)]
    failures = [failure for outcome in outcomes for failure in outcome]
    code = errors.FAULTY_EXERCISE if faults or failures else errors.PASSED
    if as_json:
        document = {"format": errors.JSON_FORMAT, "exit_code": code, "exercises": list(map(trial_dict, trials))}
        error = {"error": (faults + failures)[0]} if code else {}
        say_json(document | {"cases": len(outcomes), "failed_cases": failures} | error)
    else:
        for trial in trials:
            say(paint(f"{trial.exercise}: {trial.students} students", "bold"))
            say(text for line in trial_lines(trial) for text in terminal().wrap(line[2:], 4, "  - "))
        if outcomes:
            say(
                [
                    f"Cases: {outcomes.count([])} of {len(outcomes)} get their verdicts.",
                    *(f"  - {it}" for it in failures),
                ]
            )
        say(paint("There are faults to mend.", "red") if code else paint("No faults.", "green"))
    raise typer.Exit(code)


def solve(target: OptionalTarget = None, student: Student = None, as_json: Json = False) -> None:
    """Print one student's worked solution.

    Example: grade solve week5 --student ada
    """
    paper, _ = open_paper(target, student)
    document = paper.solve()
    if as_json:
        return say_json(document)
    say(terminal().solution(paper))


def generate(
    target: Target,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets students/ to hand out and instructor/ to keep.")],
    roster: Annotated[Path | None, typer.Option(metavar="FILE", help="A class list, or a gradebook export.")] = None,
    id_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The roster's column that students will type.")
    ] = None,
    pdf: Annotated[bool, typer.Option("--pdf", help="Also make one printable file for the class.")] = False,
) -> None:
    """Deal a set to a class.

    Run it again to take in new students or new wording: no dataset that was dealt will move.

    Example: grade generate rent.yaml --roster roster.csv --out week5
    """
    done = generate_class(target, out, roster, id_column, pdf, progress)
    files = {"students/class.yaml": "post this for students who run grade"}
    if done.students:
        files |= {
            "students/index.html": "post this for students who have only a browser",
            "students/ID": "each student's page, data and answers file",
            KEYS: "keep: the keys",
            "instructor/solutions": "keep: the worked solutions",
        }
        files |= {PDF: "to print"} if (out / PDF).exists() else {}
        fresh = f" ({done.new_students:,} new)" if done.new_students != done.students else ""
        say(f"Dealt to {done.students:,} students{fresh}. They type their: {done.assignment.id_advice.name}.")
    files["instructor/set.yaml"] = "keep: the set with its seed, which marking needs"
    width = max(len(str(out / name)) for name in files) + 2
    say(f"  {out / name!s:{width}}{purpose}" for name, purpose in files.items())
    for note in done.notes:
        warn(note)


def mark(
    folder: ClassDir,
    submissions: Annotated[
        list[Path], typer.Argument(metavar="SUBMISSIONS...", help="Folders, zips or tables, earliest first.")
    ],
    out: Annotated[Path, typer.Option("--out", metavar="OUT", help="Gets grades.csv, the feedback and the report.")],
    keep: Annotated[Literal["latest", "best"], typer.Option(help="Which of a student's papers counts.")] = "latest",
    gradebook: Annotated[Path | None, typer.Option(metavar="FILE", help="Your LMS's export, to fill in.")] = None,
    column: Annotated[str | None, typer.Option(metavar="NAME", help="The gradebook's column to fill.")] = None,
    out_of: Annotated[
        float | None, typer.Option(min=0.01, max=1e6, metavar="POINTS", help="Scale that column to this.")
    ] = None,
    adjustments: Annotated[
        Path | None, typer.Option(metavar="FILE", help="In place of instructor/adjustments.yaml.")
    ] = None,
    hint_level: Annotated[int, typer.Option(min=1, max=3, help="How much the feedback says.")] = 2,
) -> None:
    """Mark a class from its typed answers.

    \b
    Examples:
      grade mark week5 submissions.zip late/ --out marks
      grade mark week5 responses.xlsx --out marks --gradebook canvas.csv --column HW5
    """
    if (column or out_of) and not gradebook:
        raise errors.UsageError("--column and --out-of describe a gradebook. Add --gradebook FILE.")
    options = Options(keep == "best", hint_level, adjustments, gradebook, column, out_of)
    done = mark_class(folder, submissions, out, options, progress)
    say(paint(", ".join(f"{count:,} {status}" for status, count in done.statuses.most_common()) or "No papers", "bold"))
    notes = [f"{who}: {status}. {note}" for who, status, note in done.attention if note]
    for note in notes[:NOTES_SHOWN]:
        say(terminal().wrap(note, 4, "  - "))
    if len(notes) > NOTES_SHOWN:
        say(f"  … and {len(notes) - NOTES_SHOWN:,} more in the report.")
    if done.copies:
        say(f"Papers that fit another student's data: {done.copies:,}. The report lists them.")
    say(f"Wrote {GRADES}, {FILES}, {REPORT} and feedback/ in {out}.")
    if done.gradebook:
        say(done.gradebook)
    if done.unreadable_piles:
        raise errors.SubmissionError("\n".join([*done.unreadable_piles, "The rest is marked."]))


def export(
    system: Annotated[Literal["gradescope", "vpl", "moodle"], typer.Argument(metavar="gradescope|vpl|moodle")],
    folder: ClassDir,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A zip, or for moodle an XML file.")],
    variants: Annotated[
        int | None, typer.Option(min=1, max=limits.VARIANTS, help="moodle: datasets for each exercise [50].")
    ] = None,
    attempts: Annotated[int | None, typer.Option(min=1, help="gradescope: the most attempts that count.")] = None,
) -> None:
    """Make a package for Gradescope, Moodle VPL or a Moodle quiz.

    \b
    Examples:
      grade export gradescope week5 --out autograder.zip --attempts 5
      grade export moodle week5 --out questions.xml --variants 100
    """
    if (variants and system != "moodle") or (attempts and system != "gradescope"):
        raise errors.UsageError("--variants is for moodle, and --attempts for gradescope. Set VPL's limits in Moodle.")
    dealt = open_class(folder)
    refuse_if_handed_out(folder, out)
    if system == "moodle":
        write_question_bank(dealt.assignment, variants or 50, out, progress)
        advice = NEXT_STEPS
    else:
        content, advice = package_for(system, dealt, attempts)
        write_file(out, content)
    say([f"Wrote {out}.", *terminal().wrap(advice)])
