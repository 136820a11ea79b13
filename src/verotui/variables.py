"""Where `{{NAME}}` gets its value, and the one place where secrets are kept."""

import itertools
import json
import os
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote_plus

from verotui.env_files import env_line
from verotui.env_files import read_env_file as read_env_file
from verotui.files import PRIVATE, ensure_workspace, locked, read_text, write_text
from verotui.model.errors import VerotuiError
from verotui.settings import Settings

PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
HIDDEN = "••••"
# A shorter secret may well be part of an ordinary word, so it is hidden only where it stands alone.
HIDDEN_ANYWHERE_FROM = 8

# The operating system or the shell sets these unasked, so they say nothing about the application under test.
SYSTEM_NAMES = re.compile(
    "USER|USERNAME|USERDOMAIN|USERPROFILE|LOGNAME|NAME|UID|EUID|GID|GROUP|GROUPS|MAIL|HOME|HOMEDRIVE|HOMEPATH"
    "|HOST|HOSTNAME|HOSTTYPE|COMPUTERNAME|LOGONSERVER|SESSIONNAME|CLIENTNAME|OS|OSTYPE|MACHTYPE|VENDOR|PLATFORM"
    "|LANG|LANGUAGE|TZ|PATH|PATHEXT|PWD|OLDPWD|TMP|TEMP|TMPDIR|PUBLIC|APPDATA|LOCALAPPDATA|PROGRAMDATA|WINDIR"
    "|SHELL|SHLVL|COMSPEC|PROMPT|TERM|COLORTERM|COLUMNS|LINES|DISPLAY|EDITOR|VISUAL|PAGER|BROWSER|SESSION"
    "|(LC|XDG|SSH|SUDO|TERM|PROCESSOR)_[A-Z_]+"
)

_SECRET_NAME = re.compile(
    r"pass(word|phrase|code|wd)|secret|token|api_?key|credential|(^|_)(pass|pwd|pin|seed)($|_)", re.IGNORECASE
)


def looks_secret(name: str) -> bool:
    return _SECRET_NAME.search(name) is not None


def _upstream_variables() -> dict[str, str]:
    try:
        values = json.loads(os.environ.get("VERO_ENV_VARS") or "{}")
    except ValueError:
        values = None
    if not isinstance(values, dict):
        raise VerotuiError("VERO_ENV_VARS is not a JSON object.", 'Write it as {"NAME": "value"}, or unset it.')
    return {name: value if isinstance(value, str) else json.dumps(value) for name, value in values.items()}


def connection_names(settings: Settings) -> list[str]:
    """The variables that the headers, the HTTP password and the proxy need."""
    texts = [*dict(settings.headers).values(), *(settings.http_credentials or ()), settings.proxy or ""]
    return PLACEHOLDER.findall(" ".join(texts))


