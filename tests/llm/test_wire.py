"""What each provider is sent, and what becomes of each way in which it can fail."""

import asyncio
import time
from email.utils import formatdate

import pytest

from verotui.llm import transport
from verotui.llm.messages import LlmError
from verotui.llm.providers import PROFILES, Endpoint

PICK = '{"candidate": 2}'
every_provider = pytest.mark.parametrize("provider", PROFILES)


@pytest.mark.parametrize(
    ("provider", "has", "form"),
    [
        ("openai", {"max_completion_tokens"}, "json_schema"),
        ("deepseek", {"max_tokens", "temperature", "thinking"}, "json_object"),
        ("ollama", {"max_tokens", "temperature"}, "json_schema"),
        ("custom", {"max_tokens", "temperature"}, "json_schema"),
    ],
)
async def test_the_openai_family(service, llm, choose, monkeypatch, provider, has, form):
    monkeypatch.setenv("VEROTUI_LLM_KEY", "sk-test")
    server = service(PICK, provider=provider, vision=True)
    assert (await choose(llm(server), image=b"PNG")).data == {"candidate": 2}
    (sent,) = server.requests
    assert (sent.path, sent.headers["authorization"]) == ("/v1/chat/completions", "Bearer sk-test")
    assert set(sent.body) == {"model", "stream", "stream_options", "messages", "response_format", *has}
    assert sent.body["response_format"]["type"] == form
    assert "json" in sent.body["messages"][0]["content"]
    assert sent.body["messages"][1]["content"][1]["image_url"]["url"] == "data:image/png;base64,UE5H"


async def test_anthropic(service, llm, choose, monkeypatch):
    monkeypatch.setenv("VEROTUI_LLM_KEY", "sk-test")
    server = service(PICK, provider="anthropic", vision=True)
    assert (await choose(llm(server), image=b"PNG")).data == {"candidate": 2}
    (sent,) = server.requests
    assert (sent.path, sent.headers["x-api-key"], sent.headers["authorization"]) == ("/v1/messages", "sk-test", None)
    assert sent.headers["anthropic-version"] == "2023-06-01"
    assert set(sent.body) == {"model", "stream", "max_tokens", "system", "messages", "output_config"}
    assert sent.body["messages"][0]["content"][0]["source"]["data"] == "UE5H"


async def test_a_picture_goes_only_to_a_vision_model(service, llm, choose):
    server = service(PICK)
    await choose(llm(server), image=b"PNG")
    assert "UE5H" not in str(server.requests[0].body)


@every_provider
@pytest.mark.parametrize(
    ("reply", "trouble", "calls"),
    [
        ({"status": 401}, "key", 1),
        ({"status": 402}, "quota", 1),
        ({"status": 429, "body": {"error": {"type": "insufficient_quota", "message": "Pay"}}}, "quota", 1),
        ({"status": 429, "body": {"error": {"type": "rate_limit_error"}}}, "busy", 3),
        ({"status": 429, "headers": {"retry-after": formatdate(time.time() + 3600, usegmt=True)}}, "busy", 1),
        ({"status": 529, "body": "<html>Overloaded"}, "busy", 3),
        ({"status": 404, "body": {"error": "no such model"}}, "rejected", 1),
        ({"text": PICK, "then": {"type": "error", "error": {"type": "overloaded_error"}}}, "busy", 3),
        ({"text": PICK, "then": "close"}, "cut", 3),
        ({"text": PICK, "then": "{not json"}, "bad_answer", 1),
        ({"text": PICK, "then": [1]}, "bad_answer", 1),
        ({"body": "<html>A login page"}, "bad_answer", 1),
        ({"text": PICK, "stop": "length"}, "bad_answer", 1),
        ({"text": PICK, "stop": "refusal"}, "bad_answer", 1),
        ({"text": ""}, "bad_answer", 1),
        ({"text": "The second"}, "bad_answer", 1),
        ({"text": '{"candidate": 7}'}, "bad_answer", 1),
    ],
)
async def test_each_failure_is_named_and_retried_only_if_it_may_pass(
    service, llm, choose, provider, reply, trouble, calls
):
    server = service(reply, provider=provider)
    with pytest.raises(LlmError) as caught:
        await choose(llm(server))
    assert (caught.value.trouble, len(server.requests)) == (trouble, calls)


@every_provider
async def test_keep_alives_do_not_outlast_the_deadline(service, llm, choose, provider):
    with pytest.raises(LlmError, match="did not finish in time"):
        await choose(llm(service({"then": "stall"}, provider=provider), deadline=0.2))


async def test_a_retry_waits_as_told_and_streams_afresh(service, llm, choose):
    busy = {"status": 429, "headers": {"retry-after-ms": "200", "retry-after": "3600"}}
    server, seen, started = service({"text": "one two ", "then": "close"}, busy, "a\u2028b c d"), [], time.monotonic()
    answer = await choose(llm(server), schema=None, on_text=seen.append)
    assert time.monotonic() - started >= 0.2
    assert seen == ["one ", "one two ", "a\u2028b ", "a\u2028b c ", "a\u2028b c d"]
    assert answer.text == seen[-1]


async def test_cancelling_closes_the_connection(service, llm, choose):
    server, began = service({"text": "one two", "then": "stall"}), asyncio.Event()
    task = asyncio.create_task(choose(llm(server), on_text=lambda _: began.set()))
    await began.wait()
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert await asyncio.to_thread(server.was_hung_up_on.wait, 10)


@pytest.mark.parametrize(
    ("provider", "body"),
    [
        ("custom", {"choices": [{"message": {"content": f"```json\n{PICK}\n```"}, "finish_reason": "stop"}]}),
        ("anthropic", {"content": [{"type": "thinking"}, {"type": "text", "text": PICK}], "stop_reason": "end_turn"}),
    ],
)
async def test_a_server_that_does_not_stream(service, llm, choose, provider, body):
    assert (await choose(llm(service({"body": body}, provider=provider)))).data == {"candidate": 2}


async def test_a_redirect_is_not_followed(service, llm, choose):
    elsewhere = service(PICK)
    moved = service({"status": 307, "headers": {"location": f"{elsewhere.endpoint.base_url}/chat/completions"}})
    with pytest.raises(LlmError, match="HTTP 307"):
        await choose(llm(moved))
    assert not elsewhere.requests


@pytest.mark.parametrize(("name", "value"), [("ALL_PROXY", "socks://me:pw-9@{}"), ("SSL_CERT_FILE", "missing.pem")])
async def test_a_proxy_or_certificates_that_cannot_be_used(service, llm, choose, monkeypatch, name, value):
    server = service(PICK)
    monkeypatch.setattr(Endpoint, "is_local", False)
    monkeypatch.setenv(name, value.format(server.endpoint.host))
    monkeypatch.setattr(transport, "_tls", transport._tls.__wrapped__)
    for bypass in ("NO_PROXY", "no_proxy", "all_proxy"):
        monkeypatch.delenv(bypass, raising=False)
    with pytest.raises(LlmError) as failure:
        await choose(llm(server))
    assert name in failure.value.advice and "pw-9" not in failure.value.message


async def test_a_service_that_has_stopped(service, llm, choose):
    server = service(PICK)
    server.shutdown()
    server.server_close()
    with pytest.raises(LlmError, match="Cannot reach"):
        await choose(llm(server))
