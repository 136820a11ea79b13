"""Why a step was not done, in the tester's words."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from verotui.controls.plans import Plan
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.grounding.matches import Match
from verotui.language.grammar.advice import BY_CHANCE_ADVICE
from verotui.language.grammar.values import is_by_chance
from verotui.language.tokens import tokenise
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page import purposes
from verotui.page.structure import full_text
from verotui.page.summary import controls_of, shortened, shown_name, summarise

MOST_LISTED = 5
# Comparing names costs time, and a page with more controls than this repeats them.
MOST_COMPARED = 400


def not_found(step: Step, plans: Sequence[Plan]) -> StepFailure:
    plan = next((plan for plan in plans if plan.search or plan.unmet), None)
    plan = next((one for one in plans if one.is_refused), plan)
    if plan and plan.unmet:
        return plan.unmet
    if plan is None or plan.search is None:
        return StepFailure(ErrorKind.NOT_FOUND, "Nothing on the page fits this step.", "Name the element in the step.")
    # Of the likeliest readings, the one that comes closest to something tells best what is missing.
    searches = [one.search for one in plans[:3] if one.search] or [plan.search]
    search, nearest = max(
        ((one, nearest_to(one)) for one in searches), key=lambda pair: round(pair[1][0].score, 1) if pair[1] else 0
    )
    search.ranking = replace(search.ranking, matches=nearest, rivals=())
    if not step.searches or step.searches[-1].ranking.rivals:
        step.searches.append(search)
    else:
        step.searches[-1] = search
    listed = tuple(summarise(match.element, search.sight.snapshot) for match in nearest[:MOST_LISTED])
    advice = f"The nearest is {listed[0]}. Use the words that the page shows." if listed else "Is this the right page?"
    advice = BY_CHANCE_ADVICE if is_by_chance(tokenise(step.line)) else advice
    return StepFailure(ErrorKind.NOT_FOUND, f"I cannot find {quoted(search.phrase.text)}.", advice, candidates=listed)


def nearest_to(search: Search) -> tuple[Match, ...]:
    snapshot, fits = search.sight.snapshot, purposes.FITS[search.purpose]
    asked = [option.name.lower() for option in search.phrase.options if option.name] or [search.phrase.text.lower()]
    controls = controls_of(snapshot)[:MOST_COMPARED]
    # "Turn on Postings" may be meant for a plain button of that name.
    namesakes = [one for one in controls if shown_name(one, snapshot).lower() in asked]
    scored = [
        Match(element, max(fuzz.WRatio(name, shown_name(element, snapshot).lower()) for name in asked) / 200)
        for element in list(filter(fits, controls)) or namesakes
    ]
    return tuple(sorted(scored, key=lambda match: -match.score)[:9])


def quoted(words: str) -> str:
    return words if '"' in words or words.startswith(("the ", "a ", "an ", "'", "“")) else f'"{words}"'


def ambiguous(search: Search) -> StepFailure:
    rivals = search.ranking.rivals
    listed = tuple(summarise(match.element, search.sight.snapshot) for match in rivals[:9])
    advice = 'Say which: by its row ("in the row for Bob"), its section or its position ("the second").'
    message = f"{len(rivals)} elements fit {quoted(search.phrase.text)}."
    return StepFailure(ErrorKind.AMBIGUOUS, message, advice, candidates=listed)


def unused_words(words: str) -> StepFailure:
    message = f"No page of this scenario has shown {quoted(words)}, so its absence proves nothing."
    return StepFailure(ErrorKind.NOT_UNDERSTOOD, message, "Put the words that must not be shown in quotes.")


def a_kind_of_thing(noun: str) -> StepFailure:
    message = f'The page has "{noun}" only as a title, so I cannot tell that there is none.'
    advice = "Quote what the page says when there is none, or name the one that must be absent."
    return StepFailure(ErrorKind.NOT_UNDERSTOOD, message, advice)


def only_a_name(search: Search) -> StepFailure:
    found = summarise(search.element, search.sight.snapshot)
    message = f"The page tells nothing about {quoted(search.phrase.text)}: I see only {found}."
    return StepFailure(ErrorKind.NOT_FOUND, message, 'Quote the words that would tell: I should not see "Locked".')


def which_one(words: str) -> StepFailure:
    message = f"The page cannot tell me which one is {quoted(words)}."
    return StepFailure(ErrorKind.AMBIGUOUS, message, "Name it as the page does: Ada King is not listed.")


def unknown_control(parts: Search, field: str, value: str) -> StepFailure:
    listed = tuple(one.summary for one in parts.choice().candidates)
    message = f'I do not know which part of {quoted(field)} means "{value}".'
    advice = "Choose the part in the console, or click it by its position or its colour."
    return StepFailure(ErrorKind.UNKNOWN_CONTROL, message, advice, candidates=listed)


def disabled(element: Element, sight: Sight) -> StepFailure:
    message = f"The {summarise(element, sight.snapshot)} is disabled."
    return StepFailure(ErrorKind.DISABLED, message, "Do what enables it first.")


def does_nothing(search: Search) -> StepFailure:
    message = f"The {summarise(search.element, search.sight.snapshot)} does nothing when it is clicked."
    return StepFailure(ErrorKind.NOT_FOUND, message, "Name the button or link that does it. Is this the right page?")


def state_unknown(toggle: Element, sight: Sight) -> StepFailure:
    message = f"The {summarise(toggle, sight.snapshot)} does not say whether it is on or off."
    return StepFailure(ErrorKind.UNKNOWN_CONTROL, message, "Click it, and verify what that changes on the page.")


def read_only(element: Element, sight: Sight) -> StepFailure:
    message = f"The {summarise(element, sight.snapshot)} is read-only."
    return StepFailure(ErrorKind.READ_ONLY, message, "Do what unlocks it first.")


def covered(element: Element, cover: Element | None, sight: Sight) -> StepFailure:
    words = shortened(cover.name or full_text(sight.snapshot, cover)) if cover else ""
    what = f'"{words}"' if words else "an overlay"
    message = f"The {summarise(element, sight.snapshot)} is behind {what}."
    return StepFailure(ErrorKind.COVERED, message, "Close that first.")


def no_effect(what: str, expected: str, actual: str) -> StepFailure:
    message = f'{what} shows "{shortened(actual)}", not "{shortened(expected)}".'
    advice = "The page refused or changed the value. Check what the control allows."
    return StepFailure(ErrorKind.NO_EFFECT, message[0].upper() + message[1:], advice, expected=expected, actual=actual)


def no_option(wanted: str, field: str, offered: Sequence[str]) -> StepFailure:
    nearest = sorted(dict.fromkeys(filter(None, offered)), key=lambda one: -fuzz.WRatio(wanted.lower(), one.lower()))
    listed = tuple(map(shortened, nearest[:MOST_LISTED]))
    advice = f"It offers: {', '.join(listed)}." if listed else "It offered nothing for those words."
    message = f'There is no option "{wanted}" in {quoted(field)}.'
    return StepFailure(ErrorKind.NOT_FOUND, message, advice, candidates=listed)
