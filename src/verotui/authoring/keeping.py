"""Saves a proved criterion as a scenario, together with the record of its wording."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, replace

from verotui.files import read_text, versioned_text, write_text
from verotui.knowledge.coverage import Standing
from verotui.knowledge.scenarios import BY_MODEL, LINKS, WRITTEN, Known, Link, count_checks, digest_of
from verotui.model.results import StepResult
from verotui.project import bundles
from verotui.project.catalog import name_for
from verotui.project.loading import load_folder
from verotui.project.saving import FileChange, SavePlan, project_lock, write_changes
from verotui.redaction import HIDDEN
from verotui.session.recorder import Recorder
from verotui.settings import Settings
from verotui.vero.names import slug


def _free_place(settings: Settings, standing: Standing, over: Known | None) -> tuple[str, str]:
    """A feature without hooks, which the steps did not run with, and a title that replaces nothing else."""
    features = {
        slug(one.name): one for document in load_folder(settings.scenarios).documents for one in document.features
    }
    if over:
        return over.saved.feature, over.saved.title
    feature = standing.feature
    while (existing := features.get(slug(name_for(feature, "Suite")))) and (existing.hooks or existing.marks):
        feature += " criteria"
    taken = {slug(one.name) for one in existing.scenarios} if existing else set()
    first = title = standing.title.replace(HIDDEN, "…")
    for number in range(2, len(taken) + 3):
        if slug(name_for(title)) not in taken:
            break
        title = f"{first} {number}"
    return feature, title


def keep(
    settings: Settings, standing: Standing, results: Sequence[StepResult], over: Known | None, *, by_model: bool
) -> SavePlan:
    """`over` is the scenario that these steps extend or replace."""
    root, tag = settings.scenarios, standing.criterion.tag
    with project_lock(root):
        feature, title = _free_place(settings, standing, over)
        recorder = Recorder(settings, has_setup=bool(over and over.setup))
        tags = [tag, *[BY_MODEL] * by_model]
        plan = recorder.plan(results, title=title, feature=feature, tags=tags, replace=over is not None)
        write_changes(root, plan.changes)
        _record(settings, plan, standing, is_whole=over is None or over in standing.scenarios)
        for former in standing.scenarios if standing.former_tag else ():
            _untag(settings, former, standing.former_tag)
    return plan


def _record(settings: Settings, plan: SavePlan, standing: Standing, *, is_whole: bool) -> None:
    program = load_folder(settings.scenarios)
    features = (one for document in program.documents for one in document.features if one.name == plan.feature)
    body = next(one.body for feature in features for one in feature.scenarios if one.name == plan.scenario)
    path = bundles.Bundle(settings.scenarios, plan.feature, plan.scenario).file(".meta.json")
    meta = json.loads(read_text(path))
    links = meta[LINKS] if isinstance(meta.get(LINKS), dict) else {}
    link = Link(standing.criterion.source, standing.title, standing.wording, count_checks(body, program))
    meta[LINKS] = {tag: one for tag, one in links.items() if tag != standing.former_tag}
    meta[LINKS][standing.criterion.tag] = asdict(link)
    meta |= {WRITTEN: digest_of(body)} if is_whole else {}
    write_text(path, versioned_text(meta, bundles.VERSION))


def _untag(settings: Settings, scenario: Known, tag: str) -> None:
    saved = scenario.saved
    tagged = re.compile(rf"(?im)^(\s*(?:@\w+\s+)*SCENARIO\s+{re.escape(saved.name)}\b[^{{\n]*?)\s*@{re.escape(tag)}\b")
    paths = (saved.path, bundles.Bundle(settings.scenarios, saved.feature, saved.name).file(".meta.md"))
    before = [FileChange(path, text := read_text(path), text) for path in paths if path.exists()]
    write_changes(settings.scenarios, [replace(one, new=tagged.sub(r"\1", one.new, count=1)) for one in before])
