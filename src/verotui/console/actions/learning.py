"""The commands that show what was learned and what was healed."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from verotui.console.actions.base import ActionGroup
from verotui.console.questions import Answer, Question
from verotui.console.screens.chooser import Item
from verotui.model.errors import VerotuiError

if TYPE_CHECKING:
    from verotui.memory.ledger import Entry
    from verotui.memory.store import Memory

# The list is drawn whole at each key. `verotui memory list` has no limit.
MOST_ENTRIES = 300


class LearningActions(ActionGroup):
    def do_memory(self) -> None:
        from verotui.memory import ledger

        if (memory := self.driver.stage.memory) is None:
            raise VerotuiError("The memory is not open yet.", "Try again in a moment.")
        items = [
            Item(
                entry.route or entry.application, entry.text, partial(self._offer_to_forget, memory, entry), entry.kind
            )
            for entry in ledger.entries(memory)[:MOST_ENTRIES]
        ]
        for one in ledger.decisions(memory):
            text = f"It chose {one.element}: {one.reason}."
            explain = partial(
                self.desk.ask, Question(one.step, text, [Answer("enter", "Back to the list.", self.do_memory)])
            )
            items.append(Item(one.step, f"{one.element}: {one.reason}", explain, "why"))
        self.app.list_items("Memory", items, "Nothing has been learned yet. Corrections and passing runs teach it.")

    def _offer_to_forget(self, memory: Memory, entry: Entry) -> None:
        from verotui.memory import ledger

        def forget() -> None:
            ledger.forget(memory, entry)
            self.driver.note(f"Forgot {entry.text}")

        answers = [Answer("f", "Forget it.", forget), Answer("enter", "Back to the list.", self.do_memory)]
        self.desk.ask(Question(f"A {entry.kind} on {entry.application}{entry.route}", entry.text, answers))

    def do_heal(self) -> None:
        from verotui.session.approving import approve, heals_to_approve

        text = "\n".join(
            f"{heal.path}: {heal.was} is now {heal.now}\n"
            f"- FIELD {heal.field.field} = {heal.old}\n+ FIELD {heal.field.field} = {heal.new}"
            for heal in heals_to_approve(self.bench)
        )
        keep = Answer("u", "Update the pages and their fingerprints.", partial(approve, self.bench))
        self.desk.ask(Question("Healed selectors", text, [keep]))
