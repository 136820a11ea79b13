"""The parts of an address that decide whose it is."""

from urllib.parse import urlsplit


def origin_of(url: str) -> str:
    """As a browser spells it."""
    parts = urlsplit(url.lower())
    host = parts.netloc.rpartition("@")[2].removesuffix({"http": ":80", "https": ":443"}.get(parts.scheme, ""))
    return f"{parts.scheme}://{host if host.isascii() else host.encode('idna').decode()}"


def bare(url: str) -> str:
    """Without what may hold a password or a token."""
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="", fragment="").geturl()


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
