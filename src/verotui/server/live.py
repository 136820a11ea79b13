"""One session of the live API: what each message does, and the events that its clients get."""

import asyncio
import base64
import json
import secrets
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from verotui.browser.launch import Launcher
from verotui.model.errors import ErrorKind, StepFailure, VerotuiError
from verotui.model.results import StepResult
from verotui.server.outbox import Outbox
from verotui.server.redaction import redacted
from verotui.server.remote import Remote, lines_in
from verotui.session.script import ScriptStep, State
from verotui.settings import Settings

MESSAGES = ("start", "pause", "resume", "stop", "skip", "step", "correct")
MOST_WAITING = 100


class LiveSession:
    def __init__(self, settings: Settings, launcher: Launcher, steps: Sequence[str], tally: Counter[str]) -> None:
        """`tally` counts what the server's statistics show."""
        self.id = secrets.token_hex(12)
        self.clients: set[Outbox] = set()
        self.state = "starting"
        self.active_at = time.monotonic()
        self.remote = Remote(settings, launcher, self._publish)
        self.remote.queue(lines_in(steps))
        self.remote.after_step = self._after_step
        self.remote.bench.listeners.append(self._tell_state)
        self._tally = tally
        self._created = datetime.now(UTC).isoformat(timespec="seconds")
        self._goes_on = False
        """Whether the client last asked for all the steps, rather than for one or none."""
        self._obeying = asyncio.Lock()
        self._inbox: set[asyncio.Task[None]] = set()
        self._stopping: asyncio.Task[None] | None = None

    def summary(self) -> dict[str, Any]:
        """No step's text: one that has not run may hold a password."""
        script, failed = self.remote.script, self.remote.failed
        current = next(iter(script.in_state(State.RUNNING, State.ASKING)), failed or self._next())
        error = failed and failed.result and failed.result.error
        data = {
            "step_index": script.steps.index(current) if current else None,
            "total_steps": len(script.steps),
            "passed": len(script.in_state(State.PASSED)),
            "skipped": len(script.in_state(State.SKIPPED)),
            "error": asdict(error) if error else None,
            "url": self.remote.driver.stage.url,
        }
        about = {"session_id": self.id, "state": self.state, "created_at": self._created, "clients": len(self.clients)}
        return about | dict(redacted(data, self.remote.variables))

    def join(self) -> Outbox:
        outbox = Outbox()
        self.clients.add(outbox)
        self.active_at = time.monotonic()
        outbox.put(_event("state_change", self.summary()))
        return outbox

    def receive(self, text: str | bytes, sender: Outbox) -> None:
        """Messages are obeyed in order, even if their client has left. Only `stop` goes ahead of those that wait."""
        self.active_at = time.monotonic()
        with self._refusals_to(sender):
            message = _message(text)
            if message["type"] == "stop":
                self.stop()
            elif len(self._inbox) >= MOST_WAITING:
                raise VerotuiError(f"{MOST_WAITING} messages are waiting already.", "Wait for state_change.")
            else:
                self._inbox.add(task := asyncio.create_task(self._in_turn(message, sender)))
                task.add_done_callback(self._inbox.discard)

    def stop(self) -> asyncio.Task[None]:
        """Closes the browser context. The Vero stays."""
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        return self._stopping

    async def close(self, reason: str) -> None:
        await asyncio.shield(self.stop())
        for client in self.clients:
            client.close(reason)

    async def _stop(self) -> None:
        try:
            await self.remote.close()
        finally:
            self._enter("stopped")

    @contextmanager
    def _refusals_to(self, sender: Outbox) -> Iterator[None]:
        """What cannot be done is told to the sender alone."""
        data: dict[str, Any]
        try:
            yield
            return
        except VerotuiError as error:
            data = {"message": error.message, "advice": error.advice}
        except StepFailure as failure:
            data = asdict(failure.error)
        except Exception as error:  # A fault of ours must not leave the client waiting.
            data = {"message": f"verotui itself went wrong ({type(error).__name__}).", "advice": "Please report this."}
        sender.put(_event("error", redacted(data, self.remote.variables)))

    async def _in_turn(self, message: dict[str, Any], sender: Outbox) -> None:
        with self._refusals_to(sender):
            async with self._obeying:
                await self._obey(message)

    async def _obey(self, message: dict[str, Any]) -> None:
        remote, kind = self.remote, message["type"]
        if self._stopping:
            raise VerotuiError("This session has stopped.", "Start another with POST /api/live/start.")
        if kind == "pause":
            self._goes_on, remote.driver.is_paused = False, True
        elif kind in ("start", "resume"):
            if not (remote.failed or self._next()) and remote.driver.is_idle:
                raise _nothing_waits()
            self._goes_on = True
            if remote.failed:
                await remote.idle()
            remote.run((remote.failed or self._next()) if remote.driver.is_idle else None, go_on=True)
        else:
            if self._goes_on and not self._is_held:
                raise VerotuiError(f"Steps are running, so {kind} was not done.", "Pause, and wait for state_change.")
            await remote.idle()
            await self._between_steps(kind, message)

    async def _between_steps(self, kind: str, message: dict[str, Any]) -> None:
        remote, step = self.remote, self.remote.failed or self._next()
        if kind == "correct":
            await remote.correct(_text(message, "correction"), go_on=self._goes_on)
            self._tally["corrections"] += 1
        elif kind == "step" and "text" in message:
            if len(lines := lines_in([_text(message, "text")])) != 1:
                raise VerotuiError('"text" is one step.', "Send one message for each.")
            (added,) = remote.queue(lines, remote.script.steps.index(step) if step else None)
            if step:
                step.state = State.QUEUED
            self._goes_on = False
            remote.run(added, go_on=False)
        elif step is None:
            raise _nothing_waits()
        elif kind == "step":
            self._goes_on = False
            remote.run(step, go_on=False)
        else:
            remote.script.toggle_skip(step)
            remote.run(None, go_on=self._goes_on)

    @property
    def _is_held(self) -> bool:
        """Whether no further step will begin, though one may still be ending."""
        return self.remote.driver.is_paused or self._next() is None

    def _next(self) -> ScriptStep | None:
        return next(iter(self.remote.script.in_state(State.QUEUED, State.STALE)), None)

    def _tell_state(self) -> None:
        remote = self.remote
        if self._stopping:
            return
        if not remote.driver.is_idle:
            if self.state != "starting":
                self._enter("running")
        elif remote.failed:
            self._enter("failed")
        elif self.state == "starting":
            self._enter("ready")
        else:
            self._enter("paused" if self._next() or not remote.script.steps else "completed")

    def _enter(self, state: str) -> None:
        if state != self.state:
            self.state = state
            self._publish("state_change", self.summary())

    def _after_step(self, result: StepResult) -> None:
        self._tally["steps_passed" if result.success else "steps_failed"] += 1
        if result.error and result.error.kind is ErrorKind.BROWSER:
            self.remote.send("error", {"message": result.error.message, "advice": "Start another session."})
            self.stop()
            return
        if not self.clients:
            return
        if (capture := self.remote.script.steps[result.index].after) and capture.screenshot:
            image = base64.b64encode(capture.screenshot).decode()
            self._publish("screenshot", {"step_index": result.index, "format": "png", "image": image})
        try:
            self._publish("vero_generated", self.remote.vero())
        except VerotuiError as error:
            self.remote.send("error", {"message": error.message, "advice": error.advice})

    def _publish(self, kind: str, data: dict[str, Any]) -> None:
        self.active_at = time.monotonic()
        text = _event(kind, data)
        for client in self.clients:
            client.put(text, is_picture=kind == "screenshot")


def _event(kind: str, data: dict[str, Any]) -> str:
    return json.dumps({"type": kind, "data": data})


def json_object(text: str | bytes, example: str) -> dict[str, Any]:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict):
        raise VerotuiError("That is not a JSON object.", f"Send one such as {example}.")
    return content


def _message(text: str | bytes) -> dict[str, Any]:
    """Its fields may also stand under `data`, as an event's do."""
    message = json_object(text, '{"type": "start"}')
    if message.get("type") not in MESSAGES:
        raise VerotuiError("That is not a type of message.", f'"type" is one of {", ".join(MESSAGES)}.')
    return (message["data"] if isinstance(message.get("data"), dict) else {}) | message


def _text(message: dict[str, Any], name: str) -> str:
    if not isinstance(text := message.get(name), str):
        raise VerotuiError(f'{message["type"]} needs "{name}" as text.', 'Such as "Click the BLUE button".')
    return text


def _nothing_waits() -> VerotuiError:
    return VerotuiError("No step is waiting.", 'Add one: {"type": "step", "text": "Click Save"}.')
