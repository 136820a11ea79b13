"""Recorded pages: one compressed file of snapshots for each application."""

import json
import lzma
import tomllib
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from pathlib import Path

from verotui.model.elements import Box, Element, Snapshot

APPS = Path(__file__).parent / "apps"
MOCKUPS = APPS.with_name("mockups")
PICTURE_PIXELS = 24
# These follow from an element's place in the list.
DERIVED = ("ref", "index", "last", "depth", "parent", "children")
DEFAULTS = {
    part.name: part.default_factory() if part.default_factory is not MISSING else part.default
    for part in fields(Element)
    if part.name not in DERIVED
}


@dataclass
class Page:
    name: str
    after: str
    """What was just done, in words for the writers of steps."""
    snapshot: Snapshot
    fresh: list[int] = field(default_factory=list)
    """The indexes of the elements which that brought into sight."""
    pictures: dict[int, str] = field(default_factory=dict)
    """Icons with no name, by index: their pixels in grey, as hexadecimal digits."""


def app_names() -> list[str]:
    return sorted(path.parent.name for folder in (APPS, MOCKUPS) for path in folder.glob("*/pages.json.xz"))


def folder_of(app: str) -> Path:
    return APPS / app if (APPS / app).exists() else MOCKUPS / app


def about(app: str) -> dict[str, str]:
    return tomllib.loads((folder_of(app) / "app.toml").read_text(encoding="utf-8"))


@cache
def load_pages(app: str) -> dict[str, Page]:
    stored = json.loads(lzma.decompress((folder_of(app) / "pages.json.xz").read_bytes()))
    return {one["name"]: _page(one) for one in stored}


def save_pages(app: str, pages: list[Page]) -> None:
    text = json.dumps([_stored(page) for page in pages], ensure_ascii=False, separators=(",", ":"))
    (folder_of(app) / "pages.json.xz").write_bytes(lzma.compress(text.encode(errors="replace"), preset=9))


def _stored(page: Page) -> dict[str, object]:
    snapshot = page.snapshot
    elements = []
    for element in snapshot.elements:
        parts = {name: value for name, default in DEFAULTS.items() if (value := getattr(element, name)) != default}
        parts |= {"flags": " ".join(sorted(element.flags)), "parent": element.parent.index if element.parent else -1}
        elements.append(parts)
    heading = {"name": page.name, "after": page.after, "url": snapshot.url, "title": snapshot.title}
    return heading | {
        "viewport": snapshot.viewport,
        "fresh": page.fresh,
        "pictures": page.pictures,
        "elements": elements,
    }


def _page(stored: dict) -> Page:
    elements: list[Element] = []
    for parts in stored["elements"]:
        parent = elements[parts["parent"]] if parts["parent"] >= 0 else None
        typed = {
            "box": Box(*parts["box"]),
            "flags": frozenset(parts["flags"].split()),
            "options": tuple(parts.get("options", ())),
            "chosen": tuple(parts.get("chosen", ())),
            "parent": parent,
        }
        place = {"ref": len(elements) + 1, "index": len(elements), "depth": parent.depth + 1 if parent else 0}
        element = Element(**parts | typed | place)
        elements.append(element)
        if parent:
            parent.children.append(element)
    for element in reversed(elements):
        element.last = element.children[-1].last if element.children else element.index
    snapshot = Snapshot(stored["url"], stored["title"], elements, tuple(stored["viewport"]))
    pictures = {int(index): pixels for index, pixels in stored["pictures"].items()}
    return Page(stored["name"], stored["after"], snapshot, stored["fresh"], pictures)
