"""What a team's memory might hold when a step is typed: other steps of the same application, with their elements."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby

from training.steps import Labelled
from verotui.language.clause_readings import target_of
from verotui.language.words import words_of
from verotui.memory.keys import correction_key
from verotui.model.descriptions import Precedent
from verotui.page.summary import shown_name

# Memory keeps no words for what a step only expects to see.
UNKEPT = ("shown", "says", "outcome", "page", "count", "every")


class Memories:
    def __init__(self, steps: Sequence[Labelled], sizes: Sequence[int]) -> None:
        """Each step gets one of `sizes`, which counts the earlier steps that are remembered."""
        self._sizes = sizes
        self._by_app = {app: list(own) for app, own in groupby(steps, lambda step: step.app)}

    def of(self, step: Labelled) -> Callable[[Sequence[str]], list[Precedent]]:
        chance = random.Random(step.text)
        others = [one for one in self._by_app[step.app] if one.text != step.text]
        earlier = chance.sample(others, min(chance.choice(self._sizes), len(others)))
        return lambda names: [one for other in earlier for one in _precedents(other) if one.name in names]


@cache
def _precedents(step: Labelled) -> list[Precedent]:
    """A wording that lacks words of its element's name is taken to have needed a correction."""
    snapshot, found = step.page.snapshot, []
    for label in step.clauses:
        if label.found == "one" and label.target and label.act not in UNKEPT:
            wording = correction_key("", target_of(label).text, "").wording
            name = shown_name(snapshot.elements[label.elements[0]], snapshot)
            found.append(Precedent(wording, name, not words_of(wording).keys.issuperset(words_of(name).stems)))
    return found
