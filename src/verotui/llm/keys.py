"""API keys. Each is kept under the base URL that it was set for, and is found for no other."""

import os
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

import keyring
from keyring.errors import KeyringError

from verotui.configuration import user_file
from verotui.files import PRIVATE, locked, read_versioned, versioned_text, write_text
from verotui.llm.providers import Endpoint
from verotui.model.errors import VerotuiError

VERSION = 1
KEY_VARIABLE = "VEROTUI_LLM_KEY"
_SERVICE = "verotui"
# Over SSH a keyring is often installed but has no session bus to reach it by.
_NO_KEYRING = (KeyringError, OSError, RuntimeError)
_SHORTEST_HINTED = 16
_SECONDS_TO_SHOW = 10


def keys_path() -> Path:
    return user_file().with_name("llm-keys.json")


def key_to_show(endpoint: Endpoint) -> str:
    """Masked, or empty if there is none."""
    try:
        key = find_key(endpoint, seconds=_SECONDS_TO_SHOW)
    except TimeoutError:
        return "unknown, as the system keyring does not answer"
    return masked(key) if key else ""


def find_key(endpoint: Endpoint, *, is_primary: bool = True, seconds: float | None = None) -> str | None:
    """The environment, then the keyring, then the file.

    Raises `TimeoutError` if the keyring takes more than `seconds`, and the file has no key either.
    """
    names = [KEY_VARIABLE] * is_primary
    if endpoint.profile.key_variable and endpoint.base_url == endpoint.profile.base_url:
        names.append(endpoint.profile.key_variable)
    for name in names:
        if key := os.environ.get(name, "").strip():
            return _checked(key)
    try:
        kept = _ask_keyring(endpoint.base_url).result(seconds) or _filed().get(endpoint.base_url)
    except TimeoutError:
        if not (kept := _filed().get(endpoint.base_url)):
            raise
    return _checked(kept) if kept else None


def _ask_keyring(base_url: str) -> Future[str | None]:
    """A locked keyring may wait for ever on a prompt that nobody sees, so its thread must not hold up the exit."""
    answer: Future[str | None] = Future()

    def ask() -> None:
        try:
            answer.set_result(keyring.get_password(_SERVICE, base_url))
        except _NO_KEYRING:
            answer.set_result(None)
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=ask, name="keyring", daemon=True).start()
    return answer


def store_key(endpoint: Endpoint, key: str) -> str:
    """Says where it went."""
    key = _checked(key.strip())
    try:
        keyring.set_password(_SERVICE, endpoint.base_url, key)
    except _NO_KEYRING:
        _file(endpoint.base_url, key)
        return str(keys_path())
    _file(endpoint.base_url, None)
    return "the system keyring"


def forget_key(endpoint: Endpoint) -> None:
    with suppress(*_NO_KEYRING):
        keyring.delete_password(_SERVICE, endpoint.base_url)
    _file(endpoint.base_url, None)


def masked(key: str) -> str:
    return "••••" + (key[-4:] if len(key) >= _SHORTEST_HINTED else "")


def _checked(key: str) -> str:
    # An HTTP library would quote such a key in its error.
    if not (key and key.isascii() and key.isprintable()) or " " in key:
        raise VerotuiError("The API key is empty, or holds a space or an unusual character.", "Copy it again.")
    return key


def _filed() -> dict[str, str]:
    keys = read_versioned(keys_path(), VERSION).get("keys", {})
    if not isinstance(keys, Mapping) or not all(isinstance(key, str) for key in keys.values()):
        raise VerotuiError(f"{keys_path()} is damaged.", "Delete it, and set the key again.")
    return dict(keys)


def _file(base_url: str, key: str | None) -> None:
    if key is None and not keys_path().exists():
        return
    with locked(keys_path().with_suffix(".lock")):
        keys = {url: kept for url, kept in (_filed() | {base_url: key}).items() if kept}
        write_text(keys_path(), versioned_text({"keys": keys}, VERSION), mode=PRIVATE)
