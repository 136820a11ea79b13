"""How each scenario has fared in its latest runs."""

from collections.abc import Sequence
from datetime import UTC, datetime

from verotui.files import ensure_workspace, locked, read_versioned, versioned_text, write_text
from verotui.runner.cases import Case
from verotui.runner.outcomes import Outcome
from verotui.settings import Settings

VERSION = 1
RUNS_KEPT = 10
History = dict[str, list[tuple[str, str]]]
"""By each case's key: the status and the time of its runs, the latest last."""


def read_history(settings: Settings) -> History:
    return dict(read_versioned(settings.private_folder / "history.json", VERSION).get("runs", {}))


def add_to_history(settings: Settings, outcomes: Sequence[Outcome]) -> None:
    when = datetime.now(UTC).isoformat(timespec="seconds")
    with locked(ensure_workspace(settings.workspace) / "results.lock"):
        history = read_history(settings)
        for outcome in (one for one in outcomes if one.status not in ("skipped", "unfinished")):
            history[outcome.case.key] = [*history.get(outcome.case.key, ()), (outcome.status, when)][-RUNS_KEPT:]
        write_text(settings.private_folder / "history.json", versioned_text({"runs": history}, VERSION))


def last_failed(cases: Sequence[Case], history: History) -> list[Case]:
    """With the whole of a `@serial` feature, whose scenarios need each other."""
    failed = [one for one in cases if one.key in history and history[one.key][-1][0] == "failed"]
    features = {one.feature for one in failed if "serial" in one.marks}
    return [one for one in cases if one in failed or one.feature in features]
