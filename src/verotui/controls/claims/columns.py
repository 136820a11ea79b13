"""A selector can find a column only by its place, so a saved check first sees that the header is still there."""

import re

from verotui.controls.claims.sightings import words_seen
from verotui.controls.claims.verdicts import ANY_ONE, confirm_also
from verotui.controls.drivers.arranging import column_cells
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.matching import kinds
from verotui.matching.selectors import in_frame
from verotui.matching.strategies import css_of, quote
from verotui.matching.structure import enclosing, is_header_cell, texts_in
from verotui.matching.text_links import text_pattern
from verotui.model import statements as st
from verotui.model.elements import Element
from verotui.model.selectors import Selector


def header_at(element: Element) -> Element | None:
    """The header of a column, if the element is that header or lies in it."""
    cell = enclosing(element, *kinds.CELL_ROLES)
    return cell if cell and is_header_cell(cell) and enclosing(cell, *kinds.TABLE_ROLES) else None


def _place(cell: Element) -> str:
    index = cell.attributes.get("aria-colindex")
    return f"[aria-colindex={quote(index)}]" if index else f":nth-child({cell.position})"


def cells_under(step: Step, sight: Sight, header: Element) -> str:
    table = enclosing(header, *kinds.TABLE_ROLES)
    # A fixed head may be a table of its own.
    has_body = table and any(
        one.role in ("cell", "gridcell") and not is_header_cell(one) for one in sight.inside(table)
    )
    scope = f"{step.chain(sight, table)} >> " if table and has_body else ""
    # A header that spans columns puts those after it out of step with their cells.
    place = _place(next(iter(column_cells(sight, header)), header))
    return f"{scope}:is(td, [role=cell], [role=gridcell]){place}"


async def confirm_column(step: Step, sight: Sight, element: Element, chain: Selector | str) -> None:
    """`chain` is the saved way to the element. One that names the cell by other means needs no such check."""
    header = header_at(element) or sight.view.column(element)
    title = header and next(texts_in(sight.snapshot, header), None)
    if not header or not title or not any(place in str(chain) for place in (":nth-child(", "aria-colindex", "xpath=/")):
        return
    table = enclosing(header, *kinds.TABLE_ROLES)
    headers = [one for one in sight.elements if one.text == header.text and is_header_cell(one)]
    place = f"{css_of(header) if 'role' in header.attributes else header.tag}{_place(header)} >> "
    if table and len(headers) > 1:
        scope = f"{step.chain(sight, table)} >> {place}"
    else:
        scope = in_frame(place, header, sight.snapshot, step.settings.test_id_attributes)
    # A count or a sorting arrow may come and go beside its words.
    words, name = re.sub(r"\s*\(\d+\)|[^\w)%]+$", "", title.own_text) or title.own_text, f"{title.own_text} header"
    alone = text_pattern(words, any_case=True, alone=True).replace("$/i", "([(][0-9]+[)])?[^!-~]*$/i")
    loosely = st.VerifyState(step.css(f"{scope}{alone} >> {ANY_ONE}", name), "visible")
    await confirm_also(step, loosely, *words_seen(step, scope, title, title.own_text, name))
