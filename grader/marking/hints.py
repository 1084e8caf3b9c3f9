"""Hints in three levels: a question about the step, its formula, and what goes where. They name; they never number."""

from collections.abc import Sequence
from functools import lru_cache

from grader.course.problem import Problem, Task
from grader.marking.answers import Answer
from grader.marking.catalogue import Mistake
from grader.marking.findings import MOST_NAMED, Finding
from grader.marking.sheets import Sheet
from grader.stats.formula_text import formula_inputs, formula_text
from grader.stats.plan import Plan, Step
from grader.stats.quantities import QUANTITIES, SETTINGS

MOST_INGREDIENTS = 8


def mistake_hint(mistakes: Sequence[Mistake], words: dict[str, str]) -> str:
    """For one mistake, or for rivals that give the same answer, the likeliest first."""
    return _as_rivals(*[it.hint.format_map(words) if "{" in it.hint else it.hint for it in mistakes])


@lru_cache(maxsize=4096)
def _as_rivals(*hints: str) -> str:
    questions: dict[str, list[str]] = {}  # by the opening sentence, which some mistakes share
    for hint in list(dict.fromkeys(hints))[:MOST_NAMED]:
        opening, stop, rest = hint.partition(". ")
        questions.setdefault(opening + stop, []).append(rest)
    distinct = [opening + " ".join(rests) for opening, rests in questions.items()]
    return "More than one slip would give this answer. " * (len(distinct) > 1) + " Or: ".join(distinct)


