"""Where `{{NAME}}` gets its value, and the one place where secrets are kept."""

import itertools
import json
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from verotui.env_files import env_line, read_env_file
from verotui.files import PRIVATE, ensure_workspace, locked, read_text, write_text
from verotui.fresh_values import fresh_values
from verotui.model.errors import VerotuiError
from verotui.model.values import Environment, Value
from verotui.redaction import HIDDEN_ANYWHERE_FROM, PLACEHOLDER, Secrets
from verotui.secret_names import basic_password, evident_secrets, is_secret_header, looks_secret, secret_kind
from verotui.settings import Settings

# The operating system or the shell sets these unasked, so they say nothing about the application under test.
SYSTEM_NAMES = re.compile(
    "USER|USERNAME|USERDOMAIN|USERPROFILE|LOGNAME|NAME|UID|EUID|GID|GROUP|GROUPS|MAIL|HOME|HOMEDRIVE|HOMEPATH"
    "|HOST|HOSTNAME|HOSTTYPE|COMPUTERNAME|LOGONSERVER|SESSIONNAME|CLIENTNAME|OS|OSTYPE|MACHTYPE|VENDOR|PLATFORM"
    "|LANG|LANGUAGE|TZ|PATH|PATHEXT|PWD|OLDPWD|TMP|TEMP|TMPDIR|PUBLIC|APPDATA|LOCALAPPDATA|PROGRAMDATA|WINDIR"
    "|SHELL|SHLVL|COMSPEC|PROMPT|TERM|COLORTERM|COLUMNS|LINES|DISPLAY|EDITOR|VISUAL|PAGER|BROWSER|SESSION"
    "|(LC|XDG|SSH|SUDO|TERM|PROCESSOR)_[A-Z_]+"
)


def _upstream_variables() -> dict[str, str]:
    try:
        values = json.loads(os.environ.get("VERO_ENV_VARS") or "{}")
    except ValueError:
        values = None
    if not isinstance(values, dict):
        raise VerotuiError("VERO_ENV_VARS is not a JSON object.", 'Write it as {"NAME": "value"}, or unset it.')
    return {name: value if isinstance(value, str) else json.dumps(value) for name, value in values.items()}


def headers_by_name(settings: Settings) -> dict[str, str]:
    """With a variable in the place of a secret that the settings spell out: `{{AUTHORIZATION}}`."""
    return {
        name: f"{{{{{_stem(name)}}}}}" if is_secret_header(name) and "{{" not in value else value
        for name, value in settings.headers
    }


def _stem(hint: str) -> str:
    stem = "_".join(re.findall(r"[A-Z0-9]+", hint.upper()))[:40]
    return stem if stem[:1].isalpha() and not SYSTEM_NAMES.fullmatch(stem) else "PASSWORD"


