"""Authors' Jinja. There are no loops, calls or assignments, so the work is bounded by the template's length."""

from functools import cache, lru_cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, UndefinedError, nodes
from jinja2.sandbox import SandboxedEnvironment

from grader import limits
from grader.errors import quoted, suggestion
from grader.reading.document import Node
from grader.stats.rounding import plain

_ALLOWED = (
    *(nodes.Output, nodes.TemplateData, nodes.Name, nodes.Getattr, nodes.Const, nodes.Filter, nodes.Concat),
    *(nodes.If, nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not),
    *(nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.Neg),
)
_ATTRIBUTES = {"x": ("label", "unit"), "y": ("label", "unit"), "line": ("a", "b")}
_FILTERS: dict[str, Any] = {
    "abs": abs,
    "int": int,
    "round": lambda value, decimals=0: round(float(value), decimals),
    "lower": str.lower,
    "upper": str.upper,
    "title": str.title,
    "capitalize": str.capitalize,
}


class _Sandbox(SandboxedEnvironment):
    intercepted_binops = frozenset("*")

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> float:
        return float(left) * float(right)  # multiplying text would repeat it without limit


_SANDBOX = _Sandbox(undefined=StrictUndefined, finalize=lambda v: plain(v) if isinstance(v, float) else v)
_SANDBOX.filters = _FILTERS


def check_template(node: Node, names: frozenset[str]) -> None:
    try:
        parts = _parts(node.text())
    except TemplateSyntaxError as problem:
        node.fail(f"the template is faulty ({problem.message}). Check its {{{{ }}}} brackets.")
    except RecursionError:
        node.fail("the template is nested too deeply. Simplify it.")
    if len(parts) > limits.TEMPLATE_PARTS:
        node.fail(f"the template has more than the limit of {limits.TEMPLATE_PARTS:,} parts. Simplify it.")
    for part in parts:
        if not isinstance(part, _ALLOWED):
            node.fail("a template may hold names, arithmetic, filters and `if`, but no loops, calls or assignments.")
        if isinstance(part, nodes.Name) and part.name not in names:
            node.fail(f"it uses {quoted(part.name)}, which is not defined. Available: {', '.join(sorted(names))}.")
        if isinstance(part, nodes.Filter) and part.name not in _FILTERS:
            node.fail(f"there is no filter {quoted(part.name)}. {suggestion(part.name, _FILTERS)}")
        if isinstance(part, nodes.Getattr) and part.attr not in _ATTRIBUTES.get(getattr(part.node, "name", ""), ()):
            known = [f"{name}.{field}" for name, fields in _ATTRIBUTES.items() for field in fields]
            node.fail(f"it uses {quoted('.' + part.attr)}, which is not defined. Available: {', '.join(known)}.")


def fill_template(text: str, values: dict[str, Any], origin: Node) -> str:
    try:
        used = _names(text)
        filled = _render(text, used, tuple([values[name] for name in used]))
    except (
        UndefinedError,
        ArithmeticError,
        TypeError,
        ValueError,
        RecursionError,
        SyntaxError,
        MemoryError,
    ) as problem:
        origin.fail(f"the template cannot be filled in ({problem}). Check its names and arithmetic.")
    if len(filled) > 10 * limits.TEMPLATE_LENGTH:
        origin.fail("the template gives far too much text. Shorten it.")
    return filled


@cache
def _parts(text: str) -> list[nodes.Node]:
    return list(_SANDBOX.parse(text).find_all(nodes.Node))


@cache
def _names(text: str) -> tuple[str, ...]:
    return tuple({part.name for part in _parts(text) if isinstance(part, nodes.Name)})


@cache
def _compiled(text: str) -> Template:
    return _SANDBOX.from_string(text)


@lru_cache(maxsize=4096)
def _render(text: str, names: tuple[str, ...], values: tuple[Any, ...]) -> str:
    return _compiled(text).render(dict(zip(names, values, strict=True)))
