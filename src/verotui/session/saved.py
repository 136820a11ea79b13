"""Opens a saved scenario as steps again: each English comment with the statements below it."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from verotui.model.errors import VerotuiError
from verotui.model.events import StepCompleted, StepStarted
from verotui.model.program import Feature
from verotui.model.results import StepResult
from verotui.model.statements import Statement
from verotui.project.catalog import SavedScenario, title_for
from verotui.project.loading import load_suites, require_valid
from verotui.session.replay import Replay, ReplayFailed
from verotui.session.session import Session
from verotui.settings import Settings
from verotui.vero.program import Program
from verotui.vero.writer import write_head


@dataclass(frozen=True)
class Group:
    english: str
    statements: tuple[Statement, ...]

    @property
    def text(self) -> str:
        return self.english or (write_head(self.statements[0]) if self.statements else "")


@dataclass(frozen=True)
class OpenedScenario:
    title: str
    feature: str
    tags: tuple[str, ...]
    setup: tuple[Group, ...]
    """The feature's `BEFORE EACH`: to be run first, but not saved with the scenario."""
    groups: tuple[Group, ...]
    program: Program
    path: Path
    teardown: tuple[Group, ...] = ()

    async def run(self, session: Session, group: Group, index: int) -> StepResult:
        """Runs a group as one step. Its result holds the saved statements, so the recorder writes them back."""
        session.emit(StepStarted(index, group.text))
        replay, started, error = Replay(session, self.program, self.path, quiet=True), time.perf_counter(), None
        try:
            await replay.run(group.statements)
        except ReplayFailed as failure:
            error = failure.error
        result = StepResult(
            index,
            group.text,
            error,
            group.statements,
            selector_used=replay.last_selector,
            duration_ms=(time.perf_counter() - started) * 1000,
            url_after=session.tabs.page.url,
            heals=tuple(replay.heals),
        )
        session.emit(StepCompleted(result))
        return result


def open_scenario(settings: Settings, saved: SavedScenario) -> OpenedScenario:
    (suite,) = load_suites([saved.path])
    require_valid(suite.problems())
    for feature in suite.documents[0].features:
        for scenario in feature.scenarios:
            if (feature.name, scenario.name) == (saved.feature, saved.name):
                setup = [group for hook in feature.hook("before", "each") for group in _groups(hook.body)]
                groups = [*_groups(scenario.body), *(Group(comment, ()) for comment in scenario.closing_comments)]
                return OpenedScenario(
                    title_for(scenario),
                    feature.name,
                    scenario.tags,
                    (*setup,),
                    (*groups,),
                    suite.program,
                    saved.path,
                    _teardown([feature]),
                )
    raise VerotuiError(f"{saved.path} no longer has the scenario {saved.name}.", f"Look in {settings.scenarios}.")


def open_feature(path: Path, name: str) -> OpenedScenario:
    """A scenario of that feature with no steps yet."""
    (suite,) = load_suites([path])
    require_valid(suite.problems())
    hooks = [hook for one in suite.documents[0].features if one.name == name for hook in one.hook("before", "each")]
    setup = tuple(group for hook in hooks for group in _groups(hook.body))
    return OpenedScenario(
        "",
        name,
        (),
        setup,
        (),
        suite.program,
        path,
        _teardown(one for one in suite.documents[0].features if one.name == name),
    )


def _teardown(features: Iterable[Feature]) -> tuple[Group, ...]:
    return tuple(group for one in features for hook in one.hook("after", "each") for group in _groups(hook.body))


def _groups(body: Iterable[Statement]) -> list[Group]:
    groups: list[Group] = []
    for statement in body:
        if statement.comments:
            *alone, english = statement.comments
            groups += [Group(comment, ()) for comment in alone]
            groups.append(Group(english, (replace(statement, comments=(english,)),)))
        elif groups and groups[-1].english:
            groups[-1] = replace(groups[-1], statements=(*groups[-1].statements, statement))
        else:
            groups.append(Group("", (statement,)))
    return groups
