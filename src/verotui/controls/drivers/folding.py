"""Opens and closes accordions, branches and menus. "Open" on anything else is a click."""

from contextlib import suppress
from functools import partial
from itertools import islice

from verotui.browser.settling import PROMPT
from verotui.controls.drivers import pointing
from verotui.controls.drivers.reading_back import keep_if_true
from verotui.controls.plans import Plan, aimed
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.language.grammar.vocabulary import entries
from verotui.language.lexicon import ICONS
from verotui.language.words import code_words
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page import kinds
from verotui.page.purposes import is_pressable
from verotui.page.structure import texts_in
from verotui.page.summary import shown_name, summarise
from verotui.page.texts import UNSEEN
from verotui.selectors.proposals import Wish

# Closing something that tells no state is a guess, which any other reading of the step should beat.
BLIND_CLOSE = 0.66
ARROW_PIXELS = 40
LINE_PIXELS = 60
GROWN = 1.2
# Characters that are drawn in place of an arrow.
MARKS = "+−▸▶►▾▼ "
UNFOLDING = frozenset(entries("expand expander collapse toggle toggler open chevron caret arrow angle plus minus"))


def plan_expand(step: Step, sight: Sight, intent: do.Expand) -> Plan:
    assert intent.target
    search = step.search(sight, intent.target, "expand")
    is_blind = not intent.open and search.ranking.best and not fold_of(sight, search.element)
    run = partial(bring, step, search, open_it=intent.open)
    if search.ranking.best and (intent.unfolds or is_blind):
        run = partial(_fold, step, search, open_it=intent.open)
    return aimed(search, run, BLIND_CLOSE if is_blind else 1.0)


def fold_of(sight: Sight, element: Element) -> Element | None:
    """What tells whether the element is open: itself, or what it is the title of."""
    if kinds.leads_away(element):
        return None
    for outer in islice(element.lineage(), 5):
        if {"expanded", "collapsed"} & outer.flags:
            title = next((one for one in texts_in(sight.snapshot, outer) if not kinds.is_icon(one)), outer)
            is_own = (
                outer is element or (kinds.is_control(outer) and outer.role != "treeitem") or element.contains(title)
            )
            return outer if is_own else None
        if outer.role in kinds.OPTION_ROLES:
            break
    holder = next(filter(kinds.is_heading, islice(element.lineage(), 3)), element)
    inner = [one for one in sight.inside(holder) if {"expanded", "collapsed"} & one.flags]
    is_title = not kinds.is_control(holder) and holder.role not in ("row", "article")
    return inner[0] if len(inner) == 1 and is_title and "aria-haspopup" not in inner[0].attributes else None


async def bring(step: Step, search: Search, *, open_it: bool) -> None:
    sight = search.sight
    fold = fold_of(sight, search.element)
    if fold is None or (fold.role == "tab" and open_it and "selected" not in fold.flags):
        await _click_to_open(step, search)
        return
    wanted = "expanded" if open_it else "collapsed"
    chain = step.chain(sight, fold, search.wish())
    if fold.tag == "summary":
        other_state = f"{chain} >> xpath=parent::*[{'not(@open)' if open_it else '@open'}]"
    else:
        other_state = f'{chain} >> :scope[aria-expanded="{str(not open_it).lower()}"]'
    name = shown_name(fold, sight.snapshot)
    needs_it = step.css(other_state, f"{name} {'closed' if open_it else 'open'}")
    # A click on a branch of a tree may select it, which its arrow does not.
    arrow = await _arrow_of(step, sight, fold) if fold.role == "treeitem" else None
    wish = Wish(anchor=fold) if arrow else search.wish()
    pressed = await step.selector(sight, arrow or await pointing.face_of(step, sight, fold), wish)
    with step.aside() as done:
        if wanted in fold.flags:
            step.statements.append(st.Pointer(pressed))
        else:
            await step.do(st.Pointer(pressed))
            await _insist(step, sight, fold, wanted)
    step.statements.append(st.If(st.VerifyState(needs_it, "visible"), tuple(done)))
    # Without this, a replay would skip an expander that has gone, and take a dead one for opened.
    if not step.tabs.dialogs.held and (now := (after := await step.look(PROMPT)).again(fold)):
        is_the_same = fold is search.element and not arrow and await step.refs_of(pressed) == [now.ref]
        anchor = wish.anchor and after.again(wish.anchor)
        state = pressed if is_the_same else await step.selector(after, now, Wish(anchor=anchor))
        check = st.VerifyState(state, "expanded", not open_it)
        if (verdict := await step.performer.read_back(check)).holds:
            step.statements.append(check)
        elif wanted in now.flags and not verdict.is_undecided:
            message = f"The {summarise(fold, sight.snapshot)} {'closed' if open_it else 'opened'} again by itself."
            raise StepFailure(ErrorKind.NO_EFFECT, message, "Check that the page allows it.")


