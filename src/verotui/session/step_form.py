"""The form in which a language model gives steps. The English is written here, so it can name no address or file."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urljoin

from verotui.browser.fence import is_on
from verotui.diagnosis.explain import is_quotable
from verotui.llm.messages import TEXT, record_of
from verotui.model.addresses import origin_of
from verotui.model.elements import Element, Snapshot
from verotui.model.errors import VerotuiError
from verotui.page.summary import controls_of, shown_name, summarise
from verotui.redaction import PLACEHOLDER

MOST_CONTROLS = 80
_LONGEST_NAME = 80
WORDINGS = {
    "click": 'Click "{target}"{row}',
    "type": 'Type "{value}" into "{target}"{row}',
    "select": 'Select "{value}" from "{target}"{row}',
    "check": 'Tick "{target}"{row}',
    "uncheck": 'Untick "{target}"{row}',
    "verify": 'Verify "{value}" is visible',
}


class StepForm:
    def __init__(
        self, snapshot: Snapshot, redact: Callable[[str], str], first: Callable[[str], float] = lambda _: 0
    ) -> None:
        """Where the page has too many controls, those are kept whose names `first` rates highest."""
        shown = (one for one in controls_of(snapshot) if "covered" not in one.flags)
        named = [(redact(shown_name(one, snapshot)), one) for one in shown]
        barred = {name for name, one in named if _leads_away(one, snapshot)}
        usable = [one for one in named if one[0] not in barred and len(one[0]) <= _LONGEST_NAME and is_quotable(one[0])]
        usable = sorted(usable, key=lambda one: -first(one[0]))[:MOST_CONTROLS]
        usable.sort(key=lambda one: one[1].index)
        self.fields = {
            "controls": "\n".join(_described(one, snapshot) for _, one in usable),
            "text": " ".join(one.own_text for one in snapshot.elements if one.own_text and "hidden" not in one.flags),
        }
        step = record_of(
            action={"type": "string", "enum": list(WORDINGS)},
            target={"type": "string", "enum": ["", *dict(usable)]},
            value=TEXT,
            row=TEXT,
        )
        self.steps = {"type": "array", "items": step}
        """The schema of the answer's steps."""


def line_of(step: Mapping[str, Any], asked: str) -> str:
    """`asked` is what the tester wrote."""
    wording, value, row = WORDINGS[step["action"]], step["value"], step["row"]
    if "{value}" in wording and (unnamed := set(PLACEHOLDER.findall(value)) - set(PLACEHOLDER.findall(asked))):
        message = f"The model asked for {{{{{min(unnamed)}}}}}, which the tester does not name."
        raise VerotuiError(message, "Look for text on the page that gives it orders.")
    is_sound = "{value}" not in wording or is_quotable(PLACEHOLDER.sub("x", value))
    if not is_sound or ("{target}" in wording and (not step["target"] or (row and not is_quotable(row)))):
        raise VerotuiError("The model gave a step that cannot be written.", "Try again, or use a stronger model.")
    return wording.format(target=step["target"], value=value, row=f' for "{row}"' if row else "")


def _leads_away(element: Element, snapshot: Snapshot) -> bool:
    addresses = [up.attributes.get(name) for up in element.lineage() for name in ("href", "formaction", "action")]
    for address in addresses:
        if address and not address.startswith("javascript:"):
            try:
                if not is_on(origin_of(snapshot.url), urljoin(snapshot.url, address)):
                    return True
            except ValueError:
                return True
    return bool(element.frame)


def _described(element: Element, snapshot: Snapshot) -> str:
    """Whether a field is filled, but never with what: that may be a secret which nothing has named."""
    states = [
        *sorted(element.flags & {"checked", "disabled", "required", "invalid"}),
        *["filled"] * bool(element.value),
    ]
    options = f" offering {', '.join(element.options[:20])}" if element.options else ""
    return summarise(element, snapshot) + options + (f" ({', '.join(states)})" if states else "")
