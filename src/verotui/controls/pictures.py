"""Looks at the pictures of icons that have no name. Only a step that needs the models pays for the screenshot."""

import io
from contextlib import suppress

from playwright.async_api import Error, Page

from verotui.page.view import View

TIMEOUT_MS = 1500


async def see_pictures(tab: Page, view: View) -> None:
    if view.pictured:
        return
    from PIL import Image

    from verotui.page.icons import is_a_nameless_icon, is_unexplained, name_icons

    icons = [one for one in view.elements if is_a_nameless_icon(one, view.snapshot) and is_unexplained(one)]
    if icons:
        with suppress(Error):
            # It is never stored, so no secret needs painting over.
            picture = Image.open(io.BytesIO(await tab.screenshot(caret="initial", scale="css", timeout=TIMEOUT_MS)))
            name_icons(
                view, {one: picture.crop((one.box.x, one.box.y, one.box.right, one.box.bottom)) for one in icons}
            )
