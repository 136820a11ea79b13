"""What a statement can take as a value. Literals are plain Python; the rest is looked up when it runs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

FRESH_NAMES = ("unique", "timestamp", "today")
"""As `{{NAME}}`, these need no value: each run of a scenario makes its own."""


@dataclass(frozen=True)
class Environment:
    """`{{NAME}}`: read from a data row, the environment or the secrets file."""

    name: str


@dataclass(frozen=True)
class Variable:
    """A local variable or a parameter."""

    name: str


@dataclass(frozen=True)
class Constant:
    """`Page.constant`."""

    page: str
    name: str


@dataclass(frozen=True)
class Joined:
    """Text made of several parts. Vero has no spelling for it, so it needs a `#!` line.

    In a CSS selector every part that is not a literal stands inside double quotes, and is escaped for that place.
    """

    parts: tuple[Value, ...]


@dataclass(frozen=True)
class RelativeDate:
    """A date counted from the day of the run (`#!`). `format` uses YYYY, YY, MMMM, MMM, MM, M, DD and D."""

    days: int = 0
    months: int = 0
    format: str = "YYYY-MM-DD"


@dataclass(frozen=True)
class OneTimeCode:
    """The TOTP code of the moment, from a Base32 seed (`#!`)."""

    seed: Value


Value: TypeAlias = (
    str | int | float | bool | Environment | Variable | Constant | Joined | RelativeDate | OneTimeCode | None
)
