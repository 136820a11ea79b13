"""A page as a person sees it at one moment: a tree of elements, with no handle into the browser."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple


class Box(NamedTuple):
    """In CSS pixels from the top left of the tab's viewport, also for an element in a frame."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def area(self) -> float:
        return self.width * self.height

    def shares_line(self, other: Box) -> bool:
        return min(self.bottom, other.bottom) - max(self.y, other.y) > 0.4 * min(self.height, other.height)

    def shares_column(self, other: Box) -> bool:
        return min(self.right, other.right) - max(self.x, other.x) > 0.3 * min(self.width, other.width)

    def gap(self, other: Box) -> float:
        across = max(0.0, self.x - other.right, other.x - self.right)
        down = max(0.0, self.y - other.bottom, other.y - self.bottom)
        return float((across**2 + down**2) ** 0.5)


@dataclass(eq=False, slots=True)
class Element:
    """One element. It is filled in when the snapshot is read, and never changed afterwards."""

    ref: int
    """Names the element to the page script, for as long as its document lives."""
    index: int
    """Its place in `Snapshot.elements`, which is reading order. Its descendants are those up to `last`."""
    tag: str
    box: Box
    frame: int = 0
    role: str = ""
    name: str = ""
    """The accessible name."""
    label: str = ""
    """The text of its `<label>`."""
    text: str = ""
    """All its visible text. Empty for a large container: see the flag `long`."""
    own_text: str = ""
    value: str = ""
    """A password is given as bullets."""
    options: tuple[str, ...] = ()
    """Of a native select; `chosen` holds those selected."""
    chosen: tuple[str, ...] = ()
    attributes: dict[str, str] = field(default_factory=dict)
    flags: frozenset[str] = frozenset()
    """States and traits, such as `disabled`, `checked`, `hidden` or `clickable`: see `browser/snapshot.js`."""
    icon: str = ""
    """Class names, file names and glyphs that hint at what its picture shows."""
    colour: str = ""
    ground: str = ""
    """The background of a bar or a panel that has one of its own."""
    font_size: int = 0
    """Of its own text, in pixels."""
    position: int = 1
    """Its one-based place among the children of its parent in the document, hidden ones included."""
    controls: int = 0
    """For a label, the ref of the field that it names."""
    last: int = 0
    depth: int = 0
    parent: Element | None = field(default=None, repr=False)
    children: list[Element] = field(default_factory=list, repr=False)

    @property
    def place(self) -> int:
        """Its index in its parent's `children`, found without a walk through thousands of rows."""
        return bisect_left(self.parent.children, self.index, key=lambda one: one.index) if self.parent else 0

    def ancestors(self) -> Iterator[Element]:
        """Nearest first, across shadow roots and frames."""
        element = self.parent
        while element is not None:
            yield element
            element = element.parent

    def lineage(self) -> Iterator[Element]:
        yield self
        yield from self.ancestors()

    def contains(self, other: Element) -> bool:
        """True for the element itself too."""
        return self.index <= other.index <= self.last


@dataclass(eq=False)
class Snapshot:
    url: str
    title: str
    elements: list[Element]
    viewport: tuple[int, int] = (1280, 720)
    abridged: bool = False
    """Long runs of rows that hold none of the step's words were left out."""

    @property
    def is_large(self) -> bool:
        """Whether work on the whole page takes long enough to be noticed."""
        return self.abridged or len(self.elements) > 2500

    def inside(self, element: Element) -> list[Element]:
        return self.elements[element.index + 1 : element.last + 1]


@dataclass(frozen=True)
class Fingerprint:
    """What an element was like, in terms that outlast its selector."""

    role: str
    name: str
    tag: str = ""
    text: str = ""
    label: str = ""
    row: str = ""
    """What tells its row or card from the others, if it has twins in them."""
    column: str = ""
    sections: tuple[str, ...] = ()
    """The titles of what holds it, nearest first."""
    attributes: tuple[tuple[str, str], ...] = ()
    icon: str = ""
    neighbours: tuple[str, ...] = ()
    """The names of the other controls of its kind near it: known to be different elements."""
    other_ids: tuple[str, ...] = ()
    family: str = "press"
    """What can be done with it: see `healing.fingerprints.family_of`. "read" if only its content matters."""
    options: tuple[str, ...] = ()
    lead_in: str = ""
    twins: bool = False
    """Whether its name alone does not identify it, so that its landmarks must."""
    landmarks: tuple[str, ...] = ()
    """Texts and ids that are around it and not around its twins, nearest first."""
    foreign: tuple[str, ...] = ()
    """The landmarks of its twins."""
    reach: int = 0
    """How many levels above it its landmarks end."""
    wording: str = ""
    """The words of the English step that name it."""
    anchor: str = ""
    """The text by which the step named its row or section."""
    scopes: tuple[tuple[str, str], ...] = ()
    """The rows, sections and dialogs that the step named: see `selectors.scopes.described`."""
    placed: bool = False
    """The step chose it by position."""

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Fingerprint:
        """Unknown parts are ignored."""
        return cls(**{part.name: _frozen(stored[part.name]) for part in fields(cls) if part.name in stored})


def _frozen(value: Any) -> Any:
    return tuple(_frozen(item) for item in value) if isinstance(value, list) else value
