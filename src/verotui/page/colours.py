"""What a person would call a CSS colour."""

import colorsys
import re

from verotui.model.elements import Element

# The largest hue of each colour, in degrees.
HUES = (
    (15, "red"),
    (42, "orange"),
    (68, "yellow"),
    (170, "green"),
    (190, "teal"),
    (255, "blue"),
    (295, "purple"),
    (340, "pink"),
    (361, "red"),
)
LOOK_ALIKES = {"teal": {"green", "blue"}, "purple": {"violet"}, "grey": {"gray"}, "orange": {"yellow"}}


def colour_name(css: str) -> str:
    parts = [float(part) / 255 for part in re.findall(r"[\d.]+", css)[:3]]
    if lch := re.match(r"oklch\(([\d.]+) ([\d.]+) ([\d.]+)", css):
        # OKLCH hues run about 25 degrees ahead of the HSL ones below.
        light, saturation, hue = float(lch[1]), float(lch[2]) * 4, (float(lch[3]) - 25) % 360 / 360
    elif css.startswith("rgb") and len(parts) == 3:
        hue, light, saturation = colorsys.rgb_to_hls(*parts)
    else:
        return ""
    if saturation < 0.2 or not 0.1 < light < 0.96:
        return "black" if light < 0.22 else "white" if light > 0.96 else "grey"
    return next(name for limit, name in HUES if hue * 360 < limit)


def has_colour(element: Element, colour: str) -> bool:
    name = colour_name(element.colour)
    return colour == name or colour in LOOK_ALIKES.get(name, ())
