"""The deployment under test. TEST_ENV names one in environments.json, and STORAGE_STATE a saved login."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Error

_HERE = Path(__file__).parent
_FILE = json.loads((_HERE / "environments.json").read_text(encoding="utf-8"))
_NAME = os.environ.get("TEST_ENV") or _FILE["default"]
if _NAME not in _FILE["environments"]:
    raise LookupError(f"TEST_ENV is {_NAME}, which environments.json does not have")
LIVE: dict[str, Any] = _FILE["environments"][_NAME]
for _name, _value in LIVE["variables"].items():
    os.environ.setdefault(_name, _value)


def _before_the_system() -> dict[str, str]:
    """The project's own values for names that the system sets too, such as USER."""
    file = _HERE / _FILE["envFile"]
    text = file.read_text(encoding="utf-8-sig", errors="replace") if file.is_file() else ""
    line = r"""(?m)^[ \t]*(?:export +)?(\w+) *= *(?:(["'])(.*?)\2[ \t]*(?:#.*)?|(.*?)(?:[ \t]+#.*)?[ \t]*)$"""
    values = {name: quoted.replace("\\" + quote, quote) or bare for name, quote, quoted, bare in re.findall(line, text)}
    return {name: one for name, one in (values | LIVE["variables"]).items() if re.fullmatch(_FILE["systemNames"], name)}


_OWN = _before_the_system()


def _filled(setting: Any) -> Any:
    if isinstance(setting, dict):
        return {name: _filled(part) for name, part in setting.items()}
    if isinstance(setting, str):
        return re.sub(r"\{\{\s*(\w+)\s*\}\}", lambda found: {**os.environ, **_OWN}[found[1]], setting)
    return setting


def context_options() -> dict[str, Any]:
    options = {re.sub("(?<=[a-z])(?=[A-Z])|(?<=S)(?=E)", "_", name).lower(): one for name, one in LIVE["use"].items()}
    if login := os.environ.get("STORAGE_STATE") or (LIVE["login"] and _HERE / LIVE["login"]):
        options["storage_state"] = Path(login)
    return dict(_filled(options))


def prepare(browser: Browser) -> None:
    """Only once the browser runs, as it needs the system's own HOME and PATH."""
    os.environ.update(_OWN)
    send_headers(browser)


def send_headers(browser: Browser) -> None:
    """To the environment's origin alone: Playwright's own ways let them follow a redirect to another site."""
    if not (headers := _filled(LIVE["headers"])):
        return
    session = browser.new_browser_cdp_session()

    def add(paused: dict[str, Any]) -> None:
        own = {name.lower(): value for name, value in paused["request"]["headers"].items()}
        entries = [{"name": name, "value": value} for name, value in (own | headers).items()]
        with suppress(Error):
            session.send("Fetch.continueRequest", {"requestId": paused["requestId"], "headers": entries})

    session.on("Fetch.requestPaused", add)
    session.send("Fetch.enable", {"patterns": [{"urlPattern": LIVE["origin"] + "/*"}]})
