"""Asking for answers one by one. Each is saved as soon as it is typed."""

from pathlib import Path

from grader.cli.output import paint, say, terminal
from grader.course import workspace
from grader.course.assignment import Paper
from grader.course.problem import Problem, Task
from grader.marking.answers import Answer, read_answer
from grader.reading.numbers import NO_HABIT
from grader.reading.text import one_line
from grader.render import handout


def ask_for_answers(paper: Paper, path: Path) -> None:
    screen = terminal()
    earlier = paper.assignment.names.resolve(workspace.open_answers(path).entries)[0] if path.exists() else {}
    if not workspace.class_file_for(path.parent):  # there is no problem page to read the data from
        say(screen.paper(paper))
    say(screen.wrap(f"Each answer is saved to {path} as you go. Press Enter to skip a question, or to keep the answer "
                    "in brackets. Ctrl-C stops without losing anything."))  # fmt: skip
    try:
        for problem in paper.problems:
            say(["", paint(problem.exercise.title, "bold"), *screen.wrap(handout.rounding_rule(problem))])
            for task, question in zip(problem.tasks, handout.questions(paper, problem), strict=True):
                slot = (problem.exercise.id, question.id)
                say(["", *screen.question(question, len(question.label) + 4)])
                text = _ask(problem, task, earlier.get(slot, ""))
                if text != earlier.get(slot, ""):
                    workspace.save_answers(path, paper, {slot: text})
    except EOFError:  # Ctrl-D: mark what there is
        pass
    say("")


def _ask(problem: Problem, task: Task, offered: str) -> str:
    while True:
        text = one_line(input(f"  {task.question.id}{f' [{one_line(offered)}]' if offered else ''}: "))
        if not text or text == offered:
            return offered
        answer = read_answer(problem, task, text, NO_HABIT)
        doubt = _doubt(answer)
        if not answer.unreadable and not doubt:
            return text
        say(paint(line, "yellow") for line in terminal().wrap(doubt or f"{answer.unreadable}.", 2))
        offered = text if doubt else offered


def _doubt(answer: Answer) -> str:
    """Judged from the typed text alone, so that asking again says nothing about the key."""
    question = answer.task.question
    if answer.claims and question.ask in ("r2", "adj_r2") and answer.claims[0].value > 1:
        return "If that is a percentage, add the % sign. Type it again, or press Enter to keep it."
    if answer.short:
        return f"Give {question.digits} significant digits. Type it again, or press Enter if the rest are zeros."
    return ""
