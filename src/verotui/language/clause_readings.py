"""A clause that the tagger cut out, as the intents that the drivers take."""

from collections.abc import Sequence
from dataclasses import replace

from verotui.language.grammar.patterns import wording_of
from verotui.language.grammar.phrases import LINKS, phrase
from verotui.language.grammar.reader import Readings, read_tokens
from verotui.language.grammar.values import is_vague, only_names_its_field, text_of
from verotui.language.grammar.verbs import GRAMMAR_VERBS, base_form
from verotui.language.grammar.vocabulary import PATH_MARKS
from verotui.language.tokens import Tokens, said, spell, tokenise
from verotui.model import intents as do
from verotui.model.clauses import STATES, SURE, Clause, Span, quotations
from verotui.model.descriptions import Phrase, Text

CHOOSING = ("select", "choose", "pick")
TICKING = (*CHOOSING, "tick", "untick", "check", "uncheck", "deselect", "unselect", "toggle")
SWITCHED = {"tick": True, "untick": False, "flip": None}
# The grammar reads keys, times, orders and comparisons, so these clauses are put into its plainest sentence for them.
# T is the target with its scopes, C the cue and V the value.
SENTENCES: dict[str, tuple[type[do.Intent], tuple[str, ...]]] = {
    "key": (do.Keys, ("press the V key",)),
    "visit": (do.Visit, ("open V",)),
    "pause": (do.Plain, ("wait V",)),
    "back": (do.Plain, ("go back",)),
    "forward": (do.Plain, ("go forward",)),
    "reload": (do.Plain, ("reload the page",)),
    "scroll": (do.ScrollPage, ("scroll to T", "scroll V", "scroll to the V")),
    "sort": (do.Sort, ("sort by T V", "sort by T")),
    "drag": (do.Move, ("drag T V", "drag T to V")),
    "upload": (do.Attach, ("upload V to T", "upload V")),
    "note": (do.Note, ("remember T",)),
    "url": (do.PageIs, ("verify the URL contains V",)),
    "title": (do.PageIs, ("verify the page title contains V",)),
    "count": (do.Counts, ("verify there are V T",)),
    "compare": (do.Compares, ("verify T is V",)),
    "sorted": (do.IsSorted, ("verify T is sorted V",)),
    "before": (do.Precedes, ("verify T C V",)),
}
# What the judge is sure of comes before the grammar's readings of the same words, which ask for every one of them.
PINNED = 0.2
# No page can tell where a value ends, and a tester who chooses the field is not shown it.
LIKELY_VALUE = 0.6
USUAL = 0.9
MARKS = "\"'`“”‘’«»„*"


def line_readings(clauses: Sequence[Clause]) -> tuple[Readings, ...]:
    """Those of each clause, where a path is one. None unless every clause has some."""
    paths: list[list[Clause]] = []
    for clause in clauses:
        if paths and _leads_to(paths[-1][-1], clause):
            paths[-1].append(clause)
        else:
            paths.append([clause])
    readings = tuple(
        (do.Reading(do.Walk(target_of(first), path=tuple(map(target_of, rest)))),) if rest else readings_of(first)
        for first, *rest in paths
    )
    return readings if all(readings) else ()


def _leads_to(first: Clause, second: Clause) -> bool:
    if not (first.act == second.act == "click" and first.target and second.target) or first.value or second.value:
        return False
    between = tokenise(f"a {first.line[first.target[1] : second.target[0]].strip(MARKS)} b")[1:-1]
    return len(between) == 1 and between[0].word in PATH_MARKS


def readings_of(clause: Clause) -> Readings:
    """Empty if the clause lacks what its act needs, or is in doubt and has no element for the judge to weigh."""
    readings = _readings(clause) if clause.sureness.value >= LIKELY_VALUE else ()
    return tuple(
        one for one in readings if clause.probability >= SURE or (one.intent.target and one.intent.target.clause)
    )


