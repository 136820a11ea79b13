"""`verotui index`: read requirements into the index."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from verotui.cli import options
from verotui.cli.requirements import open_library, progress_bar, say
from verotui.display import counted, shown_path


@click.command("index", short_help="Index requirements, for ask, coverage and generate.")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("--forget", is_flag=True, help="Drop these folders from the index instead.")
@options.scenarios
@options.as_json
@options.workspace
def command(paths: tuple[Path, ...], forget: bool, as_json: bool, **flags: object) -> None:
    """Index the .md, .txt and .feature requirements in these folders, beside the saved scenarios.

    Folders are remembered. With none, brings those up to date.
    """

    with open_library(**flags) as library:
        if not paths and (forget or not library.roots()):
            raise click.UsageError("Name the folder of requirements: verotui index DIR")
        (library.forget if forget else library.add)(paths)
        with progress_bar() as progress:
            changes = library.refresh(progress, reread=True)
        counts, folders = library.counts(), list(map(shown_path, library.roots()))
    if as_json:
        click.echo(json.dumps({"folders": folders, **counts, **asdict(changes)}))
        return
    say(
        f"The index holds {counted(counts['criteria'], 'criterion', 'criteria')} and "
        f"{counted(counts['passages'], 'other passage')} from {counted(counts['files'], 'file')}, "
        f"and {counted(counts['scenarios'], 'scenario')}."
    )
    news = [f"{counted(changes.updated, 'file')} updated"] * bool(changes.updated)
    news += [f"{counted(changes.removed, 'file')} dropped"] * bool(changes.removed)
    news += [f"{counted(changes.embedded, 'passage')} embedded"] * bool(changes.embedded)
    say(f"{', '.join(news) or 'Nothing has changed'}.")
    if folders and not counts["criteria"]:
        say(
            "Criteria are bullets, numbered or task lists, or Given/When/Then, in .md, .txt or .feature files.",
            err=True,
        )
