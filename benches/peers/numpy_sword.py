"""The Planchet sword match in vectorised NumPy, needing 11 against 13."""

import numpy as np

from peers.dice import generator
from peers.tables import Answer

SWINGS = 10
# Small enough for the rolls to stay in the processor's cache.
BATCH = 1 << 14


def play(runs: int) -> Answer:
    rng = generator()

    def leads(swings: int, matches: int) -> np.ndarray:
        # Sixteen-bit dice are the quickest: with eight bits, too many draws are rejected.
        a, b = rng.integers(1, 21, (2, swings, matches), dtype=np.uint16)
        lead = (a >= 11).view(np.int8) - (b >= 13).view(np.int8)
        return np.asarray(lead.sum(axis=0, dtype=np.int8))

    wins = draws = 0
    for start in range(0, runs, BATCH):
        lead = leads(SWINGS, min(BATCH, runs - start))
        wins += int(np.count_nonzero(lead > 0))
        draws += int(np.count_nonzero(lead == 0))
    level = draws
    while level:
        lead = leads(1, level)
        wins += int(np.count_nonzero(lead > 0))
        level = int(np.count_nonzero(lead == 0))
    return {("sword", "A", "win"): wins / runs, ("sword", "A", "draw"): draws / runs}
