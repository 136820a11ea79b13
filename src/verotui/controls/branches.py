"""Writes down a conditional's test, and the branch that was not taken, for the run in which it is."""

from collections.abc import Sequence
from dataclasses import replace

from verotui.controls.claims import denials, presence
from verotui.controls.claims.checker import Checker
from verotui.controls.claims.things import things_called
from verotui.controls.drivers.answering import REPLIES
from verotui.controls.guesses import ANY_ONE, PRESSABLE, guess
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.grounding.matches import STRONG
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Phrase
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.results import Purpose
from verotui.model.selectors import Selector
from verotui.page.kinds import input_type
from verotui.page.purposes import is_pressable
from verotui.selectors.strategies import quote

ADVICE = "Make the condition about what is visible, checked, enabled or empty, and give each branch a click or a value."


async def as_described(step: Step, sight: Sight, intent: do.Shown, *, negated: bool = False) -> st.Check | None:
    """A check for a thing by what the step says of it, which needs the thing itself nowhere on the page."""
    phrase = presence.phrase_of(step, intent)
    option = denials.plainest(sight, phrase)
    if option and not option.quoted:
        option = replace(option, name=option.name.removeprefix("any "))
    things = things_called(step, sight, phrase, option, intent.listed) if option else []
    checks = [await thing.written(Checker(step, sight), negated=negated) for thing in things[: 1 if negated else None]]
    # "Bugs" may be there as rows that say Bug.
    holding = [one for one in checks if len(checks) > 1 and await step.performer.holds(one)]
    return next(iter(holding or checks), None)


def by_whole_label(step: Step, sight: Sight, check: st.Check) -> st.Check:
    """Words that are all of a button's label mean that button: "Close" is not there because "Close account" is."""
    seen = sight.view.by_ref(step.trail.recent)
    if not (seen and isinstance(check, st.VerifyShown) and check.kind in ("words", "button") and check.target is None):
        return check
    is_its_label = isinstance(check.words, str) and check.words.lower() == seen.own_text.lower()
    if not is_its_label or seen.frame or not is_pressable(sight.view.owner(seen)):
        return check
    return st.VerifyState(step.css(f"text={quote(seen.own_text)} >> {ANY_ONE}", seen.own_text), "visible")


async def untaken(
    step: Step, sight: Sight, readings: Sequence[do.Reading], subject: Phrase | None
) -> list[st.Statement]:
    """`subject` is what the condition is about, and what "it" means."""
    if not readings:
        return []
    for reading in sorted(readings, key=lambda one: one.cost + 0.1 * _names_a_dialog_by_verb(one.intent)):
        if (statements := await _statements(step, sight, reading.intent, subject)) is not None:
            return statements + await untaken(step, sight, reading.rest, subject)
    raise _unsaved()


def _unsaved() -> StepFailure:
    return StepFailure(ErrorKind.NOT_UNDERSTOOD, "I cannot save the branch that was not taken.", ADVICE)


def _names_a_dialog_by_verb(intent: do.Intent) -> bool:
    return isinstance(intent, do.Click) and bool(intent.target and intent.target.options[0].verb)


async def _statements(step: Step, sight: Sight, intent: do.Intent, subject: Phrase | None) -> list[st.Statement] | None:
    async def target(purpose: Purpose, kind: str) -> Selector:
        assert intent.target
        is_it = all(option.pronoun for option in intent.target.options)
        phrase = subject if is_it and subject else intent.target
        search = step.search(sight, phrase, purpose)
        if isinstance(intent, do.Set) and any(input_type(one.element) == "password" for one in search.ranking.rivals):
            step.values.keep_secret(intent.value)
        if search.score >= STRONG and not search.is_close_call:
            return await step.target(search)
        options = tuple(replace(option, kind=option.kind or kind) for option in phrase.options)
        if not (chain := guess(step, sight, Phrase(phrase.text, options))):
            raise _unsaved()
        if not is_it:
            step.warnings.append(f'"{phrase.text}" was not on the page, so its selector is a guess.')
        return step.css(f"{chain} >> {ANY_ONE}", phrase.text)

    match intent:
        case do.Plain(statement=statement):
            return [statement] if statement else []
        case do.Visit(address=address) if address:
            return [st.Open(step.values.of(address), intent.new_tab)]
        case do.Keys(target=None):
            return [st.Press(intent.key)] * intent.times
        case do.Click(gesture=gesture):
            return [st.Pointer(await target("click", "button"), gesture)] * intent.times
        case do.Pick() | do.Expand():
            return [st.Pointer(await target("click", "button"))]
        case do.Toggle(on=bool(on)):
            return [st.SetChecked(await target("toggle", "checkbox"), on)]
        case do.Empty():
            return [st.Clear(await target("type", "field"))]
        case do.Set(target=Phrase(), manner="choose"):
            return [st.Select(await target("open", "select"), (step.values.of(intent.value),))]
        case do.Set(target=Phrase(), manner="type" | "set"):
            return [st.Fill(await target("type", "field"), step.values.of(intent.value))]
        case do.Answer(text=None) if subject and (holder := guess(step, sight, subject)):
            labels = "|".join(REPLIES[intent.reply]) + ("|×" if intent.reply != "accept" else "")
            step.warnings.append("Its button was not on the page, so the selector is a guess.")
            chain = f"{holder} >> {PRESSABLE} >> text=/^[^!-~]*({labels})(?![a-z])/i >> {ANY_ONE}"
            return [st.Pointer(step.css(chain, intent.reply))]
        case do.Shown(target=Phrase()) if check := await as_described(step, sight, intent, negated=intent.negated):
            return [check]
    return None
