"""The console's own choices: theme, preview mode and keys, in `console.toml` beside the user's settings."""

import json
import os
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from verotui.configuration import user_file
from verotui.console.commands import Keymap
from verotui.console.preview.paint import Mode
from verotui.files import read_text, write_text
from verotui.model.errors import VerotuiError

VERSION = 1


def preferences_path() -> Path:
    return user_file().with_name("console.toml")


@dataclass
class Preferences:
    theme: str = "verotui"
    preview: Mode = Mode.TEXT
    keymap: Keymap = field(default_factory=Keymap)


def load_preferences(*, has_graphics: bool = False) -> Preferences:
    path, preferences = preferences_path(), Preferences(preview=Mode.PICTURE if has_graphics else Mode.TEXT)
    try:
        stored = tomllib.loads(read_text(path).replace("\u00a0", " ")) if path.exists() else {}
        if stored.pop("version", VERSION) != VERSION:
            raise VerotuiError("it was written by a newer verotui.", "Upgrade verotui, or move the file away.")
        preferences.theme = str(stored.pop("theme", preferences.theme))
        preferences.preview = mode_named(str(stored.pop("preview", preferences.preview)))
        keys = stored.pop("keys", {})
        if stored or not isinstance(keys, dict) or not all(isinstance(value, str) for value in keys.values()):
            raise VerotuiError("it has an unknown entry.", 'It takes theme, preview, and [keys] such as fix = "f6".')
        preferences.keymap = Keymap(keys)
    except tomllib.TOMLDecodeError as error:
        raise VerotuiError(f"{path}: {error}.", "Correct that line.") from error
    except VerotuiError as error:
        raise VerotuiError(f"{path}: {error.message}", error.advice) from error
    # Without colours the text mode would be a grey wall.
    if os.environ.get("NO_COLOR"):
        preferences.preview = Mode.PLAIN
    return preferences


def mode_named(name: str) -> Mode:
    try:
        return Mode(name.lower())
    except ValueError:
        raise VerotuiError(f'There is no preview mode "{name}".', f"Use one of {', '.join(Mode)}.") from None


def remember(name: str, value: str) -> None:
    """Sets one top-level entry, and keeps the rest of the file as its owner wrote it."""
    path = preferences_path()
    text = read_text(path) if path.exists() else f"version = {VERSION}\n"
    tables = re.search(r"(?m)^\s*\[", text)
    top, rest = (text[: tables.start()], text[tables.start() :]) if tables else (text, "")
    others = re.sub(rf"(?m)^\s*{name}\s*=.*\n?", "", top)
    write_text(path, f"{name} = {json.dumps(value)}\n{others}{rest}")
