"""Selectors as Vero spells them, and the strategies that produce them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from verotui.model.values import Value

# Joins a frame's selector to one inside it, in a Playwright chain.
ENTER_FRAME = " >> internal:control=enter-frame >> "


class By(StrEnum):
    """Vero's selector keywords."""

    ROLE = "ROLE"
    BUTTON = "BUTTON"
    TEXTBOX = "TEXTBOX"
    LINK = "LINK"
    CHECKBOX = "CHECKBOX"
    HEADING = "HEADING"
    COMBOBOX = "COMBOBOX"
    RADIO = "RADIO"
    LABEL = "LABEL"
    PLACEHOLDER = "PLACEHOLDER"
    TEXT = "TEXT"
    ALT = "ALT"
    TITLE = "TITLE"
    TESTID = "TESTID"
    CSS = "CSS"
    XPATH = "XPATH"


@dataclass(frozen=True)
class Nth:
    """Zero-based. 0 is `FIRST` and -1 is `LAST`."""

    index: int


@dataclass(frozen=True)
class WithText:
    text: Value
    negated: bool = False


@dataclass(frozen=True)
class Has:
    selector: Selector
    negated: bool = False


Modifier: TypeAlias = Nth | WithText | Has


@dataclass(frozen=True)
class Selector:
    """`name` goes with `By.ROLE` only. Anything but a string in a selector needs a `#!` line."""

    by: By
    value: Value
    name: Value = None
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class FieldRef:
    """`Page.field`, or with no page a bare field name inside an action."""

    page: str | None
    field: str


Target: TypeAlias = Selector | FieldRef


class Strategy(StrEnum):
    """The ways to identify an element, best first. `GIVEN` is a selector that the tester wrote."""

    TEST_ID = "test id"
    ROLE = "role"
    LABEL = "label"
    PLACEHOLDER = "placeholder"
    ALT = "alt"
    TITLE = "title"
    TEXT = "text"
    ID = "id"
    CLASS = "class"
    ATTRIBUTE = "attribute"
    XPATH = "xpath"
    GIVEN = "given"


@dataclass(frozen=True)
class Proposal:
    """A selector for one element, with how well it should survive a change of the page (0 to 1)."""

    selector: Selector
    strategy: Strategy
    score: float
    by_position: bool = False
