"""Real pixels in a terminal, by kitty's protocol or as sixels. Both are plain bytes, and so pass over SSH."""

from __future__ import annotations

import base64
import io
import re
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

# Any number would do. With one image under one id, each new picture takes the place of the last.
KITTY_ID = 8642
KITTY_HIDE = f"\x1b_Ga=d,d=i,i={KITTY_ID},q=2\x1b\\"
_KITTY_CHUNK = 4096
_COLOURS = 128
_SIXEL_ROWS = 6


class Graphics(NamedTuple):
    protocol: Literal["kitty", "sixel"]
    cell: tuple[int, int]
    """In pixels."""


class Picture(NamedTuple):
    upload: str
    """To send once."""
    show: str
    """To send with the cursor at its top left, whenever its cells have been drawn."""


def encoded(image: Image, graphics: Graphics, columns: int, rows: int) -> Picture:
    from PIL.Image import Dither, Quantize

    few = image.quantize(_COLOURS, Quantize.FASTOCTREE, dither=Dither.NONE)
    if graphics.protocol == "sixel":
        return Picture("", _sixels(few))
    few.save(png := io.BytesIO(), "PNG")
    data = base64.b64encode(png.getvalue()).decode()
    chunks = [data[at : at + _KITTY_CHUNK] for at in range(0, len(data), _KITTY_CHUNK)]
    upload = "".join(
        f"\x1b_G{f'a=t,f=100,i={KITTY_ID},' * (not at)}q=2,m={int(at < len(chunks) - 1)};{chunk}\x1b\\"
        for at, chunk in enumerate(chunks)
    )
    return Picture(upload, f"\x1b_Ga=p,i={KITTY_ID},p=1,c={columns},r={rows},C=1,q=2\x1b\\")


def _sixels(image: Image) -> str:
    """A character is a column of six pixels in one colour, and a band is drawn once for each colour that it has."""
    import numpy as np

    pixels, palette = np.asarray(image), image.getpalette() or []
    inks = (
        f"#{one};2;" + ";".join(str(round(part / 2.55)) for part in palette[3 * one : 3 * one + 3])
        for one in np.unique(pixels).tolist()
    )
    bands, bits = [], 1 << np.arange(_SIXEL_ROWS)
    for top in range(0, len(pixels), _SIXEL_ROWS):
        band, passes = pixels[top : top + _SIXEL_ROWS], []
        for colour in np.unique(band).tolist():
            letters = (63 + bits[: len(band)] @ (band == colour)).astype(np.uint8).tobytes().decode().rstrip("?")
            passes.append(f"#{colour}" + re.sub(r"(.)\1{3,}", lambda run: f"!{len(run[0])}{run[1]}", letters))
        bands.append("$".join(passes))
    return f'\x1bP0;1q"1;1;{image.width};{image.height}{"".join(inks)}{"-".join(bands)}\x1b\\'
