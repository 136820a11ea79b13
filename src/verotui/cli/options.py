"""Options that several commands share. Each is a setting, and is None unless given."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

ANY_PATH = click.Path(path_type=Path, allow_dash=True)
FILE = click.Path(path_type=Path, dir_okay=False)
FOLDER = click.Path(path_type=Path, file_okay=False)

workspace = click.option("--workspace", type=FOLDER, help="For memory, secrets and run files.  [default: .verotui]")
scenarios = click.option("--scenarios", type=FOLDER, help="Where scenarios are saved.  [default: scenarios]")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
browser = click.option("--browser", metavar="NAME", help="chromium, firefox or webkit.  [default: chromium]")
env = click.option("--env", metavar="NAME", help="One of the [environments.NAME] tables of verotui.toml.")
columns = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=NAME",
    help="Which column of a sheet holds the steps, title, id…",
)
allow_env = click.option(
    "--allow-env", "allowed", multiple=True, metavar="NAME", help="A variable that steps may read as {{NAME}}."
)

_SESSION_OPTIONS = (
    env,
    click.option("--login", metavar="NAME", help="Start from a login that :save-login kept."),
    click.option("--storage-state", type=FILE, help="Start from this Playwright storage state."),
    click.option("--base-url", metavar="URL", help="What relative addresses start from."),
    click.option("--timeout", metavar="SECONDS", help="How long a step waits.  [default: 10]"),
    click.option("--viewport", metavar="WxH", help="The page's size.  [default: 1280x720]"),
    click.option("--headed", is_flag=True, default=None, help="Show the browser's window."),
    click.option("--insecure", "verify_certificates", flag_value=False, default=None, help="Accept any certificate."),
    browser,
    click.option("--cdp", metavar="URL", help="Work in the open tab of a running Chromium."),
    click.option("--connect", metavar="URL", help="Use a remote Playwright server."),
    click.option("--learn/--no-learn", default=None, help="Store steps and results in the workspace."),
    click.option("--heal/--no-heal", default=None, help="With --no-heal, saved selectors are used only as written."),
    workspace,
)


def session(command: Command) -> Command:
    for option in reversed(_SESSION_OPTIONS):
        command = option(command)
    return command
