"""Asks the configured model, within a deadline and a budget, and keeps the record."""

import asyncio
import json
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from jsonschema import Draft202012Validator

from verotui.llm import budget, transport, wire
from verotui.llm.config import LlmConfig
from verotui.llm.keys import KEY_VARIABLE, find_key
from verotui.llm.messages import Answer, LlmError, Request, Trouble, Usage
from verotui.llm.prompts import Prompt, load_prompt
from verotui.llm.providers import Endpoint
from verotui.llm.records import Cache, audit
from verotui.redaction import HIDDEN
from verotui.settings import Settings

# Before each retry, unless the service names its own time.
RETRY_SECONDS = (0.5, 2.0)
# The primary's part of the deadline when there is a fallback, which a stall must not leave without time.
_PRIMARY_SHARE = 0.6
# For each key. A local server needs none, and must be left time to answer.
_KEYRING_SHARE = 0.25
_CHARACTERS_PER_TOKEN = 3
_LONGEST_MESSAGE = 400
# Local servers take any key, and hiding a stand-in such as "x" would eat ordinary words.
_SHORTEST_REAL_KEY = 8
_FENCED = re.compile(r"```(?:json)?\s*(.*?)\s*```", re.DOTALL)


@dataclass(frozen=True)
class _Call:
    endpoint: Endpoint
    model: str
    prompt: Prompt
    request: Request
    on_text: Callable[[str], None] | None = None


