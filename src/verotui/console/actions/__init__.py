"""What each command of `commands.COMMANDS` does, in groups by subject."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from verotui.console.actions.consulting import ConsultingActions
from verotui.console.actions.learning import LearningActions
from verotui.console.actions.looking import LookingActions
from verotui.console.actions.mending import MendingActions
from verotui.console.actions.requirements import RequirementActions
from verotui.console.actions.scenarios import ScenarioActions
from verotui.console.actions.steps import StepActions
from verotui.console.actions.suite import SuiteActions
from verotui.console.actions.triage import TriageActions

if TYPE_CHECKING:
    from verotui.console.desk import Desk


class Actions:
    def __init__(self, desk: Desk) -> None:
        self.steps, self.scenarios, self.suite = StepActions(desk), ScenarioActions(desk), SuiteActions(desk)
        self.mending, self.consulting = MendingActions(desk), ConsultingActions(desk)
        self.triage = TriageActions(desk)
        groups = [self.triage, self.steps, self.scenarios, self.suite, self.mending, self.consulting]
        groups += [LookingActions(desk), LearningActions(desk), RequirementActions(desk)]
        self.by_command: dict[str, Callable[..., None]] = {
            name.removeprefix("do_").replace("_", "-"): getattr(group, name)
            for group in groups
            for name in vars(type(group))
            if name.startswith("do_")
        }
