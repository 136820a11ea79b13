"""Which model to use, from the user's `llm.toml` and the environment.

A project's files are never read here: a cloned project must not decide where prompts and keys are sent.
"""

import json
import math
import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from verotui.configuration import user_file
from verotui.files import read_text, write_text
from verotui.llm.providers import PROFILES, Endpoint, Price
from verotui.model.errors import VerotuiError

VERSION = 1
_TEXTS = ("provider", "base_url", "model", "small_model")
_ENDPOINT = (*_TEXTS, "vision", "price")
_LIMITS = ("deadline", "monthly_dollars", "monthly_tokens")


@dataclass(frozen=True)
class LlmConfig:
    primary: Endpoint
    fallback: Endpoint | None = None
    deadline: float = 60.0
    """Seconds for one question, with all its retries and its fallback."""
    monthly_dollars: float | None = None
    monthly_tokens: float | None = None
    has_general_key: bool = True
    """Whether the primary is the service for which `VEROTUI_LLM_KEY` was set."""


def config_path() -> Path:
    return user_file().with_name("llm.toml")


def load_config(*, overridden: bool = True) -> LlmConfig | None:
    """None if no provider is set."""
    path = config_path()
    given = {name: value for name in _TEXTS if (value := os.environ.get(f"VEROTUI_LLM_{name.upper()}"))}
    given = given if overridden else {}
    try:
        table = _stored(path)
        stored = str(table.get("provider", "none")).strip().lower()
        provider = given.get("provider", stored).strip().lower()
        if provider != stored:
            # The file's address and model belong to another provider.
            table = {name: value for name, value in table.items() if name not in _ENDPOINT}
        table |= given
        if provider == "none":
            return None
        limits: dict[str, Any] = {name: _positive(name, table.pop(name)) for name in _LIMITS if name in table}
        fallback = table.pop("fallback", None)
        return LlmConfig(endpoint_from(table), None if fallback is None else endpoint_from(fallback), **limits)
    except VerotuiError as error:
        source = f"{path} with VEROTUI_LLM_*" if given else path
        raise VerotuiError(f"{source}: {error.message}", error.advice) from error


def stored_limits() -> dict[str, Any]:
    """The deadline and the budget, which hold whichever provider is asked."""
    return {name: _positive(name, value) for name, value in _stored(config_path()).items() if name in _LIMITS}


def save_endpoint(endpoint: Endpoint | None) -> None:
    """None turns the model off. The budget and the fallback stay as they are."""

    def lines(table: Mapping[str, object]) -> list[str]:
        return [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in table.items() if value]

    before, primary = _stored(config_path()), vars(endpoint) if endpoint else {"provider": "none"}
    rows = lines({"version": VERSION, **primary, **{name: before.get(name) for name in _LIMITS}})
    if isinstance(before.get("fallback"), Mapping):
        rows += ["", "[fallback]", *lines(before["fallback"])]
    write_text(config_path(), "\n".join(rows) + "\n")


def endpoint_from(table: object) -> Endpoint:
    """Fills in the provider's defaults."""
    if not isinstance(table, Mapping):
        raise VerotuiError("fallback must be a table.", "Write [fallback], and its provider on the next line.")
    if unknown := [name for name in table if name not in _ENDPOINT]:
        advice = f"Use {', '.join((*_ENDPOINT, *_LIMITS))}. A key belongs in the environment or the keyring."
        raise VerotuiError(f"{unknown[0]} is not a setting here.", advice)
    if bad := [name for name in _TEXTS if not isinstance(table.get(name, ""), str)]:
        raise VerotuiError(f"{bad[0]} must be text in quotes.")
    provider, base_url, model, small_model = (table.get(name, "").strip() for name in _TEXTS)
    profile = PROFILES.get(provider.lower())
    if profile is None:
        raise VerotuiError(f'There is no provider "{provider}".', f"Use one of {', '.join(PROFILES)}.")
    if not (model or profile.model):
        raise VerotuiError(f"The provider {provider} has no default model.", "Set model.")
    if not isinstance(vision := table.get("vision", False), bool):
        raise VerotuiError("vision must be true or false.")
    address, price = _address(base_url or profile.base_url), _price(table.get("price"))
    return Endpoint(provider.lower(), address, model or profile.model, small_model, vision, price)


def _stored(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(read_text(path).replace("\u00a0", " ")) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise VerotuiError(f"It is not valid TOML: {error}.", 'Write one setting a line: model = "name"') from error
    if table.pop("version", VERSION) != VERSION:
        raise VerotuiError("It was written by a newer verotui.", "Upgrade verotui.")
    return table


def _address(text: str) -> str:
    try:
        parts = urlsplit(text)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        usable = usable and not (parts.username or parts.password or parts.query or parts.fragment)
    except ValueError:
        usable = False
    if not usable or not text.isprintable() or " " in text:
        # The address is not repeated, as it may hold a password.
        raise VerotuiError("base_url must be a plain address.", "Write it as http://localhost:8080/v1")
    return text.rstrip("/")


def _positive(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < math.inf:
        raise VerotuiError(f"{name} must be a number above 0.")
    return value


def _price(value: object) -> Price | None:
    match value:
        case None:
            return None
        case [int() | float() as read, int() | float() as written] if 0 <= read < math.inf and 0 <= written < math.inf:
            return Price(read, written)
    raise VerotuiError("price must be two numbers.", "Give the dollars for a million tokens in and out: [2.5, 10]")
