"""Gives each recorded element a well-named field on the page for its URL, reusing what the project already has."""

import re
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from verotui.model.program import Action, Field, Page, PageActions, Perform, ReturnReading
from verotui.model.results import RecordedElement
from verotui.model.selectors import By, FieldRef, Selector
from verotui.model.statements import Reading
from verotui.project.fingerprints import FieldRecord, read_records, records_path
from verotui.redaction import HIDDEN
from verotui.vero.names import camel_case, pascal_case, unused, words_of
from verotui.vero.program import Program
from verotui.vero.writer import write_selector

MAX_FIELD_WORDS = 6
PAGE_NAME_SEGMENTS = 2

_IDENTIFIER = re.compile(
    rf".*{HIDDEN}.*|" r".*\d{8}.*|\d+|[0-9a-f-]{16,}|[A-Z]{1,4}-?\d{3,}|(?=.*\d.*\d.*\d)[\w-]{20,}"
)
_ROLE_WORDS = {
    **dict.fromkeys(("textbox", "searchbox", "spinbutton"), "input"),
    **dict.fromkeys(("combobox", "listbox"), "select"),
    **dict.fromkeys(("menuitem", "menuitemcheckbox", "menuitemradio", "treeitem", "listitem"), "item"),
    **dict.fromkeys(("columnheader", "rowheader"), "header"),
    **dict.fromkeys(("", "generic", "paragraph", "none", "presentation"), "text"),
    "gridcell": "cell",
    "img": "image",
}


def _fit(pattern: str, path: str) -> int:
    """How closely a URL pattern names a path: 0 for not at all, most for exactly."""
    core = pattern.removeprefix("*").removesuffix("*")
    match pattern.startswith("*"), pattern.endswith("*"):
        case False, False:
            return len(path) + 2 if path == pattern else 0
        case False, True:
            # The list at /orders/ is not one of the /orders/* pages.
            fits = path.startswith(core) and not (path == core and core.endswith("/"))
        case True, False:
            fits = path.endswith(core)
        case _:
            fits = core in path
    return len(core) + 1 if fits else 0


def _new_page(path: str) -> tuple[str, str]:
    """A name and a pattern. `/orders/17` stands for every order."""
    segments = [segment for segment in path.split("/") if segment]
    first_id = next((place for place, segment in enumerate(segments) if _IDENTIFIER.fullmatch(segment)), None)
    named = [re.sub(r"\.\w{2,5}$", "", unquote(segment)) for segment in segments[:first_id]]
    words = " ".join([word for word in named if word != "index"][-PAGE_NAME_SEGMENTS:])
    if first_id == 0 and HIDDEN in path:
        return "DetailPage", "/*"
    if not first_id:
        return pascal_case(f"{words if words_of(words) else 'home'} page", "Site"), path
    return pascal_case(f"{words} detail page", "Site"), f"/{'/'.join(segments[:first_id])}/*"


def _field_name(selector: Selector, element: RecordedElement | None) -> str:
    if element:
        text, role = element.words, element.role
    else:
        text = str(selector.name or selector.value)
        quoted = re.findall(r'"([^"]+)"', text) if selector.by in (By.CSS, By.XPATH) else []
        text, role = " ".join(quoted) or text, str(selector.value) if selector.by is By.ROLE else "element"
    words = [word.lower() for word in words_of(re.sub(r"\w*\d{8}\w*", "", text))]  # That is new in every run.
    # In "Order 1041 Bob Martinez Delete" the end says what it is, and the start which one.
    if len(words) > MAX_FIELD_WORDS:
        words = words[: MAX_FIELD_WORDS - 2] + words[-2:]
    kind = _ROLE_WORDS.get(role, role)
    return camel_case(" ".join(words if words[-1:] == [kind] else [*words, kind]), "the")


def _is_the_same(record: FieldRecord | None, element: RecordedElement | None) -> bool:
    """One button may say "Enable" and then "Disable". Each needs a fingerprint, and so a field, of its own."""
    old, new = record.fingerprint if record else None, element.fingerprint if element else None
    if old is None or new is None or not (old.name and new.name):
        return True
    return re.sub(r"\d+", "", old.name) == re.sub(r"\d+", "", new.name)


