"""The browser's own `<select>`."""

from functools import partial

from verotui.controls import refusals
from verotui.controls.drivers import options, pointing
from verotui.controls.drivers.reading_back import lose, note_kept
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page.summary import shown_name


async def choose(step: Step, search: Search, intent: do.Set) -> None:
    sight, field = search.sight, search.element
    texts = _texts(step, field, intent.value)
    if not texts:
        # Its options may depend on the field before, and be on their way.
        def refilled(now: Sight) -> Element | None:
            return one if (one := now.again(field)) and _texts(step, one, intent.value) else None

        field = await step.watch(refilled, wait=not step.is_hurried) or field
        texts = _texts(step, field, intent.value)
    if not texts:
        raise refusals.no_option(step.values.text(intent.value), shown_name(field, sight.snapshot), field.options)
    labels = [_label(step, field, text) for text in texts]
    if intent.manner == "remove":
        wanted = [label for label in field.chosen if label not in labels]
        values = tuple(step.values.spelled(Text(label), label) for label in wanted)
    else:
        adds = "multiple" in field.flags and (intent.manner == "add" or "also" in step.line.lower().split())
        kept = [label for label in field.chosen if adds and label not in labels]
        wanted = kept + labels
        spelled = (
            step.values.of(text) if step.values.text(text) == label else label
            for text, label in zip(texts, labels, strict=True)
        )
        values = (*kept, *spelled)
    selector = await step.target(search, by_content=False)
    await step.do(st.Select(selector, values))
    is_single = "multiple" not in field.flags
    checks = [st.VerifyReading(selector, "entry", "is", label) for label in wanted]
    if checks and all([(await step.performer.read_back(check, guards=is_single)).holds for check in checks]):
        note_kept(step, portable=False)
        if is_single:
            return
    shown = await step.probe(sight, field, "chosenIn")
    if shown is None or set(shown) == set(wanted):
        return
    if ":blank-option" in field.attributes and shown == list(field.options[:1]) and await _has_acted(step, sight):
        step.warnings.append("The list went back to its blank option, as one that runs an action does.")
    else:
        name = refusals.quoted(shown_name(field, sight.snapshot))
        lose(step, selector, step.performer.effects.failure(name, ", ".join(wanted), ", ".join(shown)))


async def _has_acted(step: Step, before: Sight) -> bool:
    return bool(await step.watch(partial(pointing.has_changed, before), wait=False))


async def empty(step: Step, search: Search) -> None:
    field = search.element
    if "multiple" not in field.flags and ":blank-option" not in field.attributes:
        message = f'"{shown_name(field, search.sight.snapshot)}" has no empty option.'
        raise StepFailure(ErrorKind.BAD_VALUE, message, "Select one of its options.")
    await step.do(st.Select(await step.target(search, by_content=False), () if "multiple" in field.flags else ("",)))


def disabled_options(field: Element) -> list[str]:
    return field.attributes.get(":disabled-options", "").split("\n")


def _texts(step: Step, field: Element, value: Text) -> tuple[Text, ...]:
    """ "Trinidad and Tobago" is one option wherever the list has it."""
    for texts in ((value,), value.items if "multiple" in field.flags else ()):
        if texts and all(options.closest(step.values.text(text), field.options) for text in texts):
            return texts
    # "Dark" is the "Dark theme" of a list of themes.
    if step.values.is_literal(value):
        for word in words_of(field.name).plain[-1:]:
            if options.closest(longer := f"{value.text} {word}", field.options):
                return (Text(longer),)
    real = field.options[1:] if ":blank-option" in field.attributes else field.options
    return () if value.quoted else tuple(map(Text, options.by_position(value.text, real)))


def _label(step: Step, field: Element, text: Text) -> str:
    label, *others = options.closest(wanted := step.values.text(text), field.options)
    if others:
        message = f'{len(others) + 1} options fit "{wanted}".'
        raise StepFailure(ErrorKind.AMBIGUOUS, message, "Give the whole option.", candidates=(label, *others))
    if label in disabled_options(field):
        raise StepFailure(ErrorKind.DISABLED, f'The option "{label}" is disabled.', "Choose another.")
    return label
