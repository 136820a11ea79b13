"""Clauses that are made from a page's own elements, to multiply the written ones.

They teach the scorer what any reader knows: that a row, a position or a number binds, and that a slip does not.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence

from training.steps import Label
from verotui.grounding.candidates import act_alike
from verotui.grounding.descriptions import terms_of
from verotui.grounding.features import Page
from verotui.language import lexicon
from verotui.language.words import words_of
from verotui.model.elements import Element
from verotui.model.text import find_words
from verotui.page import kinds
from verotui.page.colours import colour_name
from verotui.page.drawings import drawing_of
from verotui.page.pairs import value_beside
from verotui.page.structure import data_rows, enclosing, texts_in, titles_above
from verotui.page.summary import shown_name

ORDINALS = ("first", "second", "third", "fourth", "fifth")
NOUNS = {
    "click": ("button", "link", "btn", "option", "item"),
    "type": ("field", "box", "input", "text field"),
    "choose": ("dropdown", "drop-down", "list", "field"),
    "tick": ("checkbox", "box", "option", "toggle"),
}
CUES = {
    "click": ("click", "click on", "press", "open", "select", "go to", "hit", "tap", ""),
    "type": ("type", "enter", "fill in", "set", "put"),
    "choose": ("select", "choose", "pick", "set"),
    "tick": ("tick", "check", "enable", "turn on"),
}
CHECKED_AS = {
    "click": ("shown", "enabled", "hover"),
    "type": ("is", "empty", "clear"),
    "choose": ("is",),
    "tick": ("checked", "untick"),
}
ROW_SCOPES = ("for {}", "in the {} row", "next to {}", 'in the row for "{}"', "of {}", "on the {} line", 'for "{}"')
SECTION_SCOPES = ("under {}", "in the {} section", 'in "{}"', "in the {} panel")
# What a tester calls a row is seldom a word of that row.
THINGS = ("item", "entry", "record", "order", "user", "invoice", "task", "post", "file", "job", "product", "ticket")
OTHER_SIDE = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
IDLE = ("main", "little", "primary", "big", "small")


class Templates:
    def __init__(self, page: Page, strangers: Sequence[str], rng: random.Random) -> None:
        """`strangers` are names and texts from the application's other pages."""
        self._page, self._view, self._rng = page, page.view, rng
        self._seen = [
            one for one in page.elements if one.flags.isdisjoint(("covered", "clipped", "faint", "invisible"))
        ]
        self._controls = [one for one in self._seen if kinds.is_interactive(one)]
        self._names = {one: shown_name(one, self._view.snapshot) for one in self._controls}
        self._twins: dict[tuple[str, ...], list[Element]] = defaultdict(list)
        for one, name in self._names.items():
            self._twins[words_of(name).senses].append(one)
        self._said = [set(words_of(label).senses) for labels in page.labels for label in labels]
        self._strangers = [one for one in strangers if self._is_absent(one)]

    def label(self) -> Label | None:
        makers: list[Callable[[], Label | None]] = [
            self._named,
            self._absent,
            self._nameless,
            self._cell,
            self._words,
            self._labelled,
            self._region,
        ]
        return self._rng.choices(makers, (10, 3, 3, 3, 2, 2, 2))[0]() if self._controls else None

    def _is_absent(self, name: str) -> bool:
        senses = set(words_of(name).senses)
        return not any(senses <= said for said in self._said)

    def _any_control(self) -> Element:
        """Fields and repeated controls are chosen more often than their share, which the menus would swamp."""
        rare = [one for one in self._controls if kinds.is_field(one) or len(self._twins_of(one)) > 1]
        return self._rng.choice(rare if rare and self._rng.random() < 0.6 else self._controls)

    def _twins_of(self, element: Element) -> list[Element]:
        return [one for one in self._twins[words_of(self._names[element]).senses] if _act(one) == _act(element)]

    def _named(self) -> Label | None:
        rng, element = self._rng, self._any_control()
        name, twins = self._names[element], self._twins_of(element)
        if not 0 < len(terms_of(name)) < 7 or not any(map(str.isalpha, name)):
            return None
        target, scope, right = self._called(element, name), "", [element]
        if rng.random() < 0.12 and (scope := self._elsewhere(twins)):
            return self._clause(element, target, scope, [], "none")
        if len(twins) == 1 and rng.random() < 0.05 and (scope := self._far_place(element)):
            return self._clause(element, target, scope, [], "none")
        if all(act_alike(self._view, element, one) for one in twins):
            right, scope = twins, self._place(element) if rng.random() < 0.25 and len(twins) == 1 else ""
        elif (chance := rng.random()) < 0.2:
            return self._clause(element, target, "", twins, "many")
        elif chance < 0.4 and (ordinal := _ordinal(element, twins)):
            target = f"the {ordinal} {target.removeprefix('the ')}"
        elif not (scope := self._told_apart(element, twins)):
            return None
        elif chance > 0.88 and self._strangers:
            return self._clause(element, target, self._of_row(rng.choice(self._strangers)), [], "none")
        return self._clause(element, target, scope, right)

    def _elsewhere(self, twins: list[Element]) -> str:
        """A row or a section of the page that has none of them."""
        describer, text = self._page.describer, self._rng.choice(self._seen)
        item, title = describer.item(text), text.own_text
        if not 3 < len(title) < 30 or any(
            title.lower() in describer.text(describer.item(one) or one).lower() for one in twins
        ):
            return ""
        if kinds.is_heading(text):
            is_theirs = any(
                title in titles_above(self._view.snapshot, one) or one.box.gap(text.box) < 150 for one in twins
            )
            return "" if is_theirs or text.tag == "h1" else self._rng.choice(SECTION_SCOPES).format(title)
        is_apart = item and not any(item.contains(one) or one.box.shares_line(text.box) for one in twins)
        is_a_peer = item and any((row := describer.item(one)) and row.parent is item.parent for one in twins)
        return self._of_row(title) if is_apart and (is_a_peer or item.role == "row") else ""

    def _of_row(self, key: str) -> str:
        rng, thing = self._rng, self._rng.choice(THINGS)
        named = rng.choice((f"the {key} {thing}", f"{thing} {key}", f'the {thing} "{key}"'))
        return (
            f"{rng.choice(('for', 'of', 'on'))} {named}" if rng.random() < 0.35 else rng.choice(ROW_SCOPES).format(key)
        )

    def _told_apart(self, element: Element, twins: list[Element]) -> str:
        rng, describer, snapshot = self._rng, self._page.describer, self._view.snapshot
        others = [one for one in twins if one is not element]
        item = describer.item(element)
        if item and not any(map(item.contains, others)):
            rows = [describer.item(one) for one in twins]
            is_in_each = (
                all(row and row.parent is item.parent for row in rows) and len(rows) >= len(item.parent.children) - 1
            )
            if is_in_each and rng.random() < 0.25 and (ordinal := _ordinal(item, rows)):
                return f"in the {ordinal} {rng.choice(('row', 'line', 'entry', 'item', 'card'))}"
            theirs = " ".join(describer.text(row) for row in rows if row and row is not item).lower()
            texts = (one.own_text for one in texts_in(snapshot, item) if not element.contains(one))
            if keys := [one for one in texts if len(one) < 40 and one.lower() not in theirs]:
                return self._of_row(rng.choice((keys[0], rng.choice(keys))))
        title, *rest = (next(titles_above(snapshot, one), "") for one in (element, *others))
        return rng.choice(SECTION_SCOPES).format(title) if 0 < len(title) < 40 and title not in rest else ""

    def _absent(self) -> Label | None:
        """A name that shares words with one on the page is the nearer miss."""
        rng, element = self._rng, self._any_control()
        words = self._names[element].split()
        if not self._strangers or not 0 < len(words) < 6:
            return None
        name = rng.choice(self._strangers)
        if rng.random() < 0.6:
            words[rng.randrange(len(words))] = (
                rng.choice(name.split()) if len(words) > 1 else f"{words[0]} {name.split()[-1]}"
            )
            name = " ".join(words)
        opposites = [other for group in lexicon.OPPOSITES if words[0].lower() in group for other in group]
        if opposites and rng.random() < 0.5:
            name = " ".join((rng.choice(opposites).title(), *self._names[element].split()[1:]))
        is_around = all(word in self._page.showing for word in words_of(name).stems) and rng.random() < 0.5
        return (
            self._clause(element, self._called(element, name, exactly=True), "", [], "none")
            if self._is_absent(name) and not is_around
            else None
        )

    def _nameless(self) -> Label | None:
        rng, element = self._rng, self._any_control()
        noun = _noun(element)
        alike = [one for one in self._controls if _noun(one) == noun]
        drawn = drawing_of(element)
        pictures = [names for names, glyphs, _ in lexicon.ICONS if drawn.is_hinted(names) or drawn.glyphs & set(glyphs)]
        colour, choice = colour_name(element.colour), rng.random()
        if noun == "icon" and pictures and choice < 0.7:
            noun = f"{rng.choice(pictures[0][:3])} {rng.choice(('icon', 'button', ''))}"
            alike = [one for one in alike if drawing_of(one).is_hinted(pictures[0]) or one is element]
        elif noun in ("button", "link") and colour not in ("", "black", "white") and choice < 0.4:
            noun, alike = f"{colour} {noun}", [one for one in alike if colour_name(one.colour) == colour]
        if len(alike) == 1:
            return self._clause(element, f"the {noun}", "", alike)
        if rng.random() < 0.12 and not all(act_alike(self._view, element, one) for one in alike):
            return self._clause(element, f"the {noun}", "", alike[:12], "many")
        place = self._place(element)
        is_alone_there = place and [one for one in alike if self._corner(one) == self._corner(element)] == [element]
        scope = (
            place
            if is_alone_there
            else self._beside(element, alike)
            or self._told_apart(element, alike[:40] + [element] * (element not in alike[:40]))
        )
        return self._clause(element, f"the {noun}", scope, [element]) if scope else None

    def _beside(self, element: Element, alike: list[Element]) -> str:
        box = element.box
        texts = [
            one
            for one in self._seen
            if 2 < len(one.own_text) < 30 and not element.contains(one) and one.box.gap(box) < 60
        ]
        text = self._rng.choice(texts) if texts else None
        if not text or sum(one.own_text == text.own_text for one in self._seen) > 1:
            return ""
        if any(
            one is not element and one.box.gap(text.box) < text.box.gap(box) + 25 and not one.contains(text)
            for one in alike
        ):
            return ""
        if text.box.shares_line(box):
            links = ("next to", "beside", "to the right of" if box.x > text.box.x else "to the left of")
        else:
            links = ("under", "below") if box.y > text.box.y else ("above",)
        return f"{self._rng.choice(links)} {text.own_text}"

    def _cell(self) -> Label | None:
        rng, snapshot = self._rng, self._view.snapshot
        cells = [one for one in self._seen if one.own_text and self._view.column(one)]
        if not cells:
            return None
        cell = enclosing(rng.choice(cells), *kinds.CELL_ROLES)
        row, header = enclosing(cell, "row"), self._view.column(cell)
        rows = data_rows(snapshot, enclosing(row, *kinds.TABLE_ROLES)) if row else []
        if row not in rows or len(header.text) > 30:
            return None
        theirs = " ".join(one.text for one in rows if one is not row).lower()
        key = next(
            (
                one.own_text
                for one in texts_in(snapshot, row)
                if len(one.own_text) < 40 and one.own_text.lower() not in theirs
            ),
            "",
        )
        ordinal, chance = _ordinal(row, rows), rng.random()
        if chance < 0.1:
            return _label("sort", rng.choice(("sort by", "order by")), self._spelled(header.text), "", [header])
        if chance < 0.35 and (key or ordinal):
            target = (
                f"the {ordinal} row"
                if ordinal and (not key or rng.random() < 0.4)
                else rng.choice(("the {} row", "{}", "the row for {}")).format(key)
            )
            return _label("contains", "shows", target, "", [row])
        if chance > 0.88 and self._strangers:
            return _label("is", "is", self._spelled(header.text), self._of_row(rng.choice(self._strangers)), [], "none")
        scope = f"in the {ordinal} row" if ordinal and rng.random() < 0.25 else key and self._of_row(key)
        target = rng.choice(("{}", "the {}", "the {} column")).format(self._spelled(header.text))
        return _label("is", "is", target, scope, [cell]) if scope and key not in cell.text else None

    def _labelled(self) -> Label | None:
        """A value beside its label."""
        labels = [one for one in self._seen if one.own_text.endswith(":") or (one.tag in ("dt", "th") and one.own_text)]
        label = self._rng.choice(labels) if labels else None
        value = label and value_beside(self._view.snapshot, label)
        if not value or not value.text or sum(one.own_text == label.own_text for one in labels) > 1:
            return None
        name = label.own_text.strip(" :")
        return (
            _label("is", "is", self._rng.choice(("{}", "the {}")).format(self._spelled(name)), "", [value])
            if name
            else None
        )

    def _region(self) -> Label | None:
        """A page or a dialog is known by its title. The link or button that leads to it is not it."""
        rng = self._rng
        titles = [one for one in self._seen if one.own_text and kinds.is_in_heading(one)]
        dialog = next(filter(kinds.is_dialog, self._seen), None)
        own = [one for one in titles if (dialog.contains(one) if dialog else one.tag == "h1")][:1]
        element = own[0] if own and rng.random() < 0.4 else rng.choice(self._controls)
        name, is_open = element.own_text if element in own else self._names[element], element in own
        is_titled = any(set(words_of(name).senses) & set(words_of(one.text).senses) for one in titles)
        if not 0 < len(name.split()) < 5 or not (is_open or (element.role in ("link", "button") and not is_titled)):
            return None
        if not is_open and (kinds.is_marked_open(element) or (dialog and dialog.contains(element))):
            return None
        is_a_page = not dialog if is_open else rng.random() < 0.4
        noun = rng.choice(("page", "screen", "view") if is_a_page else ("dialog", "modal", "popup", "window", "form"))
        target, right = f"{rng.choice(('the ', ''))}{self._spelled(name)} {noun}", [element, dialog][: 1 + bool(dialog)]
        return _label("page" if is_a_page else "shown", "", target, "", right * is_open, "one" if is_open else "none")

    def _words(self) -> Label | None:
        rng = self._rng
        texts = [one for one in self._seen if 3 < len(one.own_text) < 90 and '"' not in one.own_text]
        if not texts:
            return None
        text, act = rng.choice(texts).own_text, "shown"
        if rng.random() < 0.4 and self._strangers:
            words = text.split()
            at = rng.randrange(len(words))
            words[at] = (
                str(int(words[at]) + 1) if words[at].isdecimal() else rng.choice(rng.choice(self._strangers).split())
            )
            text = " ".join(words)
        if len(text) < 4:
            return None
        right = [one for one in self._seen if find_words(text, one.own_text, any_case=True)]
        quoted = f'"{text}"' if rng.random() < 0.6 else text
        is_a_value = rng.random() < 0.6
        return _label(
            act, "is shown", "" if is_a_value else quoted, "", right, "one" if right else "none", quoted * is_a_value
        )

    def _called(self, element: Element, name: str, *, exactly: bool = False) -> str:
        rng = self._rng
        name = (
            f'"{name}"' if rng.random() < 0.25 else rng.choice((name, name.lower())) if exactly else self._spelled(name)
        )
        if rng.random() < 0.45:
            return name
        noun = (
            element.role
            if element.role in ("button", "link", "tab") and rng.random() < 0.7
            else rng.choice(NOUNS[_act(element)])
        )
        return f"the {rng.choice(IDLE) + ' ' if rng.random() < 0.06 else ''}{name} {noun}"

    def _spelled(self, name: str) -> str:
        """As it may be remembered: with a slip, a synonym, or a word left out that nothing else needs."""
        rng, words, chance = self._rng, name.split(), self._rng.random()
        at = rng.randrange(len(words))
        word, senses = words[at], set(words_of(name).senses)
        groups = [group for group in lexicon.SYNONYMS if any(f" {one} " in f" {name.lower()} " for one in group)]
        if chance < 0.1 and len(word) > 4 and word.isalpha():
            cut = rng.randrange(1, len(word) - 2)
            words[at] = word[:cut] + rng.choice((word[cut + 1] + word[cut], word[cut + 1])) + word[cut + 2 :]
        elif chance < 0.35 and groups:
            old = max((one for one in groups[0] if f" {one} " in f" {name.lower()} "), key=len)
            words = name.lower().replace(old, rng.choice(groups[0])).split()
        elif chance < 0.5 and len(words) > 2:
            fewer = set(words_of(" ".join(words[:at] + words[at + 1 :])).senses)
            words = (
                words[:at] + words[at + 1 :] if all(said >= senses for said in self._said if fewer <= said) else words
            )
        return " ".join(words).lower() if rng.random() < 0.5 else " ".join(words)

    def _corner(self, element: Element) -> tuple[str, str]:
        box, (width, height) = element.box, self._view.snapshot.viewport
        across, down = (box.x + box.width / 2) / width, box.y / height
        return (
            "top" if down < 0.2 else "bottom" if down > 0.75 else "",
            "left" if across < 0.25 else "right" if across > 0.75 else "",
        )

    def _place(self, element: Element) -> str:
        if any(map(kinds.is_dialog, element.ancestors())):
            return self._rng.choice(("in the dialog", "in the modal", "on the popup"))
        down, across = self._corner(element)
        return f"at the {down} {across}".strip() if down else f"on the {across}" if across else ""

    def _far_place(self, element: Element) -> str:
        down, across = self._corner(element)
        far = [OTHER_SIDE[one] for one in (down, across) if one]
        return f"at the {' '.join(far)}" if far and not any(map(kinds.is_dialog, element.ancestors())) else ""

    def _clause(self, element: Element, target: str, scope: str, right: list[Element], found: str = "one") -> Label:
        act = _act(element)
        if self._rng.random() < 0.25 and found != "many":
            check = self._rng.choice(CHECKED_AS[act])
            # A name that no control has may still be shown.
            if check != "shown" or found == "one":
                return _label(check, "", target, scope, right, found)
        value = self._rng.choice(element.options or self._strangers or ("abc",)) if act in ("type", "choose") else ""
        return _label(act, self._rng.choice(CUES[act]), target, scope, right, found, value)


def _act(element: Element) -> str:
    if element.role in ("checkbox", "switch"):
        return "tick"
    return "choose" if kinds.is_select(element) else "type" if kinds.takes_text(element) else "click"


def _noun(element: Element) -> str:
    if _act(element) != "click":
        return NOUNS[_act(element)][0]
    return "icon" if kinds.is_icon(element) else element.role if element.role in ("button", "tab", "radio") else "link"


def _ordinal(element: Element, among: list[Element]) -> str:
    place = among.index(element)
    return "last" if place == len(among) - 1 and place else ORDINALS[place] if place < len(ORDINALS) else ""


def _label(
    act: str, cue: str, target: str, scope: str, right: list[Element], found: str = "one", value: str = ""
) -> Label:
    line, spans = "I", []
    for words in (cue, target.strip(), scope, value):
        spans.append((len(line) + 1, len(line) + 1 + len(words)) if words else None)
        line += f" {words}"
    elements = tuple(one.index for one in right)
    scopes = tuple(filter(None, spans[2:3]))
    return Label(line, act, False, spans[0], spans[1], scopes, spans[3], found=found, elements=elements)