class Hints:
    def __init__(self, problem: Problem, sheet: Sheet, answers: list[Answer], findings: dict[str, Finding]) -> None:
        self.problem, self.sheet, self.findings = problem, sheet, findings
        self.plan: Plan = problem.key.plan
        self.answers = {answer.task.question.id: answer for answer in answers}

    def _reaches(self, name: str, task: Task) -> bool:
        """Whether the error charged to one question can have gone into another."""
        finding, steps = self.findings[name], self.plan.steps
        origins = [steps[claim.step] for claim in self.answers[name].claims if claim.typed]
        origins += [named.step for named in finding.mistakes] + ([finding.step] if finding.step else [])
        reached = any(origin.feeds_either_way >> step & 1 for origin in origins for step in task.steps)
        return reached and task.question.id != name

    def has_dependents(self, name: str) -> bool:
        return any(self._reaches(name, self.answers[other].task) for other in self.findings)

    def for_carried(self, answer: Answer, credit: float, doubtful: bool) -> str:
        names = list(self.findings)
        charged = [
            name for name in names[: names.index(answer.task.question.id)] if self.findings[name].cause != "carried"
        ]
        sources = [name for name in charged if self._reaches(name, answer.task)] or charged
        sources = [name for name in sources if all(map(self.sheet.can_carry, self.answers[name].claims))] or sources
        listed = " and ".join(f"`{name}`" for name in sources[:3])
        earns = "its marks" if credit == 1 else "part of its marks" if credit else "no marks here"
        reason = ", since several earlier answers are unexplained" if doubtful and credit else ""
        return f"This follows from your work on {listed}, so it earns {earns}{reason}."

    def for_faulty(self, answer: Answer, finding: Finding, level: int) -> str:
        task = answer.task
        question = task.question
        if level < 1:
            return ""
        own = [self.problem.fill(question.hint, question.origin, task)]
        if not question.ask:
            advice = self.problem.fill(question.choices[answer.choice or 0].hint, question.origin, task)
            return " ".join(filter(None, [advice, *own])) or "Read each choice again. What does the model really show?"
        words = self.problem.wording(task)
        parts = [self._opening(answer, finding, words)]
        if finding.cause in ("short", "barred", "miscopy"):
            return parts[0]
        steps = [named.step for named in finding.mistakes if named.step.kind != "column"]
        if finding.cause == "hidden slip" and finding.step:
            steps = [finding.step]
        public = {self._public(step): step for step in steps or [self.plan.steps[task.steps[0]]]}
        if level >= 2:
            parts += [named.mistake.rule.format_map(words) for named in finding.mistakes if named.mistake.rule]
            parts += [self._rule(name, step, words) for name, step in public.items()]
        if level >= 3:
            parts += [self._ingredients(name, step, words) for name, step in public.items()]
        return " ".join(filter(None, parts + own))

    def _public(self, step: Step) -> str:
        return step.name if step.name == "x_at" else QUANTITIES[step.name].public

    def _opening(self, answer: Answer, finding: Finding, words: dict[str, str]) -> str:
        question = answer.task.question
        mistakes = [named.mistake for named in finding.mistakes]
        there = QUANTITIES[finding.step.name] if finding.step else QUANTITIES[question.ask]
        place = there.words.format_map(words)
        again = "Keep all your calculator's digits in the working, and round only the final answer."
        match finding.cause:
            case "mistake" | "either":
                return mistake_hint(mistakes, words)
            case "both":
                first, second = (mistake_hint([mistake], words) for mistake in mistakes)
                return f"Two slips together would give this answer. First: {first} Second: {second}"
            case "barred":
                return f"Your method looks right. {self._barred_source(answer)}".strip()
            case "miscopy":
                return (
                    "Your method looks right, but it seems that one value was copied wrongly or one row left out. "
                    "Does every number that you entered match the table?"
                )
            case "short":
                return "Your method looks right, but the answer is cut short. Give the digits asked, rounding the last."
            case "rounding":
                what = f"{place} was" if finding.step else "steps on the way were"
                return f"Your method looks right, but it seems that {what} rounded too early. {again}"
            case "shortcut":
                return f"Your method looks right, but subtracting two large sums magnifies rounding. {again}"
            case "hidden slip":
                nudge = QUANTITIES[there.public].nudge
                return f"Your answers agree with one another, so the slip is probably in or before {place}. {nudge}"
        opening = f"This is not right yet, and it matches no usual mistake. {self._barred(answer)}"
        return opening + self._nudge(answer.task) + self._other_order(answer)

    def _other_order(self, answer: Answer) -> str:
        """r and R² that agree do not show which came first, and so which holds the slip."""
        step = self.plan.steps[answer.claims[0].step]
        starts = [[at for at in route.inputs if at > step.index] for route in step.back_routes]
        carried = (name for name, finding in self.findings.items() if finding.cause == "carried")
        names = " or ".join(f"`{name}`" for name in carried if [self.answers[name].claims[0].step] in starts)
        return f" If you worked it out from your {names}, check there first." if names else ""

    def _nudge(self, task: Task) -> str:
        """A quantity's own nudge assumes the usual working, which given figures may cut short."""
        steps = self.plan.steps
        routes = steps[task.steps[0]].routes
        is_direct = (
            not routes
            or routes[0].formula.conditions.get("given")
            or not any(steps[at].routes for at in routes[0].inputs)
        )
        if self.problem.given and is_direct:
            return "Which of the figures given does it need, and how do they go together?"
        return QUANTITIES[task.question.ask].nudge

    def _barred(self, answer: Answer) -> str:
        if not all(self.sheet.can_carry(claim) for claim in answer.claims if claim.value):
            return "This quantity can never take such a value. "
        return self._barred_source(answer)

    def _barred_source(self, answer: Answer) -> str:
        for name in self.findings:
            claims = self.answers[name].claims
            if self._reaches(name, answer.task) and not all(map(self.sheet.can_carry, claims)):
                return f"Mend `{name}` first: marks cannot follow through from that value. "
        return ""

    def _rule(self, name: str, step: Step, words: dict[str, str]) -> str:
        phrase = QUANTITIES[name].words.format_map(words)
        formula = formula_text(self.plan, name, step.context, words)
        return f"For {phrase}: {formula}." if formula else f"Look for {phrase} among the figures given."

    def _ingredients(self, name: str, step: Step, words: dict[str, str]) -> str:
        asked = {task.steps[0]: task.question.id for task in self.problem.tasks if len(task.steps) == 1}
        pending, seen, lines = formula_inputs(self.plan, name, step.context), set[int](), list[str]()
        while pending and len(lines) < MOST_INGREDIENTS:
            source = self.plan.steps[pending.pop(0)]
            if source.index in seen or source.name.startswith("raw_"):
                continue
            seen.add(source.index)
            phrase = (source.quantity.words if source.quantity else SETTINGS[source.name][1]).format_map(words)
            line = f"{source.name if source.kind == 'column' else words[source.name]} is {phrase}"
            if source.index in asked:
                line += f" (your answer to `{asked[source.index]}`)"
            elif source.quantity and not source.routes:
                line += " (given)"
            elif (
                source.kind != "column"
                and source.routes
                and source.name != "n"
                and source.routes[0].formula.text != "x0"
            ):
                line += f", from {formula_text(self.plan, source.name, source.context, words)}"
                pending += source.routes[0].inputs
            lines.append(line)
        return f"Here {'; '.join(lines)}." if lines else ""
