"""A thing or a page that the tester has described: the scorer finds it, and the page's own words are saved."""

import re

from verotui.controls.claims import told
from verotui.controls.claims.checker import Checker, claim
from verotui.controls.claims.holders import PRESSED
from verotui.controls.claims.messages import tone_named
from verotui.controls.claims.places import is_any_list
from verotui.controls.claims.regions import OPENERS, TITLED, is_its_title, names_a_region, opener_of
from verotui.controls.plans import Plan, aimed, nothing
from verotui.controls.refusals import quoted
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.controls.symbols import symbolic
from verotui.grounding.candidates import is_repeated
from verotui.language.clause_readings import value_of
from verotui.language.grammar.phrases import is_grammar
from verotui.language.grammar.vocabulary import LINK_WORDS, STATE_WORDS
from verotui.language.words import compare, words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.clauses import Clause, quotations
from verotui.model.descriptions import Description, Phrase
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.acts import is_another_act
from verotui.page.collections import is_in_a_menu, is_said_to_be_empty
from verotui.page.structure import enclosing, texts_in
from verotui.page.summary import shown_name
from verotui.selectors.proposals import Wish

QUANTIFIERS = frozenset({"only", "all", "both", "each", "every", "exactly", "no", "without"})
# In pixels. Ordinary text is smaller.
TITLE_SIZE = 17


def plan_evident(step: Step, sight: Sight, intent: do.Evident) -> Plan:
    assert intent.target and intent.target.clause
    clause, search = intent.target.clause, step.search(sight, intent.target, "any")
    is_quoted = (value := value_of(clause)) is not None and value.quoted
    if clause.act == "outcome" or (clause.act == "says" and not is_quoted):
        return told.plan_told(step, search, step.values.clause_filled_in(clause))
    if not (search.ranking.best and _is_proof(search, clause)):
        return aimed(search, nothing, 0, touches=False)
    expected = f"to see {quoted(intent.target.text)}"
    return claim(step, sight, search.score, lambda checker: _seen(checker, search, clause), expected, search=search)


def _is_proof(search: Search, clause: Clause) -> bool:
    """Whether to see the element is to see what the clause tells of."""
    sight, element, options = search.sight, search.element, search.phrase.options
    # Only the evaluator can tell an error from a success.
    if _says_more(search, clause) or any(map(tone_named, options)) or not _is_in_its_place(search, clause):
        return False
    if clause.act == "page":
        # "Login successful" is not the Login page.
        has_no_more = words_of(search.phrase.text).keys.issuperset(words_of(element.text).stems)
        return has_no_more and (
            _titles_the_page(search) or kinds.marks_this_page(sight.view.owner(element), sight.snapshot.url)
        )
    if _is_a_look_alike(search):
        return False
    is_an_item = any(map(is_repeated, element.lineage())) and not is_in_a_menu(element)
    if "list" in clause.words(clause.cue) and not (is_an_item or (clause.scopes and opener_of(sight, element))):
        return False
    opener = opener_of(sight, element)
    owner, is_said_to_be_open = sight.view.owner(element), "open" in words_of(clause.words(clause.cue)).stems
    if is_said_to_be_open and owner.role in OPENERS and not kinds.is_marked_open(owner):
        return False
    is_a_place = any(names_a_region(search.phrase, one) for one in options) and not (clause.scopes or clause.value)
    if (
        opener
        and is_a_place
        and not (is_an_item or kinds.is_marked_open(opener) or any(one.kind in PRESSED for one in options))
    ):
        return False  # "The cart" is not the link to it.
    if kinds.is_in_heading(element) and is_said_to_be_empty(sight.view, clause.words(clause.target).lower()):
        return False  # The title "Issues assigned to me" is there when there are none.
    inner = list(texts_in(sight.snapshot, element))
    is_a_region = any(one.kind in TITLED - {"tag"} | {"menu"} for one in options if not one.relations or clause.scopes)
    if is_a_region and len(inner) < 2 and element.text and not _is_a_title(sight, element):
        return False  # The entry "Share" is not the Share dialog.
    # A dialog or a panel has many words in it, and is called only by its name or its title.
    called = words_of(f"{element.name} {inner[0].text if inner else ''}").stems
    names = re.findall(r"(?<=\w )[A-Z]\w+|^[A-Z]\w+(?= [A-Z])", clause.words(clause.target))
    inside = words_of(" ".join(one.own_text for one in inner[1:] if opener_of(sight, one))).stems
    names += [word for word in words_of(clause.words(clause.target)).stems if word in inside and not is_grammar(word)]
    if not search.match.whole:  # Any other name would not be in the saved check.
        beside = search.match.anchor.text if search.match.anchor else ""
        called = words_of(f"{element.name} {element.label} {element.text} {beside}").stems
    return set(called).issuperset(words_of(" ".join(names)).stems) or not (element.text or element.name)


