"""The evaluator's JavaScript: one text, which verotui runs and the exports ship."""

from functools import cache
from importlib.resources import files

# What the rest of verotui's page script uses too.
SHARED = ("activity.js", "semantics.js")
OWN = tuple(
    f"{name}.js"
    for name in ("words", "readable", "text", "messages", "states", "things", "regions", "lists", "soundness", "decide")
)
HOME = 'window[Symbol.for("vero.page")]'


def _read(names: tuple[str, ...]) -> str:
    return "\n".join((files(__package__) / "evaluator" / name).read_text(encoding="utf-8") for name in names)


@cache
def installer(further: str, exports: str) -> str:
    """An expression that puts the evaluator at `HOME`, once. `further` code may use what is `SHARED`."""
    evaluator = f"const checks = (() => {{\n{_read(OWN)}\nreturn {{ decide, survey, tell, hold }};\n}})();"
    body = f"{_read(SHARED)}\n{evaluator}\n{further}\nreturn {{ ...checks, {exports} }};"
    return f"void ({HOME} ??= (() => {{\n{body}\n}})())"
