"""The Vero of the script as it stands, for showing while it is written."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from functools import partial
from operator import is_not
from typing import TYPE_CHECKING

from verotui.matching.selectors import propose
from verotui.model.elements import Element
from verotui.model.errors import VerotuiError
from verotui.model.results import StepResult
from verotui.session.fixing import Picker
from verotui.session.script import Script, ScriptStep, State
from verotui.session.workbench import Workbench

if TYPE_CHECKING:
    from verotui.session.recorder import Rendering

# All the steps are rendered each time. With more than these, that is done in a thread and with pauses.
MOST_AT_ONCE = 60
PAUSE_PER_SECOND = 9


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
        self._lagging: asyncio.Task[None] | None = None

    def text(self, step: ScriptStep | None, ready: Callable[[], None]) -> tuple[str, range]:
        """With those of its lines that belong to `step`. A long one lags behind until `ready` has been called."""
        script = self._bench.script
        source: list[object] = [script.title, script.feature]
        source += (None if each.state is State.SKIPPED else each.recording or each.group for each in script.steps)
        has_changed = len(source) != len(self._source) or any(map(is_not, source, self._source))
        if has_changed and (self._lagging is None or self._lagging.done()):
            self._source, render = source, partial(self._render, script, script.recordings())
            if len(script.steps) <= MOST_AT_ONCE:
                render()
            else:
                self._lagging = asyncio.create_task(_at_leisure(render, ready))
        if (rendering := self._rendering) is None:
            return "", range(0)
        first, last = rendering.spans.get(script.steps.index(step), (1, 0)) if step else (1, 0)
        return rendering.text, range(first - 1, last)

    def _render(self, script: Script, recordings: list[StepResult]) -> None:
        rendering, problem = None, ""
        if recordings:
            from verotui.session.recorder import Recorder

            try:
                recorder = Recorder(self._bench.settings, has_setup=script.has_setup)
                rendering = recorder.render(recordings, title=script.title, feature=script.feature)
            except VerotuiError as error:
                problem = error.with_advice
        self._rendering, self.problem = rendering, problem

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


async def _at_leisure(render: Callable[[], None], ready: Callable[[], None]) -> None:
    started = time.process_time()
    await asyncio.to_thread(render)
    ready()
    await asyncio.sleep(PAUSE_PER_SECOND * (time.process_time() - started))
    ready()  # For what has changed meanwhile.
