"""The small language in which quantities and mistakes are written.

A formula is a Python expression over the names of the graph, such as `sum((x - mean_x)**2)`. Inside `sum`, x and y
stand for one row at a time; `x[row]` counts from 1. A trailing `if log_x and not given` says when it applies.
Formulas come only from this package, never from an exercise.
"""

import ast
import math
import re
from collections.abc import Callable, Sequence, Set
from functools import cached_property
from typing import Any

from grader.stats import columns, student_t
from grader.stats.rounding import to_digits

Function = Callable[..., Any]

COLUMNS = ("x", "y", "raw_x", "raw_y")
UNDEFINED = (ArithmeticError, ValueError, IndexError)


def _cancelling_sum(terms: Sequence[float]) -> float:
    """A sum in which what remains of terms that cancel exactly in decimal is zero, not binary noise."""
    total = math.fsum(terms)
    return 0.0 if abs(total) < 1e-12 * max(map(abs, terms)) else total


def _cancelling_add(left: float, right: float) -> float:
    total = left + right
    return 0.0 if abs(total) < 1e-13 * abs(left) else total


FUNCTIONS: dict[str, Any] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log10": math.log10,
    "sign": lambda value: math.copysign(1, value),
    **columns.GIVING_COLUMNS,
    "slope": columns.slope,
    "intercept": columns.intercept,
    "t_tail": student_t.t_tail,
    "t_density": student_t.t_density,
    "t_quantile": student_t.t_quantile,
    "t_table": student_t.t_table,
    "normal_tail": student_t.normal_tail,
    "normal_quantile": lambda tail: student_t.t_quantile(tail, math.inf),
    "short_table_below": lambda df: student_t.row_below(df, student_t.SHORT_TABLE),
    "short_table_nearest": lambda df: student_t.row_nearest(df, student_t.SHORT_TABLE),
    "long_table_below": lambda df: student_t.row_below(df, student_t.LONG_TABLE),
    "long_table_nearest": lambda df: student_t.row_nearest(df, student_t.LONG_TABLE),
    "short_table_between": lambda tail, df: student_t.between_rows(tail, df, student_t.SHORT_TABLE),
    "to_digits": to_digits,
    "whole": lambda value: (value + 0.5) // 1,
    "stand_ins": columns.stand_ins,
    "fsum": math.fsum,
    "cancelling_sum": _cancelling_sum,
    "cancelling_add": _cancelling_add,
}
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
_NAME = re.compile(r"\b[a-z_]\w*\b(?!\()")


class Formula:
    """One way to work a quantity out. Each form is compiled on first use, which keeps start-up short."""

    def __init__(self, text: str) -> None:
        self.text, _, condition = text.partition(" if ")
        terms = condition.split(" and ") if condition else []
        self.conditions = {term.removeprefix("not "): not term.startswith("not ") for term in terms}
        self.names: tuple[str, ...] = tuple(dict.fromkeys(_NAME.findall(self.text)))
        self.over_rows = "sum(" in self.text
        self._row_terms: dict[str, Function] = {}

    def applies(self, facts: Set[str], whatever_is_asked: bool = False) -> bool:
        waived = "asks_" if whatever_is_asked else " "
        return all((fact in facts) == wanted or fact.startswith(waived) for fact, wanted in self.conditions.items())

    @cached_property
    def tree(self) -> ast.expr:
        return ast.parse(self.text, mode="eval").body

    @cached_property
    def exact_source(self) -> str:
        return _source(self.tree, "exact", in_sum=False)

    @cached_property
    def exact(self) -> Function:
        """Takes the values of `names`, in order."""
        return self._function(self.exact_source)

    @cached_property
    def for_key(self) -> Function:
        """Like `exact`, but a result that is zero in decimal arithmetic comes out as zero."""
        return self._function(_source(self.tree, "key", in_sum=False))

    @cached_property
    def hand_source(self) -> str:
        """Empty when there is nothing inside the formula to round."""
        operations = sum(isinstance(node, ast.BinOp | ast.Call) for node in ast.walk(self.tree))
        return "" if operations < 2 or "_table" in self.text else _source(self.tree, "hand", False, is_result=True)

    @cached_property
    def by_hand(self) -> Function | None:
        """Rounds what each operation passes to the next, as a person might. The digits to keep are its last value."""
        return self._function(self.hand_source, "keep") if self.hand_source else None

    @cached_property
    def is_column_total(self) -> bool:
        return self.over_rows and isinstance(self.tree, ast.Call) and self.text.startswith("sum(")

    def row_terms(self, style: str) -> Function:
        """For a column's total, the terms that it adds: `exact`, or with the digits to keep as a last value.

        By `hand` every operation is rounded. In `cells` a fitted value is keyed in whole and only then rounded.
        """
        if style not in self._row_terms:
            assert isinstance(self.tree, ast.Call)
            keep = () if style == "exact" else ("keep",)
            self._row_terms[style] = self._function(_rows(self.tree.args[0], style), *keep)
        return self._row_terms[style]

    def _function(self, body: str, *extra: str) -> Function:
        function: Function = eval(f"lambda {', '.join(self.names + extra)}: {body}", FUNCTIONS)
        return function


