"""Saved logins: a context's cookies and storage in a private file, and the signs that one has expired."""

import asyncio
import json
import re
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from playwright.async_api import BrowserContext, Error, Page

from verotui.files import PRIVATE, ensure_workspace, read_text, versioned_text, write_text
from verotui.model.addresses import origin_of
from verotui.model.errors import ErrorKind, StepError, StepFailure, VerotuiError
from verotui.settings import Settings

VERSION = 1
LOGGING_OUT = re.compile(r"(log|sign)[ _-]?(out|off)|clear cookies", re.IGNORECASE)
_LOOK_SECONDS = 2
_OFFERS_LOGIN = """() => {
    const shown = selector => [...document.querySelectorAll(selector)].filter(one => one.getClientRects().length);
    const names = shown('a, button, input[type=submit]').map(one => (one.innerText || one.value || '').trim());
    if (names.some(name => /^(log|sign) ?(out|off)\\b/i.test(name))) return false;
    if (shown('a[href]').some(link => /\\/(log|sign)[_-]?in\\/?$/i.test(link.pathname))) return true;
    return shown('input[type=password]').length === 1 || names.some(name => /^(log|sign) ?(in|on)\\b/i.test(name));
}"""


async def save_login(context: BrowserContext, settings: Settings, name: str) -> Path:
    """The file is also a storage state as Playwright reads it."""
    path = settings.login_file(name)
    state = await context.storage_state(indexed_db=True)
    if not state["cookies"] and not state["origins"]:
        raise VerotuiError("The browser holds no cookie and no storage to save.", "Log in first.")
    ensure_workspace(settings.workspace)
    write_text(path, versioned_text(state, VERSION), mode=PRIVATE)
    return path


def stored_login(settings: Settings) -> dict[str, Any] | None:
    """The storage state that the settings name. Raises if it is missing, damaged or past its date."""
    path = settings.login_file(settings.login) if settings.login else settings.storage_state
    if path is None:
        return None
    if settings.login and not path.exists():
        where = f" for the environment {settings.env}" if settings.env else ""
        known = "".join(f" Saved: {', '.join(names)}." for names in [settings.logins()] if names)
        raise VerotuiError(f'There is no login "{settings.login}"{where}.', _renewal(settings) + known)
    try:
        content = json.loads(read_text(path))
        state = {"cookies": content["cookies"], "origins": list(content.get("origins", []))}
        ends = [float(cookie.get("expires", -1)) for cookie in state["cookies"]]
        is_newer = content.get("version", VERSION) > VERSION
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise VerotuiError(f"{path} is not a browser's storage state.", _renewal(settings)) from error
    if is_newer:
        raise VerotuiError(f"{path} was written by a newer verotui.", "Upgrade verotui.")
    if ends and not state["origins"] and all(0 <= end < time.time() for end in ends):
        day = time.strftime("%Y-%m-%d", time.localtime(max(ends)))
        raise VerotuiError(f"{_named(settings)} expired on {day}.", _renewal(settings))
    return state


async def use_login(page: Page, settings: Settings, name: str) -> None:
    """Within a scenario, which then goes on from the base URL. IndexedDB is not restored."""
    try:
        if settings.confinement or not settings.base_url:
            raise VerotuiError(
                "A step can use a saved login only with a base URL, and not on a server.", "Use --login."
            )
        state = stored_login(replace(settings, login=name)) or {}
    except VerotuiError as error:
        raise StepFailure(ErrorKind.BAD_VALUE, error.message, error.advice) from error
    await page.context.add_cookies(state["cookies"])
    await page.goto(settings.base_url)
    own = (one for one in state["origins"] if origin_of(one["origin"]) == origin_of(page.url))
    if items := [item for one in own for item in one.get("localStorage", ())]:
        await page.evaluate("items => items.forEach(one => localStorage.setItem(one.name, one.value))", items)
        await page.goto(settings.base_url)


async def blame_login(error: StepError, page: Page, settings: Settings) -> StepError:
    """Names an expired login as the cause, if the page offers to log in although the run began with one."""
    if settings.login or settings.storage_state:
        with suppress(Error, TimeoutError):
            if await asyncio.wait_for(page.evaluate(_OFFERS_LOGIN), _LOOK_SECONDS):
                message = f"{_named(settings)} has expired: the page offers to log in. {error.message}"
                return replace(error, message=message, advice=_renewal(settings))
    return error


def _named(settings: Settings) -> str:
    return f'The saved login "{settings.login}"' if settings.login else f"The login in {settings.storage_state}"


def _renewal(settings: Settings) -> str:
    return f"Log in once in the console, then type :save-login {settings.login or 'NAME'}."
