"""A scripted service on loopback that speaks both wire formats."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import keyring
import pytest
from keyring.backends import fail

from verotui.llm.config import LlmConfig, endpoint_from
from verotui.llm.providers import PROFILES
from verotui.llm.service import Llm
from verotui.variables import Variables


def events_for(path, text, stop):
    words = [text[at : at + 4] for at in range(0, len(text), 4)]
    if path.endswith("/messages"):
        usage = {"input_tokens": 30, "cache_read_input_tokens": 50, "output_tokens": 1}
        return [
            {"type": "message_start", "message": {"content": [], "usage": usage}},
            {"type": "content_block_delta", "delta": {"type": "thinking_delta", "thinking": "hmm"}},
            *({"type": "content_block_delta", "delta": {"type": "text_delta", "text": word}} for word in words),
            {"type": "message_delta", "delta": {"stop_reason": stop or "end_turn"}, "usage": {"output_tokens": 20}},
            {"type": "message_stop"},
        ]
    return [
        *({"choices": [{"delta": {"content": word}, "finish_reason": None}]} for word in words),
        {"choices": [{"delta": {}, "finish_reason": stop or "stop"}]},
        {"choices": [], "usage": {"prompt_tokens": 80, "completion_tokens": 20}},
    ]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.requests.append(SimpleNamespace(path=self.path, headers=self.headers, body=json.loads(sent or "0")))
        script = self.server.script
        with suppress(OSError):
            self.play(**(script.pop(0) if len(script) > 1 else script[0]))

    do_GET = do_POST

    def play(self, text="", stop=None, status=200, headers=(), body=None, then=None):
        """`then` cuts the stream before its end, and is "close", "stall" or a last event."""
        self.send_response(status)
        for name, value in dict(headers).items():
            self.send_header(name, value)
        streams = status == 200 and body is None
        self.send_header("content-type", "text/event-stream" if streams else "application/json")
        self.end_headers()
        if not streams:
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())
            return
        events = events_for(self.path, text, stop)
        if then:
            events = events[:-2] + ([] if then in ("close", "stall") else [then])
        for event in events:
            data = event if isinstance(event, str) else json.dumps(event, ensure_ascii=False)
            self.wfile.write(f": keep-alive\r\n\r\ndata: {data}\r\n\r\n".encode())
        try:
            while then == "stall" and not self.server.is_over.wait(0.01):
                self.wfile.write(b": keep-alive\n\n")
        except OSError:
            self.server.was_hung_up_on.set()

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def _own_keys(tmp_path, monkeypatch):
    monkeypatch.setenv("VEROTUI_USER_SETTINGS", str(tmp_path / "user" / "verotui.toml"))
    monkeypatch.setattr("verotui.llm.service.RETRY_SECONDS", (0, 0))
    for profile in PROFILES.values():
        if profile.key_variable:
            monkeypatch.delenv(profile.key_variable, raising=False)
    keyring.set_keyring(fail.Keyring())


@pytest.fixture
def service():
    """`service(*replies)` plays each reply once, and the last for ever."""
    servers = []

    def start(*script, provider="custom", **entries):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.script, server.requests = [{"text": each} if isinstance(each, str) else each for each in script], []
        server.is_over, server.was_hung_up_on = threading.Event(), threading.Event()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        server.endpoint = endpoint_from({"provider": provider, "base_url": url, "model": "big", **entries})
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.is_over.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def llm(settings):
    def make(primary, fallback=None, **limits):
        config = LlmConfig(primary.endpoint, fallback and fallback.endpoint, **limits)
        return Llm(config, settings, Variables(settings).redact)

    return make


@pytest.fixture
def choose():
    schema = {
        "type": "object",
        "properties": {"candidate": {"enum": [0, 1, 2]}},
        "required": ["candidate"],
        "additionalProperties": False,
    }

    def ask(model, step="Click Save", **options):
        return model.ask("choose", {"step": step, "candidates": "1 Keep\n2 Store"}, **{"schema": schema, **options})

    return ask
