"""Suggests the next step, once the last one has passed."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import TYPE_CHECKING

from playwright.async_api import Error

from verotui.assist.next_steps import Suggestion, next_step
from verotui.assist.sentences import Writer
from verotui.browser.dialogs import DialogOpened
from verotui.browser.settling import BRIEF
from verotui.language.masking import MASK
from verotui.memory import history
from verotui.model.errors import StepFailure, VerotuiError
from verotui.model.results import StepResult
from verotui.model.statements import Check, Pointer
from verotui.project.catalog import list_scenarios
from verotui.redaction import HIDDEN

if TYPE_CHECKING:
    from verotui.memory.store import Memory
    from verotui.session.session import Session

MOST_FOLLOWERS = 6


async def suggest(session: Session, memory: Memory | None, done: Sequence[StepResult]) -> Suggestion | None:
    """None also where looking would change the tab, or keep the next step waiting."""
    tabs, last = session.tabs, done[-1] if done else None
    if tabs.has_new or tabs.has_closed or (last and any(one.snapshot.is_large for one in last.choices)):
        return None
    try:
        step, sight = await session.look(BRIEF)
    except (DialogOpened, StepFailure, Error):
        return None
    if sight.snapshot.is_large:
        return None
    if last is None:
        sight.view.fresh = frozenset(sight.elements)
    statements = last.statements if last else ()
    has_checked = bool(statements) and all(isinstance(one, Check) for one in statements)
    is_filling_in = step.trail.recent == step.trail.field or not any(isinstance(one, Pointer) for one in statements)
    field = sight.view.recent if is_filling_in and not has_checked else None
    followers = _followers(session, memory, last, {one.text for one in done[-3:]})
    return await asyncio.to_thread(next_step, Writer(step, sight), followers, field, has_checked=has_checked)


def _followers(session: Session, memory: Memory | None, last: StepResult | None, recent: set[str]) -> Iterator[str]:
    found: list[str] = []
    with suppress(VerotuiError):
        for saved in list_scenarios(session.settings):
            found += [second for first, second in pairwise(("", *saved.steps)) if first == (last.text if last else "")]
    found = [line for line, _ in Counter(found).most_common()]
    if memory:
        found += history.followers(memory, session.tabs.page.url, last)
    lines = (one for one in dict.fromkeys(found) if one not in recent and HIDDEN not in one and MASK not in one)
    yield from list(lines)[:MOST_FOLLOWERS]
