"""A correction in English ("the blue one", "in the row for Bob"), and rewording a step to name its row."""

from dataclasses import replace

from verotui.assist.names import row_of, row_places
from verotui.grounding.literal.ranking import Ranker
from verotui.grounding.matches import FLOOR, leaders
from verotui.language.grammar.phrases import phrase
from verotui.language.grammar.reader import read
from verotui.language.tokens import said, tokenise
from verotui.model.descriptions import Phrase
from verotui.model.elements import Element
from verotui.model.errors import StepFailure
from verotui.model.results import Candidate, Choice
from verotui.page import kinds
from verotui.page.summary import shown_name, summarise
from verotui.page.view import View

LEADING_WORDS = frozenset({"no", ",", "i", "meant", "mean", "use", "try", "actually"})


def narrow(choice: Choice, english: str) -> list[Candidate]:
    """What the words mean, taken as a refinement of the step's own words, or else as a description on their own."""
    tokens = tokenise(english)
    while len(tokens) > 1 and tokens[0].word in LEADING_WORDS:
        tokens = tokens[1:]
    if not tokens or len(tokens) > 20:
        return []
    original = phrase(tokenise(choice.wording))
    alone = [phrase(tokens), phrase((*said("one"), *tokens)), phrase((*tokens, *said("one"))), *_targets(english)]
    refinements = [option for one in alone for option in one.options if not option.name and not option.pronoun]
    refined = tuple(
        replace(
            base, ordinal=new.ordinal, colour=new.colour, place=new.place, relations=new.relations or base.relations
        )
        for new in refinements
        for base in original.options
    )
    ranker = Ranker(View(choice.snapshot))
    for options in (refined, tuple(option for one in alone for option in one.options)):
        matches = [match for match in ranker.matches(Phrase(english, options), choice.purpose) if match.score >= FLOOR]
        matches = [
            match
            for match in matches
            if options is refined or kinds.is_interactive(match.element) or choice.purpose in ("read", "any")
        ]
        if matches:
            return [
                Candidate(one.element, one.score, summarise(one.element, choice.snapshot)) for one in leaders(matches)
            ]
    return []


def _targets(english: str) -> list[Phrase]:
    """A correction may be a whole step: "Click the BLUE button"."""
    try:
        return [reading.intent.target for reading in read(english) if reading.intent.target]
    except StepFailure:
        return []


def reword(line: str, choice: Choice, element: Element) -> str | None:
    """None unless the element is one of several like it in repeated rows, and words of its row single it out."""
    snapshot = choice.snapshot
    name = shown_name(element, snapshot)
    twins = [
        one for one in snapshot.elements if one.role == element.role and one.tag == element.tag and one is not element
    ]
    twins = [
        one for one in twins if one.name == element.name or any(one is other.element for other in choice.candidates[:3])
    ]
    start, view = line.lower().rfind(choice.wording.lower()), View(snapshot)
    row, places = row_of(snapshot, element), row_places(view, element)
    if start < 0 or not places or not row or all(map(row.contains, twins)):
        return None
    is_verb = any(option.verb for reading in _targets(choice.wording) for option in reading.options) and not start
    subjects = (f'"{name}"',) if is_verb else (choice.wording, f'"{name}"')
    ranker = Ranker(view)
    for wording in (f'"{name}"', *(subject + place for subject in subjects for place in places)):
        ranking = ranker.rank(phrase(tokenise(wording)), choice.purpose)
        if [match.element for match in ranking.rivals] == [element]:
            return line[:start] + "Click " * is_verb + wording + line[start + len(choice.wording) :]
    return None
