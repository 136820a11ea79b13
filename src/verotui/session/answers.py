"""What a tester's answer about a step comes to, and how much of it holds for another time."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from verotui.assist.guesses import suited
from verotui.assist.names import row_of
from verotui.assist.offers import Offer, Stuck
from verotui.language.directives import PRECONDITION, after, data_in, is_a_directive
from verotui.language.grammar.phrases import is_grammar
from verotui.language.masking import values_given
from verotui.language.parts import binding_words
from verotui.language.words import words_of
from verotui.model.clauses import NO_STEPS, PRESSES
from verotui.model.descriptions import Text
from verotui.page import purposes
from verotui.page.summary import shown_name
from verotui.redaction import PLACEHOLDER
from verotui.session.fixing import Correction
from verotui.session.steps import without_secrets

if TYPE_CHECKING:
    from verotui.session.session import Session

_KEEPS_A_VALUE = re.compile(r"(?i)^(remember|note) |<\w+>")
_FIGURE = re.compile(r"\d+")
_NAMES_A_ROW = re.compile(r'(?<!^Search) for "')


def lines_of(session: Session, stuck: Stuck, offer: Offer) -> list[str]:
    """The answer names a row or a text as it is now, where the step names it by a variable."""
    lines = list(offer.lines)
    for name in PLACEHOLDER.findall(stuck.part.text):
        local = session.performer.locals.get(name)
        if value := session.variables.get(name) if local is None else str(local):
            lines = [line.replace(f'"{value}"', f'"{{{{{name}}}}}"') for line in lines]
    return [without_secrets(line, session.variables) for line in lines]


def is_unfinished(stuck: Stuck, offer: Offer, lines: Sequence[str]) -> bool:
    """Whether the step holds more than has been done: "Log 2.5 hours" is more than a click on Log time."""
    clause, text = stuck.part.clause, stuck.part.text
    if is_a_directive(text):
        is_tied = offer.lines and offer.lines[0] in stuck.ready_made and not data_in(text)
        return bool(offer.lines) and not (is_tied or is_a_directive(offer.lines[0]))
    # A value that is kept is kept for something.
    if (
        offer.lines
        and _KEEPS_A_VALUE.search(offer.lines[0])
        and not (clause and (clause.act == "note" or clause.is_a_check))
    ):
        return True
    if offer.lines and not offer.instruction and (stuck.is_continued or (clause and clause.act in NO_STEPS)):
        return not is_a_directive(offer.lines[0])
    if not (offer.instruction and clause) or offer.instruction.is_a_check or clause.is_a_check:
        return False
    if clause.act in NO_STEPS or not set(PLACEHOLDER.findall(text)) <= set(PLACEHOLDER.findall(" ".join(lines))):
        return True
    # "Open the form from the Projects page" has only begun with a click on Projects.
    done = set(words_of(shown_name(offer.instruction.element, stuck.writer.sight.snapshot)).stems)
    what, where = ({*words_of(" ".join(map(clause.words, spans))).stems} for spans in ([clause.target], clause.scopes))
    if done and done <= where and not all(one in done or is_grammar(one) for one in what):
        return True
    given = clause.words(clause.value) if clause.act in ("type", "search") else ""
    figures = set(_FIGURE.findall(text)) - set(_FIGURE.findall(" ".join(lines)))
    return offer.instruction.act == "click" and bool(given or (figures and clause.act not in PRESSES))


def why_not_to_remember(stuck: Stuck, offer: Offer, lines: Sequence[str], *, is_last: bool) -> str:
    """Remembered, such an answer would pass where the step's own words are not met. `lines` are all so far."""
    answer = " ".join(offer.lines)
    if is_last and not set(PLACEHOLDER.findall(stuck.part.text)) <= set(PLACEHOLDER.findall(" ".join(lines))):
        return "Your answer does not use the step's variable."
    typed = [value.text for line in lines[len(lines) - len(offer.lines) :] for value in _typed_in(line)]
    said = stuck.part.text.casefold()
    if not after(PRECONDITION, said) and any(
        one.casefold() not in said and not PLACEHOLDER.fullmatch(one) for one in typed
    ):
        return "Your answer types a value that the step does not give."
    if offer.element and (words := binding_words(stuck.part)):
        return f'Your answer leaves out "{words}".'
    if (
        offer.element
        and _NAMES_A_ROW.search(answer)
        and not PLACEHOLDER.search(lines[-1])
        and not _names_its_row(stuck, offer)
    ):
        return "Your answer names a row that the step does not."
    return ""


def _typed_in(line: str) -> list[Text]:
    return [value for _, value in values_given(line)[:1]]


def _names_its_row(stuck: Stuck, offer: Offer) -> bool:
    assert offer.element
    snapshot = stuck.writer.sight.snapshot
    row = row_of(snapshot, offer.element)
    if not (row and row.parent):
        return True
    # A word that most rows have, such as "order", names none.
    rows = [set(words_of(one.text).stems) for one in row.parent.children if one.tag == row.tag]
    common = {word for word in words_of(row.text).stems if 2 * sum(word in one for one in rows) > max(len(rows), 2)}
    common |= set(words_of(shown_name(offer.element, snapshot)).stems)
    said = {word for word in words_of(stuck.part.text).stems if not is_grammar(word)}
    return not said.isdisjoint(set(words_of(row.text).stems) - common)


def lesson_of(stuck: Stuck, offer: Offer) -> Correction | None:
    """What the step called its element may be used again with another value. A check teaches no name, nor a row."""
    failed, instruction = stuck.failed, offer.instruction
    if not (failed and instruction) or instruction.is_a_check or failed.ranking.best:
        return None
    meant, is_as_asked = suited(stuck.writer.sight, stuck.part.clause, instruction.element)
    element = failed.sight.again(instruction.element)
    if not (element and is_as_asked and meant.act == instruction.act and purposes.FITS[failed.purpose](element)):
        return None
    is_its_name = not row_of(failed.sight.snapshot, element) and failed.phrase.text in stuck.part.text
    return Correction(stuck.part.text, failed.choice(), element) if is_its_name else None
