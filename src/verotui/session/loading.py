"""Makes a script from a step file, a saved scenario or a draft."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from verotui.model.errors import VerotuiError
from verotui.session.drafts import ScriptDraft
from verotui.session.script import Script, ScriptStep, State
from verotui.settings import Settings

if TYPE_CHECKING:
    from verotui.project.catalog import SavedScenario
    from verotui.project.steplines import StepScenario


def scripts_in(path: Path, settings: Settings, columns: Mapping[str, str] | None = None) -> list[Script]:
    """Every scenario of a step file or of one of the project's Vero files."""
    from verotui.project.catalog import list_scenarios
    from verotui.project.stepfiles import read_step_file
    from verotui.project.triage import Triage

    if path.suffix == ".vero" and path.exists():
        saved = [each for each in list_scenarios(settings) if each.path.resolve() == path.resolve()]
        if not saved:
            raise VerotuiError(f"{path} holds no scenario of {settings.scenarios}.", "Open a file under Features/.")
        return [from_saved(each, settings) for each in saved]
    scripts = [from_steps(one) for one in read_step_file(path, columns or Triage(settings, path).columns)]
    if not scripts:
        raise VerotuiError(f"{path} has no steps.", "Write one step on each line.")
    return scripts


def from_steps(scenario: StepScenario) -> Script:
    script = Script(scenario.title, tags=tuple(scenario.tags))
    script.feature = scenario.feature or script.feature
    script.steps = [ScriptStep(step.text) for step in scenario.steps if step.text]
    return script


def from_saved(saved: SavedScenario, settings: Settings) -> Script:
    from verotui.project.bundles import Bundle
    from verotui.session.saved import open_scenario

    opened = open_scenario(settings, saved)
    script = Script(opened.title, opened.feature, tuple(opened.tags))
    script.opened, script.saved_as = opened, (saved.feature, saved.name)
    script.steps = [ScriptStep(group.text, group=group) for group in opened.groups]
    script.data = Bundle(settings.scenarios, saved.feature, saved.name).data_path()
    return script


def in_feature(name: str, settings: Settings) -> Script:
    """An empty script that begins after the feature's `BEFORE EACH`, with the data file of its last scenario."""
    from verotui.project.bundles import Bundle
    from verotui.project.loading import load_folder
    from verotui.session.saved import open_feature
    from verotui.vero.names import slug

    script = Script(feature=name)
    for document in load_folder(settings.scenarios).documents:
        for feature in (one for one in document.features if slug(one.name) == slug(name)):
            opened = open_feature(document.path, feature.name)
            script.feature, script.opened = feature.name, opened if opened.setup else None
            for scenario in feature.scenarios[-1:]:
                script.data = Bundle(settings.scenarios, feature.name, scenario.name).data_path()
    return script


def from_draft(draft: ScriptDraft, settings: Settings) -> Script:
    """Steps that were a saved scenario's keep their Vero, if that scenario is still there."""
    from verotui.project.catalog import list_scenarios

    saved = [each for each in list_scenarios(settings) if (each.feature, each.name) == draft.saved_as]
    if saved:
        script = from_saved(saved[0], settings)
    else:
        script = in_feature(draft.feature, settings) if draft.has_setup else Script()
    unused, script.steps = script.steps, []
    script.title, script.feature, script.first_page = draft.title, draft.feature, draft.first_page
    script.data, script.tags = Path(draft.data) if draft.data else None, draft.tags or script.tags
    for kept in draft.steps:
        step = next((step for step in unused if kept.saved and step.line == kept.text), None)
        if step:
            unused.remove(step)
        script.steps.append(step or ScriptStep(kept.text))
        script.steps[-1].state = State.SKIPPED if kept.skipped else State.QUEUED
    script.saved_version = None
    return script
