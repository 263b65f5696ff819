"""The first two days of Vionhous in Numba: jousts with random tactics, and duels."""

import numpy as np
from numpy.random import Generator

from peers.dice import compiled, lot, roll, shuffle
from peers.duel_choices import best_duel
from peers.tables import Array, Row, read

TILTS = 3
BOUTS = 3
SADDLE_TARGET = 10
STEADY_SEAT = 3

MATRIX = [list(row.values())[1:] for row in read("joust_matrix.csv")]
AIMS = len(MATRIX)
BREAKS, UNHORSES, TAKES_HELM = (
    np.array([[letter in cell for cell in row[:-1]] for row in MATRIX]) for letter in "BUH"
)
PERMITTED = [[int(column) - 1 for column in row[-1].split()] for row in MATRIX]
DEFENCE_COUNTS = np.array([len(defences) for defences in PERMITTED])
DEFENCES = np.array([np.resize(defences, 6) for defences in PERMITTED])


def duel_table(roster: list[Row]) -> Array:
    """For each challenger and challenged knight: the terms, then the `Attack` of each."""
    duels = [[best_duel(int(a["fc"]), int(b["fc"])) for b in roster] for a in roster]
    return np.array([[(duel.knockout, *duel.challenger, *duel.challenged) for duel in row] for row in duels])


@compiled
def falls(rng: Generator, man: np.void) -> bool:
    if roll(rng, 6) + roll(rng, 6) + man["fc"] >= SADDLE_TARGET:
        return False
    man["injured"] |= roll(rng, 6) == 1
    return True


@compiled
def knock_out(rng: Generator, man: np.void) -> None:
    man["injured"] |= roll(rng, 6) <= 2


@compiled
def tactics(rng: Generator, held: bool) -> tuple[int, int]:
    aim = lot(rng, AIMS)
    return aim, STEADY_SEAT if held else DEFENCES[aim, lot(rng, DEFENCE_COUNTS[aim])]


@compiled
def joust(rng: Generator, a: np.void, b: np.void) -> bool:
    """Whether the challenger, `a`, wins."""
    lead = 0
    a_held = b_held = False
    for _ in range(TILTS):
        a_aim, a_defence = tactics(rng, a_held)
        b_aim, b_defence = tactics(rng, b_held)
        lead += int(BREAKS[a_aim, b_defence]) - int(BREAKS[b_aim, a_defence])
        if UNHORSES[a_aim, b_defence] and falls(rng, b):
            lead += 3
        if UNHORSES[b_aim, a_defence] and falls(rng, a):
            lead -= 3
        a_held = BREAKS[a_aim, b_defence] | TAKES_HELM[b_aim, a_defence]
        b_held = BREAKS[b_aim, a_defence] | TAKES_HELM[a_aim, b_defence]
    return lead >= 0


@compiled
def strike(rng: Generator, blows: int, needs: int, hits_wanted: int) -> int:
    """The hits that he still wants after one round. He stops rolling once he has them all."""
    for _ in range(blows):
        hits_wanted -= roll(rng, 6) + roll(rng, 6) >= needs
        if hits_wanted == 0:
            break
    return hits_wanted


@compiled
def duel(rng: Generator, a: np.void, b: np.void, chosen: Array) -> bool:
    """Whether the challenger, `a`, wins."""
    knockout, a_blows, a_needs, a_hits_to_win, b_blows, b_needs, b_hits_to_win = chosen
    a_won = b_won = 0
    for _ in range(BOUTS):
        a_wants, b_wants = a_hits_to_win, b_hits_to_win
        while a_wants and b_wants:
            a_wants = strike(rng, a_blows, a_needs, a_wants)
            b_wants = strike(rng, b_blows, b_needs, b_wants)
        a_won += b_wants > 0
        b_won += a_wants > 0
        if knockout and a_wants == 0:
            knock_out(rng, b)
        if knockout and b_wants == 0:
            knock_out(rng, a)
        if a_won == 2 or b_won == 2:
            break
    return a_won >= b_won


@compiled
def challenges(rng: Generator, knights: Array, jousting: bool, duels: Array, scratch: Array) -> None:
    order, betters = scratch[0], scratch[1]
    for me in range(len(knights)):
        order[me] = me
    shuffle(rng, order, len(knights))
    for me in order:
        a = knights[me]
        if a["injured"]:
            continue
        count = 0
        for other in range(len(knights)):
            betters[count] = other
            count += (knights[other]["honour"] > a["honour"]) & (knights[other]["injured"] == 0)
        if count == 0:
            continue
        other = betters[lot(rng, count)]
        b = knights[other]
        won = joust(rng, a, b) if jousting else duel(rng, a, b, duels[me, other])
        a["honour"] += 1 if won else -1
        b["honour"] -= 1 if won else -1