class Variables:
    """Looks in the data row, the environment, `VERO_ENV_VARS`, `.env` and `secrets.env`, in that order.

    With a named environment, its own `secrets.env` and its table come before `.env`, which all of them share.
    A variable that the system sets, such as `USER`, comes last of all.
    """

    def __init__(self, settings: Settings, row: Mapping[str, str] | None = None) -> None:
        self.row: Mapping[str, str] = row or {}
        self._workspace, self._confinement = settings.workspace, settings.confinement
        self._table = dict(settings.variables)
        self.secrets_path = settings.private_folder / "secrets.env"
        self._secrets = read_env_file(self.secrets_path, is_own=True)
        own = self._table | self._secrets if settings.env else {}
        self._shared = read_env_file(Path(".env")) | own | _upstream_variables()
        self._hidden = set(self._secrets.values())
        for name in connection_names(settings):
            self.mark_secret(name)

    def get(self, name: str) -> str | None:
        # Windows finds USERNAME under {{username}} too.
        is_system = SYSTEM_NAMES.fullmatch(name.upper() if os.name == "nt" else name)
        for source in (self.row, {} if is_system else os.environ, self._shared, self._secrets, os.environ):
            if name in source:
                if looks_secret(name):
                    self._hidden.add(source[name])
                return source[name]
        return None

    def for_step(self, name: str) -> str | None:
        """Raises `StepFailure` for a name that a server may not read. Data rows and `verotui.toml` are no secret."""
        if (
            self._confinement
            and name not in self.row
            and (name not in self._table or self.get(name) != self._table[name])
        ):
            self._confinement.variable(name)
        return self.get(name)

    @property
    def names(self) -> list[str]:
        """Those of the data row and the files."""
        return [*self.row, *self._shared, *self._secrets]

    def is_secret(self, name: str) -> bool:
        return self.get(name) in self._hidden

    def keep_secret(self, value: str, hint: str) -> str:
        """Stores a value under a name that overwrites nothing, and returns the name."""
        self._hidden.add(value)
        stem = "_".join(re.findall(r"[A-Z0-9]+", hint.upper()))[:40]
        if not stem[:1].isalpha():
            stem = "PASSWORD"
        with locked(ensure_workspace(self._workspace) / "secrets.lock"):
            self._secrets = read_env_file(self.secrets_path, is_own=True)
            name = next((name for name, kept in self._secrets.items() if kept == value == self.get(name)), None)
            if name is None:
                names = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
                name = next(name for name in names if self.get(name) is None)
                self._append(name, value)
        if self._confinement:
            self._confinement.typed.add(name)
        return name

    def give(self, name: str, value: str, *, keep: bool) -> None:
        """Sets a name that had no value, as a secret: in the file, or only for as long as this object lasts."""
        self._hidden.add(value)
        self._shared[name] = value
        if keep:
            with locked(ensure_workspace(self._workspace) / "secrets.lock"):
                self._append(name, value)

    def _append(self, name: str, value: str) -> None:
        before = read_text(self.secrets_path).rstrip("\n") + "\n" if self.secrets_path.exists() else ""
        write_text(self.secrets_path, before + env_line(name, value), mode=PRIVATE)
        self._secrets[name] = value

    def mark_secret(self, name: str) -> None:
        if value := self.get(name):
            self._hidden.add(value)

    def mark_every_secret(self) -> None:
        """A secret is hidden only once it has been read, and a prompt may hold one that no step has read."""
        # Short values in the environment are settings such as MAX_TOKENS=0, and hiding them would eat ordinary text.
        inherited = [name for name, value in os.environ.items() if len(value) >= HIDDEN_ANYWHERE_FROM and name != "PWD"]
        for name in filter(looks_secret, [*inherited, *self.names]):
            self.mark_secret(name)

    def redact(self, text: str, shortest: int = 1) -> str:
        """For what is shown or logged. Never for a recording, where the password `admin` would eat `/admin/`."""
        for secret in sorted(self._hidden, key=len, reverse=True):
            if secret.strip() and len(secret) >= shortest:
                text = _forms_of(secret).sub(HIDDEN, text)
                if "…" in text:
                    text = _without_beginning(secret, text)
        return text


@lru_cache(maxsize=256)
def _forms_of(secret: str) -> re.Pattern[str]:
    """Each character plain or escaped: no two encoders of addresses or JSON escape the same ones."""

    def ways(character: str) -> str:
        if character.isascii() and character.isalnum():
            return character
        escaped = {quote_plus(character, errors="replace"), json.dumps(character)[1:-1]} - {character}
        in_address = "".join(f"%{byte:02x}" for byte in character.encode(errors="replace"))
        return f"(?:(?i:{'|'.join(map(re.escape, {in_address, *map(str.lower, escaped)}))})|{re.escape(character)})"

    pattern = "".join(map(ways, secret))
    return re.compile(pattern if len(secret) >= HIDDEN_ANYWHERE_FROM else rf"(?<![\w{{]){pattern}(?![\w}}])")


def _without_beginning(secret: str, text: str) -> str:
    """A text that was shortened for display may end in the middle of a secret."""
    if secret[:HIDDEN_ANYWHERE_FROM] in text:
        for length in range(min(len(secret) - 1, len(text)), HIDDEN_ANYWHERE_FROM - 1, -1):
            text = text.replace(f"{secret[:length]}…", f"{HIDDEN}…")
    return text