def _readings(clause: Clause) -> Readings:
    if clause.act in SENTENCES:
        return _by_the_grammar(clause)
    if clause.act in ("shown", "says", "outcome", "page"):
        return _presence(clause)
    intent = _claim(clause) if clause.is_a_check else _action(clause)
    return (do.Reading(intent),) if intent else ()


def target_of(clause: Clause) -> Phrase:
    """The scorer may find an element by the cue or the value alone: "Submit", "Select High"."""
    tokens = _named(clause) or _tokens(clause, clause.value) or _tokens(clause, clause.cue)
    return replace(phrase(tokens), clause=clause)


def _action(clause: Clause) -> do.Intent | None:
    act, target, value = clause.act, target_of(clause), value_of(clause)
    # "Brought to the list" tells what has happened, where "Went to the list" reports a step.
    if act == "click" and _is_passive(_tokens(clause, clause.cue)):
        return None
    if act == "choose" and not clause.value:
        return do.Pick(target)
    if act in ("type", "search", "choose"):
        if value is None or (clause.target and only_names_its_field(_tokens(clause, clause.value), _named(clause))):
            return None
        # Only the page can tell whether "Set X to Y" is typed or chosen.
        is_chosen = act == "choose" and not _verbs(clause).isdisjoint(CHOOSING)
        return do.Set(target, value=value, manner="search" if act == "search" else "choose" if is_chosen else "set")
    if clause.value and clause.target:
        return None  # It would be dropped.
    match act:
        case "click" | "double" | "right" | "hover":
            return do.Click(target, gesture=act)
        case "tick" | "untick" | "flip":
            # To mark a task as done, or to enable a user, is more than to select the row.
            is_a_box = any(one.kind in ("checkbox", "box") for one in target.options)
            finishes = bool(clause.cue) and not is_a_box and _verbs(clause).isdisjoint(TICKING)
            return do.Toggle(target, on=SWITCHED[act], finishes=finishes)
        case "expand" | "collapse":
            return do.Expand(target, open=act == "expand")
        case "clear":
            return do.Empty(target)
        case "download":
            return do.Fetch(target)
        case "submit" | "close" | "accept" | "dismiss":
            # Memory knows a step by this text, and to accept a thing is not to dismiss it.
            return do.Click(
                replace(target, text=f"{clause.words(clause.cue) * bool(clause.target)} {target.text}".strip())
            )
    return None


def _is_passive(cue: Tokens) -> bool:
    is_past = len(cue) == 2 and cue[1].word == "to" and cue[0].word.endswith(("ed", "en", "ught"))
    return is_past and base_form(cue[0].word) not in GRAMMAR_VERBS


def _verbs(clause: Clause) -> set[str | None]:
    return {base_form(token.word) for token in _tokens(clause, clause.cue)}


def _claim(clause: Clause) -> do.Intent | None:
    act, negated, target, value = clause.act, clause.negated, target_of(clause), value_of(clause)
    if act in ("is", "contains") and value and (clause.target or clause.scopes):
        return do.Holds(target, negated=negated, expected=value, extent="is" if act == "is" else "shows")
    # Most things are neither ticked nor disabled, so such a check would pass whatever the step had meant.
    is_usual = negated or act == "enabled"
    if act in STATES and clause.target and not clause.value and not (is_usual and clause.sureness.act < USUAL):
        return do.InState(target, negated=negated, state=act)
    return None


