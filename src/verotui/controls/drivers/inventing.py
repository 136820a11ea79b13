"""Gives a field, or a whole form, made-up values. Unique and random ones are recorded as `GENERATE`."""

import itertools
import random
import re

from verotui.browser.settling import THOROUGH
from verotui.controls import finder, made_up
from verotui.controls.drivers import choosing, native_selects, setting, toggles, typing
from verotui.controls.plans import aimed, nothing
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.language.grammar.phrases import is_grammar, phrase
from verotui.language.grammar.vocabulary import KINDS
from verotui.language.inventing import Invention, invention_in
from verotui.language.tokens import tokenise
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model.descriptions import Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.program import Declare, Generate
from verotui.model.values import Value, Variable
from verotui.page import kinds
from verotui.page.structure import form_of
from verotui.page.summary import shown_name
from verotui.vero.names import camel_case

_ANY_VALUE = ("value", "text", "data", "string")
LONGEST_KIND = 3
_AGREEING = re.compile(r"\b(agree|accept|terms)\b", re.IGNORECASE)
_REPEATING = re.compile(r"\b(confirm|repeat|again|re-?(enter|type)|verify)", re.IGNORECASE)
_PROMPTING = re.compile(r"\W*(please|select|choose|pick|search|none)\b", re.IGNORECASE)
_LOGGING_IN = re.compile(r"(log|sign) ?(in|on)", re.IGNORECASE)
_GIVE_IT = 'Give the value yourself: Type "..." into the field.'


async def invent(step: Step) -> bool:
    """False if the line asks for no test data."""
    wish = invention_in(step.line)
    if wish is None or (wish.what and not (_is_known(wish.what) or _is_any_text(wish))):
        return False
    if step.settings.protected:
        raise StepFailure(ErrorKind.BAD_VALUE, "This environment is protected, so no data is made up.", _GIVE_IT)
    if wish.what:
        search = await finder.find(step, phrase(tokenise(wish.target or wish.what)), "type")
        await _Filler(step, wish).enter(search)
    else:
        await _Filler(step, wish).fill(await _form(step, wish))
    return True


def _is_known(what: str) -> bool:
    """All of its words: "work email and press Enter" is more than a kind of value."""
    words = what.lower()
    return words in _ANY_VALUE or any(
        re.fullmatch(rf"(full )?({meaning.signs})( (address|number|code|name))?", words) for meaning in made_up.MEANINGS
    )


def _is_any_text(wish: Invention) -> bool:
    """ "A unique project name" can be made up. A random option cannot, nor a valid something that is unknown."""
    words = wish.what.lower().split()
    is_a_name = len(words) <= LONGEST_KIND and not any(
        word in KINDS or (is_grammar(word) and word != "name") for word in words
    )
    return wish.quality in ("unique", "random") and is_a_name


def _fields(sight: Sight, holder: Element) -> list[Element]:
    return [
        one
        for one in sight.inside(holder)
        if (one.tag in ("input", "select", "textarea") and kinds.is_field(one)) or kinds.is_select(one)
        if not {"disabled", "readonly", "covered", "hidden"} & one.flags and kinds.input_type(one) != "search"
    ]


async def _form(step: Step, wish: Invention) -> Element:
    if wish.target:
        return (await finder.find(step, phrase(tokenise(wish.target)), "any", touches=False)).element
    await step.look(THOROUGH)

    def among_forms(sight: Sight) -> Search:
        forms = [one for one in sight.elements if one.tag == "form" and one.role != "search" and _fields(sight, one)]
        return sight.among(forms or [one for one in sight.elements[:1] if _fields(sight, one)], "the form", "any")

    plan = await finder.decide(step, lambda sight: [aimed(among_forms(sight), nothing, touches=False)])
    assert plan.search
    return plan.search.element


