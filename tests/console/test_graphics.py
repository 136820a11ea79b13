"""Real pixels: what a terminal's answers mean, and what it is sent."""

import base64
import io
import re

import pytest
from PIL import Image

from verotui.console.preview.graphics import Graphics, encoded
from verotui.console.terminal import graphics_in


@pytest.mark.parametrize(
    ("heard", "expected"),
    [
        (b"\x1b_Gi=1;OK\x1b\\\x1b[6;18;9t\x1b[?62;c", Graphics("kitty", (9, 18))),
        (b"\x1b[6;13;6t\x1b[?63;1;2;4;6;9c", Graphics("sixel", (6, 13))),
        (b"\x1b[6;13;6t\x1b[?64;1;2;6;9;42c", None),
        (b"\x1b_Gi=1;ENOTSUPPORTED\x1b\\\x1b[?1;2c", None),
        (b"", None),
    ],
)
def test_what_a_terminal_can_show(heard, expected):
    assert graphics_in(heard) == expected


def test_kitty_gets_the_whole_picture_in_small_chunks():
    image = Image.effect_mandelbrot((600, 400), (-2, -1, 1, 1), 90).convert("RGB")
    chunks = re.findall(r"m=(\d);([^\x1b]*)", encoded(image, Graphics("kitty", (10, 20)), 60, 20).upload)
    assert [more for more, _ in chunks] == ["1"] * (len(chunks) - 1) + ["0"] and len(chunks) > 1
    assert max(len(data) for _, data in chunks) <= 4096
    assert Image.open(io.BytesIO(base64.b64decode("".join(data for _, data in chunks)))).size == (600, 400)


def test_sixels_draw_each_band_once_for_each_colour():
    image = Image.new("RGB", (8, 12), "red")
    image.paste("blue", (0, 9, 8, 12))
    sent = encoded(image, Graphics("sixel", (8, 12)), 1, 1).show
    red, blue = (re.search(rf"#(\d+);2;{ink}", sent)[1] for ink in ("100;0;0", "0;0;100"))
    first, second = re.sub(r"#\d+;2;\d+;\d+;\d+", "", sent).removeprefix('\x1bP0;1q"1;1;8;12')[:-2].split("-")
    assert (first, set(second.split("$"))) == (f"#{red}!8~", {f"#{red}!8F", f"#{blue}!8w"})
