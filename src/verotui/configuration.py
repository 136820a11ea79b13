"""Gathers settings. Flags beat the environment, then the project's `verotui.toml`, then the user's."""

import math
import os
import re
import tomllib
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from verotui.files import read_text
from verotui.model.errors import VerotuiError
from verotui.settings import Settings

FILE_NAME = "verotui.toml"
VERSION = 1
BROWSERS = ("chromium", "firefox", "webkit")
LONGEST_TIMEOUT = 3600


def _text(value: object) -> str:
    if not isinstance(value, str | Path) or not str(value).strip():
        raise ValueError("text in quotes")
    return str(value).strip()


def _path(value: object) -> Path:
    return Path(_text(value)).expanduser()


def _flag(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ValueError("true or false")
    return word in ("true", "yes", "on", "1")


def _seconds(value: object) -> float:
    try:
        seconds = float(str(value))
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= LONGEST_TIMEOUT:
        raise ValueError(f"a number of seconds, above 0 and at most {LONGEST_TIMEOUT}")
    return seconds


def _address(value: object) -> str:
    """`localhost:8000` means plain HTTP; a bare domain means HTTPS."""
    text = _text(value)
    if "://" not in text:
        local = re.match(r"(localhost|[\d.]+|[^/]+:\d+)($|/)", text)
        text = f"{'http' if local else 'https'}://{text}"
    try:
        parts = urlsplit(text)
        usable = (parts.hostname and parts.port != 0) or parts.scheme == "file"
    except ValueError:
        usable = False
    if not usable or " " in text:
        raise ValueError("an address such as http://localhost:8000")
    return text


def _viewport(value: object) -> tuple[int, int]:
    text = "x".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    size = re.fullmatch(r"\s*([1-9]\d{1,3})\s*[x×X,]\s*([1-9]\d{1,3})\s*", text)
    if not size:
        raise ValueError("a size such as 1280x720")
    return int(size[1]), int(size[2])


def _browser(value: object) -> str:
    if _text(value).lower() not in BROWSERS:
        raise ValueError("chromium, firefox or webkit")
    return _text(value).lower()


def _attributes(value: object) -> tuple[str, ...]:
    names = [str(name).strip() for name in (value if isinstance(value, list | tuple) else str(value).split(","))]
    if not all(re.fullmatch(r"[A-Za-z][\w-]*", name) for name in names):
        raise ValueError('a list of attribute names, such as ["data-testid"]')
    return tuple(names)


READERS: dict[str, Callable[[object], object]] = {
    "workspace": _path,
    "scenarios": _path,
    "base_url": _address,
    "timeout": _seconds,
    "cdp": _address,
    "connect": _address,
    "browser": _browser,
    "browser_path": _text,
    "headed": _flag,
    "viewport": _viewport,
    "test_id_attributes": _attributes,
    "learn": _flag,
    "heal": _flag,
    "embeddings": _flag,
}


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
    for name in READERS:
        if given := os.environ.get(variable := f"VEROTUI_{name.upper()}"):
            values[name] = _read(name, given, variable)
    for name, value in flags.items():
        if value is not None:
            values[name] = _read(name, value, "--" + name.replace("_", "-"))
    settings = Settings(**values)
    if settings.cdp and (settings.connect or settings.browser != "chromium"):
        raise VerotuiError("--cdp works with Chromium only, and not with --connect.", "Leave one of them out.")
    return settings


def _read(name: str, value: object, source: str) -> object:
    try:
        return READERS[name](value)
    except ValueError as error:
        raise VerotuiError(f"{source} must be {error}, not {value!r}.") from error


def _from_file(path: Path) -> dict[str, Any]:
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
    values = {}
    for key, value in table.items():
        name = key.lower().replace("-", "_")
        if name not in READERS:
            near = get_close_matches(name, READERS, 1)
            advice = f"Did you mean {near[0]}?" if near else f"The settings are {', '.join(READERS)}."
            raise VerotuiError(f"{path}: {key} is not a setting.", advice)
        values[name] = _read(name, value, f"{path}: {key}")
    return values
