"""An expectation in the tester's own words: the scorer finds what bears it out, and the page's words are saved."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from verotui.controls.claims.checker import Checker, claim
from verotui.controls.claims.messages import BARE, NEGATION, pinned, tone_named
from verotui.controls.plans import Plan, aimed, nothing
from verotui.controls.refusals import quoted
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.controls.symbols import symbolic
from verotui.language.clause_readings import value_of
from verotui.language.grammar.claiming import SMALL_WORDS
from verotui.language.grammar.phrases import is_grammar
from verotui.language.words import stem, words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.clauses import Clause, Span
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page import kinds
from verotui.page.structure import texts_in
from verotui.page.summary import shortened
from verotui.selectors.proposals import Wish

LONGEST_MESSAGE = 300
WORD = r"[\w'’#@.-]*\w"
WORTH_ASKING = 0.5
UNTELLING = BARE | SMALL_WORDS | {"that", "this", "should", "gets", "got", "now", "new"}


def plan_evident(step: Step, sight: Sight, intent: do.Evident) -> Plan:
    assert intent.target and intent.target.clause
    clause, search = intent.target.clause, step.search(sight, intent.target, "any")
    found, is_a_thing = search, clause.act == "shown"
    told = [] if is_a_thing else _told(step, search, clause)
    reworded: list[str] = []
    if not (is_a_thing or told) and search.ranking.matches:
        # The tester will be asked, so the best guess need not be sure.
        search = sight.among([search.ranking.matches[0].element], search.phrase.text, "any")
        reworded = _paraphrased(step, search, clause)
    if not (told or reworded or (is_a_thing and search.ranking.best and _is_only_described(search, clause))):
        return aimed(found, nothing, 0, touches=False)

    async def checks(checker: Checker) -> Sequence[st.Check]:
        if is_a_thing:
            return await _seen(checker, search, clause)
        if reworded:
            await _confirm(step, search)
        tone = next(filter(None, map(tone_named, found.phrase.options)), None) if clause.act == "says" else None
        return [await pinned(checker, st.VerifyShown(tone or "message"), told or reworded)]

    return claim(step, sight, search.score, checks, f"to see {quoted(intent.target.text)}", search=search)


def _is_only_described(search: Search, clause: Clause) -> bool:
    """Where the page has all the words, the grammar has weighed them, and found that they prove nothing."""
    if any(map(tone_named, search.phrase.options)):
        return False  # Only the evaluator can tell an error from a success.
    if clause.scopes and not (search.match.scopes or search.match.anchor):
        return False  # The saved check could not say where.
    # A dialog or a panel has many words in it, and is called only by its name or its title.
    first = next(texts_in(search.sight.snapshot, search.element), search.element)
    called = words_of(f"{search.element.name} {first.text}").stems
    names = re.findall(r"(?<=\w )[A-Z]\w+|^[A-Z]\w+(?= [A-Z])", clause.words(clause.target))
    if search.match.whole and not set(called).issuperset(words_of(" ".join(names)).stems):
        return False
    shown = {stem(word) for word in search.sight.view.vocabulary}
    return any(word not in shown and not is_grammar(word) for word in words_of(search.phrase.text).stems)


def _message(search: Search) -> Element | None:
    message = next(filter(kinds.is_message, islice(search.element.lineage(), 3)), None) if search.ranking.best else None
    return message if message and len(message.text) <= LONGEST_MESSAGE else None


def _spans(clause: Clause) -> tuple[Span | None, ...]:
    return (clause.value,) if clause.act == "says" else (clause.target, clause.cue, clause.value)


def _paraphrased(step: Step, search: Search, clause: Clause) -> list[str]:
    """The sentence that seems to say the same in other words, but for numbers that another run would change."""
    from verotui.language.comparison import bears_out

    if not (message := _message(search)) or step.shows_a_secret(message.text):
        return []
    clause = step.values.clause_filled_in(clause)
    expected = " ".join(map(clause.words, sorted(filter(None, (*_spans(clause), *clause.scopes)))))
    best = max(re.split(r"(?<=[.!?;])\s+|\n", message.text), key=lambda one: bears_out(one, expected))
    words = re.findall(WORD, best) if bears_out(best, expected) >= WORTH_ASKING else []
    return [word for word in words if word in re.findall(WORD, expected) or not any(map(str.isdigit, word))]


async def _confirm(step: Step, search: Search) -> None:
    """Only the tester can vouch that other words mean the same."""
    choice = replace(search.choice(), chosen=None)
    if await step.guide.choose(replace(choice, candidates=choice.candidates[:1])) is not search.element:
        words = shortened(search.element.text)
        message = f'I am not sure that this is what the message "{words}" says.'
        raise StepFailure(ErrorKind.UNSURE, message, "If it is, confirm it in the console, or quote the message.")
    step.restart_clock()


def _told(step: Step, search: Search, clause: Clause) -> list[str]:
    """The tester's words that the message has too. The evaluator then sees that it neither denies nor only promises."""
    if not (message := _message(search)):
        return []
    clause = step.values.clause_filled_in(clause)
    # A message gives a thing's name, and seldom what it is: the product "Mug".
    named = (re.sub(r'^(the )?[a-z]+ (?="\w)', "", clause.words(span)) for span in _spans(clause))
    said = [word for words in named for word in re.findall(WORD, words)]
    shown = set(words_of(message.text).stems)
    telling = [word for word in said if word.lower() not in UNTELLING]
    told = [word for word in telling if NEGATION.fullmatch(word) or shown.issuperset(words_of(word).stems)]
    # A message need not say what its page is about. "The payment was sent" is not "The email was sent".
    is_whole = all(word in told or search.sight.view.subject.issuperset(words_of(word).stems) for word in telling)
    return told if is_whole and told[-1:] == telling[-1:] else []


async def _seen(checker: Checker, search: Search, clause: Clause) -> list[st.Check]:
    step, element, match = checker.step, search.element, search.match
    value = value_of(clause) if clause.value else None
    by_name = not (match.whole or value or kinds.is_field(element))
    wish = Wish(match.anchor, match.placed, match.ordinal == -1, not match.whole, by_name, match.scopes)
    selector = await checker.subject(element, wish)
    if value:
        return [st.VerifyShown("words", step.values.of(value), selector, any_case=not value.quoted)]
    # A box that holds other words is not the thing.
    named = (one.own_text for one in texts_in(search.sight.snapshot, element) if match.whole)
    said = [text for text in named if len(text) > 1 and text.lower() in search.phrase.text.lower()]
    shown: list[st.Check] = [
        st.VerifyShown("words", symbolic(text, step.values.symbols), selector) for text in dict.fromkeys(said)
    ]
    return shown or [st.VerifyState(selector, "visible")]
