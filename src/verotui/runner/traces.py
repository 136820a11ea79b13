"""Copies a Playwright trace without the secrets in its actions, snapshots, requests and resources."""

import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from verotui.redaction import HIDDEN, HIDDEN_ANYWHERE_FROM, Secrets
from verotui.secret_names import is_secret_header, secret_kind

# The viewer goes by these, so the password "frame" must leave them alone.
_STRUCTURE = frozenset(
    (
        "type",
        "class",
        "method",
        "callId",
        "pageId",
        "frameId",
        "sha1",
        "_sha1",
        "file",
        "_file",
        "snapshotName",
        "phase",
    )
)
_LOGIN_STATE = ("storageState", "httpCredentials", "proxy")
_TAG = re.compile(r"(<[^<>]*>)")


def copy_without_secrets(raw: Path, path: Path, secrets: Secrets) -> None:
    """If there was a secret in it, the film strip is left out: its pictures cannot be searched."""
    cleaner = _Cleaner(secrets)
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(raw) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as copy:
        logs = {
            name: [cleaner.event(json.loads(line)) for line in source.read(name).splitlines() if line.strip()]
            for name in source.namelist()
            if name.endswith((".trace", ".network"))
        }
        film = [event for events in logs.values() for event in events if event.get("type") == "screencast-frame"]
        pictures = {Path(event.get("file") or event["sha1"]).name for event in film}
        later = [name for name in source.namelist() if Path(name).name in pictures]
        for name in source.namelist():
            if name not in logs and name not in later:
                copy.writestr(name, cleaner.resource(source.read(name)))
        for name in () if cleaner.has_found else later:
            copy.writestr(name, source.read(name))
        for name, events in logs.items():
            kept = (one for one in events if not (cleaner.has_found and one.get("type") == "screencast-frame"))
            copy.writestr(name, "".join(json.dumps(event) + "\n" for event in kept))


def _texts_of(node: Any) -> Iterator[tuple[list[Any], int]]:
    """An element of a snapshot is a list: its tag, its attributes and then its children."""
    for place, child in enumerate(node[1:], 1) if isinstance(node, list) else ():
        yield from [(node, place)] if isinstance(child, str) else _texts_of(child)


class _Cleaner:
    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        self._scripts: set[object] = set()
        self.has_found = False

    def event(self, event: dict[str, Any]) -> dict[str, Any]:
        # What verotui's own scripts are given and answer is the page's text in pieces, too small to recognise.
        if str(event.get("method")).startswith(("eval", "waitForFunction")):
            self._scripts.add(event.get("callId"))
            event["params"] = {name: one for name, one in event.get("params", {}).items() if name == "selector"}
        elif event.get("callId") in self._scripts:
            self._cleaned(event.pop("result", None))
        cleaned: dict[str, Any] = self._cleaned(event)
        if event.get("type") == "frame-snapshot":
            self._hide_across(list(_texts_of(cleaned["snapshot"].get("html"))))
        return cleaned

    def resource(self, data: bytes) -> bytes:
        """What is no text cannot be mended, so it is emptied if it holds a secret."""
        if b"\0" not in data:
            parts = _TAG.split(self._text(data.decode(errors="surrogateescape")))
            self._hide_across([(parts, place) for place in range(0, len(parts), 2)])
            return "".join(parts).encode(errors="surrogateescape")
        readings = (data.decode(errors="replace"), data.replace(b"\0", b"").decode(errors="replace"))
        return b"" if any(self._secrets.find(text, shortest=6) for text in readings) else data

    def _text(self, text: str) -> str:
        cleaned = self._secrets.redact(text)
        self.has_found |= cleaned != text
        return cleaned

    def _hide_across(self, pieces: list[tuple[list[Any], int]]) -> None:
        """Markup may cut a secret in pieces, as a highlighted search does. Each is a list and a place in it."""
        found = self._secrets.find("".join(holder[place] for holder, place in pieces), shortest=HIDDEN_ANYWHERE_FROM)
        self.has_found |= bool(found)
        start = 0
        for holder, place in pieces if found else ():
            text, end = holder[place], start + len(holder[place])
            for one in (one for one in reversed(found) if text and one.start < end and start < one.end):
                holder[place] = holder[place][: max(0, one.start - start)] + HIDDEN + holder[place][one.end - start :]
            start = end

    def _cleaned(self, part: Any, key: str = "") -> Any:
        if isinstance(part, str):
            return part if key in _STRUCTURE else self._text(part)
        if isinstance(part, list):
            return [self._cleaned(one, key) for one in part]
        if not isinstance(part, dict):
            return part
        name = str(part.get("name", ""))
        is_header = key.lower().endswith("headers") and (is_secret_header(name) or name.lower() == "set-cookie")
        if "value" in part and (is_header or key == "cookies" or (key != "html" and secret_kind(name))):
            part = part | {"value": HIDDEN}
        # A code that is spread over boxes of one character each cannot be recognised.
        if part.get("__playwright_value_") and (part.get("type") == "password" or part.get("maxlength") == "1"):
            part = part | {"__playwright_value_": HIDDEN}
        return {
            self._text(one) if key == "html" else one: self._cleaned(value, "html" if key == "html" else one)
            for one, value in part.items()
            if one not in _LOGIN_STATE
        }