class Llm:
    """Cancelling the task that awaits it closes the connection. Every failure is a `VerotuiError`."""

    def __init__(self, config: LlmConfig, settings: Settings, redact: Callable[[str], str]) -> None:
        self.config = config
        self._workspace, self._redact_secrets = settings.workspace, redact
        self._prompts = settings.scenarios / "prompts"
        self._cache = Cache(settings.workspace)
        self._endpoints = [config.primary, *filter(None, [config.fallback])]
        self._keys: dict[Endpoint, str | None] = {}
        self._stalled: set[Endpoint] = set()
        """Those whose key the keyring did not give in time."""

    async def ask(
        self,
        name: str,
        fields: Mapping[str, str],
        *,
        schema: Mapping[str, Any] | None = None,
        image: bytes | None = None,
        on_text: Callable[[str], None] | None = None,
        suite: str = "",
    ) -> Answer:
        """Fills the prompt `name`. `on_text` gets the whole answer so far, which a retry starts afresh.

        `image` goes only to a vision model, and is not redacted.
        """
        started = time.monotonic()
        await self._find_keys()
        prompt = load_prompt(name, self._prompts, suite)
        failures: list[LlmError] = []
        # A schema lists the names of a page's controls. Hiding other secrets in it could change its own words.
        schema = schema and json.loads(self._without_keys(json.dumps(schema)))
        for endpoint in self._endpoints:
            user = prompt.render(fields, self._redact, endpoint.profile.most_characters)
            request = Request(prompt.system, user, prompt.max_tokens, schema, image)
            call = _Call(endpoint, (prompt.simple and endpoint.small_model) or endpoint.model, prompt, request, on_text)
            share = 1 if len(failures) == len(self._endpoints) - 1 else _PRIMARY_SHARE
            try:
                answer = self._recall(call) or await self._insist(call, started + self.config.deadline * share)
            except LlmError as error:
                if error.trouble is Trouble.BUDGET:
                    raise
                failures.append(error)
                continue
            fell_back = [f"{failure.message} {call.model} answered instead." for failure in failures]
            return replace(answer, notices=(*fell_back, *self._budget_notices(call)))
        message = " The fallback failed too: ".join(failure.message for failure in failures)
        raise LlmError(failures[0].trouble, message, failures[0].advice)

    async def check(self) -> str:
        """Tests the primary connection, past the cache and the fallback, and says how it went."""
        deadline = time.monotonic() + self.config.deadline
        await self._find_keys()
        endpoint, prompt = self.config.primary, load_prompt("connection", self._prompts)
        request = Request(prompt.system, prompt.render({}, self._redact), prompt.max_tokens)
        started = time.monotonic()
        try:
            await self._attempt(_Call(endpoint, endpoint.model, prompt, request), deadline)
        except LlmError as error:
            if error.trouble is Trouble.REJECTED and (offered := await self._other_models(endpoint)):
                error.advice = self._tidy(f"It has no model {endpoint.model}. It offers {', '.join(offered)}.")
            raise
        return f"{endpoint.model} at {endpoint.host} answered in {time.monotonic() - started:.1f} s."

    async def _other_models(self, endpoint: Endpoint) -> list[str]:
        with suppress(LlmError, TimeoutError):
            offered = await asyncio.wait_for(transport.list_models(endpoint, self._keys[endpoint]), 10)
            return [] if endpoint.model in offered else offered
        return []

    async def _find_keys(self) -> None:
        """All at once, so that each is hidden from the other's prompts."""
        for endpoint in self._endpoints:
            if endpoint not in self._keys or endpoint in self._stalled:
                is_primary = endpoint.base_url == self.config.primary.base_url and self.config.has_general_key
                seconds = self.config.deadline * _KEYRING_SHARE
                try:
                    key = await asyncio.to_thread(find_key, endpoint, is_primary=is_primary, seconds=seconds)
                    self._stalled.discard(endpoint)
                except TimeoutError:
                    key = None
                    self._stalled.add(endpoint)
                self._keys[endpoint] = key

    def _redact(self, text: str) -> str:
        return self._redact_secrets(self._without_keys(text))

    def _without_keys(self, text: str) -> str:
        for key in self._keys.values():
            if key and len(key) >= _SHORTEST_REAL_KEY:
                text = text.replace(key, HIDDEN)
        return text

    def _tidy(self, message: str) -> str:
        """A service's own words are as untrusted as a page's."""
        return "".join(filter(str.isprintable, " ".join(self._redact(message).split())))[:_LONGEST_MESSAGE]

    def _budget_notices(self, call: _Call) -> list[str]:
        notices = [warning] if (warning := budget.warning(self.config)) else []
        if self.config.monthly_dollars and call.endpoint.price_of(call.model) is None:
            notices.append(f"The price of {call.model} is unknown, so monthly_dollars does not count it. Set price.")
        return notices

    def _recall(self, call: _Call) -> Answer | None:
        text = self._cache.get(*_identity(call))
        if text is None:
            return None
        try:
            answer = replace(_answer(call, text), cached=True)
        except LlmError:
            return None
        self._record(call, "cached", text, Usage(), 0)
        if call.on_text:
            call.on_text(text)
        return answer

    async def _insist(self, call: _Call, deadline: float) -> Answer:
        pauses = iter(RETRY_SECONDS)
        while True:
            try:
                answer = await self._attempt(call, deadline)
            except LlmError as error:
                pause = next(pauses, None)
                if pause is None or not error.may_pass:
                    raise
                pause = pause if error.retry_after is None else error.retry_after
                if time.monotonic() + pause >= deadline:
                    raise
                await asyncio.sleep(pause)
            else:
                self._cache.put(*_identity(call), answer.text)
                return answer

    async def _attempt(self, call: _Call, deadline: float) -> Answer:
        endpoint, key = call.endpoint, self._keys[call.endpoint]
        if not key and endpoint.profile.key_variable and not endpoint.is_local:
            variable = endpoint.profile.key_variable if endpoint.base_url == endpoint.profile.base_url else KEY_VARIABLE
            if endpoint in self._stalled:
                message = f"The system keyring did not give the key for {endpoint.host} in time."
                raise LlmError(Trouble.KEY, message, f"Unlock it, or set {variable}.")
            raise LlmError(Trouble.KEY, f"There is no API key for {endpoint.host}.", f"Set {variable}.")
        budget.require_budget(self.config)
        reply, started, outcome = wire.Reply(), time.monotonic(), "cancelled"

        def grew() -> None:
            if call.on_text:
                # The last word is held back until it is whole, as half a secret cannot be recognised.
                call.on_text(re.sub(r"\S{1,200}\Z", "", self._redact(reply.text)))

        try:
            try:
                async with asyncio.timeout(deadline - started):
                    await transport.stream(endpoint, key, call.model, call.request, reply, grew)
            except TimeoutError:
                message = f"{endpoint.host} did not finish in time (deadline = {self.config.deadline:g} s)."
                raise LlmError(Trouble.DEADLINE, message, "Try again, or raise deadline in llm.toml.") from None
            if reply.was_refused:
                raise LlmError(Trouble.BAD_ANSWER, f"{call.model} declined to answer.")
            if reply.ran_out:
                advice = f"Raise max_tokens in {self._prompts / call.prompt.name}.toml, or use another model."
                raise LlmError(Trouble.BAD_ANSWER, f"{call.model} ran out of tokens before it finished.", advice)
            answer, outcome = _answer(call, self._redact(reply.text)), "answered"
        except LlmError as error:
            outcome = error.trouble
            raise LlmError(
                error.trouble, self._tidy(error.message), error.advice, retry_after=error.retry_after
            ) from None
        finally:
            self._record(call, outcome, self._redact(reply.text), _usage(call, reply), time.monotonic() - started)
        if call.on_text:
            call.on_text(answer.text)
        return answer

    def _record(self, call: _Call, outcome: str, text: str, usage: Usage, seconds: float) -> None:
        price = call.endpoint.price_of(call.model)
        dollars = (usage.input_tokens * price.input + usage.output_tokens * price.output) / 1e6 if price else None
        if tokens := usage.input_tokens + usage.output_tokens:
            budget.spend(tokens, dollars or 0)
        entry = {
            "provider": call.endpoint.provider,
            "host": call.endpoint.host,
            "model": call.model,
            "prompt": f"{call.prompt.name} v{call.prompt.version}",
            "outcome": outcome,
            "seconds": round(seconds, 2),
            **vars(usage),
            "dollars": dollars,
            "image": bool(call.request.image and call.endpoint.vision),
            "system": self._redact(call.request.system),
            "sent": call.request.user,
            "received": text,
        }
        audit(self._workspace, entry)


