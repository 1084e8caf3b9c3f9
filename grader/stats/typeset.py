"""Formulas as text or MathML, with a `{name}` slot wherever a symbol or a number goes."""

import ast
import re
import unicodedata
from functools import cache
from html import escape
from typing import NamedTuple

from grader.stats.formula import Formula


class Style(NamedTuple):
    """A pattern for each construct; <0> and <1> stand for its parts."""

    patterns: dict[str, str]
    stacks: bool  # a fraction bar or a root sign groups its parts, so they need no brackets


TEXT = Style(
    {
        "Add": "<0> + <1>",
        "Sub": "<0> − <1>",
        "Mult": "<0>·<1>",
        "Div": "<0> / <1>",
        "Pow": "<0>^<1>",
        "square": "<0>²",
        "Lt": "<0> < <1>",
        "Gt": "<0> > <1>",
        "negative": "−<0>",
        "group": "(<0>)",
        "number": "<0>",
        "comma": "<0>, <1>",
        "call": "<0>(<1>)",
        "sqrt": "√<0>",
        "abs": "|<0>|",
        "sum": "Σ<0>",
        "t_tail": "P(T(<1>) > <0>)",
        "t_quantile": "the t table's entry for (<0>, <1>)",
    },
    stacks=False,
)
MATHML = Style(
    {
        "Add": "<0><mo>+</mo><1>",
        "Sub": "<0><mo>−</mo><1>",
        "Mult": "<0><mo>·</mo><1>",
        "Div": "<mfrac><mrow><0></mrow><mrow><1></mrow></mfrac>",
        "Pow": "<msup><mrow><0></mrow><mrow><1></mrow></msup>",
        "square": "<msup><mrow><0></mrow><mn>2</mn></msup>",
        "Lt": "<0><mo>&lt;</mo><1>",
        "Gt": "<0><mo>&gt;</mo><1>",
        "negative": "<mrow><mo>−</mo><0></mrow>",
        "group": "<mrow><mo>(</mo><0><mo>)</mo></mrow>",
        "number": "<mn><0></mn>",
        "comma": "<0><mo>,</mo><1>",
        "call": "<mi><0></mi><mrow><mo>(</mo><1><mo>)</mo></mrow>",
        "sqrt": "<msqrt><0></msqrt>",
        "abs": "<mrow><mo>|</mo><0><mo>|</mo></mrow>",
        "sum": "<mo>∑</mo><0>",
        "t_tail": "<mi>P</mi><mrow><mo>(</mo><msub><mi>T</mi><mrow><1></mrow></msub><mo>&gt;</mo><0><mo>)</mo></mrow>",
        "t_quantile": "<msub><mi>t</mi><mrow><0><mo>,</mo><1></mrow></msub>",
    },
    stacks=True,
)

_SUM, _PRODUCT, _POWER, _ATOM = range(4)


def typeset(formula: Formula, style: Style) -> str:
    return _typeset(formula, style is MATHML)


@cache
def _typeset(formula: Formula, as_mathml: bool) -> str:
    style = MATHML if as_mathml else TEXT

    def fill(construct: str, *parts: str) -> str:
        return re.sub(r"<([01])>", lambda match: parts[int(match[1])], style.patterns[construct])

    def operand(node: ast.expr, least: int) -> str:
        text, binding = walk(node)
        return text if binding >= least else fill("group", text)

    def walk(node: ast.expr) -> tuple[str, int]:
        """The printed form, and how tightly it holds together."""
        match node:
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                return fill(type(sign).__name__, operand(left, _SUM), operand(right, _PRODUCT)), _SUM
            case ast.BinOp(left, ast.Mult(), right):
                after_slash = isinstance(left, ast.BinOp) and isinstance(left.op, ast.Div) and not style.stacks
                return fill(
                    "Mult", operand(left, _POWER if after_slash else _PRODUCT), operand(right, _POWER)
                ), _PRODUCT
            case ast.BinOp(left, ast.Div(), right):
                top, bottom = (_SUM, _SUM) if style.stacks else (_PRODUCT, _POWER)
                return fill("Div", operand(left, top), operand(right, bottom)), _PRODUCT
            case ast.BinOp(left, ast.Pow(), ast.Constant(2)):
                return fill("square", operand(left, _ATOM)), _POWER
            case ast.BinOp(left, ast.Pow(), right):
                return fill("Pow", operand(left, _ATOM), operand(right, _ATOM)), _POWER
            case ast.Compare(left, [sign], [right]):
                return fill(type(sign).__name__, walk(left)[0], walk(right)[0]), _SUM
            case ast.UnaryOp(_, inner):
                return fill("negative", operand(inner, _PRODUCT)), _SUM
            case ast.Call(ast.Name("sum"), [term]):
                return fill("sum", operand(term, _PRODUCT)), _POWER if isinstance(term, ast.Name) else _PRODUCT
            case ast.Call(ast.Name("sqrt"), [inner]):
                return fill("sqrt", operand(inner, _SUM if style.stacks else _ATOM)), _POWER
            case ast.Call(ast.Name(name), arguments):
                parts = [walk(argument)[0] for argument in arguments]
                if name in style.patterns:
                    return fill(name, *parts), _ATOM
                listed = fill("comma", *parts) if len(parts) > 1 else parts[0]
                return fill("call", "count" if name == "len" else name, listed), _ATOM
            case ast.Subscript(ast.Name(column), ast.Name("row")):
                return f"{{{column}_row}}", _ATOM
            case ast.Name(name):
                return f"{{{name}}}", _ATOM
        return fill("number", ast.unparse(node)), _ATOM

    return walk(formula.tree)[0]


_SYMBOL = re.compile(r"([A-Za-zΑ-ω]+)([\u0302\u0304])?(?:_([a-z0-9]+))?([²⁰*])?|(.)")


@cache
def symbol_as_mathml(symbol: str) -> str:
    """`SE(β̂_1)` and the like, as they are written in the graph."""

    def convert(match: re.Match[str]) -> str:
        letters, accent, below, above, other = match.groups()
        if other:
            return f'<mo stretchy="false">{other}</mo>' if other in "()" else f"<mtext>{escape(other)}</mtext>"
        element = f"<mi>{letters}</mi>"
        if accent:
            mark = "^" if accent == "\u0302" else "¯"
            element = f'<mover accent="true">{element}<mo stretchy="false">{mark}</mo></mover>'
        if below:
            element = f"<msub>{element}<mi>{below}</mi></msub>"
        if above:
            element = f"<msup>{element}<mn>{unicodedata.normalize('NFKC', above)}</mn></msup>"
        return element

    return f"<mrow>{_SYMBOL.sub(convert, unicodedata.normalize('NFD', symbol).replace(' ', chr(0xA0)))}</mrow>"
