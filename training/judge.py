"""Fits the network that `verotui.grounding.judge` runs, on steps that the tagger and the scorer were not fitted on."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.parallel import in_parallel
from training.steps import Labelled
from training.trials import trials_of

HIDDEN = 24
MEMBERS = 16
STEPS = 400


class Judge(nn.Module):
    """Several networks in one."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.direct, self.hidden = nn.Linear(width, MEMBERS), nn.Linear(width, MEMBERS * HIDDEN)
        self.out = nn.Parameter(0.1 * torch.randn(MEMBERS, HIDDEN))

    def scores(self, evidence: Tensor) -> Tensor:
        hidden = functional.dropout(self.hidden(evidence).relu(), 0.2, self.training).unflatten(-1, (MEMBERS, HIDDEN))
        return self.direct(evidence) + (hidden * self.out).sum(-1)

    def forward(self, evidence: Tensor) -> Tensor:
        return self.scores(evidence).sigmoid().mean(-1)


def fitted(evidence: Tensor, is_right: Tensor, decay: float = 1.0) -> Judge:
    torch.manual_seed(1)
    model = Judge(evidence.shape[1]).train()
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=STEPS)
    for _ in range(STEPS):
        some = torch.randint(len(evidence), (512,))
        scores = model.scores(evidence[some])
        functional.binary_cross_entropy_with_logits(scores, is_right[some, None].expand_as(scores)).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return model.eval()


def export(model: Judge, folder: Path) -> None:
    given = (torch.zeros(model.direct.in_features),)
    torch.onnx.export(model, given, folder / "judge.onnx", input_names=["evidence"], dynamo=False)


def fit_judge(steps: Sequence[Labelled], folder: Path) -> None:
    apps = sorted({step.app for step in steps})
    halves = [[step for step in steps if apps.index(step.app) % 2 == half] for half in (0, 1)]
    found = in_parallel(lambda half: [(one.evidence, one.is_right) for one in trials_of(halves[half])], 2)
    evidence, is_right = (torch.tensor(one, dtype=torch.float32) for one in zip(*found[0], *found[1], strict=True))
    print(f"judge: {len(evidence)} trials, {is_right.mean():.0%} of them right", flush=True)
    export(fitted(evidence, is_right), folder)
