"""What a writer of blind steps is given: screenshots to write from, and numbered elements to label with afterwards."""

import shutil
from pathlib import Path

from PIL import Image, ImageDraw

from training.pages import Page, about, load_pages
from training.recorder import screenshot_path
from verotui.model.elements import Element

WHOLES = ("row", "dialog", "alertdialog", "table", "grid", "list", "listitem", "img", "alert", "status", "heading")
SHAPES = ("svg", "rect", "circle", "ellipse", "polygon", "path", "canvas", "iframe", "form", "nav", "aside")
STATES = ("checked", "unchecked", "disabled", "selected", "current", "expanded", "collapsed", "focused", "readonly")
LONGEST_TEXT = 70


def write_sheets(app: str, folder: Path, names: tuple[str, ...]) -> None:
    pages = [page for page in load_pages(app).values() if not names or page.name in names]
    (folder / "labelling").mkdir(parents=True, exist_ok=True)
    index = [f"{about(app)['name']}: {about(app)['is']}", ""]
    for page in pages:
        index.append(
            f"{page.name}.png | just done: {page.after} | tab title: {page.snapshot.title} | {page.snapshot.url}"
        )
        shutil.copy(screenshot_path(app, page.name), folder)
        listed = [one for one in page.snapshot.elements if _is_listed(page, one)]
        (folder / "labelling" / f"{page.name}.txt").write_text("".join(map(_line, listed)), encoding="utf-8")
        _numbered(screenshot_path(app, page.name), listed).save(folder / "labelling" / f"{page.name}.png")
    (folder / "pages.txt").write_text("\n".join(index) + "\n", encoding="utf-8")
    shutil.copy(Path(__file__).with_name("LABELS.md"), folder / "labelling")


def _is_listed(page: Page, element: Element) -> bool:
    """By its markup alone, so that the list does not depend on what verotui takes for a candidate."""
    box, flags, parent = element.box, element.flags, element.parent
    width, height = page.snapshot.viewport
    if box.right < 0 or box.bottom < 0 or box.x >= width or box.y >= height or not parent or element.tag == "body":
        return False
    # A menu may lie over the middle of a thing whose words can still be read.
    cover = int(element.attributes.get(":covered-by", 0))
    if cover and page.snapshot.elements[cover - 1].box.area < 0.25 * width * height:
        flags -= {"covered"}
    if not flags.isdisjoint(("control", "clickable")):
        return flags.isdisjoint(("covered", "clipped")) or element.tag == "input"
    if not flags.isdisjoint(("covered", "clipped", "faint", "invisible")) or not box.area:
        return False
    # The words or the one picture of a control are that control.
    owner = next((up for up in list(element.ancestors())[:3] if "control" in up.flags), None)
    if owner and (element.text == owner.text or (not element.text and box.height > 0.4 * owner.box.height)):
        return False
    if element.role == "listitem" and len(element.children) == 1 and not element.own_text:
        return False
    is_a_box = (bool(element.ground) or "boxed" in flags) and element.role != "cell" and box != parent.box
    is_repeated = element.tag == "div" and len(element.children) > 1 and _has_twins(element)
    is_whole = element.role in WHOLES or (element.tag in SHAPES and box.width > 5 and box.height > 5)
    return bool(element.own_text or element.icon or is_a_box or is_repeated or is_whole)


def _has_twins(element: Element) -> bool:
    kind = element.attributes.get("class")
    return sum(one.attributes.get("class") == kind for one in element.parent.children) > 2


def _line(element: Element) -> str:
    box = element.box
    is_whole = not element.own_text and "control" not in element.flags
    size = f" {box.width}x{box.height}" if is_whole else ""
    text = (element.text or element.name)[: LONGEST_TEXT // 2 if is_whole else LONGEST_TEXT]
    value = f" ={element.value[:LONGEST_TEXT]!r}" if element.value else ""
    options = f" options: {' / '.join(element.options[:12])}" if element.options else ""
    states = "".join(f" [{state}]" for state in STATES if state in element.flags)
    centre = f"{box.x + box.width / 2:.0f},{box.y + box.height / 2:.0f}"
    return (
        f"{element.index} {element.role or element.tag} {centre}{size} {text}{value}{options}{states}".rstrip() + "\n"
    )


def _numbered(screenshot: Path, listed: list[Element]) -> Image.Image:
    picture = Image.open(screenshot).convert("RGB")
    draw = ImageDraw.Draw(picture)
    for element in listed:
        box = element.box
        if not element.text and "long" not in element.flags:
            draw.rectangle((box.x, box.y, box.right, box.bottom), outline="magenta")
            corner = (max(box.x, 0), max(box.y - 10, 0))
            draw.rectangle(draw.textbbox(corner, str(element.index), font_size=11), fill="yellow")
            draw.text(corner, str(element.index), fill="black", font_size=11)
    return picture
