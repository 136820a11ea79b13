"""Moves a script to another deployment, so that a replay opens no page of the one that was left."""

from dataclasses import replace
from typing import Any
from urllib.parse import urljoin

from verotui.model.results import StepResult
from verotui.model.statements import Open, Statement, VerifyPage
from verotui.session.lowering import relative_url
from verotui.session.script import Script
from verotui.vero.tree import with_blocks


def move_script(script: Script, old: str | None, new: str | None) -> None:
    def url(address: Any) -> Any:
        is_whole = isinstance(address, str) and address.startswith("http")
        return urljoin(new or "", relative_url(address, old)) if is_whole else address

    def statement(one: Statement) -> Statement:
        if isinstance(one, Open) and not one.line:
            return replace(one, url=url(one.url))
        if isinstance(one, VerifyPage) and one.subject == "url" and not (one.pattern or one.line):
            return replace(one, expected=url(one.expected))
        return with_blocks(one, lambda block: tuple(map(statement, block)))

    def moved(run: StepResult) -> StepResult:
        statements = tuple(map(statement, run.statements))
        return replace(run, statements=statements, url_before=url(run.url_before), url_after=url(run.url_after))

    script.first_page, script.proven_version = url(script.first_page), None
    for step in script.steps_ever():
        step.recording = step.recording and moved(step.recording)
    script.outdate(0)
