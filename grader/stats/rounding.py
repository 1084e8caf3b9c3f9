"""Rounding to significant digits, and printing numbers so that they read back in."""

from math import floor, isfinite, log10

# 2.675 is stored just under itself; this much extra makes a decimal tie round away from zero, as people do.
TIE = 1e-13


def unit(value: float, digits: int) -> float:
    """The size of one step in the last of `digits` significant digits."""
    size = abs(value)
    return 10.0 ** (floor(log10(size) + TIE) + 1 - digits) if 1e-290 < size < 1e290 else 0.0


def to_digits(value: float, digits: int) -> float:
    size = abs(value)
    if not 1e-290 < size < 1e290:
        return value
    scale: float = 10.0 ** (digits - 1 - floor(log10(size)))
    return round(value * scale * (1 + TIE)) / scale


def display(value: float, digits: int) -> str:
    """`value` to `digits` significant digits, keeping trailing zeros and every digit before the point."""
    if value == 0 or not isfinite(value):
        return "0" if value == 0 else "undefined"
    value *= 1 + TIE
    size = abs(value)
    if not 1e-4 <= size < 1e12:
        return f"{value:.{digits - 1}e}".replace("e-0", "e-").replace("e+", "e")
    if size < 10 ** (digits - 1) - 1:
        return f"{value:#.{digits}g}"
    return f"{value:.{max(0, digits - 1 - floor(log10(size)))}f}"


def plain(value: float) -> str:
    """A setting or score as its author would write it: no padding and no binary noise."""
    return f"{value + 0.0:.12g}"
