"""A snapshot with what matching derives from it, worked out once and only when asked for."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from verotui.language.words import code_words, words_of
from verotui.model.descriptions import Precedent
from verotui.model.elements import Element, Snapshot
from verotui.model.selectors import Selector
from verotui.page.drawings import Drawing, drawing_of
from verotui.page.kinds import CELL_ROLES, TABLE_ROLES, hints, is_control, is_field, is_interactive
from verotui.page.labels import SECONDARY, STATES_ALONE, caption_of, labels_of
from verotui.page.structure import card_of, enclosing, headers_of, is_header_cell, region_of, titles_above

# How alike in meaning a text is to each of several others, from 0 to 1.
Similarity = Callable[[str, Sequence[str]], Sequence[float]]
# "The customer link" is the link in that column, but the header itself is the plainer meaning.
BY_COLUMN = 0.88


class View:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.elements = snapshot.elements
        self.given: dict[Selector, list[Element]] = {}
        """What each selector that the tester wrote matches."""
        self.typed_in: Element | None = None
        """The field that the last step gave a value."""
        self.recent: Element | None = None
        """What "it" means."""
        self._places: dict[Element, dict[str, int]] = {}
        self.fresh: frozenset[Element] = frozenset()
        """What the last action brought into sight."""
        self.pictured: dict[Element, str] = {}
        """What the pictures of nameless icons show, if they have been looked at."""
        self.is_popup = False
        self.similarity: Similarity | None = None
        self.precedents: Callable[[Sequence[str]], Sequence[Precedent]] = lambda _: ()
        """What memory holds for the elements of these names."""
        self.derived: dict[type, Any] = {}
        """What higher layers have worked out from it, by their own class."""
        self._captions: dict[Element, Element | None] = {}
        self._headers: dict[Element, list[Element]] = {}
        self._surroundings: dict[Element, frozenset[str]] = {}

    @cached_property
    def _by_ref(self) -> dict[int, Element]:
        return {element.ref: element for element in self.elements}

    def by_ref(self, ref: int) -> Element | None:
        return self._by_ref.get(ref)

    def icon_of(self, element: Element) -> str:
        return f"{element.icon} {self.pictured.get(element, '')}".strip()

    @cached_property
    def _has_loose_labels(self) -> bool:
        return any(one.tag == "label" and not one.controls for one in self.elements)

    def caption(self, element: Element) -> Element | None:
        if element not in self._captions:
            needs_one = (not element.label or STATES_ALONE.fullmatch(element.label)) and (
                is_field(element)
                or ("aria-haspopup" in element.attributes and is_interactive(element) and self._has_loose_labels)
                or (is_interactive(element) and "slider" in hints(element))
            )
            self._captions[element] = caption_of(self.snapshot, element) if needs_one else None
        return self._captions[element]

    def column(self, element: Element) -> Element | None:
        """The header above the cell that holds the element."""
        cell = enclosing(element, *CELL_ROLES)
        table = cell and enclosing(cell, *TABLE_ROLES)
        if not cell or not table or is_header_cell(cell):
            return None
        if table not in self._headers:
            self._headers[table] = [header for header in headers_of(self.snapshot, table) if header.text]
        middle = cell.box.x + cell.box.width / 2
        above = [
            one
            for one in self._headers[table]
            if one.box.x <= middle <= one.box.right and one.box.width >= 0.6 * cell.box.width
        ]
        return min(above, key=lambda header: header.box.width, default=None)

    @cached_property
    def labelled(self) -> dict[str, list[tuple[Element, float]]]:
        """Each text that names something, and what it names."""
        index: dict[str, dict[Element, float]] = defaultdict(dict)
        for element in self.elements:
            if (
                element.own_text
                or element.name
                or is_interactive(element)
                or element.role
                or "title" in element.attributes
            ):
                named = self.owner(element)
                for text, weight in labels_of(self.snapshot, element, self.caption(element)):
                    if named is element or not element.own_text:
                        index[text][named] = max(
                            weight * (1 if named is element else SECONDARY), index[text].get(named, 0)
                        )
                if is_field(element) and (header := self.column(element)):
                    index[header.text].setdefault(element, SECONDARY)
                elif element.role == "link" and (header := self.column(element)):
                    index[header.text].setdefault(element, BY_COLUMN)
        return {text: list(named.items()) for text, named in index.items()}

    def sharing_a_word(self, name: str) -> list[str]:
        """Those of the `labelled` texts, in their order."""
        return [text for _, text in sorted({one for key in words_of(name).keys for one in self._by_key.get(key, ())})]

    @cached_property
    def _by_key(self) -> dict[str, list[tuple[int, str]]]:
        index = defaultdict(list)
        for entry in enumerate(self.labelled):
            for key in words_of(entry[1]).keys:
                index[key].append(entry)
        return index

    @cached_property
    def drawings(self) -> dict[Element, Drawing]:
        pictured = (one for one in self.elements if one.icon or 0 < len(one.text) <= 3)
        return {one: drawing_of(one) for one in pictured if self.owner(one) is one and not is_field(one)}

    @cached_property
    def by_column(self) -> dict[str, list[Element]]:
        cells: dict[str, list[Element]] = defaultdict(list)
        for element in self.elements:
            if element.role in CELL_ROLES and (header := self.column(element)):
                cells[header.text].append(element)
        return cells

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(word for text in self.labelled for word in words_of(text).plain)

    @cached_property
    def subject(self) -> frozenset[str]:
        """What the page as a whole is about."""
        main, second = ([one.text for one in self.elements if one.tag == tag] for tag in ("h1", "h2"))
        titles = [self.snapshot.title, *main[:3], *(second if len(second) == 1 else ())]
        return _keys(" ".join((*titles, *code_words(self.snapshot.url.partition("//")[2].partition("/")[2]))))

    def owner(self, element: Element) -> Element:
        """The control whose words or picture this is, if any."""
        if is_control(element):
            return element
        for outer in islice(element.ancestors(), 5):
            if is_control(outer) and (outer.role == "radio" or not is_field(outer)) and outer.role != "treeitem":
                return outer
        return element

    def surroundings(self, element: Element) -> frozenset[str]:
        """The words that can account for a word of the step that the element's label lacks."""
        if element not in self._surroundings:
            self._surroundings[element] = frozenset().union(*(words_of(text).keys for text in self._around(element)))
        return self._surroundings[element]

    def _first_places(self, rows: Element) -> dict[str, int]:
        """The leftmost column in which each text stands."""
        if rows not in self._places:
            cells = sorted((cell for row in rows.children for cell in row.children), key=lambda cell: -cell.place)
            self._places[rows] = {cell.text: cell.place for cell in cells}
        return self._places[rows]

    def _around(self, element: Element) -> Iterator[str]:
        texts = [element.name, element.text, element.icon and " ".join(code_words(element.icon))]
        texts += islice(titles_above(self.snapshot, element), 6)
        texts += (header.text for header in filter(None, (self.column(element), self.caption(element))))
        region = region_of(self.snapshot, element)
        if region.role == "row" and region.parent and region.text:
            # A name that has a row of its own, further left, is only mentioned here.
            places = self._first_places(region.parent)
            texts += (cell.text for cell in region.children if places.get(cell.text) == cell.place)
            texts.append(region.own_text)
        elif region.role == "listitem":
            texts.append(region.text)
        elif len(region.text) < 120 and sum(map(is_control, self.snapshot.inside(region))) < 2:
            texts.append(card_of(self.snapshot, element, region).text)
        for outer in islice(element.lineage(), 12):
            texts.append(" ".join((*hints(outer), outer.role, *code_words(outer.attributes.get("name", "")))))
        return filter(None, texts)


def _keys(text: str) -> frozenset[str]:
    """Past the cache, which a page's titles and addresses would only fill."""
    return words_of.__wrapped__(text).keys
