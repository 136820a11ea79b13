"""Reorders proposed selectors by what the tester prefers, and by what has lasted."""

from collections.abc import Mapping, Sequence

from verotui.model.selectors import By, Proposal


def reordered(proposals: Sequence[Proposal], preferred: Sequence[str], lasting: Mapping[str, float]) -> list[Proposal]:
    """Only those that say the same as the best one change places: its row, if it names one, must stay named."""
    if not proposals or not (preferred or lasting):
        return list(proposals)
    peers = [one for one in proposals if _meaning(one) == _meaning(proposals[0])]

    def rank(one: Proposal) -> tuple[int, float]:
        place = preferred.index(one.strategy) if one.strategy in preferred else len(preferred)
        return place, -min(one.score, peers[0].score) * lasting.get(one.strategy, 1.0)

    # A test id that holds the row's number says more than its place in the list shows.
    if any(map(str.isdigit, str(peers[0].selector.value))) and peers[0].score == 1:
        return list(proposals)
    return sorted(peers, key=rank) + [one for one in proposals if one not in peers]


def _meaning(proposal: Proposal) -> tuple[str, bool]:
    selector = proposal.selector
    return str(selector.value).rpartition(" >> ")[0] if selector.by is By.CSS else "", proposal.by_position
