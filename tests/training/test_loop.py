import contextlib

import numpy as np
import torch

from export.calibrate import lowest_safe
from export.loop import fit
from worker.grading.calibration import NEVER


def trained(checkpoint, stop_at=None):
    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.Dropout(), torch.nn.Linear(3, 1))
    steps = []

    def loss_of(batch):
        steps.append(batch)
        if len(steps) == stop_at:
            raise KeyboardInterrupt
        return (network(torch.full((4, 3), batch)) - 1).square().mean()

    def batches(chance):
        return [chance.random() for _ in range(5)]

    with contextlib.suppress(KeyboardInterrupt):
        fit(network, batches, loss_of, epochs=3, rate=0.1, seed=1, checkpoint=checkpoint)
    return network[1].weight.tolist(), len(steps)


def test_a_resumed_run_equals_an_unbroken_one(tmp_path):
    stopped, _ = trained(tmp_path / "broken.pt", stop_at=8)
    unbroken, _ = trained(tmp_path / "whole.pt")
    assert stopped != unbroken
    assert trained(tmp_path / "broken.pt") == (unbroken, 10)


def test_the_strictest_course_sets_the_threshold():
    odds = np.linspace(0, 6, 601)
    lenient, strict = np.c_[odds, odds > 1], np.c_[odds, odds > 4]
    assert lowest_safe([lenient]) == 2
    assert 3.9 <= lowest_safe([lenient, strict]) <= 4
    assert lowest_safe([np.c_[odds, odds < 0]]) == NEVER
