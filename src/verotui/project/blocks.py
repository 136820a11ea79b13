"""Which scenarios an error in a project's files keeps from running."""

from verotui.model.program import Document, Feature, Problem, Scenario
from verotui.model.selectors import FieldRef
from verotui.project.loading import Suite
from verotui.vero.program import Program
from verotui.vero.tree import find
from verotui.vero.validator import validate


class Blocks:
    def __init__(self, suite: Suite) -> None:
        self._unread = [problem for one in suite.program.documents for problem in one.problems if not problem.warning]
        # Without the files that do not parse, whatever uses them has an error of its own.
        self._program = Program(one for one in suite.program.documents if not one.problems)
        self._errors = [one for one in validate(self._program) if not one.warning]

    def of(self, document: Document, feature: Feature, scenario: Scenario) -> str:
        """Its errors, or nothing."""
        if document.problems or not self._errors:
            return "\n".join(map(str, document.problems))
        others = [_lines(document, one) for each in document.features for one in each.scenarios if one is not scenario]
        own = [one for one in self._errors if one.path == document.path and not any(one.line in it for it in others)]
        found = [*own, *self._in_what_it_uses(feature, scenario, document)]
        causes = [one for one in self._unread if any(one.path.stem in each.message for each in found)]
        return "\n".join(map(str, dict.fromkeys(causes or found)))

    def _in_what_it_uses(self, feature: Feature, scenario: Scenario, document: Document) -> list[Problem]:
        owners = set()
        for block, call in self._program.reach([*(one for hook in feature.hooks for one in hook.body), *scenario.body]):
            owners |= {one.page for one in find(block, FieldRef)} | ({call.owner.name} if call else set())
        paths = {home.path for name, home in self._program.homes.items() if name in owners} - {document.path}
        return [one for one in self._errors if one.path in paths]


def _lines(document: Document, scenario: Scenario) -> range:
    return range(scenario.line, document.text.count("\n", 0, scenario.span[1]) + 2)
