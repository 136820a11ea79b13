"""`verotui ask`: questions about the requirements and the saved scenarios."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from verotui.cli import options
from verotui.cli.requirements import open_library, progress_bar, say

if TYPE_CHECKING:
    from verotui.knowledge.answers import Reply


@click.command("ask", short_help="Ask about the requirements and the saved scenarios.")
@click.argument("words", nargs=-1, metavar="[QUESTION]")
@click.option(
    "--top", type=click.IntRange(1, 50), default=5, metavar="N", help="Passages, and scenarios.  [default: 5]"
)
@click.option("--no-llm", is_flag=True, help="Give the sources alone, even if a language model is set.")
@options.scenarios
@options.as_json
@options.workspace
def command(words: tuple[str, ...], top: int, no_llm: bool, as_json: bool, **flags: object) -> None:
    """Ask about the requirements and the saved scenarios. With no question, a chat: one question a line."""
    import asyncio

    from verotui.knowledge.answers import Chat

    if words and not "".join(words).strip():
        raise click.UsageError("The question is empty.")
    with open_library(**flags) as library:
        chat = Chat(library, most=top, uses_model=not no_llm)
        for question in [" ".join(words)] if words else _typed_questions():
            with progress_bar() as progress:
                reply = chat.retrieve(question, progress)
            reply = asyncio.run(chat.complete(reply))
            if as_json:
                click.echo(json.dumps(asdict(reply)))
            else:
                _show(reply)


def _typed_questions() -> Iterator[str]:
    is_typed = sys.stdin.isatty() and sys.stdout.isatty()
    if is_typed:
        with suppress(ImportError):
            import readline  # noqa: F401  (It gives `input` its history and editing keys.)
        say("Ask about the requirements and the saved scenarios. Ctrl+D or quit ends the chat.")
    while True:
        try:
            line = input("\n? " * is_typed).strip()
        except UnicodeDecodeError:
            say("That line is not UTF-8. Type it again.", err=True)
            continue
        except EOFError:
            click.echo(nl=is_typed)
            return
        if line.lower().lstrip(":") in ("quit", "exit", "q"):
            return
        if line:
            yield line


def _show(reply: Reply) -> None:
    for notice in reply.notices:
        say(notice, err=True, fg="yellow")
    if reply.answer:
        say(reply.answer + "\n")
    for at, (title, sources) in enumerate(reply.sections()):
        say("\n" * bool(at) + title, bold=bool(sources))
        for one in sources:
            say("  ".join(filter(None, [one.place, one.heading, one.result])), lead=f"[{one.number}] ", fg="cyan")
            say(one.brief, indent=4)
