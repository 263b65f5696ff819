"""Planchet's melee in Numba, for the sixteen sample knights.

No two of them have the same rating, and they never fight for 1,000 rounds, so the rules for those
cases are left out.
"""

import numpy as np
from numpy.random import Generator

from peers.dice import compiled, generator, lot, roll, shuffle
from peers.tables import Answer, Array, answer, needed_rolls, read

ROSTER = read("planchet_knights.csv")
KNIGHTS = 16
MAX_ATTACKERS = 3
MERCY = 0.95
SLAIN_AT = -10
NOBODY = -1

OUTCOMES = ("win", "team_win", "felled", "slain")
WIN, TEAM_WIN, FELLED, SLAIN = range(4)

FIELDS = ("full_hp", "dice", "sides", "bonus", "hp", "team", "standing", "foe", "attackers")
KNIGHT = np.dtype([(field, np.int32) for field in FIELDS])


@compiled
def line_up(rng: Generator, knights: Array, by_rating: Array, lines: Array) -> None:
    captain_a = lot(rng, KNIGHTS)
    captain_b = (captain_a + 1 + lot(rng, KNIGHTS - 1)) % KNIGHTS
    lines[0, 0], lines[1, 0] = captain_a, captain_b
    pick = 0
    for knight in by_rating:
        if knight not in (captain_a, captain_b):
            # A, B, B, A, A, B, ...: each team gains one man from each two picks.
            lines[(pick + 1) // 2 % 2, 1 + pick // 2] = knight
            pick += 1
    # Shuffling one line pairs the men just as shuffling both would.
    shuffle(rng, lines[0], KNIGHTS // 2)
    for team in range(2):
        for place in range(KNIGHTS // 2):
            man = knights[lines[team, place]]
            man["hp"], man["team"], man["standing"] = man["full_hp"], team, 1
            man["foe"], man["attackers"] = lines[1 - team, place], 1


@compiled
def choose_foe(rng: Generator, knights: Array, me: int, teams: bool, choices: Array) -> int:
    count, best = 0, KNIGHTS
    for other in range(KNIGHTS):
        man = knights[other]
        if not man["standing"] or other == me:
            continue
        if teams and (man["team"] == knights[me]["team"] or man["attackers"] >= MAX_ATTACKERS):
            continue
        crowd = -1 if man["foe"] == me else man["attackers"]
        if crowd < best:
            count, best = 0, crowd
        if crowd == best:
            choices[count] = other
            count += 1
    if count == 0:
        return NOBODY
    return int(choices[lot(rng, count) if count > 1 else 0])


@compiled
def damage(rng: Generator, man: np.void) -> int:
    total = man["bonus"]
    for _ in range(man["dice"]):
        total += roll(rng, man["sides"])
    return max(int(total), 1)


@compiled
def fight(rng: Generator, knights: Array, needs: Array, teams: bool, scratch: Array) -> int:
    """Fights until one team is left, or one knight. Returns a knight who still stands."""
    order, choices, left = scratch[0], scratch[1], scratch[2]
    left[0] = left[1] = count = 0
    for me in range(KNIGHTS):
        if knights[me]["standing"]:
            order[count] = me
            count += 1
            left[knights[me]["team"]] += 1
    if count == 1:
        return int(order[0])
    while True:
        shuffle(rng, order, count)
        someone_fell = False
        for turn in range(count):
            me = order[turn]
            man = knights[me]
            if not man["standing"]:
                continue
            if man["foe"] == NOBODY or not knights[man["foe"]]["standing"]:
                man["foe"] = choose_foe(rng, knights, me, teams, choices)
                if man["foe"] == NOBODY:
                    continue
                knights[man["foe"]]["attackers"] += 1
            if roll(rng, 20) < needs[me, man["foe"]]:
                continue
            foe = knights[man["foe"]]
            foe["hp"] -= damage(rng, man)
            if 4 * foe["hp"] > foe["full_hp"]:
                continue
            if foe["hp"] > 0 and rng.random() >= MERCY:
                foe["hp"] -= damage(rng, man)
            foe["standing"] = 0
            someone_fell = True
            if foe["foe"] != NOBODY:
                knights[foe["foe"]]["attackers"] -= 1
            left[foe["team"]] -= 1
            if left[foe["team"]] == (0 if teams else 1):
                return int(me)
        if someone_fell:
            before, count = count, 0
            for turn in range(before):
                order[count] = order[turn]
                count += knights[order[turn]]["standing"]


@compiled
def melees(
    rng: Generator, runs: int, knights: Array, needs: Array, by_rating: Array, scratch: Array, tally: Array
) -> None:
    for _ in range(runs):
        line_up(rng, knights, by_rating, scratch)
        team = knights[fight(rng, knights, needs, True, scratch)]["team"]
        for man in knights:
            man["foe"], man["attackers"] = NOBODY, 0
        tally[fight(rng, knights, needs, False, scratch), WIN] += 1
        for me in range(KNIGHTS):
            tally[me, TEAM_WIN] += knights[me]["team"] == team
            tally[me, FELLED] += knights[me]["hp"] <= 0
            tally[me, SLAIN] += knights[me]["hp"] <= SLAIN_AT


def play(runs: int) -> Answer:
    knights = np.zeros(KNIGHTS, KNIGHT)
    for man, row in zip(knights, ROSTER, strict=True):
        dice, _, bonus = row["damage"].partition("+")
        man["dice"], man["sides"] = map(int, dice.split("d"))
        man["bonus"], man["full_hp"] = int(bonus or 0), int(row["hp"])
    needs = needed_rolls(ROSTER).clip(2, 20)
    hits = (21 - needs) / 20
    np.fill_diagonal(hits, 0)
    mean_damage = knights["dice"] * (knights["sides"] + 1) / 2 + knights["bonus"]
    rating = mean_damage * hits.sum(axis=1) * knights["full_hp"] / hits.sum(axis=0)
    tally = np.zeros((KNIGHTS, len(OUTCOMES)), np.int64)
    melees(generator(), runs, knights, needs, np.argsort(-rating), np.zeros((3, KNIGHTS), np.int64), tally)
    return answer("melee", ROSTER, OUTCOMES, tally / runs)
