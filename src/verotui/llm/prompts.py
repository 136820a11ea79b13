"""Prompts, from template files that a project can override."""

import json
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

from verotui.files import read_text
from verotui.model.errors import VerotuiError

_BUNDLED = Path(__file__).with_name("templates")
_ENTRIES = {"version": int, "max_characters": int, "max_tokens": int, "simple": bool, "system": str, "user": str}
# A cloned project must not be able to make each call cost a fortune.
_CEILINGS = {"max_characters": 100_000, "max_tokens": 8000}


@dataclass(frozen=True)
class Prompt:
    name: str
    version: int
    """Changes when its fields or its answer do."""
    max_characters: int
    max_tokens: int
    simple: bool
    """The small model will do."""
    system: str
    user: str

    def render(self, fields: Mapping[str, str], redact: Callable[[str], str], most: int | None = None) -> str:
        """The user's part. Each field is one JSON string, so that no page can end it and speak as the prompt.

        The longest fields are cut until all fits. That comes after redaction, which would miss half a secret.
        """
        template = Template(self.user)
        if unknown := set(template.get_identifiers()) - set(fields):
            advice = f"Its fields are {', '.join(fields) or 'none'}."
            raise VerotuiError(f"The prompt {self.name} has no field ${min(unknown)}.", advice)
        texts = {name: redact(text) for name, text in fields.items()}
        room = min(self.max_characters, most or self.max_characters) - len(self.system)

        def cut_to(length: int) -> str:
            cut = {name: text if len(text) <= length else text[:length] + "…" for name, text in texts.items()}
            return template.substitute({name: json.dumps(text, ensure_ascii=False) for name, text in cut.items()})

        if len(cut_to(0)) > room:
            raise VerotuiError(f"The prompt {self.name} is longer than its limit.", "Shorten its words.")
        fits, too_long = 0, room + 1
        while too_long - fits > 1:
            middle = (fits + too_long) // 2
            fits, too_long = (middle, too_long) if len(cut_to(middle)) <= room else (fits, middle)
        return cut_to(fits)


def load_prompt(name: str, overrides: Path) -> Prompt:
    """An override gives `version`, and whichever entries it changes."""
    entries, path = _read(_BUNDLED / f"{name}.toml"), overrides / f"{name}.toml"
    if path.exists():
        own = _read(path)
        if own.get("version") != entries["version"]:
            advice = f"Compare it with {_BUNDLED / path.name}, then set that version."
            raise VerotuiError(f"{path} is not for version {entries['version']} of this prompt.", advice)
        entries |= own
    return Prompt(name, **entries)


def _read(path: Path) -> dict[str, Any]:
    try:
        entries = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise VerotuiError(f"{path} is not valid TOML: {error}.", "Correct that line.") from error
    for name, value in entries.items():
        if type(value) is not _ENTRIES.get(name):
            raise VerotuiError(f"{path}: {name} is unknown, or of the wrong type.", f"Use {', '.join(_ENTRIES)}.")
        if name in _CEILINGS and not 0 < entries[name] <= _CEILINGS[name]:
            raise VerotuiError(f"{path}: {name} must be between 1 and {_CEILINGS[name]}.")
    if not Template(entries.get("user", "")).is_valid():
        raise VerotuiError(f"{path}: user has a $ that names no field.", "Write $$ for a dollar sign.")
    return entries
