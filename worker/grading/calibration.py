"""What training learned about when to trust a score. It is stored with the weights."""

import json
from dataclasses import asdict, dataclass, field

A_FIFTH = 0.2 + 1e-6
NEVER = 99.0  # log-odds that no answer reaches


@dataclass
class Gate:
    """When full marks may be given in a quiz with this many teacher's marks."""

    marks: int = 0
    weights: list[float] = field(default_factory=list)  # of a logistic model of "within a fifth"
    threshold: float = NEVER  # the log-odds that are needed


@dataclass
class Calibration:
    """The defaults trust nothing."""

    class_weights: list[float] = field(default_factory=lambda: [0, 0, 0])
    gates: list[Gate] = field(default_factory=lambda: [Gate()])

    @classmethod
    def from_json(cls, text: str) -> "Calibration":
        stored = json.loads(text)
        return cls(stored["class_weights"], [Gate(**gate) for gate in stored["gates"]])

    def as_json(self) -> str:
        return json.dumps(asdict(self))
