"""One HTTP exchange with a service, and its failures in the tester's words."""

import asyncio
import json
import math
import ssl
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpx

from verotui.llm import wire
from verotui.llm.messages import LlmError, Request, Trouble
from verotui.llm.providers import Endpoint

_CONNECT_SECONDS = 10
_MOST_BYTES = 8_000_000
_BUSY_STATUSES = (408, 409, 429)
# An error inside a stream has a type, but no status of its own.
_STREAM_STATUSES = {"invalid_request_error": 400, "authentication_error": 401, "billing_error": 402}


async def stream(
    endpoint: Endpoint, key: str | None, model: str, request: Request, reply: wire.Reply, grew: Callable[[], None]
) -> None:
    """Fills `reply` as it arrives, so that what was used can be counted however this ends. It has no deadline."""
    async with _exchange(endpoint, key, wire.chat_url(endpoint), wire.body(endpoint, model, request)) as response:
        async for data in _payloads(response):
            if data == "[DONE]":
                break
            known = len(reply.text)
            try:
                event = json.loads(data)
                if error := event.get("error"):
                    kind = error.get("type") if isinstance(error, dict) else None
                    raise _failure(endpoint, _STREAM_STATUSES.get(str(kind), 500), data)
                wire.absorb(endpoint, reply, event)
            except (ValueError, TypeError, AttributeError, OverflowError, RecursionError) as cause:
                raise _garbled(endpoint) from cause
            if len(reply.text) > known:
                grew()
            if event.get("type") == "message_stop":
                break
    if not reply.stop:
        raise LlmError(Trouble.CUT, f"{endpoint.host} broke off its answer.", "Try again.")


async def list_models(endpoint: Endpoint, key: str | None) -> list[str]:
    async with _exchange(endpoint, key, f"{endpoint.base_url}/models", None) as response:
        try:
            return [str(model["id"]) for model in json.loads(await _whole(response))["data"]]
        except (ValueError, TypeError, KeyError) as cause:
            raise _garbled(endpoint) from cause


@cache
def _tls() -> ssl.SSLContext:
    """Reading the certificates takes long enough to be felt at the prompt."""
    return httpx.create_ssl_context()


async def _client(endpoint: Endpoint) -> httpx.AsyncClient:
    timeout = httpx.Timeout(None, connect=_CONNECT_SECONDS)
    try:
        tls = await asyncio.to_thread(_tls)
    except OSError as cause:
        advice = "Check SSL_CERT_FILE and SSL_CERT_DIR."
        raise LlmError(Trouble.SETUP, "The trusted certificates cannot be read.", advice) from cause
    try:
        # A redirect would carry the key to an address that the user did not set.
        return httpx.AsyncClient(timeout=timeout, verify=tls, follow_redirects=False, trust_env=not endpoint.is_local)
    except (ImportError, ValueError, httpx.InvalidURL) as cause:
        # The library's words are left out: a proxy's address may hold a password.
        advice = 'Check ALL_PROXY, HTTPS_PROXY and NO_PROXY. A socks5:// one needs pip install "httpx[socks]".'
        raise LlmError(Trouble.SETUP, "The proxy that the environment names cannot be used.", advice) from cause


@asynccontextmanager
async def _exchange(endpoint: Endpoint, key: str | None, url: str, body: object) -> AsyncIterator[httpx.Response]:
    content = None if body is None else json.dumps(body)
    headers = wire.headers(endpoint, key) | {"content-type": "application/json"}
    try:
        async with (
            await _client(endpoint) as client,
            client.stream("POST" if content else "GET", url, content=content, headers=headers) as response,
        ):
            if not response.is_success:
                raise _failure(endpoint, response.status_code, await _whole(response), _wait(response.headers))
            yield response
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.InvalidURL) as cause:
        message = f"Cannot reach {endpoint.host}: {str(cause) or 'it does not answer'}."
        raise LlmError(Trouble.UNREACHABLE, message, "Check base_url, and that the service is running.") from cause
    except (httpx.HTTPError, ssl.SSLError) as cause:
        raise LlmError(Trouble.CUT, f"{endpoint.host} broke off its answer.", "Try again.") from cause


async def _texts(response: httpx.Response) -> AsyncIterator[str]:
    size = 0
    async for text in response.aiter_text():
        if (size := size + len(text)) > _MOST_BYTES:
            raise LlmError(Trouble.BAD_ANSWER, "The service's answer has no end.", "Check base_url.")
        yield text


async def _whole(response: httpx.Response) -> str:
    return "".join([text async for text in _texts(response)])


async def _payloads(response: httpx.Response) -> AsyncIterator[str]:
    """The data of each server-sent event; or the whole body, from a server that does not stream."""
    if "event-stream" not in response.headers.get("content-type", ""):
        yield await _whole(response)
        return
    rest, data = "", []
    async for text in _texts(response):
        # Not splitlines, which would also break at a U+2028 inside a JSON string.
        *lines, rest = (rest + text).split("\n")
        for line in lines:
            if line.startswith("data:"):
                data.append(line[5:].strip())
            elif not line.strip():
                if any(data):
                    yield "\n".join(data)
                data = []


def _wait(headers: httpx.Headers) -> float | None:
    readers: tuple[Callable[[], float], ...] = (
        lambda: float(headers["retry-after-ms"]) / 1000,
        lambda: float(headers["retry-after"]),
        lambda: parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(),
    )
    for read in readers:
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := read()):
                return max(0.0, seconds)
    return None


def _garbled(endpoint: Endpoint) -> LlmError:
    message = f"{endpoint.host} did not answer in the {endpoint.profile.protocol} format."
    return LlmError(Trouble.BAD_ANSWER, message, "Check provider and base_url, which usually ends in /v1.")


def _failure(endpoint: Endpoint, status: int, body: str, wait: float | None = None) -> LlmError:
    detail: Any = ""
    with suppress(ValueError, AttributeError, RecursionError):
        error = json.loads(body).get("error")
        detail = error.get("message") if isinstance(error, dict) else error
    host, said = endpoint.host, f" It said: {detail}" if detail else ""
    if status in (401, 403):
        # Its words are left out: a service may quote part of the key.
        return LlmError(Trouble.KEY, f"{host} refused the key (HTTP {status}).", "Set a key that it knows.")
    if status == 402 or "insufficient_quota" in body:
        return LlmError(Trouble.QUOTA, f"The account at {host} has no credit left.{said}", "Check its billing.")
    if status in _BUSY_STATUSES or status >= 500:
        what = "is limiting requests" if status == 429 else "is failing or overloaded"
        return LlmError(Trouble.BUSY, f"{host} {what} (HTTP {status}).{said}", "Try later.", retry_after=wait)
    lacks_version = status == 404 and not endpoint.base_url.endswith("/v1")
    advice = "Check model and base_url" + ", which usually ends in /v1" * lacks_version + "."
    return LlmError(Trouble.REJECTED, f"{host} refused the request (HTTP {status}).{said}", advice)
