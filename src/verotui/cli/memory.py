"""`verotui memory`: see, forget and share what has been learned."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from verotui.cli import options
from verotui.display import counted, printable
from verotui.model.errors import VerotuiError

if TYPE_CHECKING:
    from verotui.memory.ledger import Entry
    from verotui.memory.store import Memory


@contextmanager
def _opened(workspace: Path | None) -> Iterator[Memory]:
    from verotui.configuration import load_settings
    from verotui.memory.store import Memory

    settings = load_settings(workspace=workspace or click.get_current_context().meta.get("workspace"))
    with Memory(settings.workspace, settings) as memory:
        for problem in memory.take_problems():
            click.echo(problem, err=True)
        yield memory
    if problems := memory.take_problems():
        raise VerotuiError(problems[0].replace(" Steps still run.", ""), "Run the command again.")


def _show(as_json: bool, data: object, lines: Iterable[str], empty: str = "") -> None:

    click.echo(json.dumps(data) if as_json else printable("\n".join(lines)) or empty)


def _line(entry: Entry) -> str:
    return f"{entry.id}  {entry.kind:<10}  {entry.application}{entry.route}  {entry.text}"


def _data(entries: Iterable[Entry]) -> list[dict[str, object]]:
    return [{name: value for name, value in asdict(entry).items() if name != "key"} for entry in entries]


@click.group("memory", invoke_without_command=True, short_help="See, forget and share what has been learned.")
@options.as_json
@options.workspace
@click.pass_context
def command(context: click.Context, as_json: bool, workspace: Path | None) -> None:
    """See, forget and share what has been learned. With no command, shows the stats."""
    context.meta["workspace"] = workspace
    if context.invoked_subcommand is None:
        context.invoke(stats, as_json=as_json, workspace=workspace)


@command.command()
@options.as_json
@options.workspace
def stats(as_json: bool, workspace: Path | None) -> None:
    """Count what is stored."""
    from verotui.memory import ledger

    with _opened(workspace) as memory:
        counts = ledger.stats(memory)
    _show(as_json, counts, (f"{count:>8}  {name}" for name, count in counts.items()))


@command.command("list")
@click.argument("words", nargs=-1)
@options.as_json
@options.workspace
def list_entries(words: tuple[str, ...], as_json: bool, workspace: Path | None) -> None:
    """List what was learned, or the entries that hold WORDS."""
    from verotui.memory import ledger

    with _opened(workspace) as memory:
        found = [one for one in ledger.entries(memory) if all(word.lower() in _line(one).lower() for word in words)]
    _show(as_json, _data(found), map(_line, found), "No entry fits." if words else "Nothing has been learned yet.")


@command.command()
@click.argument("words", nargs=-1)
@options.as_json
@options.workspace
def why(words: tuple[str, ...], as_json: bool, workspace: Path | None) -> None:
    """Say why the latest steps chose their elements."""
    from verotui.memory import ledger

    with _opened(workspace) as memory:
        found = ledger.decisions(memory, " ".join(words))
    lines = (f"{one.step}  ({one.outcome})\n    {one.element}: {one.reason}" for one in found)
    _show(as_json, list(map(asdict, found)), lines, "No such step has chosen an element.")


@command.command()
@options.as_json
@options.workspace
def patterns(as_json: bool, workspace: Path | None) -> None:
    """Show conventions, weights and lasting strategies."""
    from verotui.memory import ledger

    with _opened(workspace) as memory:
        found, tendencies = [one for one in ledger.entries(memory) if one.kind == "pattern"], ledger.tendencies(memory)
    lines = list(map(_line, found)) + [
        f"{application}  {title}: " + ", ".join(f"{name} {value:.2f}" for name, value in values.items())
        for application, tables in tendencies.items()
        for title, values in tables.items()
        if values
    ]
    _show(as_json, {"patterns": _data(found), "applications": tendencies}, lines, "No pattern has been seen yet.")


@command.command()
@click.argument("ids", nargs=-1, required=True)
@options.as_json
@options.workspace
def forget(ids: tuple[str, ...], as_json: bool, workspace: Path | None) -> None:
    """Forget entries, by the ids that `list` shows."""
    from verotui.memory import ledger

    with _opened(workspace) as memory:
        known = {entry.id: entry for entry in ledger.entries(memory)}
        if unknown := [one for one in ids if one not in known]:
            raise VerotuiError(f"No entry has the id {unknown[0]}.", "`verotui memory list` shows the ids.")
        for one in ids:
            ledger.forget(memory, known[one])
    _show(as_json, _data(known[one] for one in ids), (f"Forgot {known[one].text}" for one in ids))


@command.command()
@click.argument("file", type=options.FILE)
@click.option("--pairs", is_flag=True, help="Write JSON Lines for fine-tuning an embedding model instead.")
@options.as_json
@options.workspace
def export(file: Path, pairs: bool, as_json: bool, workspace: Path | None) -> None:
    """Write the corrections to FILE, to share."""
    from verotui.memory import ledger

    with _opened(workspace) as memory:
        count = (ledger.export_pairs if pairs else ledger.export_lessons)(memory, file)
    _show(as_json, {"exported": count}, [f"Wrote {counted(count, 'correction')} to {file}."])


@command.command("import")
@click.argument("file", type=options.FILE)
@options.as_json
@options.workspace
def import_file(file: Path, as_json: bool, workspace: Path | None) -> None:
    """Take in exported corrections. The newer of two wins."""
    from verotui.memory import ledger

    with _opened(workspace) as memory:
        taken, known = ledger.import_lessons(memory, file)
    _show(as_json, {"imported": taken, "known": known}, [f"Imported {taken}; {known} already known."])
