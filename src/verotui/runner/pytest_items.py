"""A Vero file, its features and their cases as pytest's nodes."""

import asyncio
import threading
from collections.abc import Coroutine, Iterator
from pathlib import Path
from typing import Any, TypeVar

import pytest

from verotui.configuration import load_settings
from verotui.model.errors import VerotuiError
from verotui.project.loading import load_suites, require_valid
from verotui.runner.cases import Case, cases_of, require_variables
from verotui.runner.execution import Runner, RunOptions
from verotui.runner.outcomes import Failure, Reporter
from verotui.runner.pytest_plugin import SETTINGS
from verotui.variables import Variables

T = TypeVar("T")

# Markers that pytest acts on, and that a tag must not set by accident.
_PYTEST_MARKERS = ("skip", "skipif", "xfail", "parametrize", "usefixtures", "filterwarnings")


class _Engine:
    """One browser a process, on a loop in a thread of its own: other plugins run theirs in the main one."""

    def __init__(self, config: pytest.Config) -> None:
        settings = load_settings(**{name: config.getoption(f"vero_{name}") for name in SETTINGS})
        self.runner = Runner(settings, RunOptions(), Reporter())
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        config.add_cleanup(self._close)

    def wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _close(self) -> None:
        self.wait_for(self.runner.close())
        self._loop.call_soon_threadsafe(self._loop.stop)


_ENGINE = pytest.StashKey[_Engine]()


def _engine(config: pytest.Config) -> _Engine:
    if _ENGINE not in config.stash:
        config.stash[_ENGINE] = _Engine(config)
    return config.stash[_ENGINE]


def _fail_with(problem: Failure | VerotuiError | None) -> None:
    if isinstance(problem, VerotuiError):
        pytest.fail(f"{problem.message}\n{problem.advice}", pytrace=False)
    if problem:
        pytest.fail(str(problem), pytrace=False)


class VeroFile(pytest.File):
    def collect(self) -> Iterator[pytest.Collector]:
        data = self.config.getoption("vero_data")
        by_feature: dict[str, list[Case]] = {}
        try:
            (suite,) = load_suites([self.path])
            require_valid(suite.problems())
            for case in cases_of(suite, Path(data) if data else None):
                by_feature.setdefault(case.feature, []).append(case)
        except VerotuiError as error:
            raise self.CollectError(error.message) from error
        for name, cases in by_feature.items():
            yield VeroFeature.from_parent(self, name=name, cases=cases)


class VeroFeature(pytest.Collector):
    def __init__(self, *, cases: list[Case], **node: Any) -> None:
        super().__init__(**node)
        self._cases = cases
        self.has_failed = False

    def collect(self) -> Iterator[pytest.Item]:
        for case in self._cases:
            name = f"{case.name}[{case.row_name}]" if case.row_name else case.name
            yield VeroCase.from_parent(self, name=name, case=case)

    def setup(self) -> None:
        self._run_hooks("before")

    def teardown(self) -> None:
        self._run_hooks("after")

    def _run_hooks(self, when: str) -> None:
        problem: Failure | VerotuiError | None
        try:
            engine = _engine(self.config)
            problem = engine.wait_for(engine.runner.run_hooks(self._cases[0], when))
        except VerotuiError as error:
            problem = error
        _fail_with(problem)


class VeroCase(pytest.Item):
    def __init__(self, *, case: Case, **node: Any) -> None:
        super().__init__(**node)
        self._case = case
        self.vero_marks = case.marks
        for tag in case.tags:
            if tag not in _PYTEST_MARKERS and not tag.startswith("_"):
                if (line := f"{tag}: a Vero tag") not in self.config.getini("markers"):
                    self.config.addinivalue_line("markers", line)
                self.add_marker(tag)
        if case.skipped_by:
            self.add_marker(pytest.mark.skip(reason=case.skipped_by))
        if "serial" in case.marks and self.config.pluginmanager.hasplugin("xdist"):
            self.add_marker(pytest.mark.xdist_group(case.feature))

    def runtest(self) -> None:
        feature, engine = self.parent, _engine(self.config)
        assert isinstance(feature, VeroFeature)
        if feature.has_failed and "serial" in self._case.marks:
            pytest.skip("an earlier scenario of its @serial feature failed")
        problem: Failure | VerotuiError | None
        try:
            require_variables([self._case], Variables(engine.runner.settings))
            outcome = engine.wait_for(engine.runner.run(self._case))
            problem = outcome.failures[-1] if outcome.failures else None
            if outcome.status == "incomplete":
                pytest.skip(outcome.reason)
        except VerotuiError as error:
            problem = error
        feature.has_failed |= problem is not None
        _fail_with(problem)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._case.line - 1, self._case.full_label
