"""`export`: decides which files an export consists of, and writes them without harming the user's own."""

import os
from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from verotui.browser.page_script import source_for_exports
from verotui.files import checksum, read_text, write_text
from verotui.model.errors import VerotuiError
from verotui.model.program import Scenario
from verotui.model.selectors import ENTER_FRAME, By, FieldRef, Selector, Strategy
from verotui.project.bundles import Bundle
from verotui.project.data import read_rows
from verotui.project.fingerprints import read_records, records_path
from verotui.project.loading import Suite, expand, is_vero, load_suites, require_valid
from verotui.project.sheets.grids import is_a_workbook
from verotui.runner.cases import cases_of
from verotui.runner.deployments import environments_json
from verotui.runner.literal_secrets import without_secrets
from verotui.secret_names import evident_secrets, looks_secret
from verotui.settings import Settings
from verotui.variables import Variables, connection_names
from verotui.vero.export.languages import Language, Names, Python, TypeScript
from verotui.vero.export.modules import HEADER, Modules, marker
from verotui.vero.export.outlines import write_outline
from verotui.vero.export.terms import Classes
from verotui.vero.names import slug, snake_case
from verotui.vero.writer import write_comment, write_selector

PRESSED = ("button", "link", "tab", "menuitem")
SETUP_FILES = ("conftest.py", "playwright.config.ts")


class _DataFiles:
    """Exported tests read only UTF-8. Such a file is read where it lies, and any other through a copy."""

    def __init__(self, out: Path) -> None:
        self.out = out
        self.copies: dict[str, Path] = {}

    def place_of(self, path: Path) -> str:
        place = Path(os.path.relpath(path.resolve(), self.out.resolve())).as_posix()
        if read_text(path) == path.read_text("utf-8-sig", errors="replace"):
            return place
        if secret := next((name for row in read_rows(path) for name in row.cells if looks_secret(name)), None):
            raise VerotuiError(
                f'{path} is not UTF-8, and a copy of it would hold its column "{secret}".',
                'Save it as UTF-8, so that the tests read it where it lies. In Excel, that is "CSV UTF-8".',
            )
        if is_a_workbook(path):
            raise VerotuiError(f"An export cannot read the workbook {path}.", "Save its sheet as CSV.")
        name = f"data/{path.stem}-{checksum(place)}{path.suffix}"
        self.copies[name] = path
        return name

    def notes(self) -> list[str]:
        return [
            f"{path} is not UTF-8, so the tests read a copy, {self.out / name}. Export again when it changes."
            for name, path in self.copies.items()
        ]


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
    suite = without_secrets(suites[0], Variables(settings))
    notes: Sequence[str] = ()
    tables = _DataFiles(out)
    if form == "outline":
        texts = _outlines(suite, settings)
    else:
        texts = _tests(suite, Python() if form == "pytest" else TypeScript(), tables, settings, data)
        notes = [*_notes(suite, data, settings), *tables.notes()]
    own = [name for name in texts if (out / name).exists() and HEADER not in read_text(out / name).partition("\n")[0]]
    if blocking := [name for name in own if name not in SETUP_FILES]:
        raise VerotuiError(
            f"{out / blocking[0]} is not from an export, or was edited.", "Move it, or choose another --out."
        )
    texts |= {name: read_text(path) for name, path in tables.copies.items()}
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


def _tests(
    suite: Suite, language: Language, tables: _DataFiles, settings: Settings, data: Path | None
) -> dict[str, str]:
    modules, names = Modules(Classes(suite.program, language, _labels(suite))), Names(())
    texts = {language.pick("pages.py", "pages.ts"): modules.pages()}
    features = [feature for document in suite.documents for feature in document.features]
    for feature in features:

        def data_of(scenario: Scenario, feature: str = feature.name) -> str | None:
            path = data or Bundle(suite.root, feature, scenario.name).data_path()
            return tables.place_of(path) if path else None

        stem = names.fresh(language.pick(snake_case(feature.name), slug(feature.name)))
        texts[language.pick(f"test_{stem}.py", f"{stem}.spec.ts")] = modules.feature(feature, data_of)
    tags = sorted({marker(tag) for feature in features for scenario in feature.scenarios for tag in scenario.tags})
    support, setup = language.pick("support.py", "support.ts"), language.pick(*SETUP_FILES)
    configured = Template(_template(f"{setup}.template")).substitute(tags=f"[{', '.join(map(language.string, tags))}]")
    header, environment = language.comment(HEADER) + "\n", language.pick("environment.py", "environment.ts")
    texts |= {name: header + _template(name) for name in (support, environment)}
    texts["evaluator.js"] = f"{TypeScript().comment(HEADER)}\n{source_for_exports()}\n"
    return texts | {setup: header + configured, "environments.json": environments_json(settings, tables.out)}


def _labels(suite: Suite) -> dict[FieldRef, Selector]:
    """An export has no fingerprints, and a test id alone would press "Publish" where "Save draft" was recorded."""
    labels = {}
    for page in suite.program.pages.values():
        records = read_records(records_path(suite.program.homes[page.name].path, page.name))
        for field in page.fields:
            record = records.get(field.name)
            if not record or record.strategy != Strategy.TEST_ID or record.selector != write_selector(field.selector):
                continue
            known = record.fingerprint
            # A count in a label changes from run to run, and what is in a frame cannot be joined with the page's own.
            is_lasting = known and not known.placed and not any(map(str.isdigit, known.name))
            if known and is_lasting and known.name and known.role in PRESSED and ENTER_FRAME not in record.selector:
                labels[FieldRef(page.name, field.name)] = Selector(By.ROLE, known.role, known.name)
    return labels


def _template(name: str) -> str:
    return files("verotui.vero.export").joinpath("templates").joinpath(name).read_text(encoding="utf-8")


def _notes(suite: Suite, data: Path | None, settings: Settings) -> Sequence[str]:
    needed = {name for case in cases_of(suite, data) for name in case.needs if name not in case.row}
    # A secret in the table of `verotui.toml` is not exported either.
    exported = {name for name, value in settings.variables if not (looks_secret(name) or evident_secrets(value))}
    names = sorted(needed.union(connection_names(settings)) - exported)
    return [f"The tests read these from the environment: {', '.join(names)}."] * bool(names)
