"""The seeded, resumable training loop."""

import random
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

from export.cache import save
from export.progress import console, shown

Batch = TypeVar("Batch")
Row = TypeVar("Row")
WARM_UP = 0.03
# Elsewhere bfloat16 is emulated, and slower.
HAS_BFLOAT16: bool = torch.cpu._is_avx512_bf16_supported()


def fit(
    network: nn.Module,
    batches: Callable[[random.Random], Sequence[Batch]],
    loss_of: Callable[[Batch], Tensor],
    *,
    epochs: int,
    rate: float,
    seed: int,
    checkpoint: Path,
    weight_decay: float = 0.01,
) -> list[float]:
    """Train in place, and give the loss of each epoch that was run.

    Each epoch has its own seed, so a resumed run equals an unbroken one.
    """
    optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=weight_decay, fused=True)
    done, losses = 0, []
    if checkpoint.exists():
        state = torch.load(checkpoint)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["epochs"]
    network.train()
    for epoch in range(done, epochs):
        torch.manual_seed(seed * 1000 + epoch)
        steps = batches(random.Random(seed * 1000 + epoch))
        title = f"{checkpoint.stem} {epoch + 1}/{epochs}"
        total = 0.0
        for step, batch in enumerate(shown(steps, title)):
            progress = (epoch + (step + 0.5) / len(steps)) / epochs
            optimizer.param_groups[0]["lr"] = rate * min(progress / WARM_UP, 1 - progress)
            optimizer.zero_grad()
            loss = loss_of(batch)
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            total += loss.item()
        losses.append(total / len(steps))
        console.print(f"{title}: loss {losses[-1]:.4f}")
        weights = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
        save(weights | {"epochs": epoch + 1}, checkpoint)
    network.eval()
    return losses


def by_length(
    rows: Iterable[Row], length: Callable[[Row], float], size: int, chance: random.Random
) -> list[list[Row]]:
    """Shuffled batches of roughly one length, so that little is padded."""
    ordered = sorted(rows, key=lambda row: length(row) * chance.uniform(0.8, 1.25))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    chance.shuffle(batches)
    return batches


def mixed_precision() -> torch.autocast:
    return torch.autocast("cpu", enabled=HAS_BFLOAT16)
