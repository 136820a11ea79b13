"""The last look at everything that leaves a server."""

import re
from pathlib import Path
from typing import Any

from verotui.redaction import HIDDEN, HIDDEN_ANYWHERE_FROM
from verotui.variables import Variables

_PASSWORD_IN_ADDRESS = re.compile(r"(://[^\s/:@]+:)(?!\{\{)[^\s/@]+@")
_TEXT_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|#.*')


def redacted(data: Any, variables: Variables) -> Any:
    """As plain JSON values."""
    if isinstance(data, str | Path):
        return _PASSWORD_IN_ADDRESS.sub(rf"\1{HIDDEN}@", variables.redact(str(data)))
    if isinstance(data, dict):
        return {key: redacted(value, variables) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [redacted(value, variables) for value in data]
    return data


def redacted_vero(code: str, variables: Variables) -> str:
    """Passwords are variables there already. Of other texts only a long secret is hidden: `admin` is a path too."""
    return _TEXT_OR_COMMENT.sub(lambda text: variables.redact(text[0], HIDDEN_ANYWHERE_FROM), code)
