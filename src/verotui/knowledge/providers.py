"""Which models serve requirements: verotui's own, unless `RAG_*` or `OLLAMA_*` say otherwise.

These are read from the environment alone. A cloned project's `.env` must not decide where text and keys are sent.
"""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from verotui.embeddings.local import LocalModel, shared_model
from verotui.embeddings.service import FIRST_SECONDS, MODEL_VARIABLE, URL_VARIABLE, ServiceModel
from verotui.env_files import read_env_file
from verotui.llm.access import model_for
from verotui.llm.config import LlmConfig, endpoint_from, load_config, stored_limits
from verotui.llm.providers import PROFILES
from verotui.model.errors import VerotuiError
from verotui.settings import Settings
from verotui.variables import Variables

if TYPE_CHECKING:
    from verotui.llm.service import Llm

EMBEDDING_MODELS = {"ollama": "nomic-embed-text", "openai": "text-embedding-3-small"}


def _given(name: str) -> str:
    return os.environ.get(name, "").strip()


def ignored_variables() -> list[str]:
    """Those that `.env` sets in vain."""
    names = read_env_file(Path(".env"))
    return [name for name in names if name.startswith(("RAG_", "OLLAMA_")) and name not in os.environ]


def _ollama_address() -> str:
    if not (address := _given("OLLAMA_ENDPOINT")):
        return ""
    address = (address if "://" in address else f"http://{address}").rstrip("/")
    address = address.removesuffix("/api/generate").removesuffix("/api").removesuffix("/v1") + "/v1"
    try:
        return endpoint_from({"provider": "ollama", "base_url": address, "model": "any"}).base_url
    except VerotuiError as error:
        raise VerotuiError("OLLAMA_ENDPOINT must be a plain address.", "Write it as http://localhost:11434") from error


def embedding_model(settings: Settings) -> LocalModel | None:
    """None if searches go by keywords alone. It is not loaded yet."""
    provider = _given("RAG_EMBEDDING_PROVIDER").lower()
    if provider == "none" or not (provider or settings.embeddings):
        return None
    if provider == "ollama":
        address = _ollama_address() or PROFILES["ollama"].base_url
        return ServiceModel(address, EMBEDDING_MODELS[provider], "", FIRST_SECONDS)
    if provider == "openai":
        profile = PROFILES[provider]
        if not _given(profile.key_variable):
            raise VerotuiError("RAG_EMBEDDING_PROVIDER is openai, which needs a key.", "Set OPENAI_API_KEY.")
        return ServiceModel(profile.base_url, EMBEDDING_MODELS[provider], profile.key_variable, FIRST_SECONDS)
    if provider not in ("", "local"):
        advice = f"Use local, ollama, openai or none. {URL_VARIABLE} and {MODEL_VARIABLE} set any other service."
        raise VerotuiError(f'RAG_EMBEDDING_PROVIDER cannot be "{provider}".', advice)
    if address := _given(URL_VARIABLE):
        return LocalModel(settings.model) if provider else ServiceModel(address, seconds=FIRST_SECONDS)
    return shared_model(settings.model)


def llm_config() -> LlmConfig | None:
    provider = _given("RAG_LLM_PROVIDER").lower()
    if provider == "none":
        return None
    if provider and provider not in PROFILES:
        raise VerotuiError(f'RAG_LLM_PROVIDER cannot be "{provider}".', f"Use none, {', '.join(PROFILES)}.")
    own = load_config()
    if not provider and own is None:
        return None
    table: dict[str, object] = {"provider": provider}
    if own and provider in ("", own.primary.provider):
        table = {name: value for name, value in vars(own.primary).items() if value}
    if table["provider"] == "ollama":
        given = {"base_url": _ollama_address(), "model": _given("OLLAMA_MODEL")}
        table |= {name: value for name, value in given.items() if value}
        if "model" not in table:
            raise VerotuiError("RAG_LLM_PROVIDER is ollama, which has no default model.", "Set OLLAMA_MODEL.")
    elif table == {"provider": "custom"}:
        raise VerotuiError("RAG_LLM_PROVIDER is custom, but no such service is set.", "Set it with verotui config.")
    endpoint = endpoint_from(table)
    if own and endpoint.base_url == own.primary.base_url:
        return replace(own, primary=endpoint)
    # Neither the key nor the fallback of another service is this one's.
    return LlmConfig(endpoint, has_general_key=False, **stored_limits())


def language_model(settings: Settings, variables: Variables) -> Llm | None:
    """None if there is none, or the environment is protected."""
    return model_for(settings, variables, llm_config)
