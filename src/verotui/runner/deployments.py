"""`environments.json`: the project's environments as the exported tests read them. It holds no secret."""

import os
from pathlib import Path

from verotui.browser.environment import connection
from verotui.configuration import environments, switched
from verotui.files import versioned_text
from verotui.model.addresses import bare
from verotui.secret_names import evident_secrets, looks_secret
from verotui.settings import Settings
from verotui.variables import SYSTEM_NAMES, headers_by_name
from verotui.vero.export.modules import HEADER

VERSION = 1


def environments_json(settings: Settings, out: Path) -> str:
    """The settings of the export itself are the default; with no `--env` their name is empty."""
    default = settings.env or ""
    every = {name: switched(settings, name) for name in environments()} | {default: settings}
    content = {"default": default, "systemNames": SYSTEM_NAMES.pattern, "envFile": _path_from(out, Path(".env"))}
    text = versioned_text({**content, "environments": {n: _entry(s, out) for n, s in every.items()}}, VERSION)
    return text.replace("{", f'{{ "about": "{HEADER}",', 1)


def _path_from(out: Path, path: Path) -> str:
    return Path(os.path.relpath(path.resolve(), out.resolve())).as_posix()


def _entry(settings: Settings, out: Path) -> dict[str, object]:
    login = settings.login_file(settings.login) if settings.login else settings.storage_state
    names = {"timezone_id": "timezoneId", "ignore_https_errors": "ignoreHTTPSErrors"}
    names["http_credentials"] = "httpCredentials"
    use = {names.get(name, name): value for name, value in connection(settings, str).items()}
    return {
        "baseURL": bare(settings.base_url or ""),
        "origin": settings.origin,
        "timeout": round(settings.timeout * 1000),
        "variables": {
            name: value for name, value in settings.variables if not (looks_secret(name) or evident_secrets(value))
        },
        "headers": {name.lower(): value for name, value in headers_by_name(settings).items()},
        "login": login and _path_from(out, login),
        "use": use | {"viewport": dict(zip(("width", "height"), settings.viewport, strict=True))},
    }
