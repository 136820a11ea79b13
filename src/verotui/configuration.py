"""Gathers settings. Flags beat the environment, then the project's `verotui.toml`, then the user's."""

import math
import os
import re
import tomllib
from collections.abc import Callable, Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from verotui.files import read_text
from verotui.model.errors import VerotuiError
from verotui.model.selectors import Strategy
from verotui.settings import NAME, Settings

FILE_NAME = "verotui.toml"
VERSION = 1
BROWSERS = ("chromium", "firefox", "webkit")
LONGEST_TIMEOUT = 3600
SMALLEST_CHUNK = 32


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


def _name(value: object) -> str:
    if not NAME.fullmatch(_text(value)):
        raise ValueError("a name of letters, digits, - and _")
    return _text(value)


def _locale(value: object) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", _text(value)):
        raise ValueError("a locale such as de-DE")
    return _text(value).replace("_", "-")


def _timezone(value: object) -> str:
    if not re.fullmatch(r"UTC|GMT|[A-Za-z]+(/[\w+-]+)+", _text(value)):
        raise ValueError("a time zone such as Europe/Berlin")
    return _text(value)


def _proxy(value: object) -> str:
    text = _text(value) if "://" in _text(value) else f"http://{_text(value)}"
    if not re.fullmatch(r"(https?|socks5)://([^:@/\s]+:\{\{\w+\}\}@)?[^@/\s]+/?", text):
        raise ValueError("an address such as http://proxy:3128 or http://ada:{{PROXY_PASSWORD}}@proxy:3128")
    return text


def _pairs(value: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict) or not all(
        re.fullmatch(r"[\w-]+", name, re.ASCII) and not isinstance(one, dict | list) for name, one in value.items()
    ):
        raise ValueError('a table of names and values, such as { NAME = "value" }')
    return tuple((name, str(one).lower() if isinstance(one, bool) else str(one)) for name, one in value.items())


def _credentials(value: object) -> tuple[str, str]:
    """The password must be a variable, as the file is committed."""
    given = value if isinstance(value, dict) else {}
    if given.keys() != {"username", "password"} or not re.fullmatch(r"\{\{\w+\}\}", str(given["password"])):
        raise ValueError('{ username = "ada", password = "{{HTTP_PASSWORD}}" }, with a variable for the password')
    return str(given["username"]), given["password"]


def _share(value: object) -> float:
    if not re.fullmatch(r"0?\.\d*[1-9]\d*|1(\.0*)?", str(value).strip()):
        raise ValueError("a number above 0 and at most 1")
    return float(str(value))


def _count(value: object) -> int:
    if not re.fullmatch(r"[1-9]\d{0,4}", str(value).strip()):
        raise ValueError("a whole number from 1 to 99999")
    return int(str(value))


def _chunk_size(value: object) -> int:
    if not re.fullmatch(r"\d{1,4}", str(value).strip()) or int(str(value)) < SMALLEST_CHUNK:
        raise ValueError(f"a number of tokens from {SMALLEST_CHUNK} to 9999")
    return int(str(value))


def _strategies(value: object) -> tuple[str, ...]:
    given = value if isinstance(value, list | tuple) else str(value).split(",")
    names = tuple(re.sub("[-_]", " ", str(name)).strip().lower() for name in given)
    known = [strategy.value for strategy in Strategy if strategy is not Strategy.GIVEN]
    if not set(names) <= set(known):
        raise ValueError(f"a list out of {', '.join(known)}")
    return names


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
    "application": _text,
    "adapt": _flag,
    "patterns": _flag,
    "similarity": _share,
    "success_rate": _share,
    "least_interactions": _count,
    "retention_days": _count,
    "selectors": _strategies,
    "heal": _flag,
    "embeddings": _flag,
    "model": _path,
    "requirements": _path,
    "rag": _flag,
    "index_path": _path,
    "chunk_size": _chunk_size,
    "duplicate_similarity": _share,
    "env": _name,
    "login": _name,
    "storage_state": _path,
    "locale": _locale,
    "timezone": _timezone,
    "proxy": _proxy,
    "verify_certificates": _flag,
}
_IN_BOTH = ("base_url", "timeout", "viewport", "login", "locale", "timezone", "proxy", "verify_certificates")
ENVIRONMENT_READERS: dict[str, Callable[[object], object]] = {name: READERS[name] for name in _IN_BOTH} | {
    "variables": _pairs,
    "headers": _pairs,
    "http_credentials": _credentials,
    "protected": _flag,
}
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


def origin_of(url: str) -> str:
    """As a browser spells it."""
    parts = urlsplit(url.lower())
    host = parts.netloc.rpartition("@")[2].removesuffix({"http": ":80", "https": ":443"}.get(parts.scheme, ""))
    return f"{parts.scheme}://{host if host.isascii() else host.encode('idna').decode()}"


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
