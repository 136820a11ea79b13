"""A language model's second opinion on a failure. Nothing that it says is run."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from verotui.diagnosis import history
from verotui.llm.messages import TEXT, record_of
from verotui.settings import Settings

if TYPE_CHECKING:
    from verotui.llm.service import Llm

_OPINION = record_of(
    diagnosis=TEXT,
    fixes={"type": "array", "items": record_of(description=TEXT, code=TEXT, location=TEXT)},
    prevention=TEXT,
)


async def consult(
    model: Llm,
    settings: Settings,
    scenario: str,
    failure: Mapping[str, Any],
    on_text: Callable[[str], None] | None = None,
) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The opinion, and notices for the tester. `failure` has at least the `step` and its local `diagnosis`."""
    past = history.similar(settings, failure["diagnosis"]["cause"], failure["step"])
    fields = {
        "scenario": scenario,
        "failure": json.dumps(failure, ensure_ascii=False),
        "history": "\n".join(map(str, past)),
    }
    answer = await model.ask("diagnose", fields, schema=_OPINION, on_text=on_text)
    return answer.data, answer.notices
