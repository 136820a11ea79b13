"""The lines of a cell, and what a step becomes with its test data."""

import html
import itertools
import re
from typing import NamedTuple

from verotui.language.directives import WITH_DATA
from verotui.language.words import words_of
from verotui.model.text import letters_of
from verotui.project.steplines import cleaned, line_of, unmarked

_QUOTED = r'("[^"\n]*"|`[^`\n]*`)'
_BREAKS = re.compile(rf"{_QUOTED}|<br\s*/?>|</(?:p|li|div)>", re.IGNORECASE)
_TAGS = re.compile(rf"{_QUOTED}|</?(?:p|div|[ou]l|li|b|strong|i|em|u|span|font)(?: [^<>]*)?>", re.IGNORECASE)
_SENTENCE_END = re.compile(rf'{_QUOTED}|(?<=[a-z"]{{3}})\. +(?=[A-Z"])|; +')
_NOTHING = re.compile(r"[\W_]*|n/?a|none|nil", re.IGNORECASE)
_PAIR = re.compile(r"(?P<name>[^\W\d][\w ./-]{0,40}?)\s*(?::\s+|=\s*)(?P<value>.+)")
_ABOUT_A_FORM = "a an the in out and with all its valid new required form fields details data values following"
_GIVING = "enter|type|input|fill|set|select|choose|pick|provide|change|put|replace|write"
_GIVES_VALUES = re.compile(rf"(?i)({_GIVING})\b")
_NEXT_ACT = re.compile(
    rf'(?i)(?:,? and(?: then)?|,? then|,) (?=(?:{_GIVING}|click|press|submit|save|verify)\b[^"]*(?:"[^"]*"[^"]*)*$)'
)


class Item(NamedTuple):
    text: str
    number: int | None = None


def plain(cell: str) -> str:
    """Some tools export rich text as HTML."""
    text = cleaned(cell)
    text, is_html = _BREAKS.sub(lambda found: found[1] or "\n", text), re.match(r"(?i)\s*<(p|div|[ou]l)\b", text)
    if is_html:  # Elsewhere, a tag is something to type.
        text = html.unescape(_TAGS.sub(r"\1", text)).replace("\xa0", " ")
    return text.strip()


def items_in(cell: str) -> list[Item]:
    items = []
    for text in (part for line in plain(cell).split("\n") for part in _numbered_apart(line)):
        # A cell has no comments: "#12 is listed" is a step.
        line = line_of(text, 0) if not text.lstrip().startswith(("#", "//")) else None
        said = unmarked(line.text if line else text)
        items += [Item(said, line.count if line else None)] * (not _NOTHING.fullmatch(said))
    return items


def checks_in(cell: str) -> list[Item]:
    """Each sentence is a check of its own."""
    items = []
    for text, number in items_in(cell):
        first, *others = _SENTENCE_END.sub(lambda found: found[1] or "\n", text).split("\n")
        items += [Item(first, number), *map(Item, others)]
    return items


def _numbered_apart(line: str) -> list[str]:
    """ "1. Open the cart 2. Click Pay" has lost its line ends."""
    parts = [line]
    for number in itertools.count(2) if re.match(r"\s*1[.)]\s", line) else ():
        found = next((one for one in re.finditer(rf"{_QUOTED}|\s{number}[.)]\s", parts[-1]) if not one[1]), None)
        if not found:
            break
        parts[-1:] = parts[-1][: found.start()], parts[-1][found.start() :].strip()
    return parts


def pairs_in(cell: str) -> list[tuple[str, str]]:
    """Each value with its name, or with "" if it has none."""
    pairs = []
    for line in filter(None, map(str.strip, plain(cell).split("\n"))):
        parts = re.split(r"\s*[;,]\s+|\s+/\s+", line)
        for part in parts if all(map(_PAIR.fullmatch, parts)) else [line]:
            name, value = (found["name"], found["value"]) if (found := _PAIR.fullmatch(part)) else ("", part)
            pairs += [(name, re.sub(r'^["“`](.*)["”`]$', r"\1", value))] * bool(
                name or value.lower() not in ("-", "n/a")
            )
    return pairs


def in_quotes(value: str) -> str:
    return '"' + value.replace('"', '\\"') + '"'


def with_data(steps: list[str], pairs: list[tuple[str, str]]) -> list[list[str]]:
    """What each step becomes. A value that none of them takes is written beside the last, for a person to place."""
    steps, left = list(steps), []
    for name, value in pairs:
        slot = re.compile(rf'"?(?:<{re.escape(name)}>|\{{\{{\s*{re.escape(name)}\s*\}}\}})"?', re.IGNORECASE)
        if name and any(map(slot.search, steps)):
            steps = [in_quotes(value).join(slot.split(one)) for one in steps]
        elif not any(_has_its_value(one, value, is_alone=len(steps) == 1) for one in steps):
            left.append((name, value))
    acts = [(at, act) for at, step in enumerate(steps) for act in _NEXT_ACT.split(step)]
    givers = [place for place, (_, act) in enumerate(acts) if _GIVES_VALUES.match(act) and '"' not in act]
    made: dict[int, list[str]] = {}
    for name, value in left:
        takers = [one for one in givers if name and letters_of(name) in letters_of(acts[one][1])] or givers
        line = len(takers) == 1 and _given(acts[takers[0]][1], name, value)
        line = line and (not name or _says_no_more(acts[takers[0]][1], [one for one, _ in pairs])) and line
        if not line:
            said = "; ".join(f"{name} {in_quotes(value)}".strip() for name, value in left)
            return [*([one] for one in steps[:-1]), *([f"{one} {WITH_DATA} {said})"] for one in steps[-1:])]
        made.setdefault(takers[0], []).append(line)
    changed = {acts[place][0] for place in made}
    return [
        [line for place, (own, act) in enumerate(acts) if own == at for line in made.get(place, [act])]
        if at in changed
        else [step]
        for at, step in enumerate(steps)
    ]


def _has_its_value(step: str, value: str, *, is_alone: bool) -> bool:
    """Among several steps, the 5 in "Open /users/5" may be there by chance."""
    is_there = re.search(rf"(?<![\w/-]){re.escape(value)}(?![\w/-])", step)
    return in_quotes(value) in step or bool(is_there and (is_alone or _GIVES_VALUES.match(step)))


def _says_no_more(act: str, names: list[str]) -> bool:
    """Than that these fields are filled. "Enter the password and confirm it" does."""
    words = set(words_of(act).stems[1:]) - set(words_of(" ".join(names)).stems)
    return words <= set(words_of(_ABOUT_A_FORM).stems)


def _given(act: str, name: str, value: str) -> str:
    """The step that gives the value, in the place of the act. Nothing if that would lose some of its words."""
    quoted, (verb, _, field) = in_quotes(value), act.rstrip(" .:").partition(" ")
    if name:
        return f"Set {name} to {quoted}"
    field = re.sub(r"(?i)^(.*?\s)??(in|into|from) |^out ", "", field)
    if not field or re.search(r"(?i)\b(and|but|with|no|without)\b|,", field) or " / " in value:
        return ""
    field = re.sub(r"(?i)^an? (valid |invalid |second |new )?", "the ", field)
    if verb.lower() in ("select", "choose", "pick"):
        return f"Select {quoted} from {field}"
    return f"Set {field} to {quoted}" if verb.lower() in ("set", "change") else f"Type {quoted} into {field}"
