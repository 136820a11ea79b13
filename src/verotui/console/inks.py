"""The console's theme, and the few text styles that every pane draws with."""

from dataclasses import dataclass
from functools import cache

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

THEME = Theme(
    name="verotui",
    primary="#87afff",
    secondary="#af87ff",
    accent="#ffaf5f",
    success="#87d787",
    warning="#ffd75f",
    error="#ff8787",
    foreground="#dadada",
    background="#1c1c1c",
    surface="#1c1c1c",
    panel="#303030",
)


@dataclass(frozen=True)
class Inks:
    muted: Style
    good: Style
    bad: Style
    notice: Style
    key: Style
    name: Style
    selected: Style


@cache
def _inks(foreground: str, background: str, good: str, bad: str, notice: str, key: str, name: str) -> Inks:
    def ink(colour: str) -> Style:
        return Style(color=Color.parse(colour).rich_color)

    paper, words = Color.parse(background), Color.parse(foreground)
    # The terminal's own colours are unknown, so they cannot be blended.
    own = paper.ansi is not None or words.ansi is not None
    return Inks(
        muted=Style(dim=True) if own else Style(color=words.blend(paper, 0.38).rich_color),
        good=ink(good),
        bad=ink(bad),
        notice=ink(notice),
        key=ink(key) + Style(bold=True),
        name=ink(name),
        selected=Style(bold=True, bgcolor=None if own else paper.blend(words, 0.14).rich_color),
    )


def inks_of(variables: dict[str, str]) -> Inks:
    """From a theme's CSS variables."""
    names = ("foreground", "background", "text-success", "text-error", "text-warning", "text-primary", "text-secondary")
    return _inks(*(variables[name] for name in names))
