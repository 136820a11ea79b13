"""Answers a dialog: the browser's own alert, confirm or prompt, or one that the page draws."""

from collections.abc import Sequence
from functools import partial

from playwright.async_api import Dialog

from verotui.checks.verdicts import mismatch
from verotui.controls.drivers import pointing
from verotui.controls.plans import Plan, aimed
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.grounding.literal.naming import named
from verotui.grounding.matches import FLOOR
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase, Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.text import find_words
from verotui.page import kinds
from verotui.page.structure import enclosing, region_of

# The labels that give each reply, the plainest first.
REPLIES = {
    "accept": ("accept all", "accept", "ok", "yes", "confirm", "agree", "allow", "got it", "continue", "delete"),
    "dismiss": ("cancel", "no", "reject", "decline", "deny", "not now", "keep it", "dismiss", "close"),
    "close": ("close", "dismiss", "cancel", "no thanks", "not now", "got it"),
}
# "Close the dialog" is about the dialog, even if several of its buttons say "Close".
OVER_A_LABEL = 1.08
BUTTONS = {"ok": True, "okay": True, "yes": True, "confirm": True, "accept": True, "cancel": False, "no": False}
# What the browser calls its buttons when it asks before leaving a page.
LEAVING = {"leave": True, "leave page": True, "stay": False, "stay on page": False}


async def answer_native(step: Step, dialog: Dialog, readings: Sequence[do.Reading]) -> do.Reading | None:
    """Runs the reading that speaks of the open dialog. With none, an alert is acknowledged and the step goes on."""
    for reading in readings:
        if (statement := _reply(step, dialog, reading.intent)) is not None:
            await step.do(statement)
            return reading
    for reading in readings:
        if await _verify(step, dialog, reading.intent):
            return reading
    if dialog.type == "beforeunload":
        step.warnings.append('The page asked before it was left, and was left. To stay, say "Dismiss the dialog".')
        await step.do(st.AnswerDialog(True))
        return None
    if dialog.type != "alert":
        message = f'A {dialog.type} dialog is open: "{dialog.message}"'
        raise StepFailure(ErrorKind.DIALOG, message, 'Answer it first: "Accept the dialog" or "Dismiss the dialog".')
    step.warnings.append(f'An alert was open, and was acknowledged: "{dialog.message}"')
    await step.do(st.AnswerDialog(True))
    return None


def _reply(step: Step, dialog: Dialog, intent: do.Intent) -> st.Statement | None:
    options = intent.target.options if intent.target else ()
    if isinstance(intent, do.Answer):
        return st.AnswerDialog(
            intent.reply == "accept" or dialog.type == "alert", step.values.of(intent.text) if intent.text else None
        )
    if isinstance(intent, do.Click | do.Pick):
        buttons = BUTTONS | (LEAVING if dialog.type == "beforeunload" else {})
        name = next((option.name.lower() for option in options if option.name.lower() in buttons), None)
        return st.AnswerDialog(buttons[name]) if name else None
    if isinstance(intent, do.Keys) and intent.key in ("Enter", "Escape"):
        return st.AnswerDialog(intent.key == "Enter")
    if isinstance(intent, do.Set) and dialog.type == "prompt" and any(option.kind == "dialog" for option in options):
        return st.AnswerDialog(True, step.values.of(intent.value))
    return None


async def _verify(step: Step, dialog: Dialog, intent: do.Intent) -> bool:
    options = intent.target.options if intent.target else ()
    is_the_subject = any(option.kind in ("dialog", "message") for option in options)
    expected: Text | None = None
    if isinstance(intent, do.Says) and is_the_subject:
        for word in intent.told:
            await step.do(st.VerifyDialog(find_words(word.text, dialog.message, any_case=True) or step.values.of(word)))
        return True
    if isinstance(intent, do.Holds) and (is_the_subject or not options):
        expected = intent.expected
    elif isinstance(intent, do.Shown):
        quoted = next((Text(option.name, True) for option in options if option.quoted), None)
        subjects = [option for option in options if option.kind in ("dialog", "message")]
        is_any = any(option.name.lower() in ("", "browser", "confirm", "confirmation", "alert") for option in subjects)
        called = next((Text(option.name) for option in subjects), intent.literal)
        expected = quoted or (Text(dialog.message) if is_any else called)
    if expected is None or not isinstance(intent, do.Claim):
        return False
    wanted = step.values.text(expected)
    spelled = find_words(wanted, dialog.message, any_case=not expected.quoted) or wanted
    check = st.VerifyDialog(
        step.values.spelled(expected, spelled), isinstance(intent, do.Holds) and intent.extent == "is"
    )
    holds = (await step.performer.decide(check)).holds
    if holds and not intent.negated:
        step.statements.append(check)
        return True
    if holds or (is_the_subject and not intent.negated):
        raise mismatch(f'{"no" if intent.negated else "a"} dialog that says "{wanted}"', f'"{dialog.message}"')
    return False


