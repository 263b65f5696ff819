"""Planchet's sword and joust tournaments in Numba, for the sixteen sample knights."""

import numpy as np
from numpy.random import Generator

from peers.dice import compiled, generator, lot, roll, shuffle
from peers.tables import Answer, Array, answer, needed_rolls, read

ROSTER = read("planchet_knights.csv")
KNIGHTS = 16
SWINGS = 10
PASSES = 3
UNHORSING = 3
BIRTH_BONUS = {"common": 0, "knight": 1, "noble": 2, "king": 3}

# Reaching the last 1, 2, 4 and 8.
OUTCOMES = ("win", "final", "semifinal", "advance")
# Where each group's winner stands in the bracket 1 v 8, 4 v 5, 2 v 7, 3 v 6.
WINNERS_PLACES = (0, 4, 6, 2)
# A group's ranking as one number: points, then flag difference, then flags scored.
PER_POINT = 10_000
PER_FLAG_AHEAD = 100


@compiled
def sword_match(rng: Generator, needs: Array, a: int, b: int) -> int:
    a_needs, b_needs = needs[a, b], needs[b, a]
    lead = 0
    for _ in range(SWINGS):
        lead += int(roll(rng, 20) >= a_needs) - int(roll(rng, 20) >= b_needs)
    while lead == 0:
        lead = int(roll(rng, 20) >= a_needs) - int(roll(rng, 20) >= b_needs)
    return a if lead > 0 else b


@compiled
def sword_knockouts(rng: Generator, runs: int, needs: Array, field: Array, tally: Array) -> None:
    for _ in range(runs):
        for knight in range(KNIGHTS):
            field[knight] = knight
        shuffle(rng, field, KNIGHTS)
        for stage in range(3, -1, -1):
            for place in range(1 << stage):
                field[place] = sword_match(rng, needs, field[2 * place], field[2 * place + 1])
                tally[field[place], stage] += 1


def sword(runs: int) -> Answer:
    tally = np.zeros((KNIGHTS, len(OUTCOMES)), np.int64)
    sword_knockouts(generator(), runs, needed_rolls(ROSTER).clip(2, 20), np.arange(KNIGHTS), tally)
    return answer("sword", ROSTER, OUTCOMES[:3], tally[:, :3] / runs)


@compiled
def ride(rng: Generator, flags: Array, a: int, b: int) -> tuple[int, int, int]:
    """Who leads (above zero for `a`), and the flags of each."""
    a_flags = b_flags = 0
    for _ in range(PASSES):
        a_scores, b_scores = flags[a, b, roll(rng, 20)], flags[b, a, roll(rng, 20)]
        a_flags += a_scores
        b_flags += b_scores
        if a_scores == UNHORSING or b_scores == UNHORSING:
            return a_scores - b_scores, a_flags, b_flags
    return a_flags - b_flags, a_flags, b_flags


@compiled
def joust_match(rng: Generator, flags: Array, a: int, b: int) -> int:
    lead = ride(rng, flags, a, b)[0]
    while lead == 0:
        lead = flags[a, b, roll(rng, 20)] - flags[b, a, roll(rng, 20)]
    return a if lead > 0 else b


@compiled
def play_group(rng: Generator, flags: Array, field: Array, first: int, rank: Array) -> tuple[int, int]:
    """The best two of the four knights from `field[first]` on."""
    for i in range(4):
        rank[i] = 0
    for i in range(4):
        for j in range(i + 1, 4):
            lead, i_flags, j_flags = ride(rng, flags, field[first + i], field[first + j])
            rank[i] += PER_POINT * (3 * (lead > 0) + (lead == 0))
            rank[j] += PER_POINT * (3 * (lead < 0) + (lead == 0))
            rank[i] += PER_FLAG_AHEAD * (i_flags - j_flags) + i_flags
            rank[j] += PER_FLAG_AHEAD * (j_flags - i_flags) + j_flags
    # The group was drawn in random order, so keeping the earlier of two equals is drawing lots.
    best, second = (0, 1) if rank[0] >= rank[1] else (1, 0)
    for i in range(2, 4):
        if rank[i] > rank[best]:
            best, second = i, best
        elif rank[i] > rank[second]:
            second = i
    return field[first + best], field[first + second]


@compiled
def jousts(rng: Generator, runs: int, flags: Array, field: Array, scratch: Array, tally: Array) -> None:
    bracket, rank = scratch[0], scratch[1]
    for _ in range(runs):
        shuffle(rng, field, KNIGHTS)
        for group in range(4):
            place = WINNERS_PLACES[group]
            # The runner-up goes to the other half.
            bracket[place], bracket[(place + 5) % 8] = play_group(rng, flags, field, 4 * group, rank)
        for place in (1, 5):
            if lot(rng, 2):
                bracket[place], bracket[place + 2] = bracket[place + 2], bracket[place]
        for place in range(8):
            tally[bracket[place], 3] += 1
        for stage in range(2, -1, -1):
            for place in range(1 << stage):
                bracket[place] = joust_match(rng, flags, bracket[2 * place], bracket[2 * place + 1])
                tally[bracket[place], stage] += 1


def joust(runs: int) -> Answer:
    needs = needed_rolls(ROSTER) - np.array([[BIRTH_BONUS[knight["birth"]]] for knight in ROSTER])
    margins = np.arange(21) - needs[:, :, None]
    flags = (margins // 5 + 1).clip(0, UNHORSING).astype(np.int8)
    flags[:, :, 1] = 0
    flags[:, :, 20] = flags[:, :, 20].clip(1)
    tally = np.zeros((KNIGHTS, len(OUTCOMES)), np.int64)
    jousts(generator(), runs, flags, np.arange(KNIGHTS), np.zeros((2, 8), np.int64), tally)
    return answer("joust", ROSTER, OUTCOMES, tally / runs)
