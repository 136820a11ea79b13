"""Finds Given/When/Then among other text: on lines of its own, in a list, or all in one sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from verotui.knowledge.criteria import CriterionStep, is_addition, is_order, unquoted
from verotui.knowledge.rows import Row, cells_of

TITLE = re.compile(r"(?:scenario(?: outline| template)?|example|test case)(?: ?\d+)?\s*:\s*(.*)", re.IGNORECASE)
BACKGROUND = re.compile(r"background\s*:.*", re.IGNORECASE)
_KEYWORD = re.compile(r"(given|when|then|and|but)\b[:,]?\s+(.+)", re.IGNORECASE)
_WITHIN_A_LINE = re.compile(r"(?:[,;.]\s*(?:and\s+)?|\s+)(?=(?i:when|then)\s|(?:And|AND|But)\s)")
_EXAMPLES = re.compile(r"(examples|scenarios)\s*:.*", re.IGNORECASE)


@dataclass
class Run:
    """Steps that belong together."""

    end: int
    """The place of the first row after it."""
    lines: list[tuple[str, str]] = field(default_factory=list)
    """Each keyword, in lower case, with its words."""
    problem: str = ""
    examples: list[dict[str, str]] = field(default_factory=list)

    def has(self, keyword: str) -> bool:
        return any(keyword == one for one, _ in self.lines)

    def steps(self) -> Iterator[CriterionStep]:
        phase = "given"
        for keyword, words in self.lines:
            phase = phase if keyword in ("and", "but") else keyword
            if phase == "then" and not is_order(words):
                yield CriterionStep(f"Then {words}", "check")
            else:
                yield CriterionStep(words, "given" if phase == "given" else "action")

    @property
    def text(self) -> str:
        return "\n".join(f"{keyword.title()} {words}" for keyword, words in self.lines)


def run_at(rows: Sequence[Row], start: int, *, is_titled: bool = False) -> Run | None:
    """With no title above it, only a Then tells a run from a sentence that happens to begin with "When"."""
    opening = _KEYWORD.fullmatch(rows[start].text) if rows[start].kind in ("item", "text") else None
    if not opening or opening[1].lower() not in ("given", "when", *["then"] * is_titled):
        return None
    run, follows_blank = Run(start), False
    for at in range(start, len(rows)):
        row = rows[at]
        keyword = _KEYWORD.fullmatch(row.text) if row.kind in ("item", "text") else None
        if row.kind == "blank":
            follows_blank = True
            continue
        if keyword and run.lines and _begins_another(run, keyword[1].lower(), row, follows_blank and not is_titled):
            break
        if keyword:
            run.lines += _clauses(row.text)
        elif _EXAMPLES.fullmatch(row.text):
            _read_examples(rows, at + 1, run)
            break
        elif _hangs_under(row, rows[start], run):
            run.problem = f"Line {row.line} gives a step a table, a list or a doc string. Write a step for each value."
            run.lines[-1] = (run.lines[-1][0], f"{run.lines[-1][1]} {row.text}")
        elif is_addition(row.text):
            break
        elif row.kind == "text" and not (follows_blank or TITLE.fullmatch(row.text) or _is_label(rows, at)):
            run.lines[-1:] = _clauses(f"{' '.join(run.lines[-1])} {row.text}")
        else:
            break
        run.end, follows_blank = at + 1, False
    return run if is_titled or run.has("then") or (run.has("given") and run.has("when")) else None


def _hangs_under(row: Row, first: Row, run: Run) -> bool:
    is_listed = row.kind == "item" and (row.depth > first.depth or run.lines[-1][1].endswith(":"))
    return is_listed or row.kind == "table" or row.text.startswith('"""')


def _begins_another(run: Run, keyword: str, row: Row, is_set_apart: bool) -> bool:
    if row.label:
        return True
    if keyword == "given":
        return run.has("when") or run.has("then")
    is_whole = row.kind == "item" and len(_clauses(row.text)) > 1
    return keyword == "when" and ((run.has("then") and is_set_apart) or (is_whole and run.has("when")))


def _is_label(rows: Sequence[Row], at: int) -> bool:
    return rows[at + 1].text.lower().startswith("given ") and rows[at].text[0].isupper()


def _clauses(text: str) -> list[tuple[str, str]]:
    cuts = [found.span() for found in _WITHIN_A_LINE.finditer(unquoted(text))]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    clauses = [_KEYWORD.fullmatch(text[start:end].rstrip(",;. ")) for start, end in zip(starts, ends, strict=True)]
    if not all(clauses):
        clauses = [_KEYWORD.fullmatch(text)]
    return [(clause[1].lower(), clause[2]) for clause in clauses if clause]


def _read_examples(rows: Sequence[Row], start: int, run: Run) -> None:
    names: list[str] = []
    run.end = start
    for at in range(start, len(rows)):
        if rows[at].kind == "table":
            cells, run.end = cells_of(rows[at]), at + 1
            if names and len(cells) != len(names):
                run.problem = f"Line {rows[at].line} has {len(cells)} cells, and the table's first has {len(names)}."
            run.examples += [dict(zip(names, cells, strict=False))] * bool(names)
            names = names or cells
        elif _EXAMPLES.fullmatch(rows[at].text):
            names = []
        elif rows[at].kind != "blank":
            return
