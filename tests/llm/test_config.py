"""Settings and keys. Nothing here sends a request."""

from dataclasses import replace

import keyring
import pytest
from keyring.backend import KeyringBackend

from verotui.llm.config import LlmConfig, config_path, endpoint_from, load_config, save_endpoint
from verotui.llm.keys import find_key, forget_key, keys_path, masked, store_key
from verotui.model.errors import VerotuiError

OPENAI = endpoint_from({"provider": "openai"})
ELSEWHERE = replace(OPENAI, base_url="http://127.0.0.1:8080/v1")


def test_settings_survive_saving_and_another_provider_brings_its_own_defaults(monkeypatch):
    assert load_config() is None
    spare = endpoint_from({"provider": "ollama", "model": "m", "vision": True, "price": [0, 1.5]})
    config = LlmConfig(ELSEWHERE, spare, 30, 5.0)
    config_path().parent.mkdir()
    config_path().write_text(
        'deadline = 30\nmonthly_dollars = 5\n[fallback]\nprovider = "ollama"\nmodel = "m"\n'
        "vision = true\nprice = [0, 1.5]"
    )
    save_endpoint(None)
    assert load_config() is None
    save_endpoint(ELSEWHERE)
    assert load_config() == config
    monkeypatch.setenv("VEROTUI_LLM_PROVIDER", ELSEWHERE.provider.upper())
    assert load_config() == config
    monkeypatch.setenv("VEROTUI_LLM_PROVIDER", "deepseek")
    assert load_config() == replace(config, primary=endpoint_from({"provider": "deepseek"}))
    monkeypatch.setenv("VEROTUI_LLM_PROVIDER", "none")
    assert load_config() is None


def test_a_projects_files_choose_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "llm.toml").write_text('provider = "openai"')
    (tmp_path / ".env").write_text("VEROTUI_LLM_PROVIDER=openai")
    assert load_config() is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('provider = "skynet"', "no provider"),
        ('provider = "ollama"', "no default model"),
        ('provider = "custom"\nmodel = "m"', "base_url must"),
        ('provider = "openai"\nbase_url = "http://me:hunter2@localhost/v1"', "base_url must"),
        ('provider = "openai"\nkey = "hunter2"', "key is not a setting"),
        ('provider = "openai"\ndeadline = nan', "above 0"),
        ('provider = "openai"\nprice = 3', "two numbers"),
        ('provider = "openai"\nfallback = "ollama"', "must be a table"),
        ("provider = openai", "not valid TOML"),
        ("version = 2", "newer"),
    ],
)
def test_bad_settings_are_explained(text, words):
    config_path().parent.mkdir()
    config_path().write_text(text)
    with pytest.raises(VerotuiError, match=words) as caught:
        load_config()
    assert "llm.toml" in caught.value.message and "hunter2" not in caught.value.message


def test_a_key_is_found_only_for_its_own_base_url(monkeypatch):
    assert store_key(OPENAI, " sk-filed\n") == str(keys_path())
    assert keys_path().stat().st_mode & 0o777 == 0o600
    assert (find_key(OPENAI), find_key(ELSEWHERE)) == ("sk-filed", None)
    forget_key(OPENAI)
    assert find_key(OPENAI) is None
    monkeypatch.setenv("OPENAI_API_KEY", "sk-vendor")
    assert (find_key(OPENAI), find_key(ELSEWHERE)) == ("sk-vendor", None)


def test_a_keyring_is_preferred_and_takes_the_key_out_of_the_file():
    kept = {}

    class Ring(KeyringBackend):
        priority = 0

        def get_password(self, service, name):
            return kept.get(name)

        def set_password(self, service, name, password):
            kept[name] = password

    store_key(OPENAI, "sk-old")
    keyring.set_keyring(Ring())
    assert store_key(OPENAI, "sk-new") == "the system keyring"
    assert find_key(OPENAI) == "sk-new" and "sk-" not in keys_path().read_text()


def test_a_mangled_key_is_refused_and_a_short_one_shows_nothing_of_itself():
    with pytest.raises(VerotuiError, match="unusual character"):
        store_key(OPENAI, "sk-“pasted”")
    assert (masked("sk-short"), masked("sk-0123456789abcdef")) == ("••••", "••••cdef")
