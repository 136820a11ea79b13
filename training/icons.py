"""Fits the network that `verotui.page.icons` runs, on public icon sets. A file's name says what it shows."""

import base64
import io
import random
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from playwright.sync_api import sync_playwright
from torch import nn

from training.servers import cache_folder
from verotui.browser.launch import find_browser
from verotui.page.icons import ink_of
from verotui.settings import Settings

SETS = {
    "@ant-design/icons-svg@4": "inline-namespaced-svg/[fo]*/*.svg",
    "@fortawesome/fontawesome-free@6": "svgs/[rs]*/*.svg",
    "@material-design-icons/svg@0.14": "[fo]*/*.svg",
    "@phosphor-icons/core@2": "assets/[fr]*/*.svg",
    "@tabler/icons@3": "icons/*/*.svg",
    "bootstrap-icons@1": "icons/*.svg",
    "feather-icons@4": "dist/icons/*.svg",
    "heroicons@2": "24/*/*.svg",
    "ionicons@7": "dist/svg/*.svg",
    "lucide-static@1": "icons/*.svg",
}
STYLE = re.compile(r"-(fill|outline|sharp|lg|alt|simple|mark|[2-9]$)")
# Only a picture that this many sets have under one name is learned.
LEAST_SETS = 4
OTHERS = 1000
DRAWN, IN_A_ROW = 48, 100
EPOCHS, BATCH = 18, 128


def _files() -> dict[str, list[Path]]:
    """By name, and under "" some of the rest."""
    folder = cache_folder() / "icons"
    if not (folder / "node_modules").exists():
        subprocess.run(["npm", "install", "--ignore-scripts", "--prefix", folder, *SETS], check=True)
    found: dict[str, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for package, pattern in SETS.items():
        for path in sorted((folder / "node_modules" / package.rpartition("@")[0]).glob(pattern)):
            found[STYLE.sub("", path.stem.replace("_", "-"))][package].append(path)
    files = {name: [path for paths in sets.values() for path in paths] for name, sets in sorted(found.items())}
    common = {name: paths for name, paths in files.items() if len(found[name]) >= LEAST_SETS}
    words = {word for name in common for word in name.split("-")}
    rest = [path for name, paths in files.items() if words.isdisjoint(name.split("-")) for path in paths]
    return common | {"": random.Random(1).sample(rest, OTHERS)}


def _drawn(paths: Sequence[Path]) -> Iterator[Image.Image]:
    """A row at a time, as the browser's time grows with the square of a page's images."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(Settings(), playwright.chromium))
        tab = browser.new_page(viewport={"width": DRAWN * IN_A_ROW, "height": DRAWN})
        for row in (paths[start : start + IN_A_ROW] for start in range(0, len(paths), IN_A_ROW)):
            sources = (f"data:image/svg+xml;base64,{base64.b64encode(path.read_bytes()).decode()}" for path in row)
            images = "".join(f'<img width={DRAWN} height={DRAWN} src="{one}">' for one in sources)
            tab.goto("about:blank")
            tab.set_content(f'<body style="margin: 0; display: flex">{images}')
            sheet = Image.open(io.BytesIO(tab.screenshot())).convert("L")
            yield from (sheet.crop((at * DRAWN, 0, (at + 1) * DRAWN, DRAWN)) for at in range(len(row)))


def _as_seen(picture: Image.Image, rng: random.Random) -> np.ndarray:
    """At one of the sizes that pages use, and a little out of shape."""
    size, margin = rng.randint(12, 26), rng.randint(1, 3)
    seen = Image.new("L", (size + 2 * margin + 1, size + 2 * margin + 1), 255)
    seen.paste(picture.resize((size + rng.randint(-1, 1), size + rng.randint(-1, 1))), (margin, margin))
    return ink_of(seen) * rng.uniform(0.8, 1)


def _network(answers: int) -> nn.Sequential:
    def layer(given: int, made: int, stride: int) -> list[nn.Module]:
        return [nn.Conv2d(given, made, 3, stride, 1), nn.BatchNorm2d(made), nn.ReLU()]

    layers = (*layer(1, 16, 1), *layer(16, 32, 2), *layer(32, 48, 1), *layer(48, 48, 2))
    return nn.Sequential(
        nn.Unflatten(1, (1, -1)), *layers, nn.Flatten(), nn.Dropout(0.2), nn.Linear(1200, 96), nn.Linear(96, answers)
    )


def fit_icons(folder: Path) -> None:
    rng, files = random.Random(torch.manual_seed(1).initial_seed()), _files()
    pictures = list(_drawn([path for paths in files.values() for path in paths]))
    answers = torch.tensor([at for at, paths in enumerate(files.values()) for _ in paths])
    views = [torch.tensor(np.stack([_as_seen(one, rng) for one in pictures])) for _ in range(6)]
    model = _network(len(files)).train()
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=EPOCHS * -(-len(answers) // BATCH))
    for epoch in range(EPOCHS):
        for batch in torch.randperm(len(answers)).split(BATCH):
            loss = nn.functional.cross_entropy(model(views[epoch % len(views)][batch]), answers[batch])
            loss.backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    print(f"icons: {len(files) - 1} names, {len(answers)} pictures, loss {loss.item():.3f}", flush=True)
    (folder / "icons.txt").write_text("\n".join(files), encoding="utf-8")
    model, axes = model.append(nn.Softmax(1)).eval(), {"inks": {0: "icons"}, "names": {0: "icons"}}
    ends = {"input_names": ["inks"], "output_names": ["names"], "dynamic_axes": axes}
    torch.onnx.export(model, (views[0][:2],), folder / "icons.onnx", dynamo=False, **ends)
