"""Finds the saved scenario that already tests a criterion, or nearly does.

A false duplicate hides a gap, while a missed one costs a spare scenario. So vetoes come first, and then the score.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from verotui.knowledge.criteria import Criterion
from verotui.knowledge.scenarios import Known
from verotui.knowledge.wording import contradict, step_key, wording_of
from verotui.redaction import PLACEHOLDER
from verotui.variables import Variables

Similarity = Callable[[str, str], float]
Key = tuple[str, ...]
_CHECKS = ("verify", "visible", "not visible")
_MOST_VAGUE_TERMS = 3


@dataclass(frozen=True)
class Twin:
    scenario: Known
    similarity: float
    is_whole: bool
    """It covers the criterion as it is. Otherwise it can be extended to."""
    missing: int = 0
    """How many of the criterion's last steps it lacks."""


@dataclass(frozen=True)
class Overlap:
    one: Known
    other: Known
    reason: str


class Duplicates:
    def __init__(self, known: Sequence[Known], similarity: Similarity, least: float, variables: Variables) -> None:
        self._similarity, self._least, self._variables = similarity, least, variables
        self._known = [one for one in known if not one.is_skipped]
        self._keys = {one: self._keys_of(one.steps) for one in self._known}
        self._by_term: dict[str, list[Known]] = defaultdict(list)
        self._by_step: dict[Key, list[Known]] = defaultdict(list)
        for one in self._known:
            for term in set(wording_of(one.saved.title).terms):
                self._by_term[term].append(one)
            for key in set(self._keys[one]):
                self._by_step[key].append(one)

    def _keys_of(self, steps: Sequence[str]) -> list[Key]:
        """By what a variable stands for, since a saved step names the password that a criterion spells out."""
        filled = (PLACEHOLDER.sub(lambda name: self._variables.get(name[1]) or name[0], step) for step in steps)
        return list(map(step_key, filled))

    def twin_of(self, criterion: Criterion) -> Twin | None:
        twins = self._by_steps(criterion) if criterion.steps else self._by_title(criterion.text, criterion.headings)
        return max(twins, key=lambda twin: (twin.is_whole, twin.similarity), default=None)

    def _by_steps(self, criterion: Criterion) -> Iterator[Twin]:
        """A title proves nothing here: the scenario must take the same actions, and make the same checks."""
        texts = [step.text for step in criterion.steps]
        keys = self._keys_of(texts)
        if criterion.problem or criterion.steps[-1].role != "check":
            return
        acted = max((at + 1 for at, step in enumerate(criterion.steps) if step.role != "check"), default=0)
        checks = sum(step.role == "check" for step in criterion.steps)
        for one in self._by_step.get(keys[max(acted - 1, 0)], ()):
            own = self._keys[one]
            # The recorder opens the base URL unasked, so a scenario may say so where a criterion does not.
            own = own[1:] if own[:1] == [("open", "/")] and keys[0][0] != "open" else own
            held, end = _follow(keys, own)
            if held == len(keys) and one.checks >= checks:
                yield Twin(one, 1.0, True)
            elif len(keys) > held >= acted > 0 and all(key[0] in _CHECKS for key in own[end:]) and not one.has_data:
                pairs = [(criterion.name, one.saved.title)] if criterion.name else []
                if not any(contradict(*pair) for pair in pairs):
                    pairs.append((". ".join(texts), ". ".join(one.steps)))
                    if (score := max(self._similarity(*pair) for pair in pairs)) >= self._least:
                        yield Twin(one, score, False, len(keys) - held)

    def _by_title(self, text: str, headings: Sequence[str]) -> Iterator[Twin]:
        terms = set(wording_of(text).terms)
        rarest = sorted(terms, key=lambda term: len(self._by_term.get(term, ())) or len(self._known) + 1)[:2]
        subject = {term for heading in headings for term in wording_of(heading).terms}
        for one in dict.fromkeys(one for term in rarest for one in self._by_term.get(term, ())):
            title = one.saved.title
            own = set(wording_of(title).terms)
            # A word that only the title has makes it another case: "... as a guest".
            if own - terms - subject or contradict(text, title):
                continue
            told = {term for words in (one.saved.feature, *one.steps) for term in wording_of(words).terms}
            # "An error is shown" means one thing under Login, and another under Checkout.
            told |= own | {term for link in one.links.values() for term in wording_of(link.text).terms}
            if not (subject <= told if one.links else subject & told or len(terms) > _MOST_VAGUE_TERMS):
                continue
            if (score := self._similarity(text, title)) >= self._least:
                is_whole = bool(one.checks) and terms <= own
                if is_whole or not one.has_data:
                    yield Twin(one, score, is_whole)

    def overlaps(self) -> Iterator[Overlap]:
        places = {one: at for at, one in enumerate(self._known)}
        seen: set[frozenset[Known]] = set()
        for one in self._known:
            keys, found = self._keys[one], list[tuple[Known, str]]()
            for other in self._by_step.get(keys[-1], ()) if keys and one.checks else ():
                if _follow(keys, self._keys[other])[0] == len(keys):
                    is_same = keys == self._keys[other]
                    found.append(
                        (other, "they have the same steps" if is_same else "the second holds all of the first")
                    )
            for twin in self._by_title(one.saved.title, [one.saved.feature]):
                if not contradict(". ".join(one.steps), ". ".join(twin.scenario.steps)):
                    found.append((twin.scenario, f"their titles are alike ({twin.similarity:.2f})"))
            for other, reason in sorted(found, key=lambda pair: places[pair[0]]):
                if other is not one and (pair := frozenset((one, other))) not in seen:
                    seen.add(pair)
                    yield Overlap(one, other, reason)


def _follow(wanted: Sequence[Key], own: Sequence[Key]) -> tuple[int, int]:
    """How many of the wanted steps a scenario begins with, and where they end. It may check more on the way."""
    held = end = 0
    for at, key in enumerate(own):
        if held < len(wanted) and key == wanted[held]:
            held, end = held + 1, at + 1
        elif key[0] not in _CHECKS:
            break
    return held, end
