"""`python -m training COMMAND`. See `training/README.md`."""

from pathlib import Path

import click


@click.group()
def main() -> None:
    """Recorded pages, labelled steps, and the models that are fitted on them."""


@main.command()
@click.argument("app")
@click.option("--url", help="The application is already running there.")
def record(app: str, url: str | None) -> None:
    """Serve APP, run its tour, and keep the pages."""
    from training.recorder import record_app

    record_app(app, url)


@main.command()
@click.argument("app")
@click.argument("folder", type=Path)
@click.argument("pages", nargs=-1)
def sheets(app: str, folder: Path, pages: tuple[str, ...]) -> None:
    """Put into FOLDER what a writer needs: all of APP's pages, or only PAGES."""
    from training.sheets import write_sheets

    write_sheets(app, folder, pages)


@main.command()
@click.argument("app")
@click.argument("folder", type=Path)
def collect(app: str, folder: Path) -> None:
    """Check the steps and labels in FOLDER, and store them under its name."""
    from training.labels import read_labels
    from training.steps import save_steps

    steps, problems = read_labels(app, folder.name, folder)
    if problems:
        raise SystemExit("\n".join(problems))
    save_steps(steps)
    print(f"Stored {len(steps)} steps.")


main(prog_name="python -m training")
