"""The verb of an expectation: where it stands, what it means, and whether it is negated."""

from collections.abc import Iterator

from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.idioms import FACTS
from verotui.language.grammar.patterns import Wordings, wording_of
from verotui.language.tokens import Tokens

MODALS = frozenset(words.entries("should must will shall to does do did can would"))
NEGATIONS = Wordings(words.entries("not no_longer never cannot"))
ADVERBS = frozenset(
    words.entries("still now also then again already currently correctly successfully automatically all")
)
VERBS = words.meanings(
    {
        "be": "is are be am was were been has_been have_been becomes become remains remain stays stay = ==",
        "get": "gets get receives receive",
        "is": "equals equal matches match reads read changes_to change_to updates_to update_to comes_to come_to "
        "amounts_to adds_up_to",
        "shows": "shows show displays display says say states state asks ask warns warn confirms indicates indicate "
        "explains tells_me informs_me",
        "contains": "contains contain includes include mentions mention has have lists list holds hold offers offer",
        "starts": "starts_with start_with begins_with begin_with",
        "ends": "ends_with end_with ends_in end_in",
        "visible": "appears appear exists exist shows_up show_up pops_up pop_up loads load comes_up come_up displays",
        "hidden": "disappears disappear vanishes vanish goes_away go_away has_disappeared has_gone",
        "expanded": "opens open expands expand",
        "collapsed": "closes close collapses collapse",
        "see": "see sees be_able_to_see is_able_to_see am_able_to_see is_able_to_view can_view am_told "
        "am_told_that is_told is_told_that",
        "reach": "land_on lands_on end_up_on ends_up_on arrive_at arrives_at redirects_to redirect_to",
    }
)
VERBS["displays"] = "shows"
VERB_WORDINGS = Wordings(VERBS)
FACT_VERBS = Wordings(verb for verbs in FACTS for verb in words.entries(verbs.replace("|", " ")))


def subject_of(claim: Tokens) -> Tokens:
    """The words before its verb."""
    verbs = (place for place in range(1, len(claim)) if starts_with_its_verb(claim[place:]))
    return claim[: next(verbs, 0)]


def starts_with_its_verb(tokens: Tokens) -> bool:
    return tokens[0].text.islower() and (any(verb_groups(tokens, 0)) or any(FACT_VERBS.ends(tokens)))


def verb_groups(tokens: Tokens, start: int) -> Iterator[tuple[int, str, bool]]:
    """For "should not still be": where the group ends, what its verb means, and whether it is negated."""
    before = tokens[start - 1] if start else None
    if _ends_a_label(tokens, start):
        return
    is_within = before and (before.text in ADVERBS or before.word in (*MODALS, "not", "never", "longer", "the"))
    if is_within and not _ends_a_label(tokens, start - 1):
        return
    place, negated = _skip_qualifiers(tokens, start, False, MODALS)
    for end in VERB_WORDINGS.ends(tokens, place):
        verb = VERBS[wording_of(tokens[place:end])]
        if tokens[place].word == "list" and any(VERB_WORDINGS.ends(tokens, end)):
            return  # "The Tasks list has".
        if verb in ("be", "contains"):
            end, negated = _skip_qualifiers(tokens, end, negated, frozenset({"been"}))
        yield end, verb, negated
        return


def _ends_a_label(tokens: Tokens, place: int) -> bool:
    """As the "to" of "Assigned to should be Ann" does."""
    following = wording_of(tokens[place + 1 : place + 2])
    return place > 0 and tokens[place].word == "to" and following in ("should", "must", "is", "shows", "contains")


def _skip_qualifiers(tokens: Tokens, place: int, negated: bool, also: frozenset[str]) -> tuple[int, bool]:
    while place < len(tokens):
        if end := next(NEGATIONS.ends(tokens, place), 0):
            place, negated = end, not negated
        elif (tokens[place].text in ADVERBS and place + 1 < len(tokens)) or tokens[place].word in also:
            place += 1
        else:
            break
    return place, negated
