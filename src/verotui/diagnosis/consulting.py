"""The configured language model, and its second opinion on a failure. Nothing that it says is run."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from verotui.diagnosis import history
from verotui.llm.config import load_config
from verotui.model.errors import VerotuiError
from verotui.settings import Settings
from verotui.variables import Variables

if TYPE_CHECKING:
    from verotui.llm.service import Llm

TEXT = {"type": "string"}


def record_of(**properties: Mapping[str, Any]) -> dict[str, Any]:
    """A JSON Schema in the strict form that every provider takes."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


_OPINION = record_of(
    diagnosis=TEXT,
    fixes={"type": "array", "items": record_of(description=TEXT, code=TEXT, location=TEXT)},
    prevention=TEXT,
)


def model_for(settings: Settings, variables: Variables) -> Llm | None:
    """None if there is none, or the environment is protected. Raises for settings that cannot be read."""
    if settings.protected or (config := load_config()) is None:
        return None
    from verotui.llm.service import Llm

    variables.mark_every_secret()
    return Llm(config, settings, variables.redact)


def require_model(settings: Settings, variables: Variables) -> Llm:
    if model := model_for(settings, variables):
        return model
    if settings.protected:
        raise VerotuiError("This environment is protected, so no language model is asked.", "Use another.")
    raise VerotuiError("No language model is set.", "Set one with verotui config, or :settings in the console.")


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
