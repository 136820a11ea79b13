"""Gives a browser context what its environment asks for. Headers and credentials go to one origin alone."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.async_api import Browser, CDPSession, Error

from verotui.browser.logins import stored_login
from verotui.model.errors import VerotuiError
from verotui.redaction import PLACEHOLDER
from verotui.settings import Settings
from verotui.variables import Variables


def context_options(settings: Settings, variables: Variables) -> dict[str, Any]:
    """Those that are set, for `Browser.new_context`."""
    options = connection(settings, lambda text: _filled(text, settings, variables))
    if settings.video:
        options |= {
            "record_video_dir": settings.video,
            "record_video_size": dict(zip(("width", "height"), settings.viewport, strict=True)),
        }
    return options | ({"storage_state": login} if (login := stored_login(settings)) else {})


def connection(settings: Settings, filled: Callable[[str], str]) -> dict[str, Any]:
    """`filled` is given each text that may hold a `{{NAME}}`."""
    options: dict[str, Any] = {
        "locale": settings.locale,
        "timezone_id": settings.timezone,
        "ignore_https_errors": not settings.verify_certificates,
    }
    if settings.http_credentials:
        username, password = map(filled, settings.http_credentials)
        options["http_credentials"] = {"username": username, "password": password, "origin": settings.origin}
    if settings.proxy:
        address = urlsplit(settings.proxy)
        options["proxy"] = {"server": f"{address.scheme}://{address.netloc.rpartition('@')[2]}"}
        if address.username:
            options["proxy"]["username"] = filled(unquote(address.username))
            options["proxy"]["password"] = filled(address.password or "")
    return {name: value for name, value in options.items() if value}


def _filled(text: str, settings: Settings, variables: Variables) -> str:
    def value(found: re.Match[str]) -> str:
        if (given := variables.get(found[1])) is None:
            advice = f"Set {found[1]} as an environment variable, or in {settings.private_folder / 'secrets.env'}."
            raise VerotuiError(f"The environment {settings.env} needs {found[0]}, which has no value.", advice)
        return given

    return PLACEHOLDER.sub(value, text)


class OwnHeaders:
    """Adds headers to each request for one origin, in every context of a browser.

    Playwright's own ways either send them everywhere or let them follow a redirect to another site.
    """

    def __init__(self) -> None:
        self._session: CDPSession | None = None
        self._in_force: object = None

    async def follow(self, browser: Browser, settings: Settings, variables: Variables) -> None:
        headers = {name.lower(): _filled(value, settings, variables) for name, value in settings.headers}
        wanted = (browser, settings.origin, headers) if headers else None
        if wanted == self._in_force:
            return
        if self._session:
            with suppress(Error):
                await self._session.detach()
        self._session = self._in_force = None
        if not headers:
            return
        if browser.browser_type.name != "chromium":
            raise VerotuiError("Only Chromium can keep an environment's headers to its origin.", "Use Chromium.")
        if broken := [name for name, value in headers.items() if re.search(r"[\r\n\0]", value)]:
            raise VerotuiError(f"The header {broken[0]} holds a line break.", "Take it out of the value.")
        session = self._session = await browser.new_browser_cdp_session()

        async def add(paused: dict[str, Any]) -> None:
            own = {name: value for name, value in paused["request"]["headers"].items() if name.lower() not in headers}
            entries = [{"name": name, "value": value} for name, value in (own | headers).items()]
            with suppress(Error):  # The page may have gone meanwhile.
                await session.send("Fetch.continueRequest", {"requestId": paused["requestId"], "headers": entries})

        session.on("Fetch.requestPaused", add)
        await session.send("Fetch.enable", {"patterns": [{"urlPattern": f"{settings.origin}/*"}]})
        self._in_force = wanted