def _identity(call: _Call) -> tuple[str, dict[str, Any]]:
    return wire.chat_url(call.endpoint), wire.body(call.endpoint, call.model, call.request)


def _usage(call: _Call, reply: wire.Reply) -> Usage:
    """An answer that was cut short is billed too, so what the service did not report is estimated."""
    if not reply.text:
        return reply.usage
    sent = len(call.request.system + call.request.user)
    written = reply.usage.output_tokens if reply.stop else 0
    return Usage(
        reply.usage.input_tokens or sent // _CHARACTERS_PER_TOKEN + 1,
        written or len(reply.text) // _CHARACTERS_PER_TOKEN + 1,
    )


def _answer(call: _Call, text: str) -> Answer:
    data, schema, advice = None, call.request.schema, "Try again, or use a stronger model."
    if not text.strip():
        raise LlmError(Trouble.BAD_ANSWER, f"{call.model} gave an empty answer.", advice)
    if schema:
        fenced = _FENCED.fullmatch(text.strip())
        try:
            data = json.loads(fenced[1] if fenced else text)
        except (ValueError, RecursionError):
            raise LlmError(Trouble.BAD_ANSWER, f"{call.model} did not answer in JSON.", advice) from None
        if not Draft202012Validator(schema).is_valid(data):
            raise LlmError(Trouble.BAD_ANSWER, f"{call.model} gave an answer of the wrong form.", advice)
    return Answer(text, data, call.endpoint.provider, call.model)