def plan_answer(step: Step, sight: Sight, intent: do.Answer) -> Plan:
    if intent.text:
        failure = StepFailure(ErrorKind.NOT_FOUND, "No prompt is open.", "Check that the step before opens one.")
        return Plan(0, unmet=failure)
    search = step.search(sight, intent.target or Phrase.named("", "dialog"), "any")
    recent = sight.view.recent
    if (
        not intent.target
        and recent
        and not kinds.is_interactive(recent)
        and not any(map(kinds.is_dialog, recent.lineage()))
    ):
        search = sight.among([recent], "it", "any")
    if search.is_close_call:
        search.picked = max(search.ranking.rivals, key=lambda match: match.element.index)
    return aimed(search, partial(_answer, step, search, intent.reply), OVER_A_LABEL, touches=False)


async def _answer(step: Step, search: Search, reply: str) -> None:
    sight, subject = search.sight, search.element
    whole = next((outer for outer in subject.lineage() if kinds.FITS["banner"](outer) and _buttons(sight, outer)), None)
    box = whole or region_of(sight.snapshot, subject)
    button = _button(sight, box, reply)
    if button:
        await pointing.click(step, sight.among([button], reply, "click"))
    elif reply != "accept":
        await step.do(st.Press("Escape"))
    else:
        listed = tuple(one.name for one in _buttons(sight, box))
        advice = f"Click one of its buttons: {', '.join(listed)}."
        raise StepFailure(ErrorKind.AMBIGUOUS, "I cannot tell which button accepts it.", advice, candidates=listed)

    def is_gone(now: Sight) -> bool:
        return (
            not (left := now.again(box))
            or bool({"faint", "hidden"} & left.flags)
            or not (left.text or "long" in left.flags)
        )

    if reply != "accept" and not await step.watch(is_gone):
        raise StepFailure(ErrorKind.NO_EFFECT, "It is still open.", "Click the button that closes it.")


def _buttons(sight: Sight, box: Element) -> list[Element]:
    return [
        one
        for one in sight.inside(box)
        if kinds.is_interactive(one) and not kinds.is_field(one) and sight.view.owner(one) is one
    ]


def _button(sight: Sight, box: Element, reply: str) -> Element | None:
    buttons = _buttons(sight, box)

    def closes(button: Element, label: str) -> bool:
        """The cross of a notice may go on to say which notice. In a dialog it may be "Close account"."""
        return label == "close" and kinds.is_icon(button) and not any(map(kinds.is_dialog, button.ancestors()))

    def labelled(labels: Sequence[str]) -> list[Element]:
        found = []
        for label in labels:
            scores = named(sight.view, Description(label))
            # "Cancel subscription" does not cancel the dialog.
            floor = FLOOR if reply == "accept" and label != "continue" else 0.8
            named_so = (one for one in buttons if scores.get(one, 0) >= (FLOOR if closes(one, label) else floor))
            found += sorted(named_so, key=lambda one: -scores[one])
        return found

    if reply == "accept" and enclosing(box, "row") and not any(map(kinds.is_dialog, box.lineage())):
        return next(iter(labelled(["accept"])), None)  # A row asks no question, so its "Delete" is no answer.
    if found := labelled(REPLIES[reply]):
        return found[0]
    others = [one for one in buttons if one.role == "button" and one.text and one not in labelled(REPLIES["dismiss"])]
    return others[0] if reply == "accept" and len(others) == 1 else None
