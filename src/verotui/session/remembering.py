"""Joins a session to the workspace's memory: its steps go in, and corrections come out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from verotui.controls.guide import Guide
from verotui.memory.keys import correction_key
from verotui.model.elements import Fingerprint
from verotui.model.events import Event, Noticed, StepCompleted
from verotui.model.results import Purpose

if TYPE_CHECKING:
    from verotui.memory.store import Memory
    from verotui.session.session import Session


class RememberingGuide(Guide):
    """Knows what testers have corrected, and asks nobody."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory

    def recall(self, wording: str, purpose: Purpose, url: str) -> Fingerprint | None:
        return self.memory.correction(correction_key(url, wording, purpose))


def keep_steps(session: Session, memory: Memory, front_end: str) -> None:
    """Stores every step that the session completes from now on, unless learning is off."""
    if not session.settings.learn:
        return
    session_id = memory.begin_session(front_end, session.settings.base_url)

    def listen(event: Event) -> None:
        if isinstance(event, StepCompleted):
            memory.keep_step(session_id, event.result, session.variables.redact)
            for problem in memory.take_problems():
                session.emit(Noticed(problem))

    session.subscribe(listen)
