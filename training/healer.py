"""Fits the network that `verotui.healing.scorer` runs."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from training.scorer import choice_loss
from training.upgrades import cases_of
from verotui.grounding.candidates import act_alike
from verotui.healing.scorer import features_of, likeliest
from verotui.healing.seeker import Seeker

HIDDEN = 24
MEMBERS = 5
STEPS = 300
MOST_CANDIDATES = 12


class Healer(nn.Module):
    """Several networks in one. Where they disagree, the probability is low."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.direct, self.hidden = nn.Linear(width, MEMBERS), nn.Linear(width, MEMBERS * HIDDEN)
        self.out = nn.Parameter(0.1 * torch.randn(MEMBERS, HIDDEN))

    def scores(self, features: Tensor) -> Tensor:
        """By element and member. That of "none of these" is always 0."""
        hidden = self.hidden(features).tanh().unflatten(-1, (MEMBERS, HIDDEN))
        return 4 * (self.direct(features) + (hidden * self.out).sum(-1))

    def forward(self, features: Tensor) -> Tensor:
        return torch.cat([self.scores(features), torch.zeros(1, MEMBERS)]).softmax(0).mean(1)


def examples_of(split: str) -> Iterator[tuple[Tensor, Tensor]]:
    for case in cases_of(split):
        seeker = Seeker(case.wanted, case.view)
        elements = seeker.sift(likeliest(seeker.evidence))[0][:MOST_CANDIDATES]
        if elements and not seeker.seek_by_name().found:
            right = [bool(case.successor and act_alike(case.view, one, case.successor)) for one in elements]
            yield torch.tensor(features_of(seeker.evidence, elements)), torch.tensor(right)


def fit_healer(examples: list[tuple[Tensor, Tensor]], folder: Path) -> None:
    torch.manual_seed(1)
    features, right = (pad_sequence(list(column), batch_first=True) for column in zip(*examples, strict=True))
    is_there = pad_sequence([torch.ones(len(one)) for one, _ in examples], batch_first=True)
    right = torch.cat([right, ~right.any(1, keepdim=True)], 1)[:, None].expand(-1, MEMBERS, -1)
    model = Healer(features.shape[2])
    optimiser = torch.optim.AdamW(model.parameters(), 0.01, weight_decay=0.5)
    for _ in range(STEPS):
        # On a large page the step's scorer, whose two features come first, says nothing.
        is_scored = torch.rand(len(features), 1, 1) > 0.2
        scores = model.scores(torch.cat([features[..., :2] * is_scored, features[..., 2:]], -1))
        scores = nn.functional.pad((scores + 1e4 * (is_there[..., None] - 1)).transpose(1, 2), (0, 1))
        loss = choice_loss(scores, right, torch.tensor(False)).mean()
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    print(f"healer: {len(examples)} cases, loss {np.round(loss.item(), 3)}", flush=True)
    axes = {"features": {0: "elements"}}
    torch.onnx.export(
        model, (examples[0][0],), folder / "healer.onnx", input_names=list(axes), dynamic_axes=axes, dynamo=False
    )
