"""Icons that neither a name nor a class explains. A small fitted network says what their pictures show."""

from collections.abc import Mapping
from functools import cache
from itertools import islice

import numpy as np
from PIL import Image

from verotui.language.vectors import Floats
from verotui.language.weights import folder, network
from verotui.language.words import code_words
from verotui.model.elements import Element, Snapshot
from verotui.page.view import View

PIXELS = 20
SMALLEST, LARGEST = 6, 48
# One picture has several names, such as pencil and edit, which share its probability.
LIKELY = 0.2


@cache
def _names() -> list[str]:
    """The network's last answer, which has no name, is for anything else."""
    return (folder() / "icons.txt").read_text(encoding="utf-8").split()


@cache
def _first_words() -> frozenset[str]:
    return frozenset(name.partition("-")[0] for name in _names())


def is_a_nameless_icon(element: Element, snapshot: Snapshot) -> bool:
    box, (width, height) = element.box, snapshot.viewport
    is_small = SMALLEST < box.width <= LARGEST and SMALLEST < box.height <= LARGEST and not element.children
    if not is_small or box.x < 0 or box.y < 0 or box.right > width or box.bottom > height:
        return False
    is_named = any(any(map(str.isalnum, one.name + one.text)) for one in islice(element.lineage(), 2))
    is_a_shape = element.tag != "svg" and any(up.tag == "svg" for up in element.ancestors())
    return not (is_named or is_a_shape) and element.flags.isdisjoint(("covered", "faint", "hidden"))


def is_unexplained(element: Element) -> bool:
    said = code_words(" ".join(one.icon for one in islice(element.lineage(), 2)))
    return element.tag != "input" and _first_words().isdisjoint(said)


def ink_of(picture: Image.Image) -> Floats:
    """Whatever its colours and margins: 0 for the ground and 1 for the strongest stroke, filling a square."""
    grey = np.asarray(picture.convert("L"), dtype=np.float32)
    ink = np.abs(grey - np.median([*grey[0], *grey[-1], *grey[:, 0], *grey[:, -1]]))
    rows, columns = np.nonzero(ink > max(0.3 * ink.max(), 16))
    square = np.zeros((PIXELS, PIXELS), dtype=np.float32)
    if len(rows):
        ink = ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1] / ink.max()
        height, width = (max(1, round(side * PIXELS / max(ink.shape))) for side in ink.shape)
        top, left = (PIXELS - height) // 2, (PIXELS - width) // 2
        square[top : top + height, left : left + width] = np.asarray(Image.fromarray(ink).resize((width, height)))
    return square


def name_icons(view: View, pictures: Mapping[Element, Image.Image]) -> None:
    """Tells the view what each icon shows, and so the button that holds only that."""
    inks = {element: ink for element, picture in pictures.items() if (ink := ink_of(picture)).any()}
    answers = network("icons").run(None, {"inks": np.stack(list(inks.values()))})[0] if inks else ()
    for element, chances in zip(inks, answers, strict=True):
        words = " ".join(_names()[at] for at in np.argsort(-chances[:-1])[:2] if chances[at] > LIKELY)
        is_alone = element.parent is not None and len(element.parent.children) == 1
        view.pictured |= dict.fromkeys(islice(element.lineage(), 1 + is_alone), words)
