"""Finds the secrets that are known in a text, however it spells them."""

import base64
import html
import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from unicodedata import normalize
from urllib.parse import unquote

from verotui.secret_names import Found, evident_secrets

PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
HIDDEN = "••••"
# A shorter secret may well be part of an ordinary word, so it is hidden only where it stands alone.
HIDDEN_ANYWHERE_FROM = 8
# From this many letters and digits, they give the secret away whatever stands between them.
_TELLING_FROM = 10
# A text this long may have been cut off without a mark.
_CUT_FROM = 60

_WORD = r"(?:[A-Z]?[a-z]{1,12}|[A-Z]{1,12})"
_ORDINARY = re.compile(rf"{_WORD}(?: {_WORD})?|.{{1,3}}", re.DOTALL)
_NUMBER = re.compile(r"\d{4,6}")
_STARTS = r"(?:(?<![^\W_])|(?<=%[0-9a-f]{2})|(?<=\\[nrt]))"
_ENDS = r"(?![^\W_])"


def is_ordinary(secret: str) -> bool:
    """Whether a page may well hold it by chance, as it may hold `admin`."""
    return _ORDINARY.fullmatch(secret) is not None


class Secrets:
    """A secret that is an ordinary word is *public* where the steps or the site use that word in the open.

    A recording keeps a public word: with the password `admin`, the path `/admin/` is still that path.
    """

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        """Each value's variable, or what to name one after."""
        self.line = ""
        """The step that is running. Its words are public, unless they turn out to be the secret."""
        self._in_use: set[str] = set()
        self._public_words: set[str] = set()

    def add(self, value: str, name: str, *, in_use: bool = True) -> None:
        """One that no step has used yet cannot have been echoed, so it claims no ordinary word or number."""
        for form in filter(str.strip, {value, unquote(value)}):
            self.names.setdefault(form, name)
            self._in_use.update([form] * in_use)

    @property
    def private(self) -> list[str]:
        """Those that no recording may hold."""
        return [secret for secret in list(self.names) if not self._is_public(secret)]

    def note_public(self, text: str) -> None:
        self._public_words.update(_words(text))

    def note_address(self, url: str) -> None:
        """Of a page that was reached. The words of its host and path are the site's own."""
        for start, end, kind in evident_secrets(url):
            self.add(url[start:end], kind, in_use=False)
        self.note_public(re.sub(r"[?#].*|//[^/]*@", " ", url))

    def find(self, text: str, *, shortest: int = 1, recording: bool = False, ordinary: bool = True) -> list[Found]:
        """In order, and with none overlapping. Without `ordinary`, no ordinary word counts."""
        found = evident_secrets(text)
        for secret, name in list(self.names.items()):
            is_public = self._is_public(secret)
            if len(secret) < shortest or (recording and is_public) or (not ordinary and is_ordinary(secret)):
                continue
            spans = (one.span() for one in _pattern(secret, is_public).finditer(text))
            found += (Found(*span, name) for span in (*spans, *_in_base64(secret, text), *_beginnings(secret, text)))
        names = [one.span() for one in PLACEHOLDER.finditer(text)] if found else []
        return _merged(one for one in found if not any(start < one.start and one.end < end for start, end in names))

    def redact(self, text: str, shortest: int = 1, *, recording: bool = False, ordinary: bool = True) -> str:
        return _without(text, self.find(text, shortest=shortest, recording=recording, ordinary=ordinary))

    def _is_public(self, secret: str) -> bool:
        if not is_ordinary(secret):
            return secret not in self._in_use and _NUMBER.fullmatch(secret) is not None
        own = _words(secret)
        return secret not in self._in_use or own <= self._public_words or own <= _words(self.line)


def without_evident_secrets(text: str) -> str:
    return _without(text, _merged(evident_secrets(text)))


def _without(text: str, found: list[Found]) -> str:
    for start, end, _ in reversed(found):
        text = text[:start] + HIDDEN + text[end:]
    return text


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", PLACEHOLDER.sub(" ", text).casefold()))


def _merged(found: Iterable[Found]) -> list[Found]:
    merged: list[Found] = []
    for one in sorted(found):
        if merged and one.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(one.end, merged[-1].end))
        else:
            merged.append(one)
    return merged


def _spellings(character: str) -> str:
    """Plain or escaped, also twice over: no two encoders of addresses, JSON or HTML escape the same characters."""
    if character.isascii() and character.isalnum():
        return character
    ways = [r"\s+", r"\+", "%2b", "&nbsp;"] if character.isspace() else []
    for one in dict.fromkeys((character, character.lower()[0], character.upper()[0], normalize("NFD", character)[0])):
        named = html.escape(one) if one != "'" else "&apos;"
        in_json = json.dumps(one)[1:-1] if not one.isascii() or one < " " else f"\\u{ord(one):04x}"
        ways += [
            "".join(f"%(?:25)?{byte:02x}" for byte in one.encode(errors="replace")),
            rf"&(?:amp;)?#(?:0*{ord(one)}|x0*{ord(one):x});",
            *([f"&(?:amp;)?{named[1:]}"] if named != one else []),
            in_json.replace("\\", r"\\{1,4}"),
            rf"\\{{0,7}}{re.escape(one)}",
        ]
    return f"(?:{'|'.join(ways)})"


@lru_cache(maxsize=512)
def _pattern(secret: str, is_public: bool) -> re.Pattern[str]:
    if is_public:
        # Hidden in a path, the word would be given away by the gap.
        return re.compile(rf"(?<![\w/]){re.escape(secret)}(?![\w/])")
    secret = secret.strip()
    pattern = "".join(map(_spellings, secret))
    telling = re.findall(r"[^\W_]", secret)
    if len(telling) >= _TELLING_FROM and any(map(str.isdigit, telling)):
        # As a slug, an id or in groups: "Blue!Kettle42x" is also "blue-kettle-42x".
        pattern += "|" + r"[\W_]{0,3}".join(map(_spellings, telling))
    return re.compile(pattern if len(secret) >= HIDDEN_ANYWHERE_FROM else _STARTS + pattern + _ENDS, re.IGNORECASE)


@lru_cache(maxsize=512)
def _base64_cores(secret: str) -> list[str]:
    """What its Base64 holds whatever surrounds it. That depends on its place among each three bytes."""
    data, cores = secret.encode(errors="replace"), list[str]()
    for lead in range(3) if len(secret) >= HIDDEN_ANYWHERE_FROM else ():
        core = base64.b64encode(b"\0" * lead + data).decode()[(0, 2, 3)[lead] : (lead + len(data)) * 4 // 3]
        cores += {core, core.replace("+", "-").replace("/", "_")}
    return cores


def _in_base64(secret: str, text: str) -> Iterator[tuple[int, int]]:
    for core in _base64_cores(secret):
        if core in text:
            yield from (one.span() for one in re.finditer(rf"[\w+]?{re.escape(core)}[\w+]?=*", text))


def _beginnings(secret: str, text: str) -> Iterator[tuple[int, int]]:
    """A text that was shortened for display may end in the middle of a secret."""
    if len(secret) <= HIDDEN_ANYWHERE_FROM:
        return
    for first in re.finditer(re.escape(secret[:HIDDEN_ANYWHERE_FROM]), text, re.IGNORECASE):
        start, end = first.span()
        while end < len(text) and text[end].lower() == secret[end - start : end - start + 1].lower():
            end += 1
        is_cut = _CUT_FROM <= end == len(text) and not is_ordinary(text[start:end])
        if is_cut or text.startswith(("…", "..."), end):
            yield start, end
