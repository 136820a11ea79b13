"""The strategies by which one element can be identified, each as a selector and as a test on a snapshot."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from verotui.model.elements import Element, Snapshot
from verotui.model.selectors import By, Selector, Strategy
from verotui.page import kinds
from verotui.page.kinds import CELL_ROLES
from verotui.page.structure import enclosing, host_of, texts_in

SCORES = {
    Strategy.TEST_ID: 1.0,
    Strategy.ROLE: 0.95,
    Strategy.LABEL: 0.9,
    Strategy.PLACEHOLDER: 0.85,
    Strategy.ALT: 0.8,
    Strategy.TITLE: 0.75,
    Strategy.TEXT: 0.7,
    Strategy.ID: 0.6,
    Strategy.CLASS: 0.45,
    Strategy.ATTRIBUTE: 0.4,
    Strategy.XPATH: 0.1,
}
BARE = 0.35
BY_POSITION = 0.2
LONGEST_TEXT = 80
# An icon font's characters change with its version, and show as nothing in a file.
GLYPHS = re.compile("[\ue000-\uf8ff ]+")
NAMING_ATTRIBUTES = ("name", "aria-label", "label", "for", "href", "value", "type", "role")
# Classes that come and go with an element's state.
STATE_CLASS = re.compile(
    r"(?i)active|focus|hover|open|selected|checked|disabled|show|hidden|expand|collaps|odd|even|error|invalid|"
    r"dirty|touched|pristine|empty|blank|filled|current|success|animat|enter|loading"
)
PLAIN_NAME = re.compile(r"[A-Za-z_][\w-]*")


@dataclass(frozen=True)
class Way:
    """One strategy applied to one element: in Vero, as a link of a Playwright chain, and as a test on a snapshot."""

    strategy: Strategy
    selector: Selector
    chain: str
    fits: Callable[[Element], bool]
    score: float


def is_generated(name: str) -> bool:
    """Ids and classes made by a counter or a hash differ from one build or visit to the next."""
    parts = re.split(r"[-_]+", name)
    hashed = any(len(part) > 4 and re.search(r"\d[A-Za-z]|[A-Z]{2}[a-z].*[A-Z]", part) for part in parts)
    return hashed or bool(re.search(r"[:«]|\d{3}|^(css|sc|jss)-|[-_]\d+([-_]|$)|^_|^[a-z]{1,5}\d+$", name))


def quote(text: str) -> str:
    """Vero cannot carry a backslash, so the other quote is used where that avoids one."""
    if '"' in text and "'" not in text and "\\" not in text:
        return f"'{text}'"
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def is_quotable(element: Element) -> bool:
    """Whether an exact-text selector finds its own text. That compares each run between two children alone."""
    return len(element.own_text) <= LONGEST_TEXT and (not element.children or element.own_text in element.text)


def css_of(element: Element) -> str:
    """Its tag with its first lasting class or its role."""
    if "role" in element.attributes and element.role:
        return f"[role={quote(element.attributes['role'])}]"
    return element.tag + "".join(f".{name}" for name in _classes(element)[:1])


def _classes(element: Element) -> tuple[str, ...]:
    return _lasting(element.attributes.get("class", ""))


@lru_cache(maxsize=4096)
def _lasting(classes: str) -> tuple[str, ...]:
    plain = filter(PLAIN_NAME.fullmatch, classes.split())
    return tuple(name for name in plain if not is_generated(name) and not STATE_CLASS.search(name))


def has_same_css(one: Element, other: Element) -> bool:
    if "role" in one.attributes and one.role:
        return other.attributes.get("role") == one.attributes["role"]
    return one.tag == other.tag and set(_classes(one)[:1]) <= set(other.attributes.get("class", "").split())


def ways_to(
    element: Element, peers: Sequence[Element], snapshot: Snapshot, test_ids: Sequence[str], *, by_content: bool
) -> Iterator[Way]:
    """Best first. `peers` are the elements of its frame. Without `by_content`, none depends on the element's text."""
    attributes, tag = element.attributes, element.tag
    for attribute in test_ids:
        if attributes.get(attribute):
            yield _by_attribute(element, Strategy.TEST_ID, attribute, By.TESTID if attribute == "data-testid" else None)
    yield from _by_name(element, by_content)
    for strategy, by in ((Strategy.PLACEHOLDER, By.PLACEHOLDER), (Strategy.ALT, By.ALT), (Strategy.TITLE, By.TITLE)):
        value = attributes.get(strategy, "")
        if 0 < len(value) <= LONGEST_TEXT and (by_content or value not in element.text):
            # Vero's own keywords match any part of a text, so they serve only where no longer text holds it.
            others = (peer.attributes.get(strategy, "") for peer in peers)
            has_longer = any(value.lower() in other.lower() and other != value for other in others)
            yield _by_attribute(element, strategy, strategy, None if has_longer else by)
    if by_content and not kinds.is_field(element):
        yield from _by_text(element, snapshot)
    if (own_id := attributes.get("id")) and not is_generated(own_id):
        way = _by_attribute(element, Strategy.ID, "id")
        yield _css(Strategy.ID, f"#{own_id}", way.fits) if PLAIN_NAME.fullmatch(own_id) else way
    for name in _classes(element)[:4]:
        yield _css(Strategy.CLASS, f"{tag}.{name}", partial(_has_class, tag, name))
    for attribute in NAMING_ATTRIBUTES:
        is_stable = attribute != "value" or element.role in ("radio", "checkbox", "button")
        if is_stable and 0 < len(attributes.get(attribute, "")) <= LONGEST_TEXT:
            yield _by_attribute(element, Strategy.ATTRIBUTE, attribute, tag=tag)
    # A grid's cell often has its column's key in an attribute of the grid's own.
    for attribute in (one for one in attributes if element.role in CELL_ROLES and re.search(r"\b(col|field)", one)):
        if PLAIN_NAME.fullmatch(attributes[attribute]):
            yield _by_attribute(element, Strategy.ATTRIBUTE, attribute, tag=tag)
    yield from _by_place(element)


