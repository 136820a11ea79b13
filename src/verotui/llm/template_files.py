"""Reads a prompt that a project keeps as text or YAML, with `{{placeholders}}`."""

import re
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

from verotui.files import read_text
from verotui.model.errors import VerotuiError

_PLACEHOLDER = re.compile(r"\{\{\s*([^{}]*?)\s*\}\}")
_INVISIBLE = str.maketrans("\u00a0\u202f", "  ", "\u200b\ufeff\x1a")
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n\s*---[ \t]*\n(.*)", re.DOTALL)
_VERSION_LINE = re.compile(r"\s*#?\s*version\s*[:=]\s*(\S+)[ \t]*\n(.*)", re.DOTALL | re.IGNORECASE)
_NOTES = ("name", "description")


def read_template(path: Path, bundled: str) -> dict[str, Any]:
    """Its entries, with `user` in the notation of the `bundled` one."""
    fields = Template(bundled).get_identifiers()
    text = _COLOURS.sub("", read_text(path).translate(_INVISIBLE))
    if path.suffix.lower() in (".yaml", ".yml"):
        entries = _yaml(text, path)
    elif parts := _FRONT_MATTER.fullmatch(text):
        entries = _yaml(parts[1], path) | {"user": parts[2].strip()}
    elif parts := _VERSION_LINE.fullmatch(text):
        entries = {"version": parts[1], "user": parts[2].strip()}
    else:
        raise VerotuiError(f"{path} states no version.", "Begin it with the line: version: 1")
    entries = {name: value for name, value in entries.items() if name not in _NOTES}
    if whole := re.fullmatch(r"v?(\d{1,4})(\.0+)*", str(entries.get("version", "")).strip("\"' ")):
        entries["version"] = int(whole[1])
    if misplaced := set(_PLACEHOLDER.findall(str(entries.get("system", "")))) & set(fields):
        raise VerotuiError(f"{path}: system holds {{{{{min(misplaced)}}}}}, but data goes only into user.", "Move it.")
    if isinstance(entries.get("user"), str):
        own = _with_fields(entries["user"], fields, path)
        # A model that is not told the steps so far would repeat its first for ever.
        unused = set(fields) - set(Template(own).get_identifiers())
        rest = [line for line in bundled.split("\n") if unused.intersection(Template(line).get_identifiers())]
        entries["user"] = "\n".join([own.rstrip(), *rest])
    return entries


def _with_fields(text: str, fields: Sequence[str], path: Path) -> str:
    def field(found: re.Match[str]) -> str:
        if found[1].lower() in fields:
            return f"${{{found[1].lower()}}}"
        if found[1].isupper():
            return found[0]  # A variable, which steps may name and the model is never given the value of.
        raise VerotuiError(f"{path}: {found[0]} is no placeholder of this prompt.", f"Use {', '.join(fields)}.")

    return _PLACEHOLDER.sub(field, text.replace("$", "$$"))


def _yaml(text: str, path: Path) -> dict[str, Any]:
    import yaml

    advice = "Write `version: 1`, then `user: |` and the text below it, indented with spaces."
    try:
        entries = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise VerotuiError(f"{path}{f':{mark.line + 1}' if mark else ''} is not valid YAML.", advice) from error
    if not isinstance(entries, dict) or any(isinstance(value, dict | list) for value in entries.values()):
        raise VerotuiError(f"{path} must hold names with plain values.", advice)
    return {str(name).lower(): value for name, value in entries.items()}
