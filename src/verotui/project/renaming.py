"""Renames or removes a saved scenario, with its bundle and its last result."""

import re
import shutil

from verotui.files import read_text, read_versioned, write_text
from verotui.model.errors import VerotuiError
from verotui.model.program import Document, Feature, Scenario
from verotui.project.bundles import VERSION, Bundle
from verotui.project.catalog import SavedScenario, move_result, name_for, title_for
from verotui.project.loading import load_folder
from verotui.project.saving import FileChange, project_lock
from verotui.settings import Settings
from verotui.vero.names import slug
from verotui.vero.parser import parse
from verotui.vero.writer import write_comment

_OWN_FILES = (".meta.json", ".meta.md", "_failure.json")


def rename_scenario(settings: Settings, saved: SavedScenario, title: str) -> str:
    """Returns its new name in Vero."""
    name, root = name_for(title), settings.scenarios
    with project_lock(root):
        document, feature, scenario = _find(saved)
        # A feature may go on in other files, and all of it shares one folder of bundles.
        parts = [
            one for each in load_folder(root).documents for one in each.features if slug(one.name) == slug(feature.name)
        ]
        taken = {slug(one.name) for part in (feature, *parts) for one in part.scenarios} - {slug(scenario.name)}
        if slug(name) in taken:
            raise VerotuiError(f'{feature.name} already has a scenario called "{title}".', "Choose another name.")
        start, end = _with_its_title(document, scenario)
        head, body = document.text[:start], document.text[scenario.span[0] : end]
        indent = re.search(r"[ \t]*\Z", document.text[: scenario.span[0]])
        body = re.sub(rf"(?i)(\bSCENARIO\s+){re.escape(scenario.name)}\b", rf"\g<1>{name}", body, count=1)
        lead = indent[0] if indent else ""
        text = f"{head.removesuffix(lead)}{lead}{write_comment(title)}\n{lead}{body}{document.text[end:]}"
        _write(document, text, [name if one is scenario else one.name for one in feature.scenarios], feature.name)
        old, new = Bundle(root, feature.name, scenario.name), Bundle(root, feature.name, name)
        _move_bundle(old, new)
        if read_versioned(new.file(".meta.json"), VERSION):
            write_text(new.file(".meta.json"), new.meta_json(title, document.path, None, new.origin()))
        _refresh_bundles(settings, saved)
    move_result(settings, saved.feature, saved.name, name)
    return name


def remove_scenario(settings: Settings, saved: SavedScenario) -> None:
    """Its pages stay, as other scenarios may use them. So does a data file, even one that lies in its bundle."""
    with project_lock(settings.scenarios):
        document, feature, scenario = _find(saved)
        start, end = _with_its_title(document, scenario)
        text = document.text[:start].rstrip() + document.text[end:]
        _write(document, text, [one.name for one in feature.scenarios if one is not scenario], feature.name)
        if re.fullmatch(r"(?i)\s*FEATURE\s+\w+\s*\{\s*\}\s*", text):
            document.path.unlink()
        bundle = Bundle(settings.scenarios, feature.name, scenario.name)
        for suffix in _OWN_FILES:
            bundle.file(suffix).unlink(missing_ok=True)
        _remove_if_empty(bundle)
        _refresh_bundles(settings, saved)
    move_result(settings, saved.feature, saved.name, None)


def _find(saved: SavedScenario) -> tuple[Document, Feature, Scenario]:
    document = parse(read_text(saved.path), saved.path)
    if document.problems or document.outline:
        raise VerotuiError(f"{saved.path} has an error, or is an outline.", "Change the file itself.")
    for feature in (one for one in document.features if one.name == saved.feature):
        for scenario in (one for one in feature.scenarios if one.name == saved.name):
            return document, feature, scenario
    raise VerotuiError(f'"{saved.title}" is no longer in {saved.path}.', "Choose it again.")


def _with_its_title(document: Document, scenario: Scenario) -> tuple[int, int]:
    """Its span, from the comment that gives its title if that stands just above it."""
    start, end = scenario.span
    titled = re.search(rf"(?m)^[ \t]*(#)[ \t]*{re.escape(title_for(scenario))}[ \t]*\n\s*\Z", document.text[:start])
    return titled.start(1) if titled else start, end


def _write(document: Document, text: str, names: list[str], feature: str) -> None:
    after = parse(text, document.path)
    if (
        after.problems
        or [one.name for each in after.features if each.name == feature for one in each.scenarios] != names
    ):
        raise VerotuiError(f"{document.path} is laid out in a way that this cannot change.", "Change the file itself.")
    FileChange(document.path, document.text, text).write()


def _move_bundle(old: Bundle, new: Bundle) -> None:
    for suffix in _OWN_FILES:
        if old.file(suffix).exists() and old.file(suffix) != new.file(suffix):
            new.file(suffix).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(old.file(suffix), new.file(suffix))
    _remove_if_empty(old)


def _remove_if_empty(bundle: Bundle) -> None:
    for folder in bundle.file("").parents[:2]:
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def _refresh_bundles(settings: Settings, saved: SavedScenario) -> None:
    """They give the lines of their scenarios, which have moved."""
    program = load_folder(settings.scenarios)
    for document in program.documents:
        for feature in (one for one in document.features if one.name == saved.feature):
            for scenario in feature.scenarios:
                bundle = Bundle(settings.scenarios, feature.name, scenario.name)
                if bundle.file(".meta.md").exists():
                    write_text(bundle.file(".meta.md"), bundle.meta_markdown(program, feature, scenario, document.path))
