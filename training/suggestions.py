"""Counts how often the console would have suggested the step that a case goes on with."""

from collections import Counter
from collections.abc import Sequence

from verotui.assist.next_steps import Suggestion
from verotui.memory.store import Memory
from verotui.model.results import StepResult
from verotui.model.statements import Check
from verotui.session.session import Session
from verotui.session.suggestions import suggest


class Suggestions:
    """Its memory holds the application's earlier cases. The cases themselves run without one."""

    def __init__(self, memory: Memory) -> None:
        self._memory, self._session_id = memory, ""
        self.counts: Counter[str] = Counter()

    async def run_step(self, session: Session, line: str, done: Sequence[StepResult]) -> StepResult:
        if not done:
            self._session_id = self._memory.begin_session("console", None)
        suggestion = await suggest(session, self._memory, done)
        result = await session.run_step(line)
        self._memory.keep_step(self._session_id, result, str)
        if result.success:
            self.counts["none" if suggestion is None else "hit" if _is_a_hit(suggestion, result) else "other"] += 1
        return result


def _is_a_hit(suggestion: Suggestion, result: StepResult) -> bool:
    """The same element, acted on by both or checked by both. A value is the tester's to type."""
    element, is_a_check = suggestion.element, all(isinstance(one, Check) for one in result.statements)
    if suggestion.line == result.text:
        return True
    if element is None or suggestion.line.startswith("Verify") != is_a_check:
        return False
    used = [one.chosen.element.ref for one in result.choices if one.chosen][:1]
    return used == [element.ref] or (is_a_check and any(element.text[:20] in str(one) for one in result.statements))


def print_suggestions(counts: Counter[str]) -> None:
    made = counts["hit"] + counts["other"]
    print(f"Before {made} of {counts.total()} steps that passed, one was suggested; {counts['hit']} were that step")
