"""Gives the configured language model, with the project's secrets hidden from it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from verotui.llm.config import LlmConfig, load_config
from verotui.model.errors import VerotuiError
from verotui.settings import Settings
from verotui.variables import Variables

if TYPE_CHECKING:
    from verotui.llm.service import Llm


def model_for(
    settings: Settings, variables: Variables, load: Callable[[], LlmConfig | None] = load_config
) -> Llm | None:
    """None if there is none, or the environment is protected. Raises for settings that cannot be read."""
    if settings.protected or (config := load()) is None:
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
