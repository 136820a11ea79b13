"""The Vero of the script as it stands, for showing while it is written."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from operator import is_not
from typing import TYPE_CHECKING

from verotui.model.elements import Element
from verotui.model.errors import VerotuiError
from verotui.selectors.proposals import propose
from verotui.session.fixing import ElementPicker
from verotui.session.script import Script, ScriptStep, State
from verotui.session.workbench import Workbench

if TYPE_CHECKING:
    from verotui.session.recorder import Recorder, Rendering


class LiveVero:
    def __init__(self, bench: Workbench) -> None:
        self.problem = ""
        """Why there is none, such as a page file that does not parse."""
        self._bench = bench
        self._recorder: Recorder | None = None
        self._rendering: Rendering | None = None
        self._source: list[object] = []
        self._pick: tuple[object, str] = (None, "")
        self._spelling: asyncio.Task[None] | None = None

    def lines(self, step: ScriptStep | None) -> tuple[list[str], range]:
        """With the places of those that belong to `step`. It renders again only when a recording has changed."""
        script = self._bench.script
        source: list[object] = [script.title, script.feature]
        source += (None if each.state is State.SKIPPED else each.recording or each.group for each in script.steps)
        if len(source) != len(self._source) or any(map(is_not, source, self._source)):
            self._source, self._rendering, self.problem = source, None, ""
            try:
                self._rendering = self._render(script)
            except VerotuiError as error:
                self.problem = error.with_advice
        if (rendering := self._rendering) is None:
            return [], range(0)
        return rendering.lines, rendering.spans.get(script.steps.index(step) if step else -1, range(0))

    def _render(self, script: Script) -> Rendering | None:
        if not (recordings := script.recordings()):
            return None
        from verotui.session.recorder import Recorder

        settings, recorder = self._bench.settings, self._recorder
        if recorder is None or recorder.settings is not settings or recorder.has_setup != script.has_setup:
            recorder = self._recorder = Recorder(settings, has_setup=script.has_setup)
        return recorder.render(recordings, title=script.title, feature=script.feature)

    def for_pick(self, picker: ElementPicker, ready: Callable[[], None]) -> str:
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
