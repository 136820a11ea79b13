"""What an intent asks for, in plain words."""

from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Phrase, Text

_GESTURES = {"click": "click", "double": "double-click", "right": "right-click", "hover": "hover over"}
_MANNERS = {
    "type": "type {value} into {on}",
    "set": "set {on} to {value}",
    "choose": "select {value} from {on}",
    "add": "add {value} to {on}",
    "remove": "remove {value} from {on}",
    "append": "append {value} to {on}",
    "search": "search for {value} in {on}",
    "shift": "change {on} by {value}",
}
_EXTENTS = {"is": "be", "shows": "show", "contains": "contain", "starts": "start with", "ends": "end with"}
_COMPARISONS = {"=": "", "!=": "not ", "<": "under ", "<=": "at most ", ">": "over ", ">=": "at least "}


def explained(intent: do.Intent, on: str = "") -> str:
    """`on` is the element that was found. Without it, the step's own words for that are given."""
    on = on or _named(intent.target)
    if isinstance(intent, do.Claim):
        return f"check: {_expected(intent, on, 'must not' if intent.negated else 'must')}"
    match intent:
        case do.Click(gesture=gesture, times=times):
            return f"{_GESTURES[gesture]} {on}{_times(times)}"
        case do.Set(value=value, until=until):
            given = _shown(value) + (f" to {_shown(until)}" if until else "")
            return _MANNERS[intent.manner].format(value=given, on=on or "the field in use")
        case do.Toggle(on=state, every=every):
            return f"{'flip' if state is None else 'tick' if state else 'untick'} {'every ' * every}{on}"
        case do.Expand(open=opens, unfolds=unfolds):
            return f"{'expand' if unfolds else 'open' if opens else 'collapse'} {on}"
        case do.Walk(path=path):
            return f"follow {' > '.join(map(_named, (intent.target, *path)))}"
        case do.Keys(key=key, times=times):
            return f"press {key}{_times(times)}" + f" in {on}" * bool(on)
        case do.ScrollPage(way=way):
            return (
                f"scroll {on or 'the page'} {'to the ' * (way in ('top', 'bottom'))}{way}" if way else f"scroll to {on}"
            )
        case do.Move(onto=onto, link=link):
            return f"drag {on} {'to' if link == 'in' else link} {_named(onto) if isinstance(onto, Phrase) else onto}"
        case do.Attach(files=files):
            return f"upload {_shown(files)}" + f" to {on}" * bool(on)
        case do.Sort(descending=descending):
            return f"sort by {on}" + ("" if descending is None else ", descending" if descending else ", ascending")
        case do.Answer(reply=reply, text=text):
            return f"{reply} {on or 'the dialog'}" + (f" with {_shown(text)}" if text else "")
        case do.Visit(address=address, new_tab=new_tab):
            return f"open {address.text if address else 'the base URL'}" + " in a new tab" * new_tab
        case do.GoToTab(which=which):
            return f"switch to {f'the {which} tab' if which in ('new', 'previous') else f'tab {which}'}"
        case do.Note(name=name):
            return f'remember {on} as "{name}"'
        case do.Conditional():
            otherwise = f", otherwise {explained_reading(intent.otherwise[0])}" if intent.otherwise else ""
            return f"if [{explained_reading(intent.condition[0])}], {explained_reading(intent.then[0])}{otherwise}"
        case do.Plain(statement=statement):
            return _stated(statement)
    verbs = {do.Pick: "select", do.Empty: "clear", do.Fetch: "download with", do.Submit: "submit"}
    return f"{verbs[type(intent)]} {on or 'the form'}"


def explained_reading(reading: do.Reading) -> str:
    """With the likeliest reading of what follows it."""
    following = min(reading.rest, key=lambda one: one.cost, default=None)
    return explained(reading.intent) + (f"; {explained_reading(following)}" if following else "")


def _expected(claim: do.Claim, on: str, must: str) -> str:
    match claim:
        case do.Says(told=told):
            return f'{on} {must} tell of "{" ".join(one.text for one in told)}"'
        case do.InState(state=state):
            return f"{on} {must} be {state}"
        case do.Holds(expected=expected, extent=extent):
            return f"{on or 'the page'} {must} {_EXTENTS[extent]} {_shown(expected)}"
        case do.HasAttribute(attribute=attribute, expected=expected):
            return f"the {attribute} of {on} {must} be {_shown(expected)}"
        case do.AllHold(expected=expected):
            return f"each of {on} {must} show {_shown(expected)}"
        case do.Counts(comparison=comparison, number=number, ticked=ticked):
            return f"there {must} be {_COMPARISONS[comparison]}{number.text} of {on}" + ", ticked" * ticked
        case do.Compares(comparison=comparison, number=number):
            return f"{on} {must} be {_COMPARISONS[comparison]}{number.text}"
        case do.PageIs(subject=subject, expected=expected, extent=extent):
            return f"the {subject.replace('url', 'address')} {must} {_EXTENTS[extent]} {_shown(expected)}"
        case do.Precedes(later=later):
            return f"{on} {must} come before {_named(later)}"
        case do.IsSorted(descending=descending):
            return f"{on} {must} be in {'descending' if descending else 'ascending'} order"
        case do.Evident(target=Phrase(clause=clause)) if clause and clause.act in ("says", "outcome"):
            return f'a message {must} tell that "{" ".join(map(clause.words, sorted(clause.told)))}"'
    return f"{on} {must} be {'listed' if getattr(claim, 'listed', False) else 'shown'}"


def _stated(statement: st.Statement | None) -> str:
    match statement:
        case st.Navigate(way=way):
            return "reload the page" if way == "refresh" else f"go {way}"
        case st.Sleep(milliseconds=milliseconds):
            return f"wait {milliseconds / 1000:g} s"
        case st.ClearStore(place=place):
            return "clear the cookies" if place == "cookie" else "clear the storage"
    plain = {st.Screenshot: "take a screenshot", st.WaitForLoad: "wait for the page", st.CloseTab: "close the tab"}
    return plain[type(statement)] if statement else "do nothing"


def _named(phrase: Phrase | None) -> str:
    return "" if phrase is None else phrase.text if '"' in phrase.text else f'"{phrase.text}"'


def _shown(value: Text) -> str:
    return value.text if value.recalled is not None else f'"{value.text}"'


def _times(times: int) -> str:
    return f" {times} times" * (times > 1)
