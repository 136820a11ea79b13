"""Which scenarios cover each criterion, and how they last ran."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from rapidfuzz import fuzz

from verotui.display import shown_path
from verotui.knowledge.criteria import Criterion, shortened
from verotui.knowledge.drafts import CriterionDraft, draft_of
from verotui.knowledge.duplicates import Duplicates, Overlap, Similarity, Twin
from verotui.knowledge.scenarios import BY_MODEL, Known, Link, known_scenarios
from verotui.knowledge.secrecy import scrubbed
from verotui.settings import Settings
from verotui.variables import Variables

# How alike, out of 100, a criterion must be to a wording that has gone, to be taken for its new form.
LEAST_LIKENESS = 70


class State(StrEnum):
    PASSING = "passing"
    FLAKY = "flaky"
    FAILING = "failing"
    NOT_RUN = "not run"
    CHANGED = "changed"
    DRAFT = "draft"
    UNCOVERED = "uncovered"


GLYPHS = dict(zip(State, "✓!✗·~?-", strict=True))
_BY_RESULT = {"passed": State.PASSING, "healed": State.PASSING, "flaky": State.FLAKY, "incomplete": State.NOT_RUN}
_WORST_FIRST = (State.FAILING, State.FLAKY, State.PASSING, State.NOT_RUN)


@dataclass(eq=False)
class Standing:
    """A criterion and what covers it. Its own words hold no secret."""

    criterion: Criterion
    title: str
    heading: str
    text: str
    steps: Sequence[str]
    state: State = State.UNCOVERED
    scenarios: Sequence[Known] = ()
    """Those that cover it or, once it has changed, that did."""
    note: str = ""
    twin: Twin | None = None
    former_tag: str = ""
    draft: CriterionDraft | None = None

    @property
    def is_covered(self) -> bool:
        return self.state in _WORST_FIRST

    @property
    def feature(self) -> str:
        return self.heading.split(" > ")[0]

    @property
    def wording(self) -> str:
        return f"{self.heading}\n{self.text}"

    def is_within(self, paths: Sequence[Path]) -> bool:
        """True for no paths at all."""
        return not paths or any(self.criterion.path.is_relative_to(path.resolve()) for path in paths)

    def details(self) -> list[str]:
        lines = [f"{one.name} ({state_of(one)})" if len(self.scenarios) > 1 else one.name for one in self.scenarios]
        lines += [self.note] * bool(self.note)
        if self.twin and not self.twin.is_whole:
            lines.append(f"{self.twin.scenario.name} can be extended to cover it.")
        return [*lines, self.draft.reason, f"Draft: {shown_path(self.draft.path)}"] if self.draft else lines

    def cover(self, scenarios: Sequence[Known], note: str = "") -> None:
        states = {state_of(one) for one in scenarios}
        self.scenarios, self.note = scenarios, note
        self.state = next(state for state in _WORST_FIRST if state in states)


@dataclass(frozen=True)
class Coverage:
    standings: list[Standing]
    overlaps: list[Overlap]
    orphans: list[tuple[Known, Link]]
    """Scenarios whose criterion is gone."""

    def counts(self) -> dict[State, int]:
        counts = Counter(one.state for one in self.standings)
        return {state: counts[state] for state in State}

    def findings(self) -> dict[str, list[str]]:
        """About scenarios rather than criteria, by title."""
        found = {
            "Scenarios that overlap": [f"{one.one.name} and {one.other.name}: {one.reason}" for one in self.overlaps],
            "Scenarios whose criterion is gone": [f"{one.name}: {link.title}" for one, link in self.orphans],
        }
        return {title: lines for title, lines in found.items() if lines}

    @property
    def summary(self) -> str:
        return ", ".join(f"{count} {state}" for state, count in self.counts().items() if count)


def state_of(scenario: Known) -> State:
    last = scenario.saved.last
    return State.NOT_RUN if last is None else _BY_RESULT.get(last.status, State.FAILING)


def assess(criteria: Sequence[Criterion], settings: Settings, variables: Variables, similarity: Similarity) -> Coverage:
    known = known_scenarios(settings)
    duplicates = Duplicates(known, similarity, settings.duplicate_similarity, variables)
    linked: dict[str, list[Known]] = defaultdict(list)
    for one in known:
        for tag in one.links:
            linked[tag].append(one)
    standings = [standing_of(criterion, variables) for criterion in criteria]
    for standing in standings:
        _apply_links(standing, linked.get(standing.criterion.tag, ()))
    current = {criterion.tag for criterion in criteria}
    lost = [(one, tag) for one in known for tag in one.links if tag not in current]
    orphans = _find_changes(lost, [one for one in standings if one.criterion.tag not in linked])
    for standing in standings:
        if not standing.is_covered:
            _apply_twin(standing, duplicates.twin_of(standing.criterion))
        if not standing.is_covered and (draft := draft_of(settings, standing.criterion)):
            standing.draft = draft
            standing.state = State.DRAFT if standing.state is State.UNCOVERED else standing.state
        standing.note = f"{standing.note} {standing.criterion.caveat}".strip()
    return Coverage(standings, list(duplicates.overlaps()), orphans)


def standing_of(criterion: Criterion, variables: Variables) -> Standing:
    """With nothing yet to cover it."""
    text, heading = (
        scrubbed(criterion.text, variables),
        scrubbed(" > ".join(criterion.headings), variables, is_title=True),
    )
    own = criterion.name or ("" if criterion.steps else criterion.text)
    title = scrubbed(own, variables, is_title=True) or text.replace("\n", ", ")
    return Standing(
        criterion, shortened(title), heading, text, [scrubbed(one.text, variables) for one in criterion.steps]
    )


def _apply_links(standing: Standing, scenarios: Sequence[Known]) -> None:
    sound = []
    for one in scenarios:
        if one.is_skipped:
            standing.note = f"{one.name} is skipped."
        elif one.checks < max(one.links[standing.criterion.tag].checks, 1):
            standing.note = f"{one.name} {'has lost a check' if one.checks else 'checks nothing'}."
        else:
            sound.append(one)
    if sound:
        is_by_model = all(BY_MODEL in one.saved.tags for one in sound)
        standing.cover(sound, "A language model chose its steps." * is_by_model)


def _apply_twin(standing: Standing, twin: Twin | None) -> None:
    # What was written for the former wording is sure to be similar to this one, so only its steps can speak for it.
    if twin is None or (twin.scenario in standing.scenarios and not (standing.criterion.steps and twin.is_whole)):
        return
    if standing.criterion.tag not in twin.scenario.links:
        standing.twin = twin
        if twin.is_whole:
            by_title = f"Matched by its title alone (similarity {twin.similarity:.2f})."
            standing.cover([twin.scenario], "It takes the same steps." if standing.criterion.steps else by_title)


def _find_changes(lost: Sequence[tuple[Known, str]], unlinked: Sequence[Standing]) -> list[tuple[Known, Link]]:
    """Pairs each wording that has gone with the likest new one, and returns those that have none."""
    pairs = []
    for at, (scenario, tag) in enumerate(lost):
        link = scenario.links[tag]
        for standing in unlinked:
            score = fuzz.ratio(link.text.partition("\n")[2] if link.source else link.text, standing.text)
            is_near = link.source in ("", standing.criterion.source)
            if is_near and link.title == standing.title:
                score += 100
            if score >= (LEAST_LIKENESS if is_near else 100):
                pairs.append((score, at, standing))
    paired = set()
    for _, at, standing in sorted(pairs, key=lambda pair: -pair[0]):
        scenario, tag = lost[at]
        if at not in paired and standing.former_tag in ("", tag):
            paired.add(at)
            standing.state, standing.former_tag = State.CHANGED, tag
            standing.scenarios = [*standing.scenarios, scenario]
            standing.note = "It was: " + scenario.links[tag].text.replace("\n", " / ")
    return [(scenario, scenario.links[tag]) for at, (scenario, tag) in enumerate(lost) if at not in paired]