async def _insist(step: Step, before: Sight, fold: Element, wanted: str) -> None:
    def is_done(sight: Sight) -> bool:
        now = sight.again(fold)
        if now is None:  # The page may have drawn it anew, or chosen it and shut the tree.
            return fold.role != "treeitem" or any(one.role == "treeitem" for one in sight.fresh)
        return wanted in now.flags or (wanted == "expanded" and fold.role != "treeitem" and bool(sight.fresh))

    if await step.watch(is_done, wait=False):
        return
    sight = await step.look()
    now = sight.again(fold)
    if now and fold.role == "treeitem":
        await step.do(st.Press("ArrowRight" if wanted == "expanded" else "ArrowLeft"))
    elif now and (arrow := await _arrow_of(step, sight, now)):
        await step.do(st.Pointer(await step.selector(sight, arrow)))
    if not await step.watch(is_done):
        message = f"The {summarise(fold, before.snapshot)} did not {'open' if wanted == 'expanded' else 'close'}."
        raise StepFailure(ErrorKind.NO_EFFECT, message, "Click the arrow or button that does it.")


async def _arrow_of(step: Step, sight: Sight, branch: Element) -> Element | None:
    """The first small picture before the words of its line."""
    title = next((one for one in texts_in(sight.snapshot, branch) if one.own_text.strip(MARKS)), branch)
    for one in sight.inside(branch):
        is_drawn = (
            (one.icon or one.tag == "svg" or one.own_text)
            and not one.text.strip(MARKS)
            and 0 < one.box.width < ARROW_PIXELS
            and not UNSEEN & one.flags
        )
        if is_drawn and one.index < title.index and _may_unfold(sight, one):
            return one if await step.probe(sight, one, "isHittable") else one.parent
    return None


def _may_unfold(sight: Sight, picture: Element) -> bool:
    """Not a checkbox, nor a button that is named or drawn as anything else, such as Delete."""
    parts = (*(up for up in picture.lineage() if not up.text), *sight.inside(picture))
    if any(map(kinds.is_toggle, (*picture.lineage(), *parts))):
        return False
    named = {word for one in parts for word in code_words(f"{one.name} {one.attributes.get('title', '')}")}
    drawn = {word for one in parts for word in code_words(one.icon)}
    if named or drawn & UNFOLDING:
        return bool((named or drawn) & UNFOLDING)
    return not any(drawn.intersection((*names, *senses[:1])) for names, _, senses in ICONS)


def _line_of(title: Element) -> Element:
    """All that has no words but these: a branch with no role, less what it has unfolded."""
    low = (up for up in islice(title.lineage(), 4) if up.box.height < LINE_PIXELS)
    lines = (up for up in low if up.text.lstrip(MARKS) == title.text.lstrip(MARKS))
    return [title, *lines][-1]


