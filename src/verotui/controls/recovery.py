"""What a person tries when the thing is not in sight: point at its row, scroll its list, think of another word."""

import asyncio
from collections.abc import Iterator, Sequence

from verotui.controls.plans import Plan
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.embeddings.local import LocalModel, shared_model
from verotui.grounding.matches import FLOOR, leaders
from verotui.model import statements as st
from verotui.model.descriptions import Phrase
from verotui.model.elements import Element
from verotui.model.errors import StepFailure
from verotui.page import kinds
from verotui.page.structure import region_of
from verotui.page.texts import showing
from verotui.selectors.strategies import quote

# How long a step that has otherwise failed waits for a model that is still loading.
MODEL_SECONDS = 4.0
# A hover is only a try, and what cannot be reached would use up the whole timeout.
HOVER_SECONDS = 0.5


class Recovery:
    """Each remedy is tried once."""

    def __init__(self, step: Step) -> None:
        self._step = step
        self._model: LocalModel | None = None
        self._has_lent_model = False
        self._has_tried_page = False
        self._has_escaped = False

    def lend_model(self, sight: Sight) -> None:
        if self._model and self._model.wait(0):
            sight.view.similarity = self._model.similarity
            self._has_lent_model = True

    async def attempt(self, sight: Sight, plans: Sequence[Plan], late: bool) -> bool:
        """Whether something has changed that makes another look worthwhile."""
        aimed = [plan.search for plan in plans if plan.search]
        if not self._has_tried_page:
            self._has_tried_page = True
            phrases = [self._step.values.filled_in(search.phrase) for search in aimed]
            if await self._scroll(sight, phrases) or await self._hover(sight, phrases):
                return True
        if (
            not self._step.settings.embeddings
            or self._has_lent_model
            or not any(one.touches and one.search for one in plans)
        ):
            return False
        self._model = shared_model(self._step.settings.model)
        if await asyncio.to_thread(self._model.wait, MODEL_SECONDS if late else 0):
            return True
        if self._model.problem and not self._step.trail.told_of_missing_model:
            self._step.trail.told_of_missing_model = True
            note = f"The embedding model is not available, so steps are matched by words alone ({self._model.problem})."
            self._step.performer.notes.append(note)
        return False

    async def uncover(self, sight: Sight, cover: Element | None) -> None:
        """Puts away a list or calendar that the last action left open. A dialog is the tester's to answer."""
        if self._has_escaped or not cover or not sight.thorough:
            return
        opened = [cover, *sight.inside(cover)]
        is_list = any(one.role in ("listbox", "menu", "option") for one in opened)
        by_field = (focused := sight.focused) and kinds.is_field(focused) and not cover.contains(focused)
        is_popup = is_list or (by_field and (cover in sight.view.fresh or (focused and "expanded" in focused.flags)))
        if is_popup and not any("modal" in one.flags or one.role == "alertdialog" for one in opened):
            self._has_escaped = True
            # A hint goes when its field is left, and Escape might close the dialog that both are in.
            is_a_hint = not is_list and kinds.FITS["tooltip"](cover)
            await self._step.do(st.Press("Tab" if is_a_hint else "Escape"))

    async def _hover(self, sight: Sight, phrases: Sequence[Phrase]) -> bool:
        """A row may show its buttons only under the pointer."""
        for anchor in _anchors(phrases):
            scopes = [scope for scope in sight.ranker.matches(anchor, "scope") if scope.score >= FLOOR]
            if scopes and len(leaders(scopes)) == 1 and "covered" not in scopes[0].element.flags:
                element = scopes[0].element
                if region_of(sight.snapshot, element) is element and not (
                    scopes[0].whole or element.role == "listitem"
                ):
                    return False
                try:
                    await self._step.do(st.Pointer(await self._step.selector(sight, element), "hover"), HOVER_SECONDS)
                except StepFailure:
                    return False
                return True
        return False

    async def _scroll(self, sight: Sight, phrases: Sequence[Phrase]) -> bool:
        """A long list may draw only the items that are in view."""
        names = {
            option.name
            for phrase in (*phrases, *_anchors(phrases))
            for option in phrase.options
            if option.name and not option.verb and not option.relations
        }
        names |= {last for name in names if any(map(str.isdigit, last := name.split()[-1])) and len(last) > 3}
        missing = sorted(name for name in names if not showing(sight.snapshot, name, any_case=True))
        lists = [one for one in sight.elements if is_windowed(sight, one) and "covered" not in one.flags]
        if not missing or not lists:
            return False
        step = self._step
        holder = await step.selector(sight, max(lists, key=lambda one: one.box.area))
        wanted = ", ".join(f":text-is({quote(name)})" for name in missing)
        try:
            await step.do(st.ScrollUntil(holder, step.css(wanted, missing[0])))
        except StepFailure:
            return False
        return True


def is_windowed(sight: Sight, element: Element) -> bool:
    """Whether it scrolls over much more than the items that it has drawn."""
    if "scrollable" not in element.flags:
        return False
    inside = sight.inside(element)
    texts = [one.box for one in inside if one.own_text]
    if len(texts) < 3:
        return False
    drawn = max(box.bottom for box in texts) - min(box.y for box in texts)
    return int(element.attributes.get(":scroll-height", 0)) > drawn + max(200, element.box.height / 2)


def _anchors(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    for phrase in phrases:
        for option in phrase.options:
            for relation in option.relations:
                yield relation.anchor
                yield from _anchors([relation.anchor])
