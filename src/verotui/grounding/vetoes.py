"""What rules an element out, however likely the scorer finds it."""

import re
from collections.abc import Iterable, Sequence

from verotui.grounding.descriptions import terms_of
from verotui.grounding.features import (
    Page,
    is_at_its_place,
    is_beside,
    is_explained,
    likeness_to_label,
    names_its_column,
)
from verotui.grounding.literal.ranking import Ranker
from verotui.grounding.matches import STRONG, Match
from verotui.grounding.query import Term
from verotui.grounding.traits import COLOURS
from verotui.language import lexicon
from verotui.language.grammar.phrases import is_grammar, phrase, verb_phrase
from verotui.language.grammar.vocabulary import KIND_WORDS, LINK_WORDS
from verotui.language.tokens import tokenise
from verotui.language.vectors import Floats
from verotui.language.words import SYNONYM, are_opposed, compare, differ_in_unit, has_another_number, stem, words_of
from verotui.model.clauses import PRESSES, Clause
from verotui.model.descriptions import Phrase
from verotui.model.elements import Element
from verotui.page import acts, kinds
from verotui.page.structure import is_a_mere_figure
from verotui.page.summary import shown_name

OWN = ("label", "picture", "code", "content", "options")
AROUND = ("row", "column", "section", "before", "after")
# A word this like one of the label, in spelling or meaning, is taken for it.
ALIKE = 0.65
MOST_SWAPPED = 4
COMPOUND = re.compile(r"[@#]\w[\w-]*|\w+(?:[-_]\w+)+")
_PRESSES = (*PRESSES, "double", "right")
_OF_KINDS = frozenset(part for word in KIND_WORDS for part in terms_of(word))


def veto_of(page: Page, clause: Clause, terms: Sequence[Term], element: Element, fits: Floats) -> str:
    """The reason, or nothing."""
    own = is_explained(fits, *OWN)
    near = own | is_explained(fits, *AROUND) | is_beside(fits)
    is_final = "delete" in words_of(shown_name(element, page.view.snapshot)).senses[:1] and not clause.is_a_check
    is_a_panel = clause.is_a_check and any(map(kinds.is_heading, page.view.snapshot.inside(element)))
    if clause.act in ("is", "compare") and page.view.column(element) and not (own.any() or names_its_column(fits)):
        return "the step does not name its column"
    if name := _half_a_name(clause, terms, near):
        return f'"{name}" is not there'
    for term, is_own, is_near, is_placed in zip(terms, own, near, is_at_its_place(fits), strict=True):
        if term.part == "cue" or (term.part == "value" and not clause.is_a_check) or not term.word.isalnum():
            continue
        is_the_subject = stem(term.word) in page.view.subject
        if term.part == "value" and clause.act == "shown" and not is_own:
            return f'it does not say "{term.word}"'
        if any(map(str.isdigit, term.word)) and not (is_near or is_placed or (is_the_subject and term.part == "scope")):
            return f"another number than {term.word}"
        # A value is named by what stands beside it. A panel is named by what is in it.
        is_named = is_own if is_a_panel and term.part == "target" else is_near or is_the_subject
        if (term.quoted or term.capital) and term.word != "i" and not is_named:
            return f'"{term.word}" is not there'
        is_a_name = term.part == "scope" and not (is_grammar(term.word) or term.word in _OF_KINDS)
        # What is deleted must be named rightly, and the colour of a button is no part of that name.
        is_a_colour = term.part == "scope" and term.word in COLOURS and stem(term.word) not in page.showing
        if is_final and (is_a_colour or (is_a_name and not (is_near or is_placed or is_the_subject))):
            return f'"{term.word}" is not there'
        if term.ordinal is not None and not (is_near or is_placed):
            return f"it is not the {term.word}"
    return _by_its_words(page, clause, terms, element, fits) or _by_its_label(page, clause, terms, element)


def _half_a_name(clause: Clause, terms: Sequence[Term], near: Iterable[bool]) -> str:
    """The row of "eng-backend" has a part of "eng-frontend", and "@channel" a part of "@here"."""
    is_near = {term.word: bool(one) for term, one in zip(terms, near, strict=True)}
    named = " ".join(map(clause.words, (clause.target, *clause.scopes)))
    for name in COMPOUND.findall(named.casefold()):
        parts = {is_near.get(part, True) for part in terms_of(name) if part not in "-_"}
        if len(parts) > 1 and name not in KIND_WORDS and not any(map(is_grammar, re.split("[-_]", name))):
            return str(name)
    return ""


