"""How many of the selectors that would be recorded are paths of positions, which any new element can break."""

import re
from collections import Counter
from collections.abc import Sequence

from training.actions import outcomes
from training.steps import Labelled
from verotui.page.summary import summarise
from verotui.selectors.proposals import Wish, propose
from verotui.settings import Settings
from verotui.vero.writer import write_selector

# A column's number is left out, as the saved step also checks that column's header.
_PATH = re.compile(r"(?<!\btd)(?<!> ):nth-child\(|XPATH .*\[\d+\]/")


def print_selectors(steps: Sequence[Labelled], shown: bool) -> None:
    """For the actions that are right at once, and do not themselves name a position."""
    counts: Counter[bool] = Counter()
    for step, outcome, choice, sight in outcomes(steps, models=True):
        search = choice.plan and choice.plan.search
        if outcome == "right" and search and search.ranking.best and not search.match.placed:
            wish = Wish(search.match.anchor, scopes=search.match.scopes)
            written = write_selector(
                propose(search.element, sight.snapshot, Settings().test_id_attributes, wish)[0].selector
            )
            counts[is_a_path := bool(_PATH.search(written))] += 1
            if is_a_path and shown:
                print(f"{step.app}/{step.page_name}: {summarise(search.element, sight.snapshot)}\n    {written}")
    print(f"{counts[True]} of {counts.total()} selectors are paths of positions ({counts[True] / counts.total():.1%})")
