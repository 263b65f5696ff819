"""The sample rosters and Chainmail's tables, and the shape of a peer's answer."""

import csv
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

DATA = Path(__file__).resolve().parents[2] / "data"

Array = NDArray[Any]
Row = dict[str, str]
# The estimate for each event, knight and outcome.
Answer = dict[tuple[str, str, str], float]


def read(name: str) -> list[Row]:
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def needed_rolls(roster: list[Row]) -> Array:
    """What each Planchet knight needs on a d20 to hit each other one."""
    aim = [int(knight["thac0"]) - int(2 * Fraction(knight["attacks"]) - 2) for knight in roster]
    return np.subtract.outer(aim, [int(knight["ac"]) for knight in roster])


def answer(event: str, roster: list[Row], outcomes: Sequence[str], means: Array) -> Answer:
    """Names the cells of `means`, which has a row for each knight and a column for each outcome."""
    return {
        (event, knight["name"], outcome): float(mean)
        for knight, row in zip(roster, means, strict=True)
        for outcome, mean in zip(outcomes, row, strict=True)
    }
