"""Key names and chords, as people write them and as Playwright spells them."""

import re

from verotui.language.grammar.vocabulary import meanings

MODIFIERS = meanings(
    {"Control": "ctrl control ctl", "Shift": "shift", "Alt": "alt option opt", "Meta": "cmd command meta win super"}
)
KEYS = meanings(
    {
        "Enter": "enter return",
        "Escape": "esc escape",
        "Tab": "tab",
        "Space": "space spacebar space_bar",
        "Backspace": "backspace back_space",
        "Delete": "delete del",
        "Insert": "insert ins",
        "Home": "home",
        "End": "end",
        "PageUp": "pageup page_up pgup",
        "PageDown": "pagedown page_down pgdn",
        **{
            f"Arrow{way.title()}": f"{way} arrow{way} arrow_{way} {way}_arrow"
            for way in ("up", "down", "left", "right")
        },
    }
)
# Buttons carry these names too. Without the word "key", a missing button must fail rather than press a key.
ALSO_LABELS = frozenset({"delete", "insert", "home"})


def key_of(written: str, *, called_a_key: bool) -> str | None:
    rest = " ".join(written.lower().split())
    held = []
    while (found := re.match(r"([a-z]+)(?:\s*[+-]\s*| and | )(?=\S)", rest)) and found[1] in MODIFIERS:
        held.append(MODIFIERS[found[1]])
        rest = rest[found.end() :]
    certain = called_a_key or bool(held)
    if rest in KEYS and (certain or rest not in ALSO_LABELS):
        return "+".join([*held, KEYS[rest]])
    if re.fullmatch(r"f([1-9]|1[0-2])", rest):
        return "+".join([*held, rest.upper()])
    if len(rest) == 1 and certain:
        return "+".join([*held, rest.upper() if "Shift" in held else rest])
    return MODIFIERS.get(rest) if called_a_key else None
