"""What training learned about when to trust a score. It is stored with the weights."""

from pydantic import BaseModel

A_FIFTH = 0.2 + 1e-6
NEVER = 99.0  # log-odds that no answer reaches


class Gate(BaseModel):
    """When full marks may be given in a quiz with this many teacher's marks."""

    marks: int = 0
    weights: list[float] = []  # of a logistic model of "full marks are within a fifth"
    threshold: float = NEVER  # the log-odds that are needed


class Calibration(BaseModel):
    """The defaults trust nothing."""

    class_weights: list[float] = [0, 0, 0]
    gates: list[Gate] = [Gate()]
