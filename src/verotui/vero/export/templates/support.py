"""What the exported tests need beyond Playwright itself."""

import asyncio
import base64
import calendar
import csv
import hmac
import io
import json
import os
import random
import re
import time
from collections import ChainMap, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Any
from uuid import uuid4
from weakref import WeakKeyDictionary, WeakSet

from playwright.sync_api import BrowserContext, Dialog, Error, Frame, Locator, Page

TIMEOUT_SECONDS = 10.0
BASE_URL: str | None = None

# Values, which behave as JavaScript's do


def as_text(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(as_text, value))
    return value if isinstance(value, str) else json.dumps(value).removesuffix(".0")


def as_number(value: object) -> float:
    return float(value if isinstance(value, int | float) else as_text(value).strip() or 0)


def as_options(*values: object) -> list[str]:
    return [as_text(one) for value in values for one in (value if isinstance(value, list) else [value])]


def is_same(actual: object, expected: object) -> bool:
    return actual == expected and isinstance(actual, bool) == isinstance(expected, bool)


def contains(whole: object, part: object) -> bool:
    return part in whole if isinstance(whole, list) else isinstance(whole, str) and as_text(part) in whole


def split(text: str, separator: str) -> list[str]:
    return text.split(separator) if separator else list(text)


def escape_pattern(text: str) -> str:
    return re.sub(r"[.*+?^${}()|[\]\\]", r"\\\g<0>", text)


