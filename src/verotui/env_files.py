"""Reads and writes the `NAME=value` lines of `.env` and `secrets.env`."""

import io
import re
from pathlib import Path

from verotui.files import read_text
from verotui.model.errors import VerotuiError

_NAME = r"(?m)^(?P<name>[ \t]*(?:export[ \t]+)?[^=#\s]+[ \t]*=[ \t]*)"
_LINE_END = r"(?=[ \t]*(?:#.*)?$)"
# A value ends at the quote that ends its line, so the last backslash of "C:\temp\" escapes nothing.
_AS_SHOWN = r"""(?P<quote>["'])(?P<value>(?:(?!(?P=quote))[\s\S]|\\(?P=quote))*?)(?P=quote)"""
_AS_WRITTEN = r'"(?:[^"\\\n]|\\[\\"nr])*"'


def read_env_file(path: Path, *, is_own: bool = False) -> dict[str, str]:
    """Values are taken as shown: `$` expands nothing, since passwords hold it, and `\\n` is two characters.

    In a file that `is_own`, a value that `env_line` could have written is read back as that.
    """
    if not path.is_file():
        return {}
    from dotenv.parser import parse_stream

    quoted = f"{_NAME}(?:{_AS_WRITTEN}|{_AS_SHOWN}){_LINE_END}" if is_own else _NAME + _AS_SHOWN + _LINE_END
    values = {}
    for binding in parse_stream(io.StringIO(re.sub(quoted, _escaped_for_dotenv, read_text(path)))):
        if binding.error:
            skipped = binding.original.string[: -len(binding.original.string.lstrip())].count("\n")
            raise VerotuiError(
                f"{path}:{binding.original.line + skipped}:1: this line is not NAME=value.",
                "Close its quotes, or put the value in single quotes.",
            )
        if binding.key is not None and binding.value is not None:
            values[binding.key] = binding.value
    return values


def env_line(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\r", "\\r")
    return f'{name}="{escaped}"\n'


def _escaped_for_dotenv(found: re.Match[str]) -> str:
    if not (quote := found["quote"]):
        return found[0]
    return found["name"] + quote + re.sub(rf"\\(?!{quote})", r"\\\\", found["value"]) + quote
