"""Custom selects, autocompletes and menus: open it, see what appeared, reach the option, choose it, read it back."""

import re
from contextlib import suppress
from functools import partial

from verotui.browser.settling import THOROUGH
from verotui.controls import refusals
from verotui.controls.drivers import menus, options, pointing
from verotui.controls.drivers.reading_back import is_a_try, keep_if_true
from verotui.controls.recovery import is_windowed
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.controls.symbols import symbolic
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import By
from verotui.page import kinds
from verotui.page.labels import widget_of
from verotui.page.structure import enclosing, is_slotted, texts_in
from verotui.selectors.proposals import Wish
from verotui.selectors.strategies import quote

PATH_MARK = re.compile(r" (?:/|>|->|→|›) ")


async def choose(step: Step, search: Search, intent: do.Set) -> None:
    chooser = Chooser(step, search)
    value, adds = intent.value, intent.manner == "add"
    # "Red and Blue" is two options only where it is not one.
    is_one = (
        bool(value.items) and not any(item.quoted for item in value.items) and await chooser.choose(value, wait=False)
    )
    path = PATH_MARK.split(value.text) if step.values.is_literal(value) else []
    if len(path) > 1 and not is_one:
        is_one = await chooser.choose(value, wait=False, may_type=False) or await chooser.descend(path)
    for text in () if is_one else value.items or (value,):
        if await chooser.choose(text, wait=not adds):
            continue
        if intent.manner == "choose" or not await chooser.keep_as_typed(text, as_chip=adds):
            listed = chooser.last_offered
            with suppress(StepFailure):
                await chooser.give_up()
            raise refusals.no_option(step.values.text(text), search.phrase.text, listed)
    # In a list for one choice, each has replaced the one before.
    for text in () if is_one else value.items[:-1]:
        await chooser.read_back(text, step.values.text(text), record=False)
    await chooser.close()


def shown_choices(sight: Sight, field: Element) -> list[Element]:
    """The texts on the face of a select. Its own input counts where that holds the choice."""
    widget = widget_of(sight.snapshot, field)
    texts = [
        text
        for text in texts_in(sight.snapshot, widget)
        if options.is_in_face(widget, text) and not {"hidden", "faint"} & text.flags
        if not (option := _listed_in(field, text)) or options.is_ticked(sight, option)
    ]
    boxes = [field] if field.tag in ("input", "textarea") else sight.inside(field)
    return [
        *texts,
        *(one for one in boxes if one.value and one.tag in ("input", "textarea") and (one is field or _is_a_face(one))),
    ]


def _listed_in(field: Element, text: Element) -> Element | None:
    """The option whose words these are, in a list that shows them all whether chosen or not."""
    return enclosing(text, "option") if field.role == "listbox" and field.contains(text) else None


def _is_a_face(box: Element) -> bool:
    """A button that opens a list may show its choice in an input that takes no typing."""
    return "readonly" in box.flags and not {"hidden", "faint"} & box.flags


def showing_choice(sight: Sight, field: Element, wanted: str) -> Element | None:
    for one in shown_choices(sight, field):
        text = one.value or one.own_text
        if any(options.likeness(wanted, part.strip()) for part in (text, *text.split(","), text.rpartition(":")[2])):
            return one
    return None


