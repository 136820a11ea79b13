"""A client of the scripted service, with no key but those that a test sets."""

import keyring
import pytest
from keyring.backends import fail

from verotui.llm.config import LlmConfig
from verotui.llm.providers import PROFILES
from verotui.llm.service import Llm
from verotui.variables import Variables


@pytest.fixture(autouse=True)
def _own_keys(tmp_path, monkeypatch):
    monkeypatch.setenv("VEROTUI_USER_SETTINGS", str(tmp_path / "user" / "verotui.toml"))
    monkeypatch.setattr("verotui.llm.service.RETRY_SECONDS", (0, 0))
    for profile in PROFILES.values():
        if profile.key_variable:
            monkeypatch.delenv(profile.key_variable, raising=False)
    keyring.set_keyring(fail.Keyring())


@pytest.fixture
def llm(settings):
    def make(primary, fallback=None, **limits):
        config = LlmConfig(primary.endpoint, fallback and fallback.endpoint, **limits)
        return Llm(config, settings, Variables(settings).redact)

    return make


@pytest.fixture
def choose():
    schema = {
        "type": "object",
        "properties": {"candidate": {"enum": [0, 1, 2]}},
        "required": ["candidate"],
        "additionalProperties": False,
    }

    def ask(model, step="Click Save", **options):
        return model.ask("choose", {"step": step, "candidates": "1 Keep\n2 Store"}, **{"schema": schema, **options})

    return ask
