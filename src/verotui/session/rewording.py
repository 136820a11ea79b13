"""Has a language model reword a step that is stuck. It names controls; every value and row is the tester's own."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from verotui.browser.dialogs import DialogOpened
from verotui.controls.step import Step
from verotui.diagnosis.gathering import conflicts
from verotui.language.clause_readings import MARKS
from verotui.language.grammar.phrases import is_grammar
from verotui.language.grammar.vocabulary import KINDS, ORDINALS
from verotui.language.masking import secrets_in_prose
from verotui.language.parts import Part
from verotui.language.tagger import tag
from verotui.language.trust import BINDING, EXPECTING, GESTURE, called
from verotui.language.words import words_of
from verotui.llm.access import model_for
from verotui.llm.messages import record_of
from verotui.model.clauses import Clause
from verotui.model.errors import StepFailure, VerotuiError
from verotui.model.events import Noticed
from verotui.model.text import find_words
from verotui.page.acts import is_final
from verotui.page.summary import shortened
from verotui.session.step_form import WORDINGS, StepForm, line_of
from verotui.session.suggesting import picture_for

if TYPE_CHECKING:
    from verotui.llm.service import Llm
    from verotui.session.session import Session

Tell = Callable[[str], None]
MOST_STEPS = 3
_BEYOND_THE_FORM = ("setup", "unseen", "double", "right", "hover", "clear", "drag", "upload", "key", "scroll", "note")
# A name, a number or a quotation.
_PARTICULAR = re.compile(r'(?<=")[^"]+(?=")|\b[A-Z][\w-]*|\d+')


def model_of(session: Session, tell: Tell) -> Llm | None:
    try:
        return model_for(session.settings, session.variables)
    except VerotuiError as error:
        tell(f"The model was no help. {error.with_advice}")
        return None


def is_a_goal(line: str) -> bool:
    return called(tag(line)) == "goal"


def is_a_check(line: str) -> bool:
    return line.startswith(WORDINGS["verify"].partition("{")[0])


def start_rewording(session: Session, part: Part, step: Step) -> asyncio.Task[tuple[str, ...]] | None:
    """For the console, which does not wait for it."""

    def tell(words: str) -> None:
        session.emit(Noticed(words))

    model = model_of(session, tell)
    return asyncio.create_task(reworded(session, model, part.text, step, tell)) if model else None


async def reworded(session: Session, model: Llm, line: str, step: Step, tell: Tell) -> tuple[str, ...]:
    """Empty if the model has no answer, or one that says more or less than the step."""
    clauses = tag(line).clauses
    has_its_element = bool(step.searches and step.searches[-1].ranking.best)
    # The form has no place for a condition, a denial or a gesture, and a list's options are not the model's to change.
    if BINDING.search(line) or GESTURE.search(line) or has_its_element or secrets_in_prose(line):
        return ()
    has_a_position = not {*ORDINALS, "last"}.isdisjoint(words_of(line).plain)
    if has_a_position or any(one.negated or one.act in _BEYOND_THE_FORM for one in clauses):
        return ()
    with suppress(DialogOpened, StepFailure):
        said = words_of(line).keys
        form = StepForm(
            await session.snapshot(), session.variables.redact, lambda name: len(said & words_of(name).keys)
        )
        try:
            fields, image = {"step": line, **form.fields}, await picture_for(model, step, session.variables)
            answer = await model.ask("reword", fields, schema=record_of(steps=form.steps), image=image)
            for notice in answer.notices:
                tell(notice)
            if objection := _objection(line, clauses, answer.data["steps"]):
                raise VerotuiError(f"Its rewording {objection}.")
            return tuple(line_of(one, line) for one in answer.data["steps"])
        except VerotuiError as error:
            tell(f"The model was no help. {error.with_advice}")
    return ()


def _objection(line: str, clauses: Sequence[Clause], steps: Sequence[Mapping[str, Any]]) -> str:
    if not steps:
        return ""
    checks = [one for one in steps if one["action"] == "verify"]
    expects = any(one.is_a_check for one in clauses) or bool(EXPECTING.search(line))
    if len(steps) > min(MOST_STEPS, max(len(clauses), 1) + 1) or len(steps) < len(clauses):
        return "has another number of steps"
    if bool(checks) != expects or (all(one.is_a_check for one in clauses) and len(checks) < len(steps)):
        return "does not check what the step checks"
    for step in steps:
        value = step["value"] if "{value}" in WORDINGS[step["action"]] else ""
        if unsaid := next((one for one in (value, step["row"]) if one and find_words(one, line) != one), ""):
            return f'has "{shortened(" ".join(unsaid.split()))}", which the step does not say'
        if is_final(step["target"]) and words_of(step["target"]).senses[0] not in words_of(line).senses:
            return f'presses "{step["target"]}", which the step does not ask for'
    written = " ".join(f"{one['target']} {one['value']} {one['row']}" for one in steps)
    for clause in clauses:
        value, given = (
            clause.words(clause.value).strip(MARKS),
            [one[key] for one in steps for key in ("value", "target")],
        )
        if clause.act in ("type", "search", "choose") and value and value not in given:
            return "does not give the step's value"
        scopes = words_of(" ".join(map(clause.words, clause.scopes))).plain
        kept = [*(one for one in scopes if not (is_grammar(one) or one in KINDS)), *_PARTICULAR.findall(value)]
        if lost := next((one for one in kept if not find_words(one, written, any_case=True)), ""):
            return f'leaves out "{lost}"'
        if conflicts(" ".join(map(clause.words, (clause.cue, clause.target))), written):
            return "has an opposite, or another number"
    acts = {"type": "type", "search": "type", "tick": "check", "untick": "uncheck"}
    other = {"check": "uncheck", "uncheck": "check", "type": ""}
    asked, done = {acts[one.act] for one in clauses if one.act in acts}, {one["action"] for one in steps}
    is_lacking = any(other[act] in done or (act == "type" and "select" not in done) for act in asked - done)
    return "does something else than the step" if is_lacking else ""
