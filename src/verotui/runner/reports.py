"""The report files of a run: JUnit XML for CI, and one self-contained HTML page for people."""

import base64
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from html import escape
from importlib.resources import files
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from verotui.display import printable
from verotui.files import write_text
from verotui.runner.cases import Case
from verotui.runner.history import History
from verotui.runner.outcomes import Outcome, summary, tally

_MARKS = {True: "✓", False: "✗"}
_PAST = {"failed": "✗", "flaky": "~", "incomplete": "…"}


def write_junit(path: Path, outcomes: Sequence[Outcome], seconds: float) -> None:
    """A flaky case passes, with its failed attempts as `flakyFailure`, as Surefire writes them."""
    by_feature: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        by_feature.setdefault(outcome.case.feature, []).append(outcome)
    root, names = Element("testsuites", _counts("verotui", outcomes, seconds)), _names(outcomes)
    for feature, members in by_feature.items():
        total = sum(outcome.duration_ms for outcome in members) / 1000
        suite = SubElement(root, "testsuite", _counts(feature, members, total))
        for outcome in members:
            _add_case(suite, outcome, names[outcome.case])
    indent(root)
    write_text(path, printable(f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'))


def _names(outcomes: Sequence[Outcome]) -> dict[Case, str]:
    """CI servers merge tests of one name, and a pass would then hide a failure."""
    labels = Counter(outcome.case.label for outcome in outcomes)
    names: dict[Case, str] = {}
    taken = set(labels)
    for case in (outcome.case for outcome in outcomes):
        name = case.label
        if labels[name] > 1:
            name = stem = f"{case.label} ({case.feature})"
            number = 1
            while name in taken:
                number += 1
                name = f"{stem} {number}"
        names[case] = name
        taken.add(name)
    return names


def _counts(name: str, outcomes: Sequence[Outcome], seconds: float) -> dict[str, str]:
    counts = tally(outcomes)
    numbers = {"tests": len(outcomes), "failures": counts["failed"], "errors": counts["unfinished"]}
    numbers["skipped"] = counts["skipped"] + counts["incomplete"]
    return {"name": name, **{key: str(number) for key, number in numbers.items()}, "time": f"{seconds:.3f}"}


def _add_case(suite: Element, outcome: Outcome, name: str) -> None:
    case = outcome.case
    place = {"file": case.path.as_posix(), "line": str(case.line)}
    node = SubElement(suite, "testcase", place, classname=case.feature, name=name)
    node.set("time", f"{outcome.duration_ms / 1000:.3f}")
    if facts := [*_ids(case), *(("healed", str(heal)) for heal in outcome.heals)]:
        properties = SubElement(node, "properties")
        for fact, value in facts:
            SubElement(properties, "property", name=fact, value=value)
    if outcome.status in ("skipped", "incomplete"):
        SubElement(node, "skipped", message=outcome.reason)
    if outcome.status == "unfinished":
        SubElement(node, "error", message=outcome.reason, type="unfinished")
    for attempt, failure in enumerate(reversed(outcome.failures)):
        tag = "flakyFailure" if outcome.status == "flaky" else "rerunFailure" if attempt else "failure"
        SubElement(node, tag, message=failure.error.message, type=failure.error.kind.value).text = str(failure)
    if outcome.steps:
        SubElement(node, "system-out").text = "\n".join(f"{_MARKS[step.passed]} {step.text}" for step in outcome.steps)


def _ids(case: Case) -> Iterator[tuple[str, str]]:
    """TestRail reads `test_id`, and Xray `test_key`."""
    for tag in case.tags:
        if re.fullmatch(r"C\d+", tag):
            yield "test_id", tag
        elif re.fullmatch(r"(?!TC[_-])[A-Z][A-Z0-9]+[_-]T?[1-9]\d*", tag):
            yield "test_key", tag.replace("_", "-")


def write_html(path: Path, outcomes: Sequence[Outcome], seconds: float, history: History) -> None:
    """Failures first. It holds no script, and its policy lets it load nothing."""
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    order = ("failed", "unfinished", "flaky", "incomplete", "healed", "passed", "skipped")
    cases = "\n".join(
        _case_html(one, history.get(one.case.key, []))
        for one in sorted(outcomes, key=lambda outcome: order.index(outcome.status))
    )
    counts = "".join(f'<li class="{status}"><b>{count}</b> {status}</li>' for status, count in tally(outcomes).items())
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{summary(outcomes)}</title>
<style>{style}</style>
<h1>Test report</h1>
<p class="quiet">{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}, {seconds:.1f} s</p>
<ul class="counts">{counts}</ul>
{cases}
</html>
"""
    write_text(path, printable(page))


def _case_html(outcome: Outcome, earlier: Sequence[tuple[str, str]]) -> str:
    case = outcome.case
    runs = "".join(
        f'<b class="{escape(status)}" title="{escape(status)}, {escape(when)}">{_PAST.get(status, "✓")}</b>'
        for status, when in earlier
    )
    runs = f' <span class="history">earlier: {runs}</span>' * bool(runs)
    about = " ".join([f"{case.path}:{case.line}", *(f"@{tag}" for tag in case.tags), outcome.reason])
    steps = "".join(
        f'<li class="{"passed" if step.passed else "failed"}"><b>{_MARKS[step.passed]}</b> {escape(step.text)}'
        f' <span class="quiet">{step.duration_ms:.0f} ms</span></li>'
        for step in outcome.steps
    )
    failures = "".join(f"<pre>{escape(str(failure))}</pre>" for failure in outcome.failures)
    heals = "".join(f"<p><b>healed</b> <code>{escape(str(heal))}</code></p>" for heal in outcome.heals)
    traces = "".join(f"<p>Trace: <code>{escape(str(trace))}</code></p>" for trace in outcome.traces)
    traces += "".join(f"<p>Video: <code>{escape(str(video))}</code></p>" for video in outcome.videos)
    figures = "".join(_figure(label, image) for label, image in outcome.screenshots if image.exists())
    return (
        f'<details class="{outcome.status}"{" open" * (outcome.status not in ("passed", "skipped"))}>'
        f"<summary><b>{outcome.status}</b> {escape(case.full_label)}"
        f' <span class="quiet">{outcome.duration_ms / 1000:.1f} s</span>{runs}</summary>'
        f'<p class="quiet">{escape(about)}</p><ol>{steps}</ol>{heals}{failures}{traces}{figures}</details>'
    )


def _figure(label: str, image: Path) -> str:
    kind, data = "png" if image.suffix == ".png" else "jpeg", base64.b64encode(image.read_bytes()).decode()
    picture = f'<img alt="{escape(label)}" src="data:image/{kind};base64,{data}">'
    return f"<figure>{picture}<figcaption>{escape(label)}</figcaption></figure>"