class Chooser:
    def __init__(self, step: Step, search: Search) -> None:
        self._step = step
        self._search = search
        self._field = search.element
        is_open = "expanded" in self._field.flags
        self._known = step.trail.seen if is_open and step.trail.seen else search.sight.seen
        self._sight = search.sight
        self._box: Element | None = None
        """The search box, once something has been typed into it."""
        self._pressed: Element | None = None
        self.last_offered: list[str] = []

    async def choose(self, text: Text, *, wait: bool, may_type: bool = True) -> bool:
        step, wanted = self._step, self._step.values.text(text)
        field = self._now(self._sight)
        shown = showing_choice(self._sight, field, wanted) if kinds.is_field(field) else None
        if shown and shown is not field and step.values.is_literal(text):
            await self.read_back(text, wanted)
            return True
        await self.open()
        found = await step.watch(
            lambda sight: self._find(sight, wanted) or self._search_box(sight) or self._offers_items(text), wait=False
        )
        if not isinstance(found, Search) and not text.quoted and options.by_position(wanted, range(100)):
            sight = await step.look(THOROUGH)
            found = (
                sight.among(nth, wanted, "choose")
                if (nth := options.by_position(wanted, self._offered(sight)))
                else None
            )
        if not isinstance(found, Search):
            found = await self._reach(text, wait) if may_type and not self._offers_items(text) else None
        if found is None:
            return False
        if found.is_close_call and len({match.element.text for match in found.ranking.rivals}) > 1:
            step.searches.append(found)
            raise refusals.ambiguous(found)
        option = found.element
        if any(map(kinds.is_called_disabled, list(option.lineage())[:2])):
            await self.give_up()
            raise StepFailure(ErrorKind.DISABLED, f'The option "{wanted}" is disabled.', "Choose another.")
        is_multiple = any("multiple" in outer.flags for outer in option.ancestors())
        is_boxed = any(one.role == "checkbox" and "checked" in one.flags for one in found.sight.inside(option))
        if not (is_boxed or (is_multiple and {"selected", "checked"} & option.flags and shown)):
            await step.do(st.Pointer(pressed := await step.selector(found.sight, option)))
            await step.performer.effects.finish(step.performer.locate(pressed))
        self._box, self._pressed = None, option
        if kinds.is_field(self._field):
            await self.read_back(text, option.text)
        return True

    async def descend(self, path: list[str]) -> bool:
        """A list whose options open further lists."""
        for name in path:
            found = await self._step.watch(partial(self._find, wanted=name), wait=name != path[0])
            if found is None:
                return False
            await self._step.do(st.Pointer(await self._step.selector(found.sight, found.element)))
        if kinds.is_field(self._field):
            await self.read_back(Text(path[-1]), " / ".join(path))
        return True

    async def open(self) -> None:
        step = self._step
        if self._offered(self._sight) and (self._sight is not self._search.sight or "expanded" in self._field.flags):
            return
        if self._field.role == "listbox" and "collapsed" not in self._field.flags and self._offered(self._sight):
            return
        face = await pointing.face_of(step, self._sight, self._now(self._sight))
        wish = self._search.wish(by_content=not kinds.is_field(self._field))
        selector = await step.selector(
            self._sight, face, wish if self._sight is self._search.sight else Wish(by_content=False)
        )
        gestures = ("click",) if kinds.is_field(self._field) else menus.gestures_for(self._search)
        if any(map(kinds.leads_away, self._field.lineage())):
            gestures = ("hover",)  # A click would open another page, where the same words mean something else.
        for gesture in gestures:
            await step.do(st.Pointer(selector, gesture))
            if kinds.takes_text(self._field) or await step.watch(lambda sight: bool(self._offered(sight)), wait=False):
                return

    async def type_search(self, text: Text) -> bool:
        self._sight = sight = await self._step.look()
        if box := self._search_box(sight):
            selector = await self._step.selector(sight, box, Wish(by_content=False))
            await self._step.do(st.Fill(selector, self._step.values.of(text)))
            if box.attributes.get("aria-autocomplete") is None or "keyed" in box.flags:
                await self._step.do(st.Press("End"))
            self._box = box
        return box is not None

    async def read_back(self, text: Text, option_text: str, *, record: bool = True) -> None:
        step, wanted = self._step, self._step.values.text(text)

        def find(sight: Sight) -> Element | None:
            self._sight = sight
            field = self._now(sight)
            return showing_choice(sight, field, wanted) or showing_choice(sight, field, option_text)

        def is_ticked(sight: Sight) -> bool:
            """A face that has no room may say "3 selected", and a search box may lead to another page."""
            marked = options.named(sight, wanted, self._offered(sight))
            return any(options.is_ticked(sight, one) for one in marked) or not self._is_there(sight)

        shown = await step.watch(lambda sight: find(sight) or is_ticked(sight))
        if not shown:
            face = " ".join(one.value or one.own_text for one in shown_choices(self._sight, self._now(self._sight)))
            if is_a_try(step):
                return
            raise step.performer.effects.failure(refusals.quoted(self._search.phrase.text), wanted, face)
        if record and not is_a_try(step) and isinstance(shown, Element):
            with suppress(StepFailure):
                await step.do(await choice_assertion(step, self._sight, self._now(self._sight), shown, text))

    async def keep_as_typed(self, text: Text, *, as_chip: bool) -> bool:
        """A field that only suggests takes any text: it keeps it when it is left, or makes a chip of it."""
        step, wanted = self._step, self._step.values.text(text)
        if self._box is None or not widget_of(self._sight.snapshot, self._now(self._sight)).contains(
            self._sight.again(self._box) or self._box
        ):
            return False
        listed = [one for one in self._offered(self._sight) if one.role == "option"]
        creating = [
            one for one in listed if re.fullmatch(rf"(create|add|new)\b.*\W{re.escape(wanted)}\W?", one.text, re.I)
        ]
        if creating:
            await step.do(st.Pointer(await step.selector(self._sight, creating[0])))
        else:
            for key in ["Escape"] * bool(listed) + ["Enter" if as_chip else "Tab"]:
                await step.do(st.Press(key))
        self._sight = sight = await step.look(THOROUGH)
        field = self._now(sight)
        shown = showing_choice(sight, field, wanted)
        if shown is None or (as_chip and shown is field):
            return False
        with suppress(StepFailure):
            await keep_if_true(step, await choice_assertion(step, sight, field, shown, text))
        return True

    async def close(self) -> None:
        """A list for several choices stays open, over whatever the next step needs."""
        if not kinds.is_field(self._field) or (self._field.role == "listbox" and self._field.ref in self._known):
            return

        def is_closed(sight: Sight) -> bool:
            field = sight.again(self._field)
            if field is None or "collapsed" in field.flags:
                return True
            # A list with no roles is open while the option that was pressed still floats there.
            pressed = self._pressed and sight.again(self._pressed)
            floating = pressed if pressed and any("floating" in up.flags for up in pressed.lineage()) else None
            is_listed = any(one.role == "option" or one is floating for one in self._offered(sight))
            return "expanded" not in field.flags and not is_listed

        stays_open = any("multiple" in up.flags for one in self._offered(self._sight)[:1] for up in one.ancestors())
        if is_closed(self._sight) or (not stays_open and await self._step.watch(is_closed, wait=False)):
            return
        if not is_closed(await self._step.look()):
            await self._step.do(st.Press("Escape"))

    async def give_up(self) -> None:
        """Leaves the control as it was found."""
        with self._step.aside():
            if self._offered(await self._step.look()):
                await self._step.do(st.Press("Escape"))

    async def _reach(self, text: Text, wait: bool) -> Search | None:
        step, wanted = self._step, self._step.values.text(text)
        can_search = await self.type_search(text)
        if can_search and (found := await step.watch(partial(self._find, wanted=wanted), wait=False)):
            return found
        # A list that cannot be searched may still have an input, which keeps nothing.
        if not can_search or ((box := self._box and self._sight.again(self._box)) and not box.value):
            sight = self._sight
            listed = self._offered(sight)
            holder = (
                next((outer for outer in listed[0].ancestors() if is_windowed(sight, outer)), None) if listed else None
            )
            holder = holder or (listed[0].parent if len(listed) > 5 else None)
            if holder:
                container = await step.selector(sight, holder, Wish(by_content=False))
                with suppress(StepFailure):
                    within = container.value if container.by is By.CSS else step.chain(sight, holder)
                    chain = f"{within} >> text={quote(wanted)}"
                    await step.do(st.ScrollUntil(container, step.css(chain, wanted, "option")))
        return await step.watch(lambda sight: self._find(sight, wanted), wait=wait and not step.is_hurried)

    def _find(self, sight: Sight, wanted: str) -> Search | None:
        self._sight = sight
        listed = self._offered(sight)
        self.last_offered = [one.text or one.name for one in listed] or self.last_offered
        found = options.named(sight, wanted, listed)
        # Until the page is quiet, the very option may still be on its way.
        if not found or not (sight.thorough or options.likeness(wanted, found[0].text) >= options.SAME_WORDS):
            return None
        return sight.among(found, wanted, "choose", 1.0)

    def _offers_items(self, text: Text) -> bool:
        """Whether "Red and Blue" is on the list as two options."""
        listed, values = self._offered(self._sight), self._step.values
        return bool(text.items) and all(options.named(self._sight, values.text(one), listed) for one in text.items)

    def _search_box(self, sight: Sight) -> Element | None:
        field = self._now(sight)
        widget = widget_of(sight.snapshot, field)
        boxes = [
            one
            for one in sight.elements
            if kinds.takes_text(one)
            and not {"readonly", "disabled", "hidden"} & one.flags
            and one.attributes.get("inputmode") != "none"
            and one.attributes.get("aria-hidden") != "true"
            # What is transparent is never among the known, so it is not new either.
            and (widget.contains(one) or (one.ref not in self._known and not {"faint", "covered"} & one.flags))
        ]
        return next((one for one in boxes if "focused" in one.flags), boxes[0] if boxes else None)

    def _offered(self, sight: Sight) -> list[Element]:
        return options.offered(sight, self._now(sight), self._known)

    def _now(self, sight: Sight) -> Element:
        """The field in a later look, also if the page has drawn it anew."""
        if now := sight.again(self._field):
            return now
        found = self._step.search(sight, self._search.phrase, self._search.purpose)
        if found.ranking.best and found.element.role == self._field.role and kinds.is_field(found.element):
            self._field = found.element
            return found.element
        return sight.elements[-1]

    def _is_there(self, sight: Sight) -> bool:
        return self._now(sight).ref == self._field.ref


async def choice_assertion(step: Step, sight: Sight, field: Element, shown: Element, text: Text) -> st.Check:
    if shown.value:
        selector = await step.selector(sight, shown, Wish(by_content=False))
        is_whole = options.likeness(step.values.text(text), shown.value) == options.EXACT
        return st.VerifyContent(selector, "value", step.values.of(text) if is_whole else shown.value)
    face = widget_of(sight.snapshot, field)
    if is_slotted(shown, face):
        face = next((up for up in face.ancestors() if "shadow" not in up.flags), face)
    selector = await step.selector(sight, face, Wish(by_content=False))
    return st.VerifyReading(selector, "choice", "is", symbolic(shown.own_text, step.values.symbols), portable=False)
