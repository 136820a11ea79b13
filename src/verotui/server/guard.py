"""Lets a request or a socket through only with the right Host, Origin and token."""

import hmac
import ipaddress
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

# A page cannot set a socket's headers, but it can offer subprotocols. In the address, a token would reach logs.
SUBPROTOCOL = "verotui"
TOKEN_PROTOCOL = "bearer."
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d+)?")


@dataclass(frozen=True)
class Access:
    token: str = field(repr=False)
    host: str
    """The address that is listened on."""
    hosts: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()

    @property
    def is_local(self) -> bool:
        return _is_loopback(self.host)

    def knows_host(self, header: str) -> bool:
        """With any port, as a tunnel changes it. Only a name can be pointed here by another site."""
        if not (found := _HOST.fullmatch(header.lower())):
            return False
        name = found[1] or found[2]
        is_named = name in (one.lower() for one in (self.host, *self.hosts))
        return is_named or _is_loopback(name) or (not self.is_local and _address(name) is not None)

    def knows_token(self, scope: Scope) -> bool:
        scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
        offered = [token.strip()] if scheme.lower() == "bearer" else []
        protocols = [one.strip() for header in scope.get("subprotocols", ()) for one in header.split(",")]
        offered += [one.removeprefix(TOKEN_PROTOCOL) for one in protocols if one.startswith(TOKEN_PROTOCOL)][:1]
        return any(hmac.compare_digest(one.encode(errors="replace"), self.token.encode()) for one in offered)


def reply(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps(content), status, {"cache-control": "no-store", **(headers or {})}, "application/json")


def refusal(status: int, message: str, advice: str = "", headers: Mapping[str, str] | None = None) -> Response:
    """In the shape of an `error` event. It also answers a socket's handshake."""
    return reply({"type": "error", "data": {"message": message, "advice": advice}}, status, headers)


def guarded(app: ASGIApp, access: Access) -> ASGIApp:
    async def with_token(scope: Scope, receive: Receive, send: Send) -> None:
        advice, challenge = "Send it as Authorization: Bearer TOKEN.", {"www-authenticate": "Bearer"}
        answer = app if access.knows_token(scope) else refusal(401, "The token is missing or wrong.", advice, challenge)
        await answer(scope, receive, send)

    # A browser asks whether it may send the token before it does.
    with_cors = CORSMiddleware(with_token, access.origins, ("GET", "POST", "DELETE"), ("authorization",))

    async def from_known_place(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        answer: ASGIApp = with_cors
        if not access.knows_host(host):
            answer = refusal(403, "This server does not answer to that Host.", "Start it with --allow-host NAME.")
        elif origin is not None and origin not in (*access.origins, f"http://{host}"):
            answer = refusal(403, "Pages of that Origin may not use this server.", "Start it with --allow-origin URL.")
        await answer(scope, receive, send)

    return from_known_place


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    return name == "localhost" or bool((address := _address(name)) and address.is_loopback)
