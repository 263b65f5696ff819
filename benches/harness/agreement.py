"""Whether a peer and Tiltyard gave the same answer."""

import math
import sys
from typing import Any

from peers.icepool_grid import Grid
from peers.tables import Answer

STANDARD_ERRORS = 4.5
EXACT_TO = 1e-9
MEANS = ("score", "honour", "silver")
Z_95 = 1.959964


def standard_errors_apart(peer: float, row: dict[str, Any]) -> float:
    """Both played `row["runs"]` times, which keeps the test sound for rare outcomes too."""
    if peer == row["estimate"]:
        return 0
    if row["outcome"] in MEANS:
        error = (row["high"] - row["low"]) / (2 * Z_95)
    else:
        pooled = (peer + row["estimate"]) / 2
        error = math.sqrt(pooled * (1 - pooled) / row["runs"])
    return float(abs(peer - row["estimate"]) / (error * math.sqrt(2))) if error else math.inf


def check_estimates(what: str, peer: Answer, rows: list[dict[str, Any]]) -> str:
    ours = {(row["event"], row["knight"], row["outcome"]): row for row in rows}
    apart, key = max((standard_errors_apart(value, ours[key]), key) for key, value in peer.items())
    if apart > STANDARD_ERRORS:
        sys.exit(f"{what}: {key} is {peer[key]}, but {ours[key]['estimate']} in Tiltyard")
    return f"{len(peer)} estimates agree within {apart:.1f} standard errors"


def check_exact(what: str, peer: Grid, rows: list[dict[str, Any]]) -> str:
    ours = {(row["a.thac0"], row["a.ac"], row["knight"], row["outcome"]): row["exact"] for row in rows}
    apart, key = max((abs(value - ours[key]), key) for key, value in peer.items())
    if apart > EXACT_TO:
        sys.exit(f"{what}: {key} is {peer[key]}, but {ours[key]} in Tiltyard")
    return f"{len(peer)} exact values agree within {apart:.0e}"
