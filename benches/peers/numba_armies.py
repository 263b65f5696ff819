"""The melee of Vionhous in Numba, for twelve knights at most.

An army then holds five prisoners at most while the fighting lasts, so one guard watches them all.
"""

import numpy as np
from numpy.random import Generator

from peers.dice import compiled, lot, roll, shuffle
from peers.numba_challenges import falls, knock_out
from peers.tables import Array

ROUNDS = 10
ESCAPE_TARGET = 5
RANSOM = 1000
GENERALS_WORTH = 5
NOBODY = -1

ABSENT, ON_FIELD, PRISONER, LEFT = range(4)
FIELDS = ("strength", "army", "general", "state", "mounted", "wounds", "captor", "faced", "hit", "hardest")


@compiled
def muster(rng: Generator, knights: Array, armies: Array, sizes: Array, fit: Array) -> bool:
    """Fills `armies`, each in the order of picking. False if there are too few knights."""
    count = 0
    for me in range(len(knights)):
        man = knights[me]
        man["state"], man["general"], man["mounted"], man["wounds"] = ABSENT, 0, 1, 0
        fit[count] = me
        count += man["injured"] == 0
    if count < 2:
        return False
    for pick in range(count):
        best, equals, highest = pick, 0, -1000
        for place in range(pick, count):
            man = knights[fit[place]]
            worth = man["honour"] if pick < 2 else man["fc"]
            if worth > highest:
                best, equals, highest = place, 1, worth
            elif worth == highest:
                equals += 1
                best = place if lot(rng, equals) == 0 else best
        fit[pick], fit[best] = fit[best], fit[pick]
        armies[pick % 2, pick // 2] = fit[pick]
        man = knights[fit[pick]]
        man["state"], man["army"], man["general"] = ON_FIELD, pick % 2, pick < 2
    sizes[0], sizes[1] = (count + 1) // 2, count // 2
    return True


@compiled
def strike(rng: Generator, knights: Array, me: int, target: int) -> None:
    hits = 0
    for _ in range(knights[me]["strength"]):
        hits += roll(rng, 6) == 6
    foe = knights[target]
    foe["faced"] += 1
    foe["hit"] += hits
    # His foes strike in shuffled order, so keeping the first of equals is drawing lots.
    if hits > foe["hardest"]:
        foe["hardest"], foe["captor"] = hits, me


@compiled
def is_taken(rng: Generator, man: np.void) -> bool:
    man["wounds"] += man["hit"]
    if man["wounds"] >= man["strength"]:
        knock_out(rng, man)
        return True
    if man["mounted"] and falls(rng, man):
        man["mounted"] = 0
    return bool(man["injured"] or (not man["mounted"] and man["faced"] >= 2))


@compiled
def fight(rng: Generator, knights: Array, armies: Array, sizes: Array, scratch: Array) -> None:
    lines, fighters, on_field, held, guarded = scratch[:2], scratch[2], scratch[3], scratch[4], scratch[5]
    for army in range(2):
        on_field[army], held[army], guarded[army] = sizes[army], 0, 0
    for _ in range(ROUNDS):
        for army in range(2):
            count = 0
            for pick in range(sizes[army]):
                man = knights[armies[army, pick]]
                if man["state"] == ON_FIELD:
                    man["faced"] = man["hit"] = man["hardest"] = 0
                    lines[army, count] = armies[army, pick]
                    count += 1
            # The guard is the latest pick, and so the last in the line.
            fighters[army] = count - guarded[army]
            shuffle(rng, lines[army], fighters[army])
        for army in range(2):
            for place in range(fighters[army]):
                across = place if place < fighters[1 - army] else place % fighters[1 - army]
                strike(rng, knights, lines[army, place], lines[1 - army, across])
        for army in range(2):
            for place in range(fighters[army]):
                man = knights[lines[army, place]]
                if man["hit"] and is_taken(rng, man):
                    man["state"] = PRISONER
                    on_field[army] -= 1
                    held[1 - army] += 1
        routed = on_field[0] == 0 or on_field[1] == 0
        for army in range(2):
            guarded[army] = held[army] > 0 and on_field[army] > on_field[1 - army]
            if held[army] == 0 or guarded[army]:
                continue
            for pick in range(sizes[1 - army]):
                man = knights[armies[1 - army, pick]]
                if man["state"] == PRISONER and (routed or roll(rng, 6) >= ESCAPE_TARGET):
                    man["state"] = LEFT
                    held[army] -= 1
        if routed:
            return


@compiled
def heir(rng: Generator, knights: Array, army: Array) -> int:
    """Who takes the honour that an army has won."""
    if knights[army[0]]["state"] != PRISONER:
        return int(army[0])
    best, equals = NOBODY, 0
    for me in army:
        if knights[me]["state"] == PRISONER:
            continue
        if best == NOBODY or knights[me]["honour"] > knights[best]["honour"]:
            best, equals = me, 1
        elif knights[me]["honour"] == knights[best]["honour"]:
            equals += 1
            best = me if lot(rng, equals) == 0 else best
    return best


@compiled
def melee(rng: Generator, knights: Array, scratch: Array) -> int:
    """Fights it and pays the ransoms. Returns how much more honour the first army gained."""
    armies, sizes = scratch[:2], scratch[2]
    if not muster(rng, knights, armies, sizes, scratch[3]):
        return 0
    fight(rng, knights, armies, sizes, scratch[3:])
    lead = 0
    for army in range(2):
        gained = 0
        for pick in range(sizes[1 - army]):
            man = knights[armies[1 - army, pick]]
            if man["state"] == PRISONER:
                worth = GENERALS_WORTH if man["general"] else 1
                gained += worth
                man["honour"] -= worth
                man["silver"] -= worth * RANSOM
                knights[man["captor"]]["silver"] += worth * RANSOM
        if gained:
            knights[heir(rng, knights, armies[army, : sizes[army]])]["honour"] += gained
        lead += -gained if army else gained
    return lead