def connection_names(settings: Settings) -> list[str]:
    """The variables that the headers, the HTTP password and the proxy need."""
    texts = [*headers_by_name(settings).values(), *(settings.http_credentials or ()), settings.proxy or ""]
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
        self.secrets = Secrets()
        self.renew()
        self._learn_secrets(settings)

    def renew(self) -> None:
        """For another run of a scenario."""
        self._fresh = fresh_values()
        self.fresh_in_use: dict[str, str] = {}

    def _learn_secrets(self, settings: Settings) -> None:
        """A page may show one before any step has read it."""
        for name, value in self._secrets.items():
            self.secrets.add(value, name, in_use=False)
        for name, value in (*self.row.items(), *self._shared.items(), *os.environ.items()):
            if secret_kind(name) and len(value) >= HIDDEN_ANYWHERE_FROM and not SYSTEM_NAMES.fullmatch(name):
                self.secrets.add(value, name, in_use=False)
        for name in connection_names(settings):
            self.mark_secret(name)
        for address in filter(None, (settings.base_url, settings.cdp, settings.connect)):
            for start, end, kind in evident_secrets(address):
                self.secrets.add(address[start:end], kind)
        for name, value in settings.headers:
            if is_secret_header(name) and "{{" not in value:
                credential = value.rpartition(" ")[2]
                for part in (value, credential, basic_password(credential) or ""):
                    self.secrets.add(part, name)

    def get(self, name: str) -> str | None:
        value = self._value(name)
        if value and (looks_secret(name) or value == self._secrets.get(name)):
            self.secrets.add(value, name)
        return value

    def _value(self, name: str) -> str | None:
        # Windows finds USERNAME under {{username}} too.
        is_system = SYSTEM_NAMES.fullmatch(name.upper() if os.name == "nt" else name)
        sources = (self.row, {} if is_system else os.environ, self._shared, self._secrets, os.environ, self._fresh)
        return next((source[name] for source in sources if name in source), None)

    def for_step(self, name: str) -> str | None:
        """Raises `StepFailure` for a name that a server may not read. Data rows and `verotui.toml` are no secret."""
        if name in self._fresh and self._value(name) == self._fresh[name]:
            return self.fresh_in_use.setdefault(name, self._fresh[name])
        if (
            self._confinement
            and name not in self.row
            and (name not in self._table or self.get(name) != self._table[name])
        ):
            self._confinement.variable(name)
        value = self.get(name)
        if value and value not in self.secrets.names:
            for start, end, kind in evident_secrets(value):
                self.secrets.add(value[start:end], kind)
        return value

    @property
    def names(self) -> list[str]:
        """Those of the data row and the files."""
        return [*self.row, *self._shared, *self._secrets]

    def is_secret(self, name: str) -> bool:
        return self.get(name) in self.secrets.names

    def keep_secret(self, value: str, hint: str) -> str:
        """Stores a value under a name that overwrites nothing, and returns the name."""
        stem = _stem(hint)
        with locked(ensure_workspace(self._workspace) / "secrets.lock"):
            self._secrets = read_env_file(self.secrets_path, is_own=True)
            name = next((name for name, kept in self._secrets.items() if kept == value == self._value(name)), None)
            if name is None:
                names = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
                name = next(name for name in names if self._value(name) is None)
                self._append(name, value)
        self.secrets.add(value, name)
        if self._confinement:
            self._confinement.typed.add(name)
        return name

    def give(self, name: str, value: str, *, keep: bool) -> None:
        """Sets a name that had no value, as a secret: in the file, or only for as long as this object lasts."""
        self.secrets.add(value, name)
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
            self.secrets.add(value, name)

    def mark_every_secret(self) -> None:
        """A secret is hidden only once it has been read, and a prompt may hold one that no step has read."""
        # Short values in the environment are settings such as MAX_TOKENS=0, and hiding them would eat ordinary text.
        inherited = [name for name, value in os.environ.items() if len(value) >= HIDDEN_ANYWHERE_FROM and name != "PWD"]
        for name in filter(looks_secret, [*inherited, *self.names]):
            self.secrets.add(self._value(name) or "", name, in_use=False)

    def redact(self, text: str, shortest: int = 1) -> str:
        """For what is shown or logged. Never for a recording, where the password `admin` would eat `/admin/`."""
        return self.secrets.redact(text, shortest)

    def parts_of(self, text: str, *, ordinary: bool = True, value_of: Callable[[str], str] = str) -> list[Value]:
        """For a recording: the text with a variable for each secret. Another spelling of one gets its own."""
        parts: list[Value] = []
        done = 0
        for start, end, kind in self.secrets.find(text, recording=True, ordinary=ordinary):
            value = value_of(text[start:end])
            name = self.secrets.names.get(value, kind)
            if self._confinement or self._value(name) != value:
                name = self.keep_secret(value, re.sub(r"_\d+$", "", name))
            parts += [text[done:start], Environment(name)]
            done = end
        return [part for part in (*parts, text[done:]) if part != ""] or [""]

    def with_names(self, line: str) -> str:
        """A step's words or an address, with `{{NAME}}` for each secret."""
        for secret in self.secrets.private:
            # An ordinary word may be there by chance, but not where it is all of a quotation.
            if f'"{secret}"' in line and self._value(name := self.secrets.names[secret]) == secret:
                line = line.replace(f'"{secret}"', f'"{{{{{name}}}}}"')
        parts = self.parts_of(line, ordinary=False)
        return "".join(f"{{{{{part.name}}}}}" if isinstance(part, Environment) else str(part) for part in parts)
