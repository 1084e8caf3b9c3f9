"""Settings: reading them, drawing them for a student, and putting them into words."""

from collections.abc import Callable
from functools import lru_cache
from math import floor, log10
from typing import Any

from grader.course.model import Exercise, Line, OneOf, Range, Variable
from grader.course.streams import stream
from grader.limits import DATASET_ROWS
from grader.reading.document import Node
from grader.stats.notation import Notation, text_symbols
from grader.stats.plan import Context
from grader.stats.quantities import QUANTITIES
from grader.stats.rounding import plain

ALTERNATIVES = {"two-sided": "≠", "greater": ">", "less": "<"}
DEFAULTS: dict[str, Any] = {
    "level": 0.95,
    "alpha": 0.05,
    "alternative": "two-sided",
    "beta0": 0.0,
    "x0": "mean",
    "dx": 1.0,
    "k": 2.0,
    "row": 1,
    "line": None,
}
_RANGED = ("x0", "dx", "beta0")


def read_range(node: Node, read: Callable[[Node], float] = Node.number) -> Range:
    if isinstance(node.value, str):
        return Range(read(node), read(node))
    if len(node.items()) != 2:
        node.fail("a range has two ends, such as [2, 20]. Write decimals with a point.")
    low, high = map(read, node.items())
    if low > high:
        node.fail(f"put the smaller end first: [{plain(high)}, {plain(low)}].")
    return Range(low, high)


def _share(node: Node, least: float, most: float) -> float:
    if 1 < node.number() < 100:
        node.fail(f"write it as a share or with a per cent sign: {plain(node.number() / 100)} or {node.text()}%.")
    return node.number(least, most)


def _line(node: Node) -> Line:
    fields = node.fields("ab", required="ab")
    return Line(fields["a"].number(), fields["b"].number())


_READERS: dict[str, Callable[[Node], Any]] = {
    "level": lambda node: _share(node, 0.5, 0.9999),
    "alpha": lambda node: _share(node, 0.0001, 0.5),
    "alternative": lambda node: node.word(ALTERNATIVES),
    "beta0": Node.number,
    "x0": lambda node: "mean" if str(node.value).strip().casefold() == "mean" else node.number(),
    "dx": Node.number,
    "k": lambda node: node.number(0.1, 100),
    "row": lambda node: node.integer(1, DATASET_ROWS),
    "line": _line,
}


def read_settings(fields: dict[str, Node], log_x: bool) -> dict[str, Any]:
    def read(name: str, node: Node) -> Any:
        if isinstance(node.value, list) and name not in _RANGED:
            node.fail("this takes one value. To vary it among students, write {one_of: [first, second]}.")
        value = read_range(node) if isinstance(node.value, list) else _READERS[name](node)
        if name == "x0" and log_x and value != "mean" and (value.low if isinstance(value, Range) else value) <= 0:
            node.fail("x is logged, so x0 must be above 0. Give it in the data's own units.")
        return value

    settings = {}
    for name in DEFAULTS.keys() & fields.keys():
        node = fields[name]
        if isinstance(node.value, dict) and (name != "line" or "one_of" in node.value):
            options = node.fields(["one_of"], required=["one_of"])["one_of"].items()
            settings[name] = OneOf(tuple(read(name, option) for option in options))
        else:
            settings[name] = read(name, node)
    return settings


def draw_settings(settings: dict[str, Any], *identity: str) -> dict[str, Any]:
    """Each setting has a stream of its own, so adding or changing one moves no other."""
    drawn = dict(settings)
    for name, value in settings.items():
        if isinstance(value, OneOf | Range):
            uniform = stream(*identity, "setting", name)
            if isinstance(value, OneOf):
                value = value.options[int(uniform() * len(value.options))]
            drawn[name] = _round_value_in(value, uniform()) if isinstance(value, Range) else value
    return drawn


def _round_value_in(ends: Range, position: float) -> float:
    """One of 10 to 100 round values across the range."""
    width = ends.high - ends.low
    if width == 0:
        return ends.low
    decimals = 1 - floor(log10(width) + 1e-9)
    return min(max(round(ends.low + position * width, decimals), ends.low), ends.high) + 0.0


def is_for_intervals(ask: str, exercise: Exercise, own: dict[str, Any]) -> bool:
    """Whether the critical value behind a question is an interval's multiplier or the threshold of a test."""
    if ask != "t_crit":
        return ask in QUANTITIES and QUANTITIES[ask].kind == "interval"
    for settings in (own, exercise.settings):
        for_test = "alpha" in settings or "alternative" in settings
        if for_test or "level" in settings:
            tested = settings is not own and not exercise.facts.isdisjoint(("asks_p", "asks_decision"))
            return not (for_test or tested)
    return False


def context_of(settings: dict[str, Any], for_intervals: bool) -> Context:
    sides = 2 if settings["alternative"] == "two-sided" else 1
    tail = round((1 - settings["level"]) / 2 if for_intervals else settings["alpha"] / sides, 12)
    x0 = None if settings["x0"] == "mean" else settings["x0"]
    a, b = settings["line"] or (None, None)
    shared = (settings[name] for name in ("dx", "k", "beta0", "alpha"))
    return Context(x0, *shared, tail, settings["alternative"], settings["row"], a, b)  # type: ignore[call-arg]


def wording(exercise: Exercise, settings: dict[str, Any], for_intervals: bool) -> dict[str, str]:
    """What fills the slots in the graph's texts."""
    return _wording(exercise.x, exercise.y, exercise.notation, for_intervals, *settings.values())


@lru_cache(maxsize=1024)
def _wording(x: Variable, y: Variable, notation: Notation, for_intervals: bool, *values: Any) -> dict[str, str]:
    settings = dict(zip(DEFAULTS, values, strict=True))
    symbols = text_symbols(notation, x.log)
    beta, unit = symbols["beta"], f" {x.unit}" if x.unit else ""
    value = {name: plain(settings[name]).replace("-", "−") for name in ("beta0", "dx", "k", "row")}
    level, alpha = (plain(100 * settings[name]) + "%" for name in ("level", "alpha"))
    sign, line = ALTERNATIVES[settings["alternative"]], settings["line"]
    sided = "two-sided" if sign == "≠" else "one-sided"
    at = (
        f"at the mean of {x.in_model}"
        if settings["x0"] == "mean"
        else f"when {x.label} is {plain(settings['x0'])}{unit}"
    )
    return symbols | {
        "x": x.in_model,
        "y": y.in_model,
        "x_name": x.label,
        "y_name": y.label,
        "at_value": at,
        "row_value": value["row"],
        "k_value": value["k"],
        "dx_value": value["dx"] + ("" if x.log else unit),
        "beta0_value": value["beta0"],
        "level_value": level,
        "alpha_value": alpha,
        "hypotheses_value": f"H₀: {beta} = {value['beta0']} against H₁: {beta} {sign} {value['beta0']}",
        "use_value": f"a {level} interval" if for_intervals else f"a {sided} test at the {alpha} level",
        "line_value": line_text(line) if line else "",
    }


def line_text(line: Line) -> str:
    return f"{plain(line.a)} {'-' if line.b < 0 else '+'} {plain(abs(line.b))}·x".replace("-", "−")
