"""Keeps what a tester's answers teach, in such a way that undoing the change takes the lesson back."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from verotui.memory.keys import meaning_key
from verotui.session.fixing import Correction
from verotui.session.script import ScriptStep

if TYPE_CHECKING:
    from verotui.session.driver import Driver


def learn_element(driver: Driver, step: ScriptStep, correction: Correction, line: str) -> str:
    """Names the row in the line, or else remembers the element for the wording. Returns the line to keep."""
    from verotui.session.discretion import concealed_fingerprint

    if reworded := correction.reworded(line):
        return driver.stage.variables.with_names(reworded)
    memory, key, secrets = driver.stage.memory, correction.key, driver.stage.variables.secrets
    holds_secret = secrets.find(f"{key.route} {key.wording}", recording=True)
    if memory and driver.settings.learn and correction.can_be_found_again and not holds_secret:
        earlier = memory.correction(key)
        if earlier != (fingerprint := concealed_fingerprint(correction.fingerprint, secrets)):
            memory.teach(key, fingerprint)
            driver.script.on_undo(step, partial(memory.teach, key, earlier) if earlier else partial(memory.forget, key))
            driver.note(f'Remembered: "{correction.choice.wording}" on {key.route} is {correction.summary}')
    return line


def learn_meaning(driver: Driver, step: ScriptStep, line: str, url: str, steps: Sequence[str]) -> None:
    memory, key = driver.stage.memory, meaning_key(url, line)
    holds_secret = driver.stage.variables.secrets.find(" ".join((key.route, line, *steps)), recording=True)
    if memory and driver.settings.learn and not holds_secret and (earlier := memory.meaning(key)) != tuple(steps):
        memory.explain(key, steps)
        driver.script.on_undo(step, partial(memory.explain, key, earlier))
        driver.note(f"Remembered: on {key.route}, this step means: {'; '.join(steps)}")
