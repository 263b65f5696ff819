"""The armour, terms and weapons that two Vionhous knights choose. It is solved before the timing."""

from functools import cache
from typing import NamedTuple

import numpy as np

from peers.tables import Array, Row, read

WEAPONS = [row for row in read("man_to_man.csv") if row["weapon"] not in ("mounted_lance", "pike")]
ARMOURS = list(WEAPONS[0])[2:]
# Enough for the slowest bout: nine hits, at one blow a round that needs a double six.
ROUNDS = 2500
AS_GOOD = 1e-10


class Attack(NamedTuple):
    blows: int
    needs: int
    hits_to_win: int


class Duel(NamedTuple):
    challenger_wins: float
    knockout: bool
    challenger: Attack
    challenged: Attack


@cache
def unfinished(attack: Attack) -> Array:
    """The chance that he is still short of his hits after each number of rounds, from none."""
    hit = sum(a + b >= attack.needs for a in range(1, 7) for b in range(1, 7)) / 36
    blows = np.arange(ROUNDS) * attack.blows
    exactly = (1 - hit) ** blows
    short = np.zeros(ROUNDS)
    for hits in range(attack.hits_to_win):
        short += exactly
        exactly = exactly * (blows - hits) / (hits + 1) * hit / (1 - hit)
    return short


@cache
def challenger_wins(challenger: Attack, challenged: Attack) -> float:
    a, b = unfinished(challenger), unfinished(challenged)
    win, loss = float(-np.diff(a) @ b[1:]), float(-np.diff(b) @ a[1:])
    # He loses by two bouts or more, or by one with the other two drawn.
    return 1 - (loss**3 + 3 * loss**2 * (1 - loss) + 3 * loss * (1 - win - loss) ** 2)


def attack(fc: int, weapon: Row, against: Row, armour: str, hits_to_win: int) -> Attack:
    lighter_by = int(against["class"]) - int(weapon["class"])
    return Attack(fc + (lighter_by >= 4) + (lighter_by >= 8), int(weapon[armour]), hits_to_win)


def first_best(duels: list[Duel], sign: int) -> Duel:
    best = max(sign * duel.challenger_wins for duel in duels)
    return next(duel for duel in duels if sign * duel.challenger_wins >= best - AS_GOOD)


@cache
def best_duel(challenger_fc: int, challenged_fc: int) -> Duel:
    def duel(knockout: bool, armour: str, first: Row, second: Row) -> Duel:
        a = attack(challenger_fc, first, second, armour, challenged_fc if knockout else 1)
        b = attack(challenged_fc, second, first, armour, challenger_fc if knockout else 1)
        return Duel(challenger_wins(a, b), knockout, a, b)

    offers = [
        first_best([duel(knockout, armour, first, second) for second in WEAPONS if second is not first], -1)
        for knockout in (False, True)
        for armour in ARMOURS
        for first in WEAPONS
    ]
    return first_best(offers, 1)
