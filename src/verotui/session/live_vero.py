"""The Vero of the script as it stands, for showing while it is written."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from verotui.matching.selectors import propose
from verotui.model.elements import Element
from verotui.model.errors import VerotuiError
from verotui.session.fixing import Picker
from verotui.session.script import State, Step
from verotui.session.workbench import Workbench

if TYPE_CHECKING:
    from verotui.session.recorder import Rendering


class LiveVero:
    """Renders again only when a recording has changed."""

    def __init__(self, bench: Workbench) -> None:
        self.problem = ""
        """Why there is none, such as a page file that does not parse."""
        self._bench = bench
        self._rendering: Rendering | None = None
        self._source: list[object] = []
        self._pick: tuple[object, str] = (None, "")
        self._spelling: asyncio.Task[None] | None = None

    def lines(self, step: Step | None) -> tuple[list[str], range]:
        """The text, and which of its lines belong to `step`."""
        script = self._bench.script
        source: list[object] = [script.title, script.feature]
        for each in script.steps:
            source += [None if each.state is State.SKIPPED else each.recording or each.group]
        if len(source) != len(self._source) or any(
            new is not old for new, old in zip(source, self._source, strict=True)
        ):
            self._source = source
            self._render()
        if self._rendering is None:
            return [], range(0)
        first, last = self._rendering.spans.get(script.steps.index(step), (1, 0)) if step else (1, 0)
        return self._rendering.text.splitlines(), range(first - 1, last)

    def _render(self) -> None:
        script, self._rendering, self.problem = self._bench.script, None, ""
        if recordings := script.recordings():
            from verotui.session.recorder import Recorder

            try:
                self._rendering = Recorder(self._bench.settings, has_setup=script.has_setup).render(
                    recordings, title=script.title, feature=script.feature
                )
            except VerotuiError as error:
                self.problem = f"{error.message} {error.advice}"

    def for_pick(self, picker: Picker, ready: Callable[[], None]) -> str:
        """The selector that the highlighted candidate would be saved with; empty until `ready` has been called."""
        from verotui.vero.writer import write_selector

        async def spell(element: Element) -> None:
            attributes = self._bench.settings.test_id_attributes
            proposals = await asyncio.to_thread(propose, element, picker.choice.snapshot, attributes)
            self._pick = (element, write_selector(proposals[0].selector) if proposals else "")
            ready()

        candidate = picker.highlighted
        if candidate is None:
            return ""
        if self._pick[0] is candidate.element:
            return self._pick[1]
        if not self.is_spelling:
            self._spelling = asyncio.create_task(spell(candidate.element))
        return ""

    @property
    def is_spelling(self) -> bool:
        return self._spelling is not None and not self._spelling.done()
