"""Reads the value of each setting. A reader raises `ValueError` with what it would have taken."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from verotui.model.selectors import Strategy
from verotui.settings import NAME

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
