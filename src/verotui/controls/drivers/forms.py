"""Sending a form, searching, and moving files in and out."""

from functools import partial
from itertools import islice

from verotui.controls.drivers import pointing, typing
from verotui.controls.drivers.choosing import Chooser
from verotui.controls.plans import IMPLIED, Plan, aimed, best_of
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase, Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page import kinds
from verotui.page.purposes import is_pressable
from verotui.page.structure import form_of

SENDING = words_of("submit login signup save send continue next create register confirm search apply go").keys
UPLOADERS = Phrase(
    "an upload button", tuple(map(Description, ("upload", "choose file", "browse", "attach", "add file")))
)
BUTTON_PIXELS = 60


def plan_submit(step: Step, sight: Sight, intent: do.Submit) -> Plan:
    field = sight.view.by_ref(step.trail.field)
    if intent.target:
        named = step.search(sight, intent.target, "any")
        if not named.ranking.best:
            return aimed(named, partial(pointing.click, step, named))
        field = named.element
    buttons = [one for one in sight.elements if _is_button(one) and not {"covered", "hidden"} & one.flags]
    holders = (
        [outer for outer in field.lineage() if outer.tag in ("form", "body") or kinds.is_dialog(outer)] if field else []
    )
    if not holders:  # A site's search box is a form too, but not "the form".
        buttons = [one for one in buttons if "search" not in words_of(one.name).senses] or buttons
    for holder in holders or sight.elements[:1]:
        within = [one for one in buttons if holder.contains(one)]
        submitting = [one for one in within if _submits(one)]
        sending = [one for one in submitting or within if SENDING & {*words_of(one.name or one.text).senses[:1]}]
        sending = list(filter(form_of, sending)) or sending
        if found := (sending or submitting):
            # Of one form's several buttons, the first is the one that Enter presses.
            search = sight.among(
                found[:1] if holder.tag == "form" and submitting else found, "the form's button", "click"
            )
            return aimed(search, partial(pointing.click, step, search))
    return Plan(0, search=sight.among((), "the form's button", "click"))


def _is_button(element: Element) -> bool:
    return element.role == "button" or ("clickable" in element.flags and "button" in kinds.hints(element))


def _submits(button: Element) -> bool:
    kind = button.attributes.get("type", "submit" if button.tag == "button" else "")
    return kind in ("submit", "image") and ("form" in button.attributes or form_of(button) is not None)


async def search_for(step: Step, search: Search, text: Text) -> None:
    sight, field = search.sight, search.element
    if not kinds.takes_text(field):
        chooser = Chooser(step, search)
        await chooser.open()
        if not await chooser.type_search(text):
            raise StepFailure(ErrorKind.NOT_FOUND, "The list has no search box.", "Select the option by its name.")
        return
    await typing.enter(step, search, text)
    in_form = form_of(field) is not None
    beside = [
        one
        for one in sight.elements
        if one.role == "button"
        and one.box.gap(field.box) < BUTTON_PIXELS
        and words_of(one.text or one.name).senses in (("search",), ("go",))
    ]
    if beside and not in_form:
        await step.do(st.Pointer(await step.selector(sight, beside[0])))
    elif not kinds.is_select(field) or (
        in_form and "search" in words_of(f"{field.name} {field.attributes.get('type')}").keys
    ):
        await step.do(st.Press("Enter"))


def plan_attach(step: Step, sight: Sight, intent: do.Attach) -> Plan:
    if intent.target:
        search = step.search(sight, intent.target, "upload")
        return aimed(search, partial(upload, step, search, intent.files))
    inputs = sight.among(filter(kinds.is_file_input, sight.elements), "the file field", "upload")
    button = step.search(sight, UPLOADERS, "upload")
    return best_of(
        aimed(inputs, partial(upload, step, inputs, intent.files), touches=False),
        aimed(button, partial(upload, step, button, intent.files), IMPLIED),
    )


async def upload(step: Step, search: Search, files: Text) -> None:
    sight, element = search.sight, search.element
    tied = sight.view.by_ref(element.controls)
    inner = [one for one in (element, *sight.inside(element), *filter(None, [tied])) if kinds.is_file_input(one)]
    if not inner and not is_pressable(element):  # It is the title of a drop zone.
        around = (
            [one for one in sight.inside(up) if kinds.is_file_input(one)] for up in islice(element.ancestors(), 2)
        )
        inner = next((found for found in around if len(found) == 1 and not found[0].label), [])
    paths = tuple(map(step.values.of, files.items or (files,)))
    selector = await step.selector(sight, inner[0] if inner else element, search.wish())
    await step.do(st.Upload(selector, paths, chooser=not inner))


def plan_fetch(step: Step, sight: Sight, intent: do.Fetch) -> Plan:
    assert intent.target
    search = step.search(sight, intent.target, "click")
    return aimed(search, partial(_download, step, search, intent.path))


async def _download(step: Step, search: Search, path: Text | None) -> None:
    selector = await pointing.press_target(step, search)
    try:
        await step.do(st.Download(selector, step.values.of(path) if path else None))
    except StepFailure as failure:
        if failure.error.kind != ErrorKind.TIMEOUT:
            raise
        if "download" in step.line.lower():
            message = "The click started no download."
            raise StepFailure(ErrorKind.NO_EFFECT, message, 'If it opens something else, say "Click".') from failure
        step.statements.append(st.Pointer(selector))  # "Export" may as well open a dialog.
