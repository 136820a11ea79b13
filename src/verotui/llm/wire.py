"""The two wire formats: what to send, and how to put a streamed reply together. No I/O."""

import base64
import json
from dataclasses import dataclass, field
from typing import Any

from verotui.llm.messages import Request, Usage
from verotui.llm.providers import Endpoint

_ANTHROPIC_VERSION = "2023-06-01"
# Its input_tokens leaves out what the service had cached.
_ANTHROPIC_INPUT = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


@dataclass
class Reply:
    text: str = ""
    stop: str = ""
    """Why the model stopped. Empty until it has."""
    is_refusal: bool = False
    usage: Usage = field(default_factory=Usage)

    @property
    def ran_out(self) -> bool:
        return self.stop in ("length", "max_tokens", "model_context_window_exceeded")

    @property
    def was_refused(self) -> bool:
        return self.is_refusal or self.stop in ("refusal", "content_filter")


def chat_url(endpoint: Endpoint) -> str:
    return endpoint.base_url + ("/messages" if endpoint.profile.protocol == "anthropic" else "/chat/completions")


def headers(endpoint: Endpoint, key: str | None) -> dict[str, str]:
    if endpoint.profile.protocol == "anthropic":
        return {"anthropic-version": _ANTHROPIC_VERSION} | ({"x-api-key": key} if key else {})
    return {"authorization": f"Bearer {key}"} if key else {}


def body(endpoint: Endpoint, model: str, request: Request) -> dict[str, Any]:
    image = base64.b64encode(request.image).decode() if request.image and endpoint.vision else None
    system = request.system
    if request.schema:
        # Not every service enforces a schema, and DeepSeek wants the word "json" in the prompt.
        system += f"\n\nAnswer with one json object that fits this schema:\n{json.dumps(request.schema)}"
    if endpoint.profile.protocol == "anthropic":
        return {"model": model, "stream": True} | _anthropic_body(system, request, image)
    return {"model": model, "stream": True} | _openai_body(endpoint.provider, system, request, image)


def _anthropic_body(system: str, request: Request, image: str | None) -> dict[str, Any]:
    content: list[dict[str, Any]] = [{"type": "text", "text": request.user}]
    if image:
        content.insert(0, {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": image}})
    sent = {"max_tokens": request.max_tokens, "system": system, "messages": [{"role": "user", "content": content}]}
    if request.schema:
        sent["output_config"] = {"format": {"type": "json_schema", "schema": request.schema}}
    return sent


def _openai_body(provider: str, system: str, request: Request, image: str | None) -> dict[str, Any]:
    content: object = request.user
    if image:
        picture = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{image}"}}
        content = [{"type": "text", "text": request.user}, picture]
    sent: dict[str, Any] = {
        "messages": [{"role": "system", "content": system}, {"role": "user", "content": content}],
        "stream_options": {"include_usage": True},
    }
    if provider == "openai":
        # Its reasoning models refuse both max_tokens and a temperature.
        sent["max_completion_tokens"] = request.max_tokens
    else:
        sent |= {"max_tokens": request.max_tokens, "temperature": 0}
    if provider == "deepseek":
        sent["thinking"] = {"type": "disabled"}
    if request.schema:
        strict = {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": request.schema}}
        sent["response_format"] = {"type": "json_object"} if provider == "deepseek" else strict
    return sent


def absorb(endpoint: Endpoint, reply: Reply, event: Any) -> None:
    """Adds one event of a stream, or a whole reply from a server that does not stream.

    Raises `TypeError`, `AttributeError` or `ValueError` on one of another shape.
    """
    if endpoint.profile.protocol == "anthropic":
        message, delta = event.get("message") or event, event.get("delta") or {}
        for block in [*(message.get("content") or ()), delta]:
            if block.get("type") in ("text", "text_delta"):
                reply.text += block.get("text") or ""
        reply.stop = str(delta.get("stop_reason") or message.get("stop_reason") or reply.stop)
        _count(reply.usage, message.get("usage"), _ANTHROPIC_INPUT, "output_tokens")
        return
    for choice in event.get("choices") or ():
        delta = choice.get("delta") or choice.get("message") or {}
        reply.text += delta.get("content") or ""
        reply.is_refusal |= bool(delta.get("refusal"))
        reply.stop = str(choice.get("finish_reason") or reply.stop)
    _count(reply.usage, event.get("usage"), ("prompt_tokens",), "completion_tokens")


def _count(usage: Usage, counts: Any, read: tuple[str, ...], written: str) -> None:
    """Each report is a running total."""
    if counts:
        usage.input_tokens = max(usage.input_tokens, sum(int(counts.get(name) or 0) for name in read))
        usage.output_tokens = max(usage.output_tokens, int(counts.get(written) or 0))
