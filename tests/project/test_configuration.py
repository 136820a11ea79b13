from pathlib import Path

import pytest

from verotui.configuration import load_settings
from verotui.model.errors import VerotuiError
from verotui.variables import Variables


def test_flags_beat_the_environment_then_the_project_then_the_user(write, monkeypatch):
    user = write("user.toml", 'timeout = 1\nviewport = "100x100"\nbrowser = "webkit"\nheaded = true')
    write("verotui.toml", 'timeout = 2\r\nviewport = [200, 200]\r\nbrowser = "firefox"'.encode("utf-16"))
    monkeypatch.setenv("VEROTUI_USER_SETTINGS", str(user))
    monkeypatch.setenv("VEROTUI_TIMEOUT", "3")
    monkeypatch.setenv("VEROTUI_VIEWPORT", "300x300")
    found = load_settings(timeout="4", base_url="localhost:8000")
    assert (found.timeout, found.viewport, found.browser, found.headed) == (4, (300, 300), "firefox", True)
    assert found.base_url == "http://localhost:8000"


def test_a_subfolder_uses_the_projects_folders(write, monkeypatch):
    write("verotui.toml", 'scenarios = "e2e"')
    monkeypatch.chdir(write("sub/a", "").parent)
    assert (load_settings().scenarios, load_settings().workspace) == (Path("../e2e"), Path("../.verotui"))


@pytest.mark.parametrize(
    ("text", "message"),
    [("timout = 3", "not a setting"), ("timeout = -1", "seconds"), ("version = 2", "version 2"), ("a = ", "line 1")],
)
def test_a_bad_setting_is_named(text, message, write):
    write("verotui.toml", text + "\n")
    with pytest.raises(VerotuiError, match=message):
        load_settings()


def test_a_row_beats_the_environment_then_the_env_file(write, settings, monkeypatch):
    write(".env", "\ufeffA=file\r\nB=file\r\nexport C = 'a $B # c'\r\n")
    monkeypatch.setenv("A", "environment")
    monkeypatch.setenv("B", "environment")
    monkeypatch.setenv("VERO_ENV_VARS", '{"D": 4}')
    assert list(map(Variables(settings, {"A": "row"}).get, "ABCDE")) == ["row", "environment", "a $B # c", "4", None]


def test_the_project_beats_what_the_system_sets_but_not_what_ci_sets(write, settings, monkeypatch):
    write(".env", "USER=ada\nPASSWORD=file")
    write(settings.workspace / "secrets.env", "PWD=kept")
    for name in ("USER", "PWD", "LANG", "PASSWORD"):
        monkeypatch.setenv(name, "shell")
    assert list(map(Variables(settings).get, ("USER", "PWD", "LANG", "PASSWORD"))) == ["ada", "kept", "shell", "shell"]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r'"C:\new"', r"C:\new"),
        (r'"C:\temp\"  # a folder', "C:\\temp\\"),
        (r"'C:\temp\'", "C:\\temp\\"),
        (r'"\\server\share"', r"\\server\share"),
        (r"C:\new", r"C:\new"),
        (r'"say \"hi\""', 'say "hi"'),
        ('"two\nlines"', "two\nlines"),
    ],
)
def test_a_value_in_the_env_file_means_what_it_shows(written, value, write, settings):
    write(".env", f'A={written}\nB=""\nC="x"\n')
    assert list(map(Variables(settings).get, "ABC")) == [value, "", "x"]


@pytest.mark.parametrize("secret", ["plain", 'a" #x', r"C:\new", "a\"b'c\\n$HOME #x", " two\nlines ", "ends\\"])
def test_a_secret_is_kept_privately_and_overwrites_nothing(secret, write, settings):
    assert Variables(settings).keep_secret("first", "Password") == "PASSWORD"
    assert Variables(settings).keep_secret(secret, "Password") == "PASSWORD_2"
    assert Variables(settings).keep_secret("last", "Password") == "PASSWORD_3"
    assert Variables(settings).keep_secret(secret, "Password") == "PASSWORD_2"
    assert [Variables(settings).get(name) for name in ("PASSWORD", "PASSWORD_2")] == ["first", secret]
    assert (settings.workspace / "secrets.env").stat().st_mode & 0o777 == 0o600
    assert (settings.workspace / ".gitignore").read_text() == "*\n"


def test_redaction_finds_encoded_secrets_and_spares_longer_words(write, settings):
    variables = Variables(settings)
    variables.keep_secret("open sesame&co", "Password")
    variables.keep_secret("admin", "Password")
    assert variables.redact("?p=open+sesame%26co admin administrator") == "?p=•••• •••• administrator"
