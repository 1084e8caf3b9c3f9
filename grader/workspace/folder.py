"""Making and recognising the folder."""

from pathlib import Path

from grader.course.assignment import Paper
from grader.course.streams import normal_id
from grader.course.targets import CLASS_FILE, class_file_text
from grader.errors import UsageError, quoted
from grader.files import Folder
from grader.render.handout import ANSWERS_FILE
from grader.workspace.answers import answers_path, open_answers, updated_text


def class_file_for(folder: Path) -> Path | None:
    """`start` leaves a copy in the folder; in the folders that `generate` makes it lies one level up."""
    if (folder / CLASS_FILE).is_file():
        return folder / CLASS_FILE
    above = folder.absolute().parent / CLASS_FILE
    return above if above.is_file() and answers_path(folder / ANSWERS_FILE).is_file() else None


def start_folder(paper: Paper, root: Path) -> list[str]:
    """Write or refresh the folder, keeping any answers. Returns the names of its files."""
    from grader.render.pages import PROBLEM_PAGE, make_handout

    handout, assignment = make_handout(paper), paper.assignment
    with Folder(root).locked() as folder:
        path = answers_path(root / ANSWERS_FILE)
        earlier = open_answers(path) if path.exists() else None
        if earlier and not paper.is_answered_by(earlier):
            if earlier.problems or any(entry.text for entry in earlier.entries):
                whose = "other data" if normal_id(earlier.student) == paper.student else quoted(earlier.student)
                raise UsageError(f"{path} already holds answers for {whose}. Choose another folder with --out.")
            earlier = None
        if not folder.has(CLASS_FILE) and not path.exists():
            for name in filter(folder.has, handout.files):
                raise UsageError(f"{root / name} is already there, and grade did not write it. Choose another --out.")
        elif folder.has(CLASS_FILE) and b"class_format:" not in (root / CLASS_FILE).read_bytes():
            raise UsageError(f"{root / CLASS_FILE} is already there, and grade did not write it. Choose another --out.")
        folder.write(
            CLASS_FILE,
            class_file_text(
                assignment, "students" if assignment.for_students or assignment.instructors_copy else "self-study"
            ),
        )
        for name, content in handout.files.items():
            # The data never change, so a data file that differs holds the student's own sums.
            if name == PROBLEM_PAGE or not (earlier and folder.has(name)):
                folder.write(name, content)
        folder.write(path.name, updated_text(earlier, paper, {}) if earlier else handout.answers, durable=True)
    return [*reversed(handout.files), path.name]
