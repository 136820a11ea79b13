"""Prompts, from template files that a project can override."""

import json
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

from verotui.files import read_text
from verotui.llm.template_files import read_template
from verotui.model.errors import VerotuiError
from verotui.model.text import letters_of

_BUNDLED = Path(__file__).with_name("templates")
_ENTRIES = {"version": int, "max_characters": int, "max_tokens": int, "simple": bool, "system": str, "user": str}
_SUFFIXES = (".toml", ".yaml", ".yml", ".txt", ".md")
# The one that a file named `default` stands for.
_DEFAULT_PROMPT = "generate"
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


def load_prompt(name: str, overrides: Path, suite: str = "") -> Prompt:
    """An override gives `version`, and whichever entries it changes. A suite's own comes last, and so wins."""
    bundled = _BUNDLED / f"{name}.toml"
    entries = _checked(_toml(bundled), bundled)
    user = entries["user"]
    for path in _overrides(name, overrides, suite):
        own = _checked(_toml(path) if path.suffix == ".toml" else read_template(path, user), path)
        if own.get("version") != entries["version"]:
            advice = f"Compare it with {bundled}, then set that version."
            raise VerotuiError(f"{path} is not for version {entries['version']} of this prompt.", advice)
        entries |= own
    return Prompt(name, **entries)


def _overrides(name: str, root: Path, suite: str) -> Iterator[Path]:
    folders = [root, root / "shared", root / "shared" / "default"]
    if suite and root.is_dir():
        folders += [one for one in sorted(root.iterdir()) if letters_of(one.name) == letters_of(suite)]
    stems = (name, "default") if name == _DEFAULT_PROMPT else (name,)
    for folder in folders:
        files = sorted(folder.iterdir()) if folder.is_dir() else []
        found = [one for one in files if one.stem.lower() in stems and one.suffix.lower() in _SUFFIXES]
        if len(found) > 1:
            raise VerotuiError(f"{found[0]} and {found[1]} are the same prompt.", "Keep one of them.")
        yield from found


def _toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise VerotuiError(f"{path} is not valid TOML: {error}.", "Correct that line.") from error


def _checked(entries: dict[str, Any], path: Path) -> dict[str, Any]:
    for name, value in entries.items():
        if type(value) is not _ENTRIES.get(name):
            raise VerotuiError(f"{path}: {name} is unknown, or of the wrong type.", f"Use {', '.join(_ENTRIES)}.")
        if name in _CEILINGS and not 0 < entries[name] <= _CEILINGS[name]:
            raise VerotuiError(f"{path}: {name} must be between 1 and {_CEILINGS[name]}.")
    if not Template(entries.get("user", "")).is_valid():
        raise VerotuiError(f"{path}: user has a $ that names no field.", "Write $$ for a dollar sign.")
    return entries
