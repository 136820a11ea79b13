"""Decides which pages and wordings count as the same, so that one correction covers them all."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from verotui.model.addresses import is_local

# A number, a UUID, a hash or a code such as INV-2041. "v2" and "step1" name different pages, and stay.
_IDENTIFIER = re.compile(r"\d+|(?=.*\d)[0-9a-f-]{8,}|.*\d{3,}.*", re.IGNORECASE)


class CorrectionKey(NamedTuple):
    application: str
    route: str
    wording: str
    purpose: str


class MeaningKey(NamedTuple):
    application: str
    route: str
    line: str


def meaning_key(url: str, line: str) -> MeaningKey:
    """Capitals count, as the line may hold a value."""
    return MeaningKey(application_of(url), route_of(url), " ".join(line.split()).removesuffix("."))


def application_of(url: str) -> str:
    parts = urlsplit(url)
    host = "localhost" if is_local(url) else parts.hostname or parts.scheme
    return f"{host}:{parts.port}" if parts.port else host


def route_of(url: str) -> str:
    """`/orders/17?tab=2` is `/orders/*`. A fragment counts only where the application routes by it."""
    parts = urlsplit(url)
    path = parts.path
    if parts.fragment.startswith(("/", "!/")):
        path += "/#" + parts.fragment.lstrip("!").partition("?")[0]
    return "/" + "/".join("*" if _IDENTIFIER.fullmatch(part) else part for part in path.split("/") if part)


def correction_key(url: str, wording: str, purpose: str) -> CorrectionKey:
    words = re.sub(r"[\"“”]", "", wording).casefold().split()
    return CorrectionKey(application_of(url), route_of(url), " ".join(word for word in words if word != "the"), purpose)
