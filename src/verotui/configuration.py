"""Gathers settings. Flags beat the environment, then the project's `verotui.toml`, then the user's."""

import os
import tomllib
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from verotui.files import read_text
from verotui.model.addresses import origin_of
from verotui.model.errors import VerotuiError
from verotui.setting_values import ENVIRONMENT_READERS, READERS
from verotui.settings import Settings

FILE_NAME = "verotui.toml"
VERSION = 1
_OTHER_VARIABLES = {"RAG_ENABLED": "rag", "RAG_INDEX_PATH": "index_path", "RAG_CHUNK_SIZE": "chunk_size"}
_NEVER_ECHOED = ("proxy", "headers", "http_credentials", "variables")


def user_file() -> Path:
    from platformdirs import user_config_path

    return Path(os.environ.get("VEROTUI_USER_SETTINGS") or user_config_path("verotui") / FILE_NAME)


def project_file() -> Path | None:
    """In this folder or above it, but not beyond the root of the repository."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / FILE_NAME).is_file():
            return Path(os.path.relpath(folder / FILE_NAME))
        if (folder / ".git").exists():
            break
    return None


def load_settings(**flags: object) -> Settings:
    """A flag that is None was not given."""
    values: dict[str, Any] = _from_file(user_file())
    if project := project_file():
        chosen = {"workspace": Settings.workspace, "scenarios": Settings.scenarios} | values | _from_file(project)
        values = {name: project.parent / value if isinstance(value, Path) else value for name, value in chosen.items()}
    for variable, name in (_OTHER_VARIABLES | {f"VEROTUI_{name.upper()}": name for name in READERS}).items():
        if given := os.environ.get(variable):
            values[name] = _read(name, given, variable)
    given_flags = {
        name: _read(name, one, "--" + name.replace("_", "-")) for name, one in flags.items() if one is not None
    }
    if env := given_flags.get("env", values.get("env")):
        values |= _environment(str(env))
    if "login" in given_flags and "storage_state" in given_flags:
        raise VerotuiError("--login and --storage-state each say how to start.", "Leave one of them out.")
    if "base_url" not in given_flags and environments():
        values.setdefault("application", "project")
    values |= given_flags
    if "storage_state" in given_flags:
        values["login"] = None
    if values.get("protected"):
        values["heal"] = False
    settings = Settings(**values, flags=tuple(flags.items()))
    if settings.cdp and (settings.connect or settings.browser != "chromium"):
        raise VerotuiError("--cdp works with Chromium only, and not with --connect.", "Leave one of them out.")
    return settings


def switched(settings: Settings, env: str) -> Settings:
    """The flags stay, but for those that belonged to the deployment being left."""
    left = dict.fromkeys(("base_url", "login", "storage_state"))
    folders = {"workspace": settings.workspace, "scenarios": settings.scenarios}
    return load_settings(**dict(settings.flags) | left | folders | {"env": env})


def environments() -> dict[str, dict[str, Any]]:
    """The project's `[environments.NAME]` tables, as settings."""
    path = project_file()
    tables = _table(path).get("environments", {}) if path else {}
    if not isinstance(tables, dict) or not all(isinstance(table, dict) for table in tables.values()):
        raise VerotuiError(f"{path}: each environment needs a table of its own.", "Begin it with [environments.NAME].")
    found = {}
    for name, table in tables.items():
        source = f"{path}: [environments.{name}]"
        _read("env", name, f"{path}: an environment's name")
        values = _settings_in(table, ENVIRONMENT_READERS, source)
        if "base_url" not in values:
            raise VerotuiError(f"{source} has no base_url.", 'Add one: base_url = "https://staging.example.com"')
        found[name] = values | {"origin": origin_of(values["base_url"])}
    return found


def _environment(name: str) -> dict[str, Any]:
    known = environments()
    if name not in known:
        advice = f"Use one of {', '.join(known)}." if known else f"Add [environments.{name}] to {FILE_NAME}."
        raise VerotuiError(f'There is no environment "{name}".', advice)
    return known[name]


def _read(name: str, value: object, source: str) -> object:
    try:
        return (READERS | ENVIRONMENT_READERS)[name](value)
    except ValueError as error:
        given = "" if name in _NEVER_ECHOED else f", not {value!r}"
        raise VerotuiError(f"{source} must be {error}{given}.") from error


def _from_file(path: Path) -> dict[str, Any]:
    table = _table(path)
    if path == project_file():
        table.pop("environments", None)
    return _settings_in(table, READERS, f"{path}:")


def _table(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    text = read_text(path)
    try:
        table = tomllib.loads(text.replace("\u00a0", " "))
    except tomllib.TOMLDecodeError as error:
        advice = 'Write one setting a line, with straight quotes: base_url = "http://localhost:8000"'
        raise VerotuiError(f"{path} is not valid TOML: {error}.", advice) from error
    if (version := table.pop("version", VERSION)) != VERSION:
        raise VerotuiError(f"{path} has version {version!r}, and this verotui knows {VERSION}.", "Upgrade verotui.")
    return table


def _settings_in(table: dict[str, Any], known: Collection[str], source: str) -> dict[str, Any]:
    values = {}
    for key, value in table.items():
        name = key.lower().replace("-", "_")
        if name not in known:
            near = get_close_matches(name, list(known), 1)
            advice = f"Did you mean {near[0]}?" if near else f"The settings are {', '.join(known)}."
            raise VerotuiError(f"{source} {key} is not a setting.", advice)
        values[name] = _read(name, value, f"{source} {key}")
    return values
