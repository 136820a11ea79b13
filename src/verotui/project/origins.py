"""Where a step file's scenario is recorded: over its own earlier recording, and never over another scenario."""

import itertools
import os
from collections.abc import Sequence
from pathlib import Path

from verotui.model.errors import VerotuiError
from verotui.project.bundles import Bundle
from verotui.project.catalog import name_for, steps_of, title_for
from verotui.project.loading import load_folder
from verotui.project.stepfiles import read_step_file
from verotui.project.steplines import StepScenario
from verotui.vero.names import slug


def origin_of(source: StepScenario, root: Path) -> dict[str, object]:
    """Its file, its title there, and which of that title it is. A run may have numbered the title since."""
    file = Path(os.path.relpath(source.path.resolve(), root.resolve())).as_posix()
    if source.row:
        return {"file": file, "case": f"{source.case_id or source.title}{'*' * source.twin}"}
    try:
        scenarios = read_step_file(source.path)
    except VerotuiError:
        scenarios = []
    own = next((one for one in scenarios if (one.steps, one.tags) == (source.steps, source.tags)), source)
    before = itertools.takewhile(lambda one: one is not own, scenarios)
    return {
        "file": file,
        "title": own.title,
        "number": 1 + sum(one.title == own.title for one in before),
    }


def title_to_record(
    root: Path, feature: str, title: str, origin: dict[str, object] | None, steps: Sequence[str]
) -> str:
    """The title of its earlier recording, or else one that no scenario of the feature has."""
    saved = [
        (scenario, Bundle(root, holder.name, scenario.name).origin())
        for document in load_folder(root).documents
        for holder in document.features
        if slug(holder.name) in (slug(feature), slug(name_for(feature, "Suite")))
        for scenario in holder.scenarios
    ]
    if own := [scenario for scenario, source in saved if origin and source == origin]:
        return title_for(own[0])
    # A sheet is often exported again under another name.
    cases = [(one, source) for one, source in saved if isinstance(source, dict) and "case" in source]
    for scenario, source in cases if origin else ():
        if source["case"] == (origin or {}).get("case") and (title_for(scenario) == title or _is_gone(source, root)):
            return title_for(scenario)
    titles = itertools.chain([title], (f"{title} {number}" for number in itertools.count(2)))
    while True:
        wanted = next(titles)
        holders = [
            pair for pair in saved if slug(pair[0].name) == slug(name_for(wanted)) or title_for(pair[0]) == wanted
        ]
        # A scenario that names no file, or one that has moved, is known by having the very same steps.
        if all(origin and _is_gone(source, root) and steps_of(one) == tuple(steps) for one, source in holders):
            return wanted


def _is_gone(origin: object, root: Path) -> bool:
    return not isinstance(origin, dict) or not (root / str(origin.get("file"))).exists()