async def _fold(step: Step, search: Search, *, open_it: bool) -> None:
    """With no state to read, more words must come into sight, or fewer."""
    before, element = search.sight, search.element
    if fold_of(before, element) or (open_it and element.tag == "select"):  # Its list is not drawn in the page.
        await bring(step, search, open_it=open_it)
        return
    is_a_button = element.role in ("button", "tab") or (element.role == "link" and not _has_branches(before, element))
    arrow = None if is_a_button else await _arrow_of(step, before, _line_of(element))
    if arrow:
        await step.do(st.Pointer(await step.selector(before, arrow, Wish(anchor=element))))
    else:
        await pointing.click(step, search)
    await _await_folding(step, search, open_it)
    after = await step.look() if step.tabs.page.url != before.snapshot.url else None
    # A side menu may unfold by loading the branch's page, and is then still there.
    if after and not (
        after.again(element) or any(one.role == "link" and one.text == element.text for one in after.elements)
    ):
        message = f"Clicking {summarise(element, before.snapshot)} opened another page."
        raise StepFailure(ErrorKind.NO_EFFECT, message, "Click the arrow or button that unfolds it.")


def _has_branches(sight: Sight, link: Element) -> bool:
    """In a tree, the name leads to the branch's own page, and a mark before it unfolds the branch."""
    line = _line_of(link)
    return any(one.role in ("link", "button") and one.last < link.index for one in sight.inside(line))


async def _click_to_open(step: Step, search: Search) -> None:
    """With no state to read, the page must at least answer a click on plain words."""
    before = search.sight
    links = [one for one in before.inside(search.element) if one.role == "link" and one.text]
    if links and not is_pressable(search.element):
        wish = search.wish(by_content=not search.match.placed)
        await step.do(st.Pointer(await step.selector(before, links[0], wish)))
        return
    # A closed branch may not say that it is one, but for the button before its name.
    arrow = await _arrow_of(step, before, search.element) if search.element.role == "treeitem" else None
    if arrow and arrow.role == "button":
        await step.do(st.Pointer(await step.selector(before, arrow, Wish(anchor=search.element))))
    else:
        await pointing.click(step, search)
        if is_pressable(search.element):
            return
    await _await_folding(step, search, open_it=True)


async def _await_folding(step: Step, search: Search, open_it: bool) -> None:
    before = search.sight

    def has_folded(sight: Sight) -> bool:
        if not open_it:
            # A click on what was already shut takes "Show" away too, but brings more than it takes.
            gone = [one for one in before.elements if one.own_text and not sight.again(one)]
            return len(gone) > sum(bool(one.own_text) for one in sight.fresh)
        # A box may only grow, to show what it had cut off. A turned arrow alone shows nothing.
        pairs = ((one, sight.again(one)) for one in before.elements)
        has_grown = any(now and now.box.area > GROWN * one.box.area > GROWN * ARROW_PIXELS**2 for one, now in pairs)
        has_more = any(one.own_text or kinds.is_field(one) or one.box.width > ARROW_PIXELS for one in sight.fresh)
        return has_more or has_grown or sight.snapshot.url != before.snapshot.url

    if not await step.watch(has_folded):
        message = (
            f"Nothing {'opened' if open_it else 'closed'} on clicking {summarise(search.element, before.snapshot)}."
        )
        raise StepFailure(ErrorKind.NO_EFFECT, message, "Name the button or link that does it.")
    await _keep_proof(step, search, open_it)


async def _keep_proof(step: Step, search: Search, open_it: bool) -> None:
    """With no state to read, a replay looks for a part that came into sight, or went."""
    before, after = search.sight, await step.look(PROMPT)
    if after.snapshot.url != before.snapshot.url:
        return
    gone = (one for one in before.elements if not after.again(one))
    parts = [one for one in (after.fresh if open_it else gone) if one.own_text or kinds.is_field(one)]
    part = next((one for one in parts if not search.element.contains(one) and not UNSEEN & one.flags), None)
    if part and open_it:
        with suppress(StepFailure):
            # What it says may differ from run to run.
            shown = await step.selector(after, part, Wish(by_content=kinds.is_control(part)))
            if step.recorded[shown].proposal.by_position:
                shown = await step.selector(after, part)
            await keep_if_true(step, st.VerifyState(shown, "visible"))
    elif part and part.own_text:
        await keep_if_true(step, st.VerifyShown("words", part.own_text, negated=True, eventually=True))
