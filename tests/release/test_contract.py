"""What has been released keeps working. `contract.txt` lists it: a line may be added, and none may go.

`python tests/release/test_contract.py` adds the lines for what is new, at a release.
"""

import asyncio
import json
from pathlib import Path
from types import SimpleNamespace

import click

import verotui
from verotui.browser.launch import Launcher
from verotui.cli import verotui as commands
from verotui.model.errors import ErrorKind, StepError
from verotui.model.events import Noticed, StepCompleted, StepStarted
from verotui.model.results import Heal, StepResult
from verotui.model.selectors import FieldRef
from verotui.runner import pytest_plugin
from verotui.runner.cases import Case
from verotui.runner.outcomes import STATUSES, Failure, Outcome
from verotui.runner.printing import JsonLines
from verotui.server import live, routes, tools
from verotui.server.agent import Agent
from verotui.server.hosting import confined
from verotui.server.sessions import Sessions
from verotui.settings import Settings

CONTRACT = Path(__file__).with_name("contract.txt")


def command_line(command, name="verotui"):
    yield f"command {name}"
    arguments = [one for one in command.params if isinstance(one, click.Argument)]
    for one in command.params:
        names = [f"argument-{arguments.index(one) + 1}"] if one in arguments else [*one.opts, *one.secondary_opts]
        traits = {
            "switch" if getattr(one, "is_flag", False) else "value": True,
            "optional": not one.required,
            "repeats": one.multiple or one.nargs == -1,
            **{f"={choice}": True for choice in getattr(one.type, "choices", ())},
        }
        yield from (f"command {name} {flag} {trait}" for flag in names for trait, holds in traits.items() if holds)
    for inner, subcommand in getattr(command, "commands", {}).items():
        yield from command_line(subcommand, f"{name} {inner}")


def plugin_options():
    found = []
    group = SimpleNamespace(addoption=lambda flag, **_: found.append(f"pytest {flag}"))
    pytest_plugin.pytest_addoption(SimpleNamespace(getgroup=lambda *_: group))
    return found


def fields(name, value):
    """Each with its JSON type, unless the sample leaves it empty."""
    kinds = {bool: "boolean", int: "number", float: "number", str: "text", list: "list", dict: "object"}
    yield name if value is None else f"{name} {kinds[type(value)]}"
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from fields(f"{name}.{key}", inner)
    elif isinstance(value, list) and value:
        yield from fields(f"{name}[]", value[0])


def events():
    path, printed = Path("a.vero"), []
    case = Case(None, "Feature", "Name", "Title", path, 1, (), (), (), "row")
    error = StepError(ErrorKind.ASSERTION, "No.", "Try.", "this", "that", ("one",))
    heal = Heal(FieldRef("Page", "field"), path, "old", "new", "was", "now", None)
    result = StepResult(0, "Click Save", error, selector_used="it", warnings=("Mind.",), heals=(heal,))
    failures = [Failure("Click Save", error, "a.vero:1:1")]
    outcome = Outcome(case, "failed", failures=failures, heals=[heal], screenshots=[("", path)], traces=[path])
    reporter = JsonLines(printed.append)
    reporter.started(case, 0)
    for event in (StepStarted(0, ""), StepCompleted(result), Noticed("Note.")):
        reporter.event(case, event)
    reporter.finished(outcome)
    reporter.saved(SimpleNamespace(scenario="Name", path=path, changes=[SimpleNamespace(path=path)], warnings=["!"]))
    reporter.ended([outcome], 1)
    for event in map(json.loads, printed):
        yield from fields(f"event {event['type']}", event["data"])
    yield from (f"error kind {kind}" for kind in ErrorKind)
    yield from (f"status {status}" for status in STATUSES)


async def servers():
    settings = confined(Settings(), ())
    session = live.LiveSession(settings, Launcher(settings), ["Click Save"], None)
    found = [f"message {kind}" for kind in live.MESSAGES]
    found += [f"route {way} {one.path}" for one in routes.ROUTES for way in getattr(one, "methods", None) or ["socket"]]
    found += fields("event state_change", session.summary())
    found += fields("event vero_generated", session.remote.vero())
    found += fields("stats", Sessions(settings, 1, 1).stats())
    for tool in await tools.server_for(Agent(settings)).list_tools():
        found.append(f"tool {tool.name}")
        for name, schema in tool.input_schema["properties"].items():
            found += [f"tool {tool.name} {name} {one['type']}" for one in schema.get("anyOf", [schema])]
            found += [f"tool {tool.name} {name} optional"] * (name not in tool.input_schema.get("required", ()))
    return found


async def offered():
    python = [f"python {name}" for name in verotui.__all__ if hasattr(verotui, name)]
    return {*python, *command_line(commands), *plugin_options(), *events(), *await servers()}


def released():
    return set(CONTRACT.read_text().splitlines())


async def test_nothing_that_was_released_has_gone(write):
    assert released()
    assert sorted(released() - await offered()) == []


if __name__ == "__main__":
    CONTRACT.write_text("".join(f"{line}\n" for line in sorted(released() | asyncio.run(offered()))))