def _by_its_words(page: Page, clause: Clause, terms: Sequence[Term], element: Element, fits: Floats) -> str:
    named = [(term, fit) for term, fit in zip(terms, likeness_to_label(fits), strict=True) if term.part == "target"]
    lacking = [term.word for term, fit in named if fit < ALIKE]
    view, head = page.view, lacking[-1] if lacking and named[-1][1] < ALIKE else ""
    if clause.act == "click" and not clause.cue and named:
        # With no verb of its own, a line must begin as the label does. "Link to the help" may be an expectation.
        is_a_thing = any(term.word in KIND_WORDS for term, fit in (named[0], named[-1]) if fit < ALIKE)
        if is_a_thing or (named[0][1] < ALIKE and kinds.is_field(element)):
            return "the step does not say what to do with it"
    is_a_whole = KIND_WORDS.get(head) in ("form", "dialog", "section", "table", "page", "message")
    if (
        is_a_whole
        and kinds.is_interactive(element)
        and clause.act in ("shown", "clear")
        and not kinds.is_dialog(element)
    ):
        return f"it is no {head}"
    if any(head in names[:1] for names, _, _ in lexicon.ICONS) and not (
        view.icon_of(element) or kinds.is_icon(element)
    ):
        return f"it has no {head}"
    if not {"and", "+", "both"}.isdisjoint(lacking) and not kinds.is_icon(element) and len(lacking) > 1:
        return "the step names several"
    item = page.describer.item(element)
    asked = tuple(stem(term.word) for term in terms if term.part in ("target", "scope") and term.word.isalnum())
    if item and has_another_number(asked, words_of(page.describer.text(item)).stems):
        return "its row has another number"
    numbered = [
        one
        for term in terms
        if term.word.isdecimal() and term.part == "scope"
        for one in page.showing.get(term.word, ())
    ]
    cells = [one for one in numbered if item and item.contains(one)]
    if cells and all(is_a_mere_figure(view.snapshot, one, clause.line) for one in cells):
        return "that number is only a figure in its row"
    label = words_of(shown_name(element, view.snapshot)).senses
    if kinds.is_field(element) and not acts.A_SECOND.isdisjoint(
        term.sense for term, fit in named if fit < ALIKE and term.ordinal is None
    ):
        return "another field"
    said = {word for term in terms for word in (term.sense, stem(term.word))}
    further = [word for word in label if word not in said and word.isalpha() and word not in LINK_WORDS]
    if clause.act in _PRESSES and label[:1] and label[0] in said and not acts.HOW_MUCH.isdisjoint(further):
        return "a wider act"
    is_unasked = (
        label and (label[0] not in said or (bool(further) and clause.act != "click")) and _is_grave(label, clause)
    )
    if is_unasked and not is_explained(fits, "picture").any():
        return f'the step does not say "{label[0]}"'
    # "Add user" is not "Add group", whatever else the page says about users.
    is_swapped = len(label) <= MOST_SWAPPED and label[:1] and label[0] in said and label[-1] in further
    other = next((word for word in lacking if not is_grammar(word) and stem(word) in page.showing), "")
    return f'it says "{label[-1]}", not "{other}"' if is_swapped and other and kinds.is_interactive(element) else ""


def _is_grave(label: Sequence[str], clause: Clause) -> bool:
    """To say yes to a question is to do what that has named."""
    is_harmless = label[0] in lexicon.HARMLESS_ALONE and (len(label) == 1 or label[-1] in lexicon.OF_THE_SCREEN)
    return label[0] in lexicon.DESTRUCTIVE and not is_harmless and clause.act in ("click", "close", "dismiss")


def is_elsewhere(ranker: Ranker, asked: Phrase, clause: Clause, element: Element) -> bool:
    """Whether the step names a row or a section that the page has, and the element is not in or beside it."""
    options, said = asked.options, clause.line[clause.spans[0][0] : clause.spans[-1][1]] if clause.spans else ""
    verb = words_of(said).senses[:1]
    if clause.act == "click" and verb and verb == words_of(shown_name(element, ranker.view.snapshot)).senses[:1]:
        options += verb_phrase(tokenise(said)).options  # The verb is the label, and its object names the row.
    relations = {one for option in options for one in option.relations if _is_on_the_page(ranker, one.anchor, element)}
    return bool(relations) and not any(ranker.related([Match(element, 1.0)], one) for one in relations)


def _is_on_the_page(ranker: Ranker, anchor: Phrase, element: Element) -> bool:
    said = set(words_of(anchor.text).stems)
    texts = [one.title or one.element for one in ranker.matches(anchor, "scope") if one.score >= STRONG]
    named = [one for one in texts if one.text and said.issuperset(words_of(one.text).stems)]
    return bool(named) and not any(element.contains(one) for one in named)


def _by_its_label(page: Page, clause: Clause, terms: Sequence[Term], element: Element) -> str:
    view, target = page.view, clause.words(clause.target)
    label = shown_name(element, view.snapshot)
    said = " ".join(term.word for term in terms if term.part in ("cue", "target"))
    is_short = len(terms_of(label)) <= acts.LONGEST_ACT
    if differ_in_unit(clause.line, label):
        return "another currency"
    if is_short and kinds.is_interactive(element) and _are_opposed(clause, terms, label):
        return "the opposite"
    if is_short and _is_denied(label) != _is_denied(said) and not clause.is_a_check and clause.act != "dismiss":
        return "a negation"
    whole = " ".join((target, *map(clause.words, clause.scopes)))
    described = (
        [one for words in (target, whole) for one in phrase(tokenise(words)).options if one.name] if target else []
    )
    fitting = [one for one in described if compare(one.name, label).score]
    if clause.act in _PRESSES and fitting and all(acts.is_another_act(view, element, one) for one in fitting):
        return "another act"
    is_its_name = any(compare(one.name, label).score >= SYNONYM for one in fitting)
    if fitting and not is_its_name and all(acts.is_another_field(view, element, one) for one in fitting):
        return "another field"
    return ""


def _are_opposed(clause: Clause, terms: Sequence[Term], label: str) -> bool:
    """By the name alone: the "top" of "at the top" is no opposite of "Bottom line"."""
    shown = set(words_of(label).senses) - {one.sense for one in terms}
    asked = set(words_of(clause.words(clause.target)).senses) - set(words_of(label).senses)
    return are_opposed({word for word in asked if word.isalpha()}, shown)


def _is_denied(text: str) -> bool:
    return not lexicon.NEGATIONS.isdisjoint(words_of(text).plain)
