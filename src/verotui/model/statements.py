"""Resolved statements: what an English step is recorded as, and what Vero text is parsed into.

Those marked `#!` have no spelling in Vero itself.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from verotui.model.selectors import Selector, Target
from verotui.model.values import Value

VeroState: TypeAlias = Literal["visible", "hidden", "enabled", "disabled", "checked", "focused", "empty"]
State: TypeAlias = Literal[VeroState, "selected", "expanded", "readonly", "required", "invalid"]
Comparison: TypeAlias = Literal["=", "!=", "<", "<=", ">", ">="]
Reading: TypeAlias = Literal["text", "value", "visible"]
Extent: TypeAlias = Literal["is", "shows", "contains", "starts", "ends"]
"""`shows` is `contains`, but not after a "not", struck out or as the scale of a rating."""
OfElement: TypeAlias = Literal[
    "text", "value", "entry", "count", "choice", "position", "mark", "order", "href", "placeholder", "type"
]
"""The `entry` is what was typed or selected, in whichever format the field now shows it."""
OfPage: TypeAlias = Literal["url", "title", "name"]
Kind: TypeAlias = Literal[
    "words", "text", "title", "item", "part", "message", "error", "warning", "success", "button", "link", "field",
    "option", "heading", "column", "cell", "row", "table", "form", "image", "dialog", "tooltip", "banner", "spinner",
]  # fmt: skip
Within: TypeAlias = Literal["in", "under", "directly", "each"]


@dataclass(frozen=True)
class Statement:
    """Where it stands in a file (0 if nowhere), and the `#` comments above it. Neither affects equality."""

    line: int = field(default=0, kw_only=True, compare=False, repr=False)
    column: int = field(default=0, kw_only=True, compare=False, repr=False)
    comments: tuple[str, ...] = field(default=(), kw_only=True, compare=False, repr=False)


# Navigation and tabs


@dataclass(frozen=True)
class Open(Statement):
    url: Value
    new_tab: bool = False


@dataclass(frozen=True)
class Navigate(Statement):
    """`REFRESH`; back and forward are `#!`."""

    way: Literal["refresh", "back", "forward"]


@dataclass(frozen=True)
class SwitchTab(Statement):
    """One-based. With no number, the new tab."""

    number: Value = None


@dataclass(frozen=True)
class CloseTab(Statement):
    pass


@dataclass(frozen=True)
class SwitchFrame(Statement):
    """With no selector, the main frame."""

    frame: Selector | None


@dataclass(frozen=True)
class AnswerDialog(Statement):
    """Answers the open dialog or, as always in a saved scenario, the next one."""

    accept: bool
    text: Value = None


# Actions


@dataclass(frozen=True)
class Pointer(Statement):
    target: Target
    gesture: Literal["click", "double", "right", "force", "hover"] = "click"


@dataclass(frozen=True)
class Input(Statement):
    """Gives a field a value or a state."""

    read_back: Literal["portable", "extended"] | None = field(default=None, kw_only=True, compare=False, repr=False)
    """Set if the step saw the field keep it. That check is then saved after it, on a `#!` line if `extended`."""


@dataclass(frozen=True)
class Fill(Input):
    target: Target
    value: Value


@dataclass(frozen=True)
class Clear(Statement):
    target: Target


@dataclass(frozen=True)
class Select(Input):
    """Native `<select>` only. Several options are one list variable in Vero."""

    target: Target
    options: tuple[Value, ...]


@dataclass(frozen=True)
class SetChecked(Input):
    target: Target
    checked: bool


@dataclass(frozen=True)
class Press(Statement):
    key: str


@dataclass(frozen=True)
class TypeKeys(Statement):
    """Types into whatever has the focus. A literal is one `PRESS` per key in Vero; anything else is `#!`."""

    value: Value


@dataclass(frozen=True)
class Drag(Statement):
    """Onto a target or to a position on the body. Dropping at an `edge` of the target is `#!`."""

    target: Target
    onto: Target | tuple[float, float]
    edge: Literal["above", "below", "left", "right"] | None = None


@dataclass(frozen=True)
class Scroll(Statement):
    direction: Literal["down", "up"] = "down"


@dataclass(frozen=True)
class ScrollTo(Statement):
    target: Target


@dataclass(frozen=True)
class ScrollUntil(Statement):
    """`#!`: scrolls a list that draws only some of its items until `target` is among them."""

    container: Target
    target: Target


@dataclass(frozen=True)
class Upload(Statement):
    """Into a file input or, with `chooser` (`#!`), through the dialog that a click on the target opens."""

    target: Target
    files: tuple[Value, ...]
    chooser: bool = False


@dataclass(frozen=True)
class Download(Statement):
    target: Target
    path: Value = None


@dataclass(frozen=True)
class Screenshot(Statement):
    target: Target | None = None
    label: str | None = None


@dataclass(frozen=True)
class Finally(Statement):
    """`#!`: the rest of its block runs even if something before it has failed."""


@dataclass(frozen=True)
class UseLogin(Statement):
    """`#!`: gives the browser the cookies and storage of a saved login."""

    name: str


MANUAL = "Manual:"
"""Begins the `LOG` of a step that a person must do."""


@dataclass(frozen=True)
class Log(Statement):
    value: Value


@dataclass(frozen=True)
class Store(Statement):
    """`SET COOKIE` and `SET STORAGE`."""

    place: Literal["cookie", "storage"]
    key: Value
    value: Value


@dataclass(frozen=True)
class ClearStore(Statement):
    place: Literal["cookie", "storage"]


# Waiting


@dataclass(frozen=True)
class Sleep(Statement):
    milliseconds: float


@dataclass(frozen=True)
class WaitFor(Statement):
    target: Target


@dataclass(frozen=True)
class WaitForLoad(Statement):
    state: Literal["load", "networkidle"]


@dataclass(frozen=True)
class WaitForUrl(Statement):
    """A plain substring of the full URL, or all of it."""

    value: Value
    whole: bool = False


# Assertions


@dataclass(frozen=True)
class Check(Statement):
    """Any `VERIFY`."""

    portable: bool = field(default=True, kw_only=True, compare=False, repr=False)
    """False if Vero's nearest spelling would fail on the page where this holds. It is then written on a `#!` line."""