def in_its_column(row: Element, key: Element) -> str:
    """What goes before a number's test within its row, since another cell of another row may have that number."""
    cell = next((up for up in key.lineage() if up.parent is row), None)
    if not (cell and row.role == "row" and key.own_text.lstrip("#").isdecimal()):
        return ""
    return f"> :nth-child({cell.position}){'' if cell is key else ' '}"


def row_by_xpath(snapshot: Snapshot, row: Element, key: Element) -> str:
    """Among thousands of rows, XPath is far quicker than CSS. Empty where it is not needed, or cannot reach."""
    is_native = row.tag in ("tr", "li") and "shadow" not in row.flags and '"' not in key.text
    if not (snapshot.is_large and is_native and key.own_text == key.text):
        return ""
    cell = next((up for up in key.lineage() if up.parent is row), key)
    column = f"[ancestor-or-self::*[parent::tr][1][count(preceding-sibling::*)={cell.position - 1}]]"
    pinned = column if in_its_column(row, key) else ""
    return f'xpath=//{key.tag}[normalize-space()="{key.text}"]{pinned}/ancestor::{row.tag}[1]'


def _css(strategy: Strategy, text: str, fits: Callable[[Element], bool], score: float | None = None) -> Way:
    return Way(strategy, Selector(By.CSS, text), text, fits, SCORES[strategy] if score is None else score)


def _has_class(tag: str, name: str, other: Element) -> bool:
    return other.tag == tag and name in other.attributes.get("class", "").split()


def _by_attribute(element: Element, strategy: Strategy, attribute: str, by: By | None = None, tag: str = "") -> Way:
    value = element.attributes[attribute]
    way = _css(
        strategy,
        f"{tag}[{attribute}={quote(value)}]",
        lambda other: other.attributes.get(attribute) == value and tag in ("", other.tag),
    )
    return replace(way, selector=Selector(by, value)) if by else way


def _by_name(element: Element, by_content: bool) -> Iterator[Way]:
    role, name = element.role, element.name
    shows_content = bool(element.text) and element.text in name and (not by_content or kinds.is_select(element))
    is_legible = 0 < len(name) <= LONGEST_TEXT and not GLYPHS.fullmatch(name)
    if role and is_legible and not shows_content and "hidden" not in element.flags:
        chain = f"role={role}[name={quote(name)}]"
        yield Way(
            Strategy.ROLE,
            Selector(By.ROLE, role, name),
            chain,
            lambda other: other.name == name and other.role == role,
            SCORES[Strategy.ROLE],
        )
    is_labelled = "aria-labelledby" in element.attributes and kinds.is_field(element)
    label = element.label or (name.replace(element.text, "").strip() if is_labelled else "")

    def has_label(other: Element) -> bool:
        is_named = "aria-label" in other.attributes or "aria-labelledby" in other.attributes
        return bool(other.name) and label.lower() in f"{other.label}\n{other.name * is_named}".lower()

    if 0 < len(label) <= LONGEST_TEXT:
        yield Way(
            Strategy.LABEL,
            Selector(By.LABEL, label),
            f"internal:label={quote(label)}i",
            has_label,
            SCORES[Strategy.LABEL],
        )


def _by_text(element: Element, snapshot: Snapshot) -> Iterator[Way]:
    inner = next(texts_in(snapshot, element), None)
    if inner is None or not is_quotable(inner):
        return
    text = inner.own_text

    def holds_it(other: Element) -> bool:
        return has_same_css(element, other) and any(one.own_text == text for one in texts_in(snapshot, other))

    if inner is element:
        yield _css(Strategy.TEXT, f"text={quote(text)}", lambda other: other.own_text == text)
    elif host_of(inner) is element:
        yield _css(Strategy.TEXT, f"{css_of(element)}:text-is({quote(text)})", holds_it)
    elif 0 < len(element.text) <= LONGEST_TEXT:
        yield _css(Strategy.TEXT, f"{css_of(element)}:has(:text-is({quote(text)}))", holds_it)


def _by_place(element: Element) -> Iterator[Way]:
    tag, position = element.tag, element.position
    yield _css(Strategy.ATTRIBUTE, tag, lambda other: other.tag == tag, BARE)
    yield _css(
        Strategy.ATTRIBUTE,
        f"{tag}:nth-child({position})",
        lambda other: other.tag == tag and other.position == position,
        BY_POSITION,
    )
    cell = enclosing(element, *kinds.CELL_ROLES)
    if cell is None or cell is element:
        return

    def is_in_that_column(other: Element) -> bool:
        outer = enclosing(other, *kinds.CELL_ROLES) if other.tag == tag else None
        return outer is not None and outer.position == cell.position

    yield _css(Strategy.ATTRIBUTE, f"{cell.tag}:nth-child({cell.position}) {tag}", is_in_that_column, BY_POSITION)
