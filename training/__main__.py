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
@click.argument("root", type=Path)
@click.argument("names", nargs=-1, required=True)
def mockups(root: Path, names: tuple[str, ...]) -> None:
    """Keep the static pages in the folders NAMES of ROOT, which is served whole."""
    from training.mockups import record_mockups

    record_mockups(root, names)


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
    """Check the steps and labels in FOLDER, and store them under its name. APP is "" for steps with no page."""
    from training.labels import read_labels
    from training.steps import save_steps

    steps, problems = read_labels(app, folder.name, folder)
    if problems:
        raise SystemExit("\n".join(problems))
    save_steps(steps)
    print(f"Stored {len(steps)} steps.")


@main.command()
@click.option("--share", default=1.0, help="Use this share of the writers.")
@click.option("--deciders", is_flag=True, help="Fit only the judge and the healer, which takes a few minutes.")
def fit(share: float, deciders: bool) -> None:
    """Fit the models, and write them into the package, or else into VEROTUI_WEIGHTS."""
    from training import fitting
    from verotui.language.weights import folder

    if deciders:
        fitting.fit_deciders(folder())
    else:
        fitting.fit(folder(), share)


@main.command()
@click.argument("split", type=click.Choice(["fit", "tune", "test"]), default="tune")
@click.option("--show", multiple=True, help="List the steps that are lost at this stage, or are wrong or missed.")
@click.option("--only", type=click.Choice(["grammar", "product", "stages"]), multiple=True)
@click.option("--remembered", default=0, help="Let memory hold so many other steps of each application.")
def score(split: str, show: tuple[str, ...], only: tuple[str, ...], remembered: int) -> None:
    """Score a split's steps on their recorded pages, with no browser."""
    from training.actions import print_actions
    from training.stages import print_stages
    from training.steps import load_steps

    _keep_blind(split, show)
    steps = load_steps(split)
    for part in only or ("grammar", "product", "stages"):
        if part == "stages":
            print_stages(steps, show)
        else:
            print_actions(
                steps, show if only or part == "product" else (), models=part == "product", remembered=remembered
            )


@main.command()
@click.argument("split", type=click.Choice(["fit", "tune", "test"]), default="tune")
@click.option("--app", multiple=True, help="Only this application.")
@click.option("--show", type=click.Choice(["wrong", "missed"]), multiple=True)
def live(split: str, app: tuple[str, ...], show: tuple[str, ...]) -> None:
    """Serve a split's applications, and run their labelled checks in a browser."""
    from training.live import print_checks
    from training.steps import load_steps

    _keep_blind(split, show)
    print_checks([step for step in load_steps(split) if not app or step.app in app], show)


@main.command()
@click.argument("split", type=click.Choice(["fit", "tune", "test"]), default="tune")
@click.option("--show", type=click.Choice(["right", "wrong", "missed"]), multiple=True)
def heal(split: str, show: tuple[str, ...]) -> None:
    """Find the controls of each mock-up's old release in its new one."""
    from training.upgrades import print_heals

    _keep_blind(split, show)
    print_heals(split, show)


@main.command()
@click.argument("split", type=click.Choice(["tune", "test"]), default="tune")
@click.option("--app", multiple=True, help="Only this application.")
@click.option("--show", type=click.Choice(["wrong", "missed"]), multiple=True)
def cases(split: str, app: tuple[str, ...], show: tuple[str, ...]) -> None:
    """Serve a split's applications, and run their whole cases in a browser."""
    from training.cases import apps_with_cases, print_cases

    _keep_blind(split, show)
    print_cases([one for one in apps_with_cases(split) if not app or one in app], show)


@main.command()
@click.argument("split", type=click.Choice(["tune", "test"]), default="tune")
@click.option("--app", multiple=True, help="Only this application.")
@click.option("--steps", "count", default=400, help="The size of the sample.")
@click.option("--show", type=click.Choice(["stuck", "completed"]), multiple=True)
def questions(split: str, app: tuple[str, ...], count: int, show: tuple[str, ...]) -> None:
    """Serve a split's applications, and have a scripted tester answer the console's questions."""
    from training.pages import APPS
    from training.questions import print_questions
    from training.steps import load_steps

    _keep_blind(split, show)
    served = [one for one in load_steps(split) if (APPS / one.app).is_dir() and (not app or one.app in app)]
    print_questions(served, count, show)


@main.command()
@click.argument("app")
@click.argument("folder", type=Path)
@click.argument("ids", nargs=-1)
def storyboards(app: str, folder: Path, ids: tuple[str, ...]) -> None:
    """Prove APP's cases, or only IDS, and put their screenshots into FOLDER for a writer."""
    from training.storyboards import write_storyboards

    write_storyboards(app, folder, ids)


@main.command()
@click.argument("split", type=click.Choice(["fit", "tune", "test"]), default="tune")
@click.option("--app", multiple=True, help="Only this application.")
@click.option("--show", is_flag=True, help="List them.")
def selectors(split: str, app: tuple[str, ...], show: bool) -> None:
    """Count the paths of positions among the selectors for the real applications."""
    from training.pages import APPS
    from training.selector_paths import print_selectors
    from training.steps import load_steps

    _keep_blind(split, ("paths",) * show)
    print_selectors(
        [one for one in load_steps(split) if (APPS / one.app).is_dir() and (not app or one.app in app)], show
    )


@main.command()
def meanings() -> None:
    """Compare the tuning split's labels and messages with their rewordings and near misses."""
    from training.comparisons import print_meanings

    print_meanings("tune")


def _keep_blind(split: str, show: tuple[str, ...]) -> None:
    if show and split == "test":
        raise click.UsageError("The test split is blind only as long as nobody reads its misses. Show those of tune.")


main(prog_name="python -m training")