class PageBook:
    """Changes no file: `pages` and `actions` hold the result, for the project's own and for new ones."""

    def __init__(self, program: Program) -> None:
        self.program = program
        # Text cannot be spliced into an outline, so its pages are only kept from clashing.
        self.pages = {name: page for name, page in program.pages.items() if not program.homes[name].outline}
        self.actions: dict[str, PageActions] = {}
        self.new_records: dict[str, dict[str, FieldRecord]] = {}
        self._saved_records: dict[str, dict[str, FieldRecord]] = {}

    def field_for(self, selector: Selector, url: str, element: RecordedElement | None) -> FieldRef:
        page = self.page_for(element.url if element and element.url else url)
        records = self.saved_records(page.name) | self.new_records.get(page.name, {})
        alike = (field.name for field in page.fields if field.selector == selector)
        name = next((name for name in alike if _is_the_same(records.get(name), element)), None)
        name = name or self._edited_field(page, selector, element)
        if name is None:
            taken = {member.name for members in (page.fields, page.constants, page.actions) for member in members}
            name = unused(_field_name(selector, element), taken)
            self.pages[page.name] = replace(page, fields=(*page.fields, Field(name, selector)))
            is_recorded = False
        else:
            is_recorded = name in self.saved_records(page.name) or name in self.new_records.get(page.name, {})
        if element and not is_recorded:
            self.new_records.setdefault(page.name, {})[name] = FieldRecord.of(element)
        return FieldRef(page.name, name)

    def reader_of(self, field: FieldRef, reading: Reading) -> Perform:
        """Vero reads an element only through an action."""
        owner = self.actions_for(str(field.page))
        body = (ReturnReading(FieldRef(None, field.field), reading),)
        action = next((action for action in owner.actions if (action.body, action.parameters) == (body, ())), None)
        if action is None:
            name = unused(f"{reading}Of{field.field[0].upper()}{field.field[1:]}", {a.name for a in owner.actions})
            action = Action(name, (), body, "FLAG" if reading == "visible" else "TEXT")
            self.actions[owner.name] = replace(owner, actions=(*owner.actions, action))
        return Perform(owner.name, action.name)

    def saved_records(self, page: str) -> dict[str, FieldRecord]:
        if page not in self._saved_records:
            home = self.program.homes.get(page)
            self._saved_records[page] = read_records(records_path(home.path, page)) if home else {}
        return self._saved_records[page]

    def _edited_field(self, page: Page, selector: Selector, element: RecordedElement | None) -> str | None:
        """The field that was recorded from this same element, and whose selector was since improved by hand."""
        if element is None or element.fingerprint is None:
            return None
        now, records = element.fingerprint, self.saved_records(page.name)
        for field in page.fields:
            record = records.get(field.name)
            then = record.fingerprint if record and record.selector == write_selector(selector) else None
            if then and (then.role, then.name, then.row) == (now.role, now.name, now.row):
                return field.name
        return None

    def page_for(self, url: str) -> Page:
        path = (urlsplit(url).path if url.startswith(("http", "file")) else "") or "/"
        fits = [(max((_fit(one, path) for one in page.patterns), default=0), page) for page in self.pages.values()]
        fit, page = max(fits, key=lambda pair: pair[0], default=(0, None))
        if fit and page:
            return page
        name, pattern = _new_page(path)
        name = self._unused_owner(name)
        self.pages[name] = Page(name, (pattern,))
        return self.pages[name]

    def actions_for(self, page: str) -> PageActions:
        for owner in {**self.program.owners, **self.actions}.values():
            home = self.program.homes.get(owner.name)
            if isinstance(owner, PageActions) and owner.page == page and not (home and home.outline):
                return self.actions.setdefault(owner.name, owner)
        name = self._unused_owner(f"{page}Actions")
        return self.actions.setdefault(name, PageActions(name, page))

    def _unused_owner(self, name: str) -> str:
        """Names become file names, and some file systems ignore case."""
        taken = {other.lower() for other in (*self.program.owners, *self.pages, *self.actions)}
        return name + unused(name.lower(), taken)[len(name) :]