def _columns_in(term: ast.expr) -> list[str]:
    return [name for name in COLUMNS if any(getattr(leaf, "id", "") == name for leaf in ast.walk(term))]


def _rows(term: ast.expr, style: str) -> str:
    used = _columns_in(term)
    rows = used[0] if len(used) == 1 else f"zip({', '.join(used)})"
    return f"[{_source(term, style, in_sum=True)} for {', '.join(used)} in {rows}]"


def _degree(node: ast.expr) -> float:
    """As a polynomial in the columns; infinite for anything else."""
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            return max(_degree(left), _degree(right))
        case ast.BinOp(left, ast.Mult(), right):
            return _degree(left) + _degree(right)
        case ast.BinOp(left, ast.Pow(), ast.Constant(2)):
            return 2 * _degree(left)
    return 0 if not _columns_in(node) else 1 if isinstance(node, ast.Name) else math.inf


def _quadratic_sum(term: ast.expr) -> str:
    used, each = _columns_in(term), _source(term, "exact", in_sum=True)
    column = re.compile(rf"\b({'|'.join(used)})\b")
    terms = [column.sub(lambda it, row=row: f"_rows[{row + used.index(it[0])}]", each) for row in (1, 3, 5)]  # type: ignore[misc]
    return f"((_rows := stand_ins({used[0]}, {used[-1]}))[0] * ({' + '.join(terms)}))"


def _source(node: ast.expr, style: str, in_sum: bool, is_result: bool = False) -> str:
    def kept(code: str) -> str:
        return f"to_digits({code}, keep)" if style in ("hand", "cells") and not is_result else code

    def part(child: ast.expr) -> str:
        return _source(child, style, in_sum)

    match node:
        case ast.BinOp(left, operator, right):
            sign = _OPERATORS[type(operator)]
            additive = sign in "+-"
            # A plain deviation such as x − x̄ may be tiny beside x and still be real.
            if style == "key" and additive and not (in_sum and isinstance(left, ast.Name)):
                return f"cancelling_add({part(left)}, {sign}{part(right)})"
            is_keyed_on = style == "cells" and sign == "+"
            return kept(f"({part(left)} {sign} {_source(right, style, in_sum, is_result=is_keyed_on)})")
        case ast.Call(ast.Name("sum"), [term]):
            if style != "key" and isinstance(term, ast.Name):
                return kept(f"fsum({term.id})")
            if style == "exact" and _degree(term) == 2:
                return _quadratic_sum(term)
            return kept(f"{'cancelling_sum' if style == 'key' else 'fsum'}({_rows(term, style)})")
        case ast.Call(ast.Name(name), arguments):
            code = f"{name}({', '.join(map(part, arguments))})"
            return code if name == "len" or name in columns.GIVING_COLUMNS else kept(code)
        case ast.UnaryOp(ast.USub(), operand):
            return f"(-{part(operand)})"
        case ast.Compare(left, [operator], [right]):
            return f"float({part(left)} {'<' if isinstance(operator, ast.Lt) else '>'} {part(right)})"
        case ast.Subscript(column, row):
            return f"{part(column)}[int({part(row)}) - 1]"
    return ast.unparse(node)
