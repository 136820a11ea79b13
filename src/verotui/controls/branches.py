"""Writes down a conditional's test, and the branch that was not taken, for the run in which it is."""

from collections.abc import Sequence
from dataclasses import replace

from verotui.controls.claims.denials import would_show
from verotui.controls.claims.guesses import PRESSABLE, chains_for
from verotui.controls.claims.verdicts import ANY_ONE
from verotui.controls.drivers.answering import REPLIES
from verotui.controls.plans import Plan
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.matching.kinds import input_type
from verotui.matching.matches import STRONG
from verotui.matching.strategies import quote
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Phrase
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.results import Purpose
from verotui.model.selectors import Selector

CHOSEN = " >> option:checked"
ADVICE = "Make the condition about what is visible, checked, enabled or empty, and give each branch a click or a value."


async def condition_of(step: Step, claim: Plan, *, is_true: bool) -> st.IfState:
    """`claim` holds now, and says that the condition is true, or that it is false."""
    with step.aside() as checked:
        if ways := claim.assertions and await claim.assertions():
            # Vero can branch only on a state.
            await step.confirm(*[one for one in ways if isinstance(one, st.VerifyState)] or ways)
    match checked[-1] if checked else None:
        case st.VerifyState(target, "hidden", negated):
            test = st.IfState(target, "visible", not negated, ())
        case st.VerifyState(target, state, negated):
            test = st.IfState(target, state, negated, ())
        case st.VerifyContent(target, "count", 1) if ":scope" in str(target):
            test = st.IfState(target, "visible", False, ())
        case st.VerifyContent(Selector(value=str(chain)), "text", str(label)) if chain.endswith(CHOSEN):
            holds = f"{chain.removesuffix(CHOSEN)} >> :scope:has(option:checked:text-is({quote(label)}))"
            test = st.IfState(step.css(holds, f"{label} chosen"), "visible", False, ())
        case st.VerifyContent(Selector(value=str(chain)), "count", 0) if f"{CHOSEN} >> " in chain:
            select, _, link = chain.partition(f"{CHOSEN} >> ")
            holds = f"{select} >> internal:has={quote(f'option:checked >> {link}')}"
            test = st.IfState(step.css(holds, "choice"), "visible", True, ())
        case _:
            raise StepFailure(ErrorKind.NOT_UNDERSTOOD, "Vero cannot branch on that condition.", ADVICE)
    return test if is_true else replace(test, negated=not test.negated)


async def untaken(step: Step, sight: Sight, readings: Sequence[do.Reading], subject: Selector) -> list[st.Statement]:
    """`subject` is what the condition is about, and what "it" means."""
    if not readings:
        return []
    for reading in sorted(readings, key=lambda one: one.cost + 0.1 * _names_a_dialog_by_verb(one.intent)):
        if (statements := await _statements(step, sight, reading.intent, subject)) is not None:
            return statements + await untaken(step, sight, reading.rest, subject)
    raise StepFailure(ErrorKind.NOT_UNDERSTOOD, "I cannot save the branch that was not taken.", ADVICE)


def _names_a_dialog_by_verb(intent: do.Intent) -> bool:
    return isinstance(intent, do.Click) and bool(intent.target and intent.target.options[0].verb)


async def _statements(step: Step, sight: Sight, intent: do.Intent, subject: Selector) -> list[st.Statement] | None:
    async def target(purpose: Purpose, kind: str) -> Selector:
        assert intent.target
        if all(option.pronoun for option in intent.target.options):
            return subject
        search = step.search(sight, intent.target, purpose)
        if isinstance(intent, do.Set) and any(input_type(one.element) == "password" for one in search.ranking.rivals):
            step.values.keep_secret(intent.value)
        if search.score >= STRONG and not search.is_close_call:
            return await step.target(search)
        options = tuple(replace(option, kind=option.kind or kind) for option in intent.target.options)
        chains = chains_for(step, sight, Phrase(intent.target.text, options))
        if not chains:
            raise StepFailure(ErrorKind.NOT_UNDERSTOOD, "I cannot save the branch that was not taken.", ADVICE)
        step.warnings.append(f'"{intent.target.text}" was not on the page, so its selector is a guess.')
        return step.css(f"{chains[0]} >> {ANY_ONE}", intent.target.text)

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
        case do.Answer(text=None) if isinstance(subject.value, str):
            labels = "|".join(REPLIES[intent.reply]) + ("|×" if intent.reply != "accept" else "")
            step.warnings.append("Its button was not on the page, so the selector is a guess.")
            holder = subject.value.removesuffix(f" >> {ANY_ONE}")
            return [
                st.Pointer(
                    step.css(
                        f"{holder} >> {PRESSABLE} >> text=/^[^!-~]*({labels})(?![a-z])/i >> {ANY_ONE}", intent.reply
                    )
                )
            ]
        case do.Shown(target=Phrase() as phrase) if chains := would_show(step, sight, phrase):
            return [
                st.VerifyState(
                    step.css(f"{chains[0]} >> {ANY_ONE}", phrase.text), "hidden" if intent.negated else "visible"
                )
            ]
    return None