@dataclass(frozen=True)
class VerifyState(Check):
    target: Target
    state: State
    negated: bool = False


@dataclass(frozen=True)
class VerifyContent(Check):
    """`HAS TEXT`, `CONTAINS TEXT`, `HAS VALUE`, `HAS COUNT`, and `HAS CLASS` (a regular expression)."""

    target: Target
    aspect: Literal["text", "contains", "value", "count", "class"]
    expected: Value


@dataclass(frozen=True)
class VerifyAttribute(Check):
    target: Target
    attribute: Value
    expected: Value


@dataclass(frozen=True)
class VerifyPage(Check):
    """The URL or title: all of it, or with `pattern` a regular expression found in it."""

    subject: Literal["url", "title"]
    expected: Value
    pattern: bool = False


@dataclass(frozen=True)
class VerifyReading(Check):
    """`#!`: compares what a person reads of an element or, with no target, of the page."""

    target: Target | None
    reading: OfElement | OfPage
    test: Extent | Comparison
    expected: Value
    negated: bool = False
    any_case: bool = False
    label: Value = None
    """Words to leave out of the text, where a label and its value are one element."""


@dataclass(frozen=True)
class VerifyShown(Check):
    """`#!`: a thing of some kind, with these words if any, can be seen in or under the target, or else in the page."""

    kind: Kind
    words: Value = None
    target: Target | None = None
    within: Within = "in"
    test: Literal["shows", "is", "starts", "ends", "says"] = "shows"
    negated: bool = False
    any_case: bool = False
    eventually: bool = False
    """A denial that waits for the thing to go. Any other is refuted by a message that came and went."""


@dataclass(frozen=True)
class VerifyColumn(Check):
    """`#!`: a cell that is found by its place still stands under this header."""

    target: Target
    header: Value


@dataclass(frozen=True)
class VerifyOrder(Check):
    """`#!`: `target` is laid out before `later`: above it or, unless `stacked`, to its left on the same line."""

    target: Target
    later: Target
    stacked: bool = False


@dataclass(frozen=True)
class VerifyOverlap(Check):
    """`#!`: the middle of `target` lies within `place`, as after a drag that changes nothing but where a thing is."""

    target: Target
    place: Target


@dataclass(frozen=True)
class VerifySorted(Check):
    """`#!`: the texts of all matches are in order, as numbers if they all are numbers."""

    target: Target
    descending: bool = False


@dataclass(frozen=True)
class VerifyDialog(Check):
    """`#!`: the latest alert, confirm or prompt shows these words, or with `whole` nothing else."""

    expected: Value
    whole: bool = False


# Variables and control flow


@dataclass(frozen=True)
class Remember(Statement):
    """Keeps an element's trimmed text or its value in a variable. In Vero, an action with `RETURN TEXT OF`."""

    name: str
    target: Target
    reading: Reading = "text"
    without: str = ""
    """A label to cut out of the text, where the two are one element. In Vero, a `REPLACE`."""
    around: tuple[str, ...] = ()
    """What stands around the one word that is wanted. Each is cut out wherever it stands."""


@dataclass(frozen=True)
class If(Statement):
    """Looks once, without retrying. Vero itself can branch only on a state."""

    condition: Check
    then: tuple[Statement, ...]
    otherwise: tuple[Statement, ...] = ()


@dataclass(frozen=True)
class Repeat(Statement):
    times: Value
    body: tuple[Statement, ...]
