"""What a writer of blind cases is given: a screenshot for each move, with a ring around its element."""

import asyncio
import io
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.async_api import Error, Page

from training.cases import Case, begun, execute, holds, load_cases
from training.recorder import SETTLE_SECONDS, VIEWPORT
from training.servers import served
from verotui.browser.launch import Launcher
from verotui.settings import Settings


async def _frame(page: Page, move: dict[str, str], path: Path) -> None:
    element = eval(move["on"], {"page": page})
    await element.scroll_into_view_if_needed()
    box, picture = await element.bounding_box(), Image.open(io.BytesIO(await page.screenshot())).convert("RGB")
    corners = (box["x"] - 4, box["y"] - 4, box["x"] + box["width"] + 4, box["y"] + box["height"] + 4)
    ImageDraw.Draw(picture).rectangle(corners, outline="magenta", width=3)
    picture.save(path)


async def _play(case: Case, page: Page, folder: Path) -> str:
    """What is wrong with the case, if anything."""
    if await holds(case, page):
        return "its check holds before any move"
    captions = []
    for number, move in enumerate(case.moves, 1):
        await _frame(page, move, folder / f"{case.id}-{number}.png")
        captions.append(f"{case.id}-{number}.png | {move.get('do', 'expectation')}\n")
        if "do" in move:
            await execute(f"await ({move['on']}).{move['do']}", page)
            await asyncio.sleep(SETTLE_SECONDS)
    (folder / f"{case.id}.txt").write_text("".join(captions), encoding="utf-8")
    return "" if await holds(case, page) else "its check does not hold after its moves"


async def _write(app: str, address: str, folder: Path, ids: tuple[str, ...]) -> None:
    launcher = Launcher(Settings(base_url=address, viewport=VIEWPORT))
    try:
        for case in (one for one in load_cases(app) if not ids or one.id in ids):
            try:
                async with begun(case, launcher, address) as session:
                    problem = await _play(case, session.tabs.page, folder)
            except Error as error:
                problem = error.message[:400]
            print(f"{case.id}: {problem or 'proved'}", flush=True)
    finally:
        await launcher.close()


def write_storyboards(app: str, folder: Path, ids: tuple[str, ...]) -> None:
    """This also proves each case: its moves make its check true."""
    folder.mkdir(parents=True, exist_ok=True)
    with served(app) as address:
        asyncio.run(_write(app, address, folder, ids))
