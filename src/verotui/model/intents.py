"""What a step asks for, in the tester's terms. Drivers turn each into statements."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from verotui.model.descriptions import Link, Phrase, Text
from verotui.model.statements import Comparison, Statement


@dataclass(frozen=True)
class Intent:
    target: Phrase | None = None


@dataclass(frozen=True)
class Reading:
    """One way to read the start of a line: its first intent, and the readings of what follows."""

    intent: Intent
    rest: tuple[Reading, ...] = ()
    cost: float = 0.0
    """How much less likely than the plainest reading it is, on the scale of a match's score."""


@dataclass(frozen=True, kw_only=True)
class Plain(Intent):
    """Needs nothing from the page. With no statement it asks for nothing: "Do not click Pay"."""

    statement: Statement | None = None


@dataclass(frozen=True, kw_only=True)
class Visit(Intent):
    """With no address, the base URL."""

    address: Text | None = None
    new_tab: bool = False


@dataclass(frozen=True, kw_only=True)
class Click(Intent):
    gesture: Literal["click", "double", "right", "hover"] = "click"
    times: int = 1


@dataclass(frozen=True, kw_only=True)
class Pick(Intent):
    """Chooses something by its own name: a radio button, an option, a menu item."""


@dataclass(frozen=True, kw_only=True)
class Set(Intent):
    """Gives a control a value, in whatever way that control needs."""

    value: Text
    manner: Literal["type", "set", "choose", "add", "remove", "append", "search", "shift"] = "set"
    until: Text | None = None
    """The end of a range."""
    filters: bool = False
    """It narrows a list on the page, which the search of the whole site does not."""


@dataclass(frozen=True, kw_only=True)
class Empty(Intent):
    pass


@dataclass(frozen=True, kw_only=True)
class Toggle(Intent):
    on: bool | None
    """None flips it."""
    every: bool = False
    finishes: bool = False
    """It marks a thing as done, which selecting that thing does not."""


@dataclass(frozen=True, kw_only=True)
class Expand(Intent):
    open: bool = True
    unfolds: bool = False
    """More of the thing must come into sight, so a click that only selects it will not do."""


@dataclass(frozen=True, kw_only=True)
class Walk(Intent):
    """Goes down a menu or tree: `target` first, then each of `path`."""

    path: tuple[Phrase, ...]


@dataclass(frozen=True, kw_only=True)
class Keys(Intent):
    key: str
    times: int = 1


@dataclass(frozen=True, kw_only=True)
class ScrollPage(Intent):
    """To the target or, with `way`, within it."""

    way: Literal["up", "down", "top", "bottom"] | None = None


@dataclass(frozen=True, kw_only=True)
class Move(Intent):
    onto: Phrase | Literal["top", "bottom", "up", "down"]
    """Another element, or a place in its own list."""
    link: Link = "in"


@dataclass(frozen=True, kw_only=True)
class Attach(Intent):
    files: Text


@dataclass(frozen=True, kw_only=True)
class Fetch(Intent):
    """A download."""

    path: Text | None = None


@dataclass(frozen=True, kw_only=True)
class Sort(Intent):
    descending: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Submit(Intent):
    pass


@dataclass(frozen=True, kw_only=True)
class Answer(Intent):
    """To the browser's own dialog if one is open, or else to the page's."""

    reply: Literal["accept", "dismiss", "close"]
    text: Text | None = None


@dataclass(frozen=True, kw_only=True)
class GoToTab(Intent):
    """A browser tab: "new", "previous", a one-based number, or words of its title."""

    which: int | str


@dataclass(frozen=True, kw_only=True)
class Note(Intent):
    """Remembers what an element shows."""

    name: str


@dataclass(frozen=True, kw_only=True)
class Conditional(Intent):
    condition: tuple[Reading, ...]
    then: tuple[Reading, ...]
    otherwise: tuple[Reading, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Claim(Intent):
    negated: bool = False


@dataclass(frozen=True, kw_only=True)
class Shown(Claim):
    """`literal` is the same words taken as text on the page."""

    literal: Text | None = None
    role: str = ""
    """What the step says that the thing is: the "owner" of "the owner Dana"."""
    listed: bool = False
    """It must be an item of a list, and not merely be mentioned."""


@dataclass(frozen=True, kw_only=True)
class Says(Claim):
    """A message tells this, in words of its own."""

    told: tuple[Text, ...]
    """The words that matter."""


@dataclass(frozen=True, kw_only=True)
class Evident(Claim):
    """Something on the page bears out the tester's own words. What it says is pinned."""


@dataclass(frozen=True, kw_only=True)
class InState(Claim):
    state: str
    """A key of `language.grammar.vocabulary.STATES`."""


@dataclass(frozen=True, kw_only=True)
class Holds(Claim):
    """The target's value or text is, or contains, what is expected. With no target, the page does."""

    expected: Text
    extent: Literal["is", "shows", "contains", "starts", "ends"]


@dataclass(frozen=True, kw_only=True)
class HasAttribute(Claim):
    attribute: str
    expected: Text


@dataclass(frozen=True, kw_only=True)
class AllHold(Claim):
    """Each row or item, or each cell of a column, shows what is expected."""

    expected: Text
    pressable: bool = False
    """It must be the label of a button or a link."""


@dataclass(frozen=True, kw_only=True)
class Counts(Claim):
    comparison: Comparison
    number: Text
    ticked: bool = False
    """Only those that are, or hold, a ticked box count."""


@dataclass(frozen=True, kw_only=True)
class Compares(Claim):
    comparison: Comparison
    number: Text


@dataclass(frozen=True, kw_only=True)
class PageIs(Claim):
    subject: Literal["url", "title", "page"]
    expected: Text
    extent: Literal["is", "shows", "contains", "starts", "ends"]


@dataclass(frozen=True, kw_only=True)
class Precedes(Claim):
    later: Phrase
    stacked: bool = False
    """One is above the other, and not merely before it on a line."""


@dataclass(frozen=True, kw_only=True)
class IsSorted(Claim):
    descending: bool = False
