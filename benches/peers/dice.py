"""Dice for Numba.

Scaling `Generator.random()` over SFC64 is the quickest roll that Numba offers: about three times
as quick as `np.random.randint` or `random.randrange`, and ten times `Generator.integers`.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.random import Generator

from peers.tables import Array

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compiles without Numba's runtime, so the code counts no references and cannot allocate."""
    options: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
    return cast("Function", numba.njit(**options)(function))


def generator() -> Generator:
    return Generator(np.random.SFC64(1))


@compiled
def lot(rng: Generator, choices: int) -> int:
    return int(rng.random() * choices)


@compiled
def roll(rng: Generator, sides: int) -> int:
    return lot(rng, sides) + 1


@compiled
def shuffle(rng: Generator, items: Array, count: int) -> None:
    """Shuffles the first `count` items."""
    for last in range(count - 1, 0, -1):
        other = lot(rng, last + 1)
        items[last], items[other] = items[other], items[last]