class _Filler:
    def __init__(self, step: Step, wish: Invention) -> None:
        self._step, self._wish = step, wish

    async def fill(self, form: Element) -> None:
        """Looks again after each field, as an answer may bring up more questions."""
        step, done, began = self._step, set[int](), len(self._step.statements)
        while True:
            sight = await step.look()
            holder = sight.again(form)
            if holder is None:
                raise StepFailure(ErrorKind.NOT_FOUND, "The form went away while it was being filled.", _GIVE_IT)
            fields = _fields(sight, holder)
            field = next((one for one in fields if one.ref not in done), None)
            if field is None:
                break
            done.add(field.ref)
            if "required" in field.flags or not self._wish.only_required:
                await self._give(sight.among([field], shown_name(field, sight.snapshot), "set"), fields)
        if self._wish.quality == "random" and any(kinds.is_select(one) or kinds.is_toggle(one) for one in fields):
            step.warnings.append("Only what is typed is random. Each replay makes the same choices in lists and boxes.")
        if len(step.statements) == began:
            raise StepFailure(ErrorKind.NO_EFFECT, "The form has no empty field to fill.", "Is this the right form?")

    async def _give(self, search: Search, fields: list[Element]) -> None:
        step, field, label = self._step, search.element, search.phrase.text
        if kinds.input_type(field) == "radio":
            group = [one for one in fields if one.attributes.get("name") == field.attributes.get("name")]
            if not any("checked" in one.flags for one in group):
                await toggles.bring(step, search, on=True)
        elif kinds.is_toggle(field):
            if "required" in field.flags or _AGREEING.search(label):
                await toggles.bring(step, search, on=True)
        elif field.tag == "select":
            barred = native_selects.disabled_options(field)
            offered = [one for one in field.options[1:] if one not in barred and "{{" not in one]
            if offered and (field.attributes.get(":blank-option") == "true" or not field.chosen):
                choice = Text(random.Random(label).choice(offered), quoted=True)
                await setting.give(step, search, do.Set(value=choice, manner="choose"))
        elif kinds.is_file_input(field) or (kinds.is_select(field) and not await self._choose_any(search)):
            step.warnings.append(f'"{label}" was left as it is. Set it in a step of its own.')
        elif not field.value and not kinds.is_select(field):
            await self.enter(search)

    async def _choose_any(self, search: Search) -> bool:
        """False for a list that offers nothing until something is typed."""
        shown = choosing.shown_choices(search.sight, search.element)
        texts = [one.value or one.own_text for one in shown if one.own_text != search.phrase.text]
        if any(re.search(r"\w", text) and not _PROMPTING.match(text) for text in texts):
            return True
        chooser = choosing.Chooser(self._step, search)
        if not await chooser.choose(Text("the first option"), wait=False, may_type=False):
            await chooser.give_up()
            return False
        await chooser.close()
        return True

    async def enter(self, search: Search) -> None:
        step, field, quality = self._step, search.element, self._wish.quality
        label = shown_name(field, search.sight.snapshot)
        meaning = made_up.meaning_of(self._wish.what) or made_up.field_meaning(field, label)
        if (quality == "valid" or not self._wish.what) and meaning.unique and _logs_in(search):
            message = f'A valid "{label}" for logging in cannot be made up.'
            raise StepFailure(ErrorKind.BAD_VALUE, message, "Give the account's own, such as {{USERNAME}}.")
        if quality != "invalid" and _REPEATING.search(label) and (same := await self._repeated(search, label)):
            step.trail.field = field.ref
            await typing.fill(step, search, same)
            return
        chance, what = random.Random(label), self._wish.what
        stem = camel_case(what, "the") if what and not _is_known(what) else meaning.name
        if quality == "invalid":
            shape, value = None, made_up.invalid_value(field, meaning)
        else:
            shape = (made_up.random_shape if quality == "random" else made_up.valid_shape)(field, meaning, chance)
            is_a_name = self._wish.what and not _is_known(self._wish.what) and meaning.name in ("name", "text")
            if is_a_name or (
                quality == "unique" and "[" not in (shape or "") and meaning.name.lower().endswith(("name", "company"))
            ):
                shape = made_up.named_shape(field, self._wish.what, chance)
            value = shape and made_up.draw(shape, chance)
        if not value or (quality == "unique" and "[" not in (shape or "")):
            raise StepFailure(ErrorKind.BAD_VALUE, f'I know no {quality} value for "{label}".', _GIVE_IT)
        step.trail.field = field.ref
        if shape and (meaning.unique or quality in ("unique", "random")):
            await typing.fill(step, search, Variable(self._declared(stem, shape, label)))
        else:
            await typing.fill(step, search, value)
        now = (await step.look()).again(field)
        if quality != "invalid" and now and (objection := now.attributes.get(":validation")):
            raise StepFailure(ErrorKind.BAD_VALUE, f'"{label}" refuses the made-up value: {objection}', _GIVE_IT)

    async def _repeated(self, search: Search, label: str) -> Value:
        """What the field before it holds, if this one asks for that again: by its variable, where it has one."""
        step, sight, field = self._step, search.sight, search.element
        texts = [one for one in sight.elements if kinds.takes_text(one) and "hidden" not in one.flags]
        meaning, words = made_up.field_meaning(field, label), set(words_of(label).stems)
        for earlier in reversed(list(itertools.takewhile(lambda one: one is not field, texts))):
            name = shown_name(earlier, sight.snapshot)
            is_alike = meaning is not made_up.TEXT or set() < set(words_of(name).stems) < words
            if is_alike and made_up.field_meaning(earlier, name) is meaning:
                break
        else:
            return None
        if not (held := await step.probe(sight, earlier, "valueOf")):
            return None
        if local := next((key for key, value in step.performer.locals.items() if value == held), None):
            return Variable(local)
        if step.values.holds_secret(held) or kinds.input_type(earlier) == "password":
            message = f'"{label}" must repeat a secret that was not made up.'
            raise StepFailure(ErrorKind.BAD_VALUE, message, "Type it into that field too, before this step.")
        return str(held)

    def _declared(self, stem: str, shape: str, label: str) -> str:
        """A field that asks again for a value of an earlier page gets the same one."""
        known = self._step.performer.locals
        stem = f"new{stem[0].upper()}{stem[1:]}"
        names = (f"{stem}{number if number > 1 else ''}" for number in itertools.count(1))
        taken = list(itertools.takewhile(known.__contains__, names))
        if taken and _REPEATING.search(label):
            return taken[-1]
        name = f"{stem}{len(taken) + 1 if taken else ''}"
        known[name] = made_up.draw(shape, random.Random())
        self._step.statements.append(Declare("TEXT", name, Generate(shape)))
        return name


def _logs_in(search: Search) -> bool:
    sight = search.sight
    form = form_of(search.element) or sight.elements[0]
    inside = sight.inside(form)
    has_one_password = sum(kinds.input_type(one) == "password" for one in inside) == 1
    return has_one_password and any(one.role == "button" and _LOGGING_IN.fullmatch(one.name) for one in inside)