def css_text(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", " ")


def random_number(low: int, high: int) -> int:
    return random.randint(min(low, high), max(low, high))


def generate(letters: str, least: int, most: int) -> str:
    return "".join(random.choices(letters, k=random.randint(least, most)))


def uuid() -> str:
    return str(uuid4())


def one_time_code(seed: str) -> str:
    letters = re.sub(r"[\s=-]", "", seed).upper()
    key = base64.b32decode(letters + "=" * (-len(letters) % 8))
    digest = hmac.digest(key, int(time.time() // 30).to_bytes(8, "big"), "sha1")
    start = digest[-1] & 15
    return f"{(int.from_bytes(digest[start : start + 4], 'big') & 0x7FFFFFFF) % 1_000_000:06}"


def date_text(pattern: str, *, days: int, months: int) -> str:
    """A date counted from today."""
    today = date.today()
    year, month = divmod(today.year * 12 + today.month - 1 + months, 12)
    day = date(year, month + 1, min(today.day, calendar.monthrange(year, month + 1)[1])) + timedelta(days)
    name = calendar.month_name[day.month]
    parts = {"YYYY": f"{day:%Y}", "YY": f"{day:%y}", "MMMM": name, "MMM": name[:3], "MM": f"{day:%m}"}
    parts |= {"M": str(day.month), "DD": f"{day:%d}", "D": str(day.day)}
    return re.sub("|".join(parts), lambda token: parts[token[0]], pattern)


# Data rows


class Row(ChainMap[str, str]):
    """A row's values, and the environment's for any other name. It prints as its id, as values may be secret."""

    id = ""

    def __repr__(self) -> str:
        return self.id


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def data_rows(path: str, names: Sequence[str]) -> list[Row]:
    text = (Path(__file__).parent / path).read_text(encoding="utf-8-sig")
    wanted = {*map(_key, names), "testcaseid"}
    rows: list[Row] = []
    for record in _json_records(text) if re.match(r'\s*(\[\s*\{|\{\s*")', text) else _csv_records(text, wanted):
        cells = {_key(column): value for column, value in record.items()}
        row = Row({name: cells[_key(name)] for name in names if _key(name) in cells}, os.environ)
        row.id = cells.get("testcaseid") or f"row {len(rows) + 1}"
        rows.append(row)
    assert rows, f"{path} has no rows"
    return rows


def _json_records(text: str) -> list[dict[str, str]]:
    decoder = json.JSONDecoder(parse_float=str, parse_int=str)
    try:
        content = decoder.decode(text)
    except ValueError:
        content = [decoder.decode(line) for line in text.split("\n") if line.strip()]
    if isinstance(content, dict):
        content = next((value for value in content.values() if isinstance(value, list)), [content])
    return [{name: "" if value is None else as_text(value) for name, value in record.items()} for record in content]


def _csv_records(text: str, wanted: set[str]) -> list[dict[str, str]]:
    """The header is the row that has the most of the wanted names, whichever delimiter that takes."""
    best: tuple[int, list[list[str]]] = (-1, [])
    text = re.sub("[\u00a0\u202f]", " ", text)
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        table = [[re.sub(r'^="(.*)"$', r"\1", cell.strip()) for cell in row] for row in reader if "".join(row).strip()]
        for place, row in enumerate(table[:20]):
            if (score := len(wanted.intersection(map(_key, row)))) > best[0]:
                best = (score, table[place:])
    header, *body = best[1]
    kept = [row for row in body if row != header and not (row[0].startswith("#") and len(row) == 1 < len(header))]
    return [dict(zip(header, row, strict=False)) for row in kept]


# Waiting

_QUIET = """() => new Promise(done => {
    let timer = setTimeout(done, 300);
    const observer = new MutationObserver(() => { clearTimeout(timer); timer = setTimeout(done, 300); });
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    setTimeout(() => { observer.disconnect(); done(); }, 2500);
})"""


def settle(page: Page) -> None:
    """Lets the page catch up, before a look that does not retry or that would pass too early."""
    try:
        page.wait_for_load_state()
        page.evaluate(_QUIET)
    except Error:  # It went on to another page.
        page.wait_for_load_state()


def _eventually(context: BrowserContext, probe: Callable[[], object], failure: str) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not probe():
        assert time.monotonic() < deadline, failure
        time.sleep(0.05)
        context.cookies()  # Any call lets Playwright deliver its events.


# Checks


def read_text(element: Locator) -> str:
    return " ".join((element.text_content() or "").split())


_EVALUATOR = Path(__file__).with_name("evaluator.js").read_text(encoding="utf-8")
_HOME = 'window[Symbol.for("vero.page")]'
_watched: WeakSet[BrowserContext] = WeakSet()


def watch(page: Page) -> None:
    """Starts the evaluator with each document, so that it sees what comes and goes between two checks."""
    if page.context not in _watched:
        _watched.add(page.context)
        page.context.add_init_script(_EVALUATOR)


def _call(where: Frame | Locator, function: str, argument: object = None) -> Any:
    def call(before: str) -> Any:
        if isinstance(where, Locator):
            return where.evaluate_all(f"(all, given) => ({before}, {_HOME}?.{function}(all, given) ?? null)", argument)
        return where.evaluate(f"given => ({before}, {_HOME}?.{function}(given) ?? null)", argument)

    answer = call("0")
    return call(f"\n{_EVALUATOR}") if answer is None else answer


def _survey(parent: Frame, check: dict[str, object]) -> None:
    for frame in parent.child_frames:
        with suppress(Error):
            if frame.url and (owner := frame.frame_element()).is_visible():
                _survey(frame, check)
                _call(parent, "tell", [owner, _call(frame, "survey", check)])


def _ask(subject: Page | Locator, other: Locator | None, check: dict[str, object]) -> dict[str, Any]:
    elements = subject if isinstance(subject, Locator) else subject.locator("xpath=/*")
    check = {**check, "base": BASE_URL, "run": uuid()}
    try:
        if other:
            _call(other, "hold")
        while "needs" in (answer := _call(elements, "decide", check)):
            if answer["needs"] == "frames":
                _survey(elements.page.main_frame, check)
    except Error as error:
        if not re.search("context was destroyed|was detached|Failed to find frame", error.message):
            raise
        return {"holds": False, "actual": "a page that was on its way", "undecided": True}
    return dict(answer)


def _ask_until(ends: Callable[[dict[str, Any]], object], ask: Callable[[], dict[str, Any]], check: object) -> bool:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while True:
        is_late = time.monotonic() > deadline
        if ends(answer := ask()):
            return bool(answer["holds"])
        assert not is_late, f"Expected {check}, but found {answer['actual'] or 'nothing like it'}."
        time.sleep(0.05)


def verify(subject: Page | Locator, other: Locator | None = None, **check: object) -> None:
    """Has `evaluator.js` decide the check, until it holds or the time is up."""
    _ask_until(lambda answer: answer["holds"], lambda: _ask(subject, other, check), check)


def holds(subject: Page | Locator, other: Locator | None = None, **check: object) -> bool:
    """Looks once, as soon as the subject is there."""
    once = {**check, "once": True}
    return _ask_until(lambda answer: not answer.get("undecided"), lambda: _ask(subject, other, once), check)


# Actions


def drag(source: Locator, onto: Locator | Sequence[float], edge: str = "") -> None:
    """Slowly, since drag libraries start only after some movement and reorder on a timer."""
    page = source.page
    source.hover()
    start = source.bounding_box()
    assert start, "The element to drag is hidden"
    page.mouse.down()
    page.mouse.move(start["x"] + start["width"] / 2 + 6, start["y"] + start["height"] / 2 + 6, steps=2)
    page.wait_for_timeout(70)
    if isinstance(onto, Locator):
        onto.scroll_into_view_if_needed()
    box = (onto if isinstance(onto, Locator) else page.locator("body")).bounding_box()
    assert box, "The place to drop on is hidden"
    across, down = {"left": 0.15, "right": 0.85}.get(edge, 0.5), {"above": 0.15, "below": 0.85}.get(edge, 0.5)
    x, y = (across * box["width"], down * box["height"]) if isinstance(onto, Locator) else onto
    page.mouse.move(box["x"] + x, box["y"] + y, steps=8)
    for nudge in (1, 0, 1, 0):
        page.wait_for_timeout(70)
        page.mouse.move(box["x"] + x + nudge, box["y"] + y)
    page.mouse.up()


_SCROLL = """async (list, toStart) => {
    const scrolls = e => e.scrollHeight > e.clientHeight + 2 && !/visible|clip/.test(getComputedStyle(e).overflowY);
    let box = [list, ...list.querySelectorAll("*")].find(scrolls) ?? list;
    while (!scrolls(box) && box.parentElement) box = box.parentElement;
    const before = box.scrollTop;
    box.scrollTo({ top: toStart ? 0 : before + box.clientHeight * 0.9, behavior: "instant" });
    await new Promise(done => setTimeout(done, 60));
    return toStart || box.scrollTop !== before;
}"""


def scroll_until(container: Locator, item: Locator) -> None:
    """For a list that draws only the items in view."""
    to_start = True
    while not item.count():
        assert container.evaluate(_SCROLL, to_start), "The list ended without that item"
        to_start = False


def upload_through(button: Locator, files: str | list[str]) -> None:
    with button.page.expect_file_chooser() as opened:
        button.click()
    opened.value.set_files(files)


def download(link: Locator, path: str | None = None) -> None:
    with link.page.expect_download() as started:
        link.click()
    if path:
        started.value.save_as(path)
    assert started.value.failure() is None


# Tabs and dialogs

_visited: WeakSet[Page] = WeakSet()


def _switch(leaving: Page, page: Page) -> Page:
    _visited.update((leaving, page))
    page.bring_to_front()
    return page


def switch_to_new_tab(page: Page) -> Page:
    def fresh() -> list[Page]:
        return [tab for tab in page.context.pages[1:] if tab is not page and tab not in _visited]

    _eventually(page.context, fresh, "No new tab opened")
    return _switch(page, fresh()[0])


def switch_to_tab(page: Page, number: int) -> Page:
    """Counting from 1."""
    _eventually(page.context, lambda: 1 <= number <= len(page.context.pages), f"There is no tab {number}")
    return _switch(page, page.context.pages[number - 1])


def close_tab(page: Page) -> Page:
    place = page.context.pages.index(page)
    assert len(page.context.pages) > 1, "This is the only tab"
    page.close()
    return _switch(page, page.context.pages[min(place, len(page.context.pages) - 1)])


class Dialogs:
    """Answers are given before their dialogs open. A dialog with none is dismissed, but a page with none is left."""

    def __init__(self, context: BrowserContext) -> None:
        self._answers: deque[tuple[bool, str | None]] = deque()
        self._has_acted = False
        self._message: str | None = None
        context.on("dialog", self._answer)

    def accept(self, text: str | None = None) -> None:
        self._expect(True, text)

    def dismiss(self) -> None:
        self._expect(False, None)

    def _expect(self, accept: bool, text: str | None) -> None:
        """An answer whose dialog never came lapses, or it would go to this answer's dialog."""
        if self._has_acted:
            self._answers.clear()
        self._answers.append((accept, text))
        self._has_acted, self._message = False, None
        # Playwright's event loop runs only during its calls, so this comes with the next action.
        asyncio.get_running_loop().call_soon(setattr, self, "_has_acted", True)

    def verify(self, page: Page, **check: object) -> None:
        _ask_until(lambda answer: answer["holds"], lambda: _ask(page, None, {**check, "said": self._message}), check)

    def _answer(self, dialog: Dialog) -> None:
        self._message = dialog.message
        accept, text = self._answers.popleft() if self._answers else (dialog.type == "beforeunload", None)
        if accept:
            dialog.accept(dialog.default_value if text is None else text)
        else:
            dialog.dismiss()


_dialogs: WeakKeyDictionary[BrowserContext, Dialogs] = WeakKeyDictionary()


def dialogs(page: Page) -> Dialogs:
    if page.context not in _dialogs:
        _dialogs[page.context] = Dialogs(page.context)
    return _dialogs[page.context]


_FRESH: dict[str, dict[str, str]] = {}


def fresh(name: str) -> str:
    """A value that is new for each test, and the same throughout it."""
    test, now = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")[0], time.time()
    stamp = time.strftime("%Y%m%d%H%M%S", time.localtime(now)) + f"{int(now * 1000) % 1000:03}"
    made = {"unique": f"u{uuid4().int % 10**9:09}", "timestamp": stamp, "today": date.today().isoformat()}
    return os.environ.get(name) or _FRESH.setdefault(test, made)[name]
