"""`verotui diagnose`: why the latest runs failed."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from verotui.cli import options
from verotui.display import printable

if TYPE_CHECKING:
    from verotui.settings import Settings


@click.command("diagnose", short_help="Explain the latest failures.")
@click.argument("name", required=False)
@click.option("--scenarios", type=options.FOLDER, help="The project that ran.  [default: scenarios]")
@click.option("--ai", is_flag=True, help="Also ask the configured language model.")
@options.as_json
@options.env
@options.workspace
def command(name: str | None, ai: bool, as_json: bool, **flags: object) -> None:
    """Explain the failures that have not passed since, grouped by cause; with NAME, those with it in their title."""
    from verotui.configuration import load_settings
    from verotui.diagnosis import history
    from verotui.model.errors import VerotuiError
    from verotui.runner.forensics import failures_named, summary_of

    settings = load_settings(**flags)
    groups: dict[str, list[dict[str, Any]]] = {}
    for path, record in failures_named(name, settings, lambda one: click.echo(one.with_advice, err=True)):
        entry = summary_of(path, record)
        entry["history"] = [str(one) for one in history.similar(settings, entry["cause"], record["step"])]
        if ai:
            entry["ai"] = _second_opinion(settings, path, record)
        groups.setdefault(entry["cause"], []).append(entry)
    if name and not groups:
        raise VerotuiError(f'No failure has "{name}" in its title.', "verotui diagnose alone lists them all.")
    ordered = sorted(groups.items(), key=lambda group: -len(group[1]))
    if as_json:
        click.echo(json.dumps([{"cause": cause, "failures": entries} for cause, entries in ordered], indent=2))
        return
    for cause, entries in ordered:
        click.secho(printable(f"{cause.replace('_', ' ').capitalize()} ({len(entries)})"), bold=True)
        for entry in entries:
            click.echo(printable("\n    ".join(_lines(entry))) + "\n")
    if not groups:
        click.echo(f"No failure is on record in {settings.scenarios} or {settings.workspace}.")


def _second_opinion(settings: "Settings", path: Path, record: dict[str, Any]) -> dict[str, Any] | None:
    """None, and a message, if the model gives none: the local diagnosis stands."""
    import asyncio

    from verotui.diagnosis.consulting import consult
    from verotui.files import read_text
    from verotui.llm.access import require_model
    from verotui.model.errors import VerotuiError
    from verotui.variables import Variables

    try:
        context = "".join(read_text(meta) for meta in path.parent.glob("*.meta.md"))
        model = require_model(settings, Variables(settings))
        failure = {key: record.get(key) for key in ("step", "diagnosis", "error", "consoleErrors")}
        opinion, notices = asyncio.run(consult(model, settings, context, failure))
    except VerotuiError as error:
        click.echo(f"The model gave no diagnosis. {error.with_advice}", err=True)
        return None
    for notice in notices:
        click.echo(notice, err=True)
    return opinion


def _lines(entry: dict[str, Any]) -> Iterator[str]:
    yield f"  {entry['fullTitle']}: {entry['status']} at {entry['timestamp']}"
    yield entry["step"]
    yield str(entry["error"].get("message", ""))
    yield from _advice(entry)
    yield from (f"· {fact}" for fact in entry["evidence"])
    yield from (f"Before: {past}" for past in entry["history"])
    yield from (f"Model: {line}" for line in (_advice(entry["ai"]) if entry.get("ai") else ()))
    yield from filter(None, [entry["screenshot"] and str(entry["screenshot"]), entry["file"]])


def _advice(found: dict[str, Any]) -> Iterator[str]:
    yield found["diagnosis"]
    for fix in found["fixes"]:
        yield f"→ {fix.get('description')}" + (f"  {fix.get('location')}: {fix['code']}" if fix.get("code") else "")
    yield f"To prevent it: {found['prevention']}"
