"""What training learned about when to trust a score. It is stored with the weights."""

from pydantic import BaseModel

A_FIFTH = 0.2 + 1e-6
NEVER = 99.0  # log-odds that no answer reaches


class Gate(BaseModel):
    """Decides when one mark, full or zero, is sure enough to be given."""

    weights: list[float] = []  # of a logistic model of "this mark is within a fifth"
    marks: list[int] = [0]  # numbers of teacher's marks
    thresholds: list[float] = [NEVER]  # the log-odds that are needed at each of those numbers


class Calibration(BaseModel):
    """The defaults trust nothing."""

    class_weights: list[float] = [0, 0, 0]
    full: Gate = Gate()
    zero: Gate = Gate()
