"""A short list of rows over a capture of the page. The tester narrows it by words, or points at any element."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from verotui.model.capture import Capture, TextRun
from verotui.model.elements import Element, Snapshot
from verotui.page.view import View

if TYPE_CHECKING:
    from verotui.assist.targets import Targets

# One for each digit that can name it.
MOST_ROWS = 9


class Row(Protocol):
    @property
    def element(self) -> Element | None: ...
    @property
    def summary(self) -> str: ...


R = TypeVar("R", bound=Row)


class Picker(Generic[R]):
    has_acts = False
    """Whether a row is a whole step, whose act and value can be changed."""
    editing: object = None

    def __init__(self, view: View, capture: Capture | None, changed: Callable[[], None]) -> None:
        self.view, self.capture = view, capture or _sketch(view.snapshot)
        self.query = ""
        self.rows: list[R] = []
        self.position: int | None = None
        """None until a row is pointed at: an Enter that was typed ahead must not act."""
        self.hints: dict[str, Element] = {}
        """While they are shown, what is typed is one of these."""
        self.pointed: Element | None = None
        """What a hint or the mouse has given."""
        self.prompt: str | None = None
        """What the prompt is to hold. Whoever shows the picker takes this."""
        self._start: int | None = None
        self._changed = changed
        self._made: dict[Hashable, list[R]] = {}
        self._search: asyncio.Task[None] | None = None

    @cached_property
    def targets(self) -> Targets:
        from verotui.assist.targets import Targets

        return Targets(self.view)

    @property
    def is_searching(self) -> bool:
        return self._search is not None and not self._search.done()

    async def searched(self) -> None:
        """Until the rows are those of the latest query."""
        if self._search:
            await asyncio.wait([self._search])

    def close(self) -> None:
        if self._search:
            self._search.cancel()

    @property
    def highlighted(self) -> R | None:
        return None if self.position is None or self.hints else self.rows[self.position]

    def move(self, by: int) -> None:
        if self.rows and not self.hints:
            self.position = 0 if self.position is None else (self.position + by) % len(self.rows)

    def search(self, query: str) -> None:
        """A lone digit points at a row; anything longer is looked for among all the page's elements."""
        if query == self.query:
            return
        self.query = query
        if not self.hints:
            self._refresh()
        elif element := self.hints.get(query.strip().lower()):
            self.point_at(element)

    def toggle_hints(self) -> None:
        self.hints, self.prompt, self.query = {} if self.hints else self.targets.hints(), "", ""
        self._refresh()

    def point_at(self, element: Element, start: int = 0) -> None:
        self.pointed, self._start, self.hints, self.prompt, self.query = element, start, {}, "", ""
        self._refresh()

    @property
    def is_secret(self) -> bool:
        """Whether what is being typed must not be shown."""
        return False

    def back(self) -> bool:
        """False if there is nothing to go back to."""
        if not (self.hints or self.pointed):
            return False
        self.pointed, self._start, self.hints, self.prompt, self.query = None, None, {}, "", ""
        self._refresh()
        return True

    @property
    def words(self) -> str:
        return "" if self.query.strip() in ("", *"123456789") else self.query.strip()

    def _maker(self) -> tuple[Hashable, Callable[[], list[R]]]:
        """What the rows now depend on, and what makes them."""
        raise NotImplementedError

    def _first_position(self) -> int | None:
        return 0 if self.words else self._start

    def _refresh(self) -> None:
        if (rows := self._made.get(self._maker()[0])) is not None:
            self._show(rows)
        else:
            self.position = None
            if self._search is None or self._search.done():
                self._search = asyncio.create_task(self._look())

    def _show(self, rows: list[R]) -> None:
        self.rows = rows
        place = int(self.query) - 1 if self.query.strip() and not self.words else self._first_position()
        self.position = place if place is not None and place < len(rows) else None

    async def _look(self) -> None:
        """In a thread, since thousands of rows take seconds, and again if the query has moved on meanwhile."""
        while (wanted := self._maker())[0] not in self._made:
            self._made[wanted[0]] = await asyncio.to_thread(wanted[1])
        self._show(self._made[wanted[0]])
        self._changed()


def _sketch(snapshot: Snapshot) -> Capture:
    """A capture without colours, made from the snapshot itself."""
    height = snapshot.viewport[1]
    runs = [
        TextRun(element.value, element.box, "field")
        if element.tag in ("input", "textarea", "select")
        else TextRun(element.own_text, element.box._replace(height=min(element.box.height, 40)))
        for element in snapshot.elements
        if (element.own_text or element.tag in ("input", "textarea", "select"))
        and "hidden" not in element.flags
        and -2 * height < element.box.y < 4 * height
    ]
    return Capture(snapshot.url, snapshot.title, snapshot.viewport, tuple(runs))
