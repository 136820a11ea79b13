"""Knows a secret by what stands beside it: a field's label, a parameter of an address, the scheme of a header."""

import base64
import re
from contextlib import suppress
from typing import NamedTuple

KINDS = (
    r"pass ?(?:word|wd|phrase|code)|pwd|m?pin|token|secret|cvv|cvc|authori[sz]ation|bearer|jwt"
    r"|(?:api|access|secret|private|licen[cs]e|auth|app|client|signing|encryption|subscription) ?key"
)
# The last noun says what a thing is: an "API key" is a secret, and an "API key name" is not.
_NAMED = re.compile(
    rf"\b({KINDS})(?: (?:field|box|textbox|input|header|value|data|code|number|digits?|again|confirm\w*|repeat|\d+))*$"
)
_QUALIFIER = re.compile(r"\(.*?\)|\s(?:of|for|in|on|from|under|to)\s.*", re.IGNORECASE)
_IN_USERINFO = re.compile(r"://(?:[^\s/:@\"']*:(?!\d+[?#,])(?P<password>[^\s/\"]+)|(?P<token>[\w.~%-]{16,}))@")
_PARAMETER = re.compile(r"""[?&#;](?P<name>[\w.\[\]-]+)=(?P<value>[^\s&#;"'“”‘’<>\\]*[^\s&#;"'“”‘’<>\\.,)])""")
# These also name harmless things, as in ?key=PROJ-1 and ?code=US, so only a long value counts.
_VAGUE_PARAMETER = re.compile(r"(?i)(.*[_-])?(key|code|sig|signature|auth|credentials?|j?session(_?id)?|sid)")
_SHORTEST_VAGUE = 12
_SHORT_FOR_A_SECRET = re.compile(r"(?i)(.*[_-])?(pass|pw|t?otp)")
_IN_A_HEADER = re.compile(
    r"\b(?:Bearer (?P<bearer>(?=[\w.~+/-]*\d)[\w.~+/-]{7,}\w=*)|Basic (?P<basic>[A-Za-z0-9+/]{4,}=*))"
    r"|\b(?P<jwt>eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)"
)
_SECRET_NAME = re.compile(
    r"pass(word|phrase|code|wd)|secret|token|api_?key|credential|(^|_)(pass|pwd|pin|seed)($|_)", re.IGNORECASE
)


class Found(NamedTuple):
    start: int
    end: int
    kind: str
    """What to name its variable after."""


def secret_kind(name: str) -> str | None:
    """ "api key" for the label "Your API key (required)" and for `apiKey`. None for what is no secret's name."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])", " ", _QUALIFIER.sub(" ", name))
    found = _NAMED.search(" ".join(re.findall(r"[^\W_]+", spaced.lower())))
    return found[1] if found else None


def looks_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name) or secret_kind(name))


def basic_password(encoded: str) -> str | None:
    """Of HTTP's basic authentication, if the text is that."""
    with suppress(ValueError):
        if ":" in (pair := base64.b64decode(encoded, validate=True).decode()) and pair.isprintable():
            return pair.partition(":")[2]
    return None


def evident_secrets(text: str) -> list[Found]:
    """Those in addresses and in the values of `Authorization` headers, which need not be known beforehand."""
    found = [Found(*one.span(one.lastgroup or 0), one.lastgroup or "") for one in _IN_USERINFO.finditer(text)]
    for one in _PARAMETER.finditer(text):
        is_vague = len(one["value"]) >= _SHORTEST_VAGUE and _VAGUE_PARAMETER.fullmatch(one["name"])
        is_named = secret_kind(one["name"]) or (len(one["value"]) > 3 and _SHORT_FOR_A_SECRET.fullmatch(one["name"]))
        if (is_vague or is_named) and one["value"] not in ("true", "false", "0", "1"):
            found.append(Found(*one.span("value"), one["name"] if secret_kind(one["name"]) else "token"))
    for one in _IN_A_HEADER.finditer(text):
        if not one["basic"] or basic_password(one["basic"]):
            found.append(Found(*one.span(one.lastgroup or 0), "token"))
    return sorted(one for one in found if not re.search(r"\{\{|•", text[one.start : one.end]))


def is_secret_header(name: str) -> bool:
    return bool(
        secret_kind(name)
        or name.lower() == "cookie"
        or _VAGUE_PARAMETER.fullmatch(name)
        or _SHORT_FOR_A_SECRET.fullmatch(name)
    )
