"""A picture of a page and the words on it, kept so that it can be shown after the page has gone."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from verotui.model.elements import Box

Colour: TypeAlias = tuple[int, int, int]
RunKind: TypeAlias = Literal["text", "link", "button", "field", "toggle", "badge"]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)


class TextRun(NamedTuple):
    """Words on one line of the page, or a control with its value. A password is given as bullets."""

    text: str
    box: Box
    kind: RunKind = "text"
    ink: Colour = BLACK
    paper: Colour = WHITE
    bold: bool = False
    panel: Box | None = None
    """The sidebar that it is in."""
    part: Literal["", "cell", "icon"] = ""
    """It is in a row of a table, or is the name of a picture."""


@dataclass(frozen=True, eq=False)
class Capture:
    url: str
    title: str
    viewport: tuple[int, int]
    runs: tuple[TextRun, ...]
    """Those in the viewport and for a few screens above and below it."""
    screenshot: bytes = field(default=b"", repr=False)
    """The viewport as a PNG; empty if none could be taken."""
    labels: tuple[str, ...] = ()
    """What the page calls its controls."""