def _is_a_look_alike(search: Search) -> bool:
    """Reply all is not the Reply button, nor a heading on the page a dialog. "The list" is for the grammar to find."""
    view, element, options = search.sight.view, search.element, search.phrase.options
    if any(one.kind and not (one.name or one.relations or one.place or one.colour) for one in options):
        return True
    named = [one for one in options if one.name and compare(one.name, shown_name(element, view.snapshot)).score]
    if named and all(is_another_act(view, view.owner(element), one) for one in named):
        return True
    floats = any(kinds.is_dialog(up) or {"floating", "fixed"} & up.flags for up in element.lineage())
    return any(one.kind == "dialog" for one in options) and not floats


def _says_more(search: Search, clause: Clause) -> bool:
    """To see a thing would not show that it is greyed out, or the only one."""
    said = f" {' '.join(words_of(clause.words(clause.cue) + ' ' + search.phrase.text).plain)} "
    shown = f" {' '.join(words_of(search.element.name + ' ' + search.element.text).plain)} "
    states = (
        one for one, state in STATE_WORDS.items() if state not in ("visible", "expanded") and one not in LINK_WORDS
    )
    return any(f" {one} " in said and f" {one} " not in shown for one in (*QUANTIFIERS, *states))


def _is_in_its_place(search: Search, clause: Clause) -> bool:
    """The saved check must say where, unless the step names only the page itself or "the list"."""
    view, box, (width, height) = search.sight.view, search.element.box, search.sight.snapshot.viewport
    across, down = (box.x + box.width / 2) / width, (box.y + box.height / 2) / height
    sides = {"left": across < 0.5, "right": across > 0.5, "top": down < 0.5, "bottom": down > 0.5}
    if not clause.scopes or search.match.scopes or search.match.anchor:
        return True

    def is_all_around(anchor: Phrase) -> bool:
        return is_any_list(anchor) or view.subject.issuperset(words_of(anchor.text).stems)

    return any(
        all(is_all_around(relation.anchor) for relation in one.relations) and all(map(sides.get, one.place.split()))
        for one in search.phrase.options
        if one.relations or one.place
    )


def _titles_the_page(search: Search) -> bool:
    """The title of one card among several does not."""
    sight, element = search.sight, search.element
    if kinds.is_in_heading(element):
        return is_its_title(sight, Description(element.text, kind="page"), element)
    return _is_a_title(sight, element) and not sight.view.subject.isdisjoint(words_of(element.text).stems)


def _is_a_title(sight: Sight, element: Element) -> bool:
    is_an_entry = opener_of(sight, element) or enclosing(element, "row", "listitem")
    is_large = "bold" in element.flags or element.font_size >= TITLE_SIZE
    return kinds.is_in_heading(element) or (is_large and not is_an_entry)


async def _seen(checker: Checker, search: Search, clause: Clause) -> list[st.Check]:
    step, element, match = checker.step, search.element, search.match
    value = value_of(clause) if clause.value else None
    by_name = not (match.whole or value or kinds.is_field(element))
    wish = Wish(match.anchor, match.placed, match.ordinal == -1, not match.whole, by_name, match.scopes)
    selector = await checker.subject(element, wish)
    # Every page has that entry in its menu.
    is_an_entry = clause.act == "page" and not _titles_the_page(search)
    checks: list[st.Check] = [st.VerifyState(selector, "selected", portable=False)] * is_an_entry
    if value:
        return [*checks, st.VerifyShown("words", step.values.of(value), selector, any_case=not value.quoted)]
    # A box that holds other words is not the thing, nor is a longer name the one that was quoted.
    named = (one.own_text for one in texts_in(search.sight.snapshot, element) if match.whole or clause.act == "page")
    said = [text for text in named if len(text) > 1 and text.lower() in search.phrase.text.lower()]
    if clause.act == "page" and not said:
        said = [element.text]
    filled = step.values.clause_filled_in(clause)
    target = filled.words(filled.target)
    said += [target[slice(*span)] for span in quotations(target) if element.text and not kinds.is_icon(element)]
    checks += (st.VerifyShown("words", symbolic(text, step.values.symbols), selector) for text in dict.fromkeys(said))
    return checks or [st.VerifyState(selector, "visible")]
