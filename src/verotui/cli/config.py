"""`verotui config`: the language model's settings."""

import json
import sys

import click

from verotui.cli import options


@click.command("config", short_help="Show or set the optional language model.")
@click.option("--provider", metavar="NAME", help="openai, deepseek, anthropic, ollama, custom, or none.")
@click.option("--model", metavar="NAME", help="The model that answers.")
@click.option("--small-model", metavar="NAME", help="A cheaper model for simple jobs.")
@click.option("--base-url", metavar="URL", help="Where the service is.")
@click.option("--key", "asks_key", is_flag=True, help="Ask for the API key unseen, or read it from standard input.")
@click.option("--forget-key", is_flag=True, help="Delete the key that is kept for the base URL.")
@click.option("--test", "tests", is_flag=True, help="Test the connection, after saving any changes.")
@options.as_json
@options.workspace
def command(
    asks_key: bool, forget_key: bool, tests: bool, as_json: bool, workspace: object, **given: str | None
) -> None:
    """Show the language model's settings, after making any changes. Another provider brings its own defaults."""
    import asyncio

    from verotui.configuration import load_settings
    from verotui.llm import budget, keys
    from verotui.llm.choices import Choices
    from verotui.llm.config import config_path, load_config
    from verotui.llm.service import Llm
    from verotui.model.errors import VerotuiError

    choices = Choices()
    changes = [(name, given[name]) for name in ("provider", "model", "small_model", "base_url")]
    for name, value in changes:
        if value is not None:
            choices.set(name, value)
    if asks_key or forget_key or any(value for name, value in changes if name != "provider"):
        choices.endpoint()
    if is_changed := any(value is not None for _, value in changes):
        choices.save()
    if forget_key:
        keys.forget_key(choices.endpoint())
    if asks_key:
        key = click.prompt("API key", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.readline()
        click.echo(f"The key is in {keys.store_key(choices.endpoint(), key)}.", err=True)
    shown: dict[str, object] = {"provider": "none"}
    if config := load_config():
        primary, (tokens, dollars) = config.primary, budget.spent()
        shown = {name: getattr(primary, name) for name in ("provider", "model", "small_model", "base_url")}
        shown |= {"key": keys.key_to_show(primary), "this_month": f"{tokens} tokens, ${dollars:.2f}"}
    if tests:
        model = Llm(config or choices.config(), load_settings(workspace=workspace), str)
        try:
            shown["test"] = asyncio.run(model.check())
        except VerotuiError as error:
            if asks_key or is_changed:
                error.advice = f"{error.advice} Your changes are saved all the same; see `verotui config`.".strip()
            raise
    shown["file"] = str(config_path())
    click.echo(json.dumps(shown) if as_json else "\n".join(f"{name:12} {one or '-'}" for name, one in shown.items()))
