"""`export`: decides which files an export consists of, and writes them without harming the user's own."""

import os
from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from verotui.files import read_text, write_text
from verotui.model.errors import VerotuiError
from verotui.model.program import Scenario
from verotui.model.statements import Fill
from verotui.project.bundles import Bundle
from verotui.project.loading import Suite, expand, is_vero, load_suites, require_valid
from verotui.runner.cases import cases_of
from verotui.settings import Settings
from verotui.variables import looks_secret
from verotui.vero.export.languages import Language, Names, Python, TypeScript
from verotui.vero.export.modules import HEADER, Modules, marker
from verotui.vero.export.outlines import write_outline
from verotui.vero.export.terms import Classes
from verotui.vero.names import slug, snake_case
from verotui.vero.tree import find
from verotui.vero.writer import write_comment, write_selector

SETUP_FILES = ("conftest.py", "playwright.config.ts")


def export(
    paths: Iterable[Path], form: str, out: Path, settings: Settings, data: Path | None = None
) -> tuple[list[Path], list[str]]:
    """The files written, and what the user should know."""
    suites = load_suites(filter(is_vero, expand(paths)))
    require_valid(problem for suite in suites for problem in suite.problems())
    if not any(document.features for suite in suites for document in suite.documents):
        raise VerotuiError(
            "No Vero feature was found to export.", "Record step files first: verotui run FILE --save DIR"
        )
    if len(suites) > 1:
        raise VerotuiError(
            f"{suites[0].root} and {suites[1].root} are two projects.", "Export each into its own folder."
        )
    suite = suites[0]
    notes: Sequence[str] = ()
    if form == "outline":
        texts = _outlines(suite, settings)
    else:
        texts = _tests(suite, Python() if form == "pytest" else TypeScript(), out, settings, data)
        notes = _notes(suite, data)
    own = [name for name in texts if (out / name).exists() and HEADER not in read_text(out / name).partition("\n")[0]]
    if blocking := [name for name in own if name not in SETUP_FILES]:
        raise VerotuiError(
            f"{out / blocking[0]} is not from an export, or was edited.", "Move it, or choose another --out."
        )
    for name in texts.keys() - own:
        write_text(out / name, texts[name])
    return [out / name for name in texts if name not in own], [
        *(f"Kept your own {out / name}." for name in own),
        *notes,
    ]


def _outlines(suite: Suite, settings: Settings) -> dict[str, str]:
    host = urlsplit(settings.base_url or "").netloc.rpartition("@")[2]
    return {
        os.path.relpath(
            document.path.resolve(), suite.root.resolve()
        ): f"{write_comment(HEADER)}\n\n{write_outline(document, host)}"
        for document in suite.program.documents
    }


def _tests(suite: Suite, language: Language, out: Path, settings: Settings, data: Path | None) -> dict[str, str]:
    modules, names = Modules(Classes(suite.program, language)), Names(())
    texts = {language.pick("pages.py", "pages.ts"): modules.pages()}
    features = [feature for document in suite.documents for feature in document.features]
    for feature in features:

        def data_of(scenario: Scenario, feature: str = feature.name) -> str | None:
            path = data or Bundle(suite.root, feature, scenario.name).data_path()
            return Path(os.path.relpath(path.resolve(), out.resolve())).as_posix() if path else None

        stem = names.fresh(language.pick(snake_case(feature.name), slug(feature.name)))
        texts[language.pick(f"test_{stem}.py", f"{stem}.spec.ts")] = modules.feature(feature, data_of)
    tags = sorted({marker(tag) for feature in features for scenario in feature.scenarios for tag in scenario.tags})
    support, setup = language.pick("support.py", "support.ts"), language.pick(*SETUP_FILES)
    # Credentials in the address are secrets too.
    address = urlsplit(settings.base_url or "")
    base_url = address._replace(netloc=address.netloc.rpartition("@")[2]).geturl()
    configured = Template(_template(f"{setup}.template")).substitute(
        timeout=round(settings.timeout * 1000),
        tags=f"[{', '.join(map(language.string, tags))}]",
        base_url=language.string(base_url) if base_url else language.pick("None", "undefined"),
        width=settings.viewport[0],
        height=settings.viewport[1],
    )
    header = language.comment(HEADER) + "\n"
    return texts | {support: header + _template(support), setup: header + configured}


def _template(name: str) -> str:
    return files("verotui.vero.export").joinpath("templates").joinpath(name).read_text(encoding="utf-8")


def _notes(suite: Suite, data: Path | None) -> Sequence[str]:
    names = sorted({name for case in cases_of(suite, data) for name in case.needs if name not in case.row})
    notes = [f"The tests read these from the environment: {', '.join(names)}."] * bool(names)
    for document in suite.program.documents:
        for fill in find(document.declarations, Fill):
            if isinstance(fill.value, str) and fill.value and looks_secret(write_selector(fill.target)):
                notes.append(f"{document.path}:{fill.line}: this looks like a password, and is now in the export too.")
    return notes