def _presence(clause: Clause) -> Readings:
    """The grammar's readings come first, with all that they know of denials, lists and titles."""
    target, value, scopes = _tokens(clause, clause.target), _tokens(clause, clause.value), _scopes(clause)
    no, cue = said("not") * clause.negated, _tokens(clause, clause.cue)
    if not (target or value):
        return ()
    if clause.act == "page":
        noun = () if (target or value)[-1].word in ("page", "screen") else said("page")
        sentence = (
            () if scopes or (target and value) else (*said("i", "am"), *no, *said("on"), *(target or value), *noun)
        )
    elif clause.act == "shown" and not (target and value):
        state = "listed" if "list" in wording_of(cue) else "open" if "open" in wording_of(cue) else "shown"
        sentence = (*(target or value), *scopes, *said("is"), *no, *said(state))
    elif clause.act == "outcome":
        sentence = (*target, *cue, *value, *scopes)
    else:
        verb = said("shows") if clause.act == "shown" else said("says", "that")
        sentence = () if no or not value else (*(target or said("a", "message")), *scopes, *verb, *value)
    found = read_tokens((*said("verify"), *sentence)) if sentence else ()
    # Only a value can make a thing's words the subject. Otherwise the sentence would be cut anew.
    worded = (one for one in found if value or not isinstance(one.intent, do.Holds))
    pinned = [do.Reading(do.Evident(target_of(clause)), cost=-PINNED)] * (not clause.negated)
    return (*(one for one in worded if _only_claims(one, negated=clause.negated)), *pinned)


def _only_claims(reading: do.Reading, *, negated: bool) -> bool:
    """ "Save or Publish is not shown" is two claims."""
    is_one = isinstance(reading.intent, do.Claim) and reading.intent.negated == negated
    return is_one and all(_only_claims(one, negated=negated) for one in reading.rest)


def value_of(clause: Clause) -> Text | None:
    tokens = _tokens(clause, clause.value)
    return text_of(tokens) if tokens and not is_vague(tokens) else None


def _by_the_grammar(clause: Clause) -> Readings:
    kind, sentences = SENTENCES[clause.act]
    parts = {"T": _named(clause) if clause.target else (), "V": _tokens(clause, clause.value)}
    parts["C"] = _tokens(clause, clause.cue)
    if clause.negated or (clause.target and clause.act == "key"):
        return ()
    for sentence in map(str.split, sentences):
        is_whole = all(parts[word] for word in sentence if word in parts)
        if is_whole and ("V" in sentence or not clause.value or clause.act == "scroll"):
            tokens = tuple(token for word in sentence for token in parts.get(word) or said(word))
            found = [one for one in read_tokens(tokens) if isinstance(one.intent, kind) and not one.rest]
            if found:
                return tuple(do.Reading(_grounded(clause, one.intent, parts["T"])) for one in found[:1])
    return ()


def _grounded(clause: Clause, intent: do.Intent, named: Tokens) -> do.Intent:
    is_its_target = intent.target and intent.target.text == spell(named)
    return replace(intent, target=target_of(clause)) if is_its_target else intent


def _named(clause: Clause) -> Tokens:
    own, scopes = _tokens(clause, clause.target), _scopes(clause)
    return (*own, *scopes) if own else scopes[next(LINKS.ends(scopes), 0) :]


def _scopes(clause: Clause) -> Tokens:
    tokens: Tokens = ()
    for scope in filter(None, (_tokens(clause, span) for span in clause.scopes)):
        is_linked = any(LINKS.ends(scope))
        if is_linked or wording_of(scope) not in ("the page", "this page", "the screen"):
            tokens += scope if is_linked else (*said("for"), *scope)
    return tokens


def _tokens(clause: Clause, span: Span | None) -> Tokens:
    """With the quotation marks around it, and at their places in the line, where a secret is cut out."""
    if span is None:
        return ()
    (start, end), line = span, clause.line
    while start and end < len(line) and line[start - 1] in MARKS and line[end] in MARKS:
        start, end = start - 1, end + 1
    for opening, closing in quotations(line):
        start, end = (
            (opening - 1 if opening == start and closing < end else start),
            (closing + 1 if start < opening and closing == end else end),
        )
    # A comma keeps "1. Introduction" from being taken for a step's number.
    return tuple(token._replace(start=token.start + start - 2) for token in tokenise(f", {line[start:end]}")[1:])
