"""Opening a TARGET: a shipped id, an exercise, a set, a class file, or a folder made by `generate`."""

import json
from os import PathLike
from pathlib import Path

from grader import limits
from grader.course.assignment import Assignment, IdAdvice
from grader.course.data_forms import Folders
from grader.course.exercise_file import POLICY_FIELDS, read_exercise, read_policy, write_exercise
from grader.course.model import Exercise, Policy
from grader.errors import ExerciseError, UsageError, quoted, suggestion
from grader.reading.document import Node, parse_document
from grader.reading.text import decode, read_bytes
from grader.stats.rounding import plain

CLASS_FORMAT = 1
CLASS_FILE = "class.yaml"
INSTRUCTORS_COPY = Path("instructor", "set.yaml")
SET_FIELDS = ("title", "exercises", "pass_mark", "seed", "feedback", *POLICY_FIELDS)
_CLASS_FIELDS = ("class_format", "audience", "id_name", "id_shapes")


def shipped_folder(name: str = "exercises") -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(shipped_folder().glob("*.yaml"))}


def locate(target: str | PathLike[str]) -> Path:
    path, name = Path(target), str(target).casefold()
    if path.is_file():
        return path
    for inside in (INSTRUCTORS_COPY, CLASS_FILE):
        # A folder that `start` named after a shipped exercise must not hide that exercise.
        if (path / inside).is_file() and (name not in shipped() or inside == INSTRUCTORS_COPY):
            return path / inside
    if name in shipped():
        return shipped()[name]
    if path.is_dir():
        raise UsageError(f"The folder {path} was not made by `grade generate` or `grade start`. Give an exercise file.")
    for longer in (f"{path}.yaml", f"{path}.txt"):
        if Path(longer).is_file():
            return Path(longer)
    advice = "Check the name and the folder." if path.suffix else suggestion(name, shipped())
    raise UsageError(f"There is no file or shipped exercise called {quoted(target, 200)}. {advice}")


def open_document(path: Path) -> Node:
    return parse_document(decode(read_bytes(path, limits.YAML_BYTES, ExerciseError)), str(path))


def load_target(target: str | PathLike[str]) -> Assignment:
    path = locate(target)
    document, folders = open_document(path), Folders(path.parent, path.parent)
    names = set(map(str.casefold, document.entries()))
    if "class_format" in names:
        return _read_class_file(document)
    if "student" in names and "data" not in names:
        raise UsageError(f"{path} is an answers file. To mark it, put --answers before its name.")
    if "exercises" not in names:
        exercise = read_exercise(document, path.stem, folders, Policy())
        return Assignment(exercise.title, (exercise,))
    fields = document.fields(SET_FIELDS, required=["exercises"])
    policy = read_policy(fields, Policy())
    exercises = [_member(item, folders, policy) for item in fields["exercises"].items(limits.EXERCISES)]
    return _assignment(fields, exercises, path.stem)


def _member(item: Node, folders: Folders, policy: Policy) -> Exercise:
    if isinstance(item.value, dict):
        item.fields(item.value.keys() | {"id"}, required=["id"])
        return read_exercise(item, "", folders, policy)
    name = item.label()
    if name.casefold() in shipped():
        path, root = shipped()[name.casefold()], shipped_folder()
    elif not Path(name).suffix:
        item.fail(f"no shipped exercise is called {quoted(name)}. {suggestion(name, shipped())} For a file, add .yaml.")
    else:
        path, root = folders.resolve(item), folders.root
    document = open_document(path)
    if "exercises" in document.entries():
        item.fail(f"{quoted(name)} is a set itself. List its exercises here.")
    return read_exercise(document, path.stem, Folders(path.parent, root), policy)


def _assignment(fields: dict[str, Node], exercises: list[Exercise], default_title: str) -> Assignment:
    ids = [exercise.id.casefold() for exercise in exercises]
    for name in ids:
        if ids.count(name) > 1:
            fields["exercises"].fail(f"two exercises have the id {quoted(name)}. Remove one, or give it another `id`.")
    return Assignment(
        title=fields["title"].label() if "title" in fields else default_title,
        exercises=tuple(exercises),
        pass_mark=fields["pass_mark"].number(0, 1) if "pass_mark" in fields else 1.0,
        seed=fields["seed"].label() if "seed" in fields else None,
        feedback=fields["feedback"].word(("hints", "none")) if "feedback" in fields else "hints",
    )


def read_class_text(text: str, file: str) -> Assignment:
    return _read_class_file(parse_document(text, file))


def _read_class_file(document: Node) -> Assignment:
    version = document.entries().get("class_format")
    if version and version.integer(1, 10**6) > CLASS_FORMAT:
        version.fail("a newer release of grade wrote this file. Upgrade grade to open it.")
    fields = document.fields((*_CLASS_FIELDS, *SET_FIELDS), required=("audience", "exercises", "seed"))
    audience = fields["audience"].word(("students", "instructor", "self-study"))
    keyed = audience != "students" or "feedback" not in fields or fields["feedback"].label() != "none"
    items = fields["exercises"].items(limits.EXERCISES)
    assignment = _assignment(fields, [read_exercise(item, "exercise", None, Policy(), keyed) for item in items], "")
    assignment.for_students, assignment.instructors_copy = audience == "students", audience == "instructor"
    shapes = tuple(item.label() for item in fields["id_shapes"].items()) if "id_shapes" in fields else ()
    assignment.id_advice = IdAdvice(fields["id_name"].label() if "id_name" in fields else "", shapes)
    return assignment


def class_file_text(assignment: Assignment, audience: str) -> str:
    """The whole set in one file. Values are JSON, which YAML reads, so that no library's style can change them."""
    keyed = audience != "students" or assignment.feedback != "none"
    fields = {
        "class_format": CLASS_FORMAT,
        "audience": audience,
        "title": assignment.title,
        "id_name": assignment.id_advice.name,
        "id_shapes": assignment.id_advice.shapes,
        "seed": assignment.seed or "0",
        "pass_mark": plain(assignment.pass_mark),
        "feedback": assignment.feedback,
    }
    which = f"your {assignment.id_advice.name}" if assignment.id_advice.name else "your student id"
    lines = [f"# To begin, run `grade start {CLASS_FILE} --student ID`, where ID is {which}."] * (
        audience == "students"
    )
    lines.append("# Written by grade. Editing this file can change the data that it deals.")
    lines += [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in fields.items() if value]
    lines.append("exercises:")
    lines += [f"- {json.dumps(write_exercise(each, keyed), ensure_ascii=False)}" for each in assignment.exercises]
    return "\n".join(lines) + "\n"
