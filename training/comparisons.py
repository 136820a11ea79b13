"""What the encoder learns to compare: a label with another, and a message with an expectation."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from verotui.language.comparison import bears_out, sameness

GROUPS = Path(__file__).with_name("meanings")
# Pairs of each sort from one group in an epoch. Labels are short, and so cost less.
DRAWN = {True: 2, False: 4}


@dataclass(frozen=True)
class Group:
    kind: str
    same: list[str]
    """For a message, its text and then what that bears out."""
    other: list[str]


def load_groups(split: str) -> list[Group]:
    paths = sorted(GROUPS.glob(f"{split}/*.txt"))
    rows = (line.split("|") for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return [Group(kind.strip(), _listed(";".join(same)), _listed(other)) for kind, *same, other in rows]


def _listed(text: str) -> list[str]:
    return [one.strip() for one in text.split(";")]


def drawn_from(group: Group, groups: Sequence[Group], rng: random.Random) -> Iterator[tuple[str, str, bool]]:
    for _ in range(DRAWN[group.kind == "message"]):
        first, second = rng.sample(group.same, 2)
        if group.kind == "message":
            first, second = group.same[0], rng.choice(group.same[1:])
        stranger = rng.choice(rng.choice(groups).same)
        unlike = stranger if rng.random() < 0.15 else rng.choice(group.other)
        for other, is_same in ((second, True), (unlike, False)):
            pair = [first, other] if group.kind == "message" else rng.sample([first, other], 2)
            yield f"{group.kind}: {pair[0]}", pair[1], is_same


def print_meanings(split: str) -> None:
    """For each threshold, how many of the rewordings and of the near misses reach it."""
    groups = load_groups(split)
    for name, is_a_message in (("Labels", False), ("Messages", True)):
        same, other = [], []
        for group in (one for one in groups if (one.kind == "message") == is_a_message):
            judge = bears_out if is_a_message else partial(sameness, group.kind)
            same += [judge(group.same[0], one) for one in group.same[1:]]
            other += [judge(group.same[0], one) for one in group.other]
        for least in (0.5, 0.9, 0.97, 0.99):
            taken, mistaken = (sum(one >= least for one in side) for side in (same, other))
            print(f"{name} at {least}: {taken} of {len(same)} rewordings, {mistaken} of {len(other)} near misses")
