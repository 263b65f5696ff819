"""The three days of Vionhous in Numba, for the twelve sample knights."""

import numpy as np
from numpy.random import Generator

from peers.dice import compiled, generator
from peers.numba_armies import ABSENT, FIELDS, PRISONER, melee
from peers.numba_challenges import challenges, duel_table
from peers.tables import Answer, Array, answer, read

ROSTER = read("vionhous_knights.csv")
KNIGHT = np.dtype([(field, np.int32) for field in ("fc", "honour", "silver", "injured", *FIELDS)])

# The tally's columns: honour and injuries at the end of each day, and then the rest.
HONOUR, INJURED = 0, 3
GENERAL, CAPTURED, TEAM_WIN, SILVER, WIN = range(6, 11)


@compiled
def end_day(knights: Array, day: int, tally: Array) -> None:
    for me in range(len(knights)):
        tally[me, HONOUR + day] += knights[me]["honour"]
        tally[me, INJURED + day] += knights[me]["injured"]


@compiled
def tournaments(
    rng: Generator, runs: int, knights: Array, honour: Array, duels: Array, scratch: Array, tally: Array
) -> None:
    for _ in range(runs):
        for me in range(len(knights)):
            man = knights[me]
            man["honour"], man["silver"], man["injured"] = honour[me], 0, 0
        for day in range(2):
            challenges(rng, knights, day == 0, duels, scratch)
            end_day(knights, day, tally)
        lead = melee(rng, knights, scratch)
        end_day(knights, 2, tally)
        most, champions = -1000, 0
        for man in knights:
            if man["honour"] > most:
                most, champions = man["honour"], 0
            champions += man["honour"] == most
        for me in range(len(knights)):
            man = knights[me]
            tally[me, GENERAL] += man["general"]
            tally[me, CAPTURED] += man["state"] == PRISONER
            tally[me, SILVER] += man["silver"]
            if man["state"] != ABSENT:
                tally[me, TEAM_WIN] += 0.5 if lead == 0 else (lead < 0) == man["army"]
            if man["honour"] == most:
                tally[me, WIN] += 1 / champions


def play(runs: int) -> Answer:
    knights = np.zeros(len(ROSTER), KNIGHT)
    knights["fc"] = [int(row["fc"]) for row in ROSTER]
    knights["strength"] = np.select([knights["fc"] >= 8, knights["fc"] >= 4], [8, 4], 1)
    honour = np.array([int(row["honour"]) for row in ROSTER])
    tally = np.zeros((len(ROSTER), WIN + 1))
    scratch = np.zeros((9, len(ROSTER)), np.int64)
    tournaments(generator(), runs, knights, honour, duel_table(ROSTER), scratch, tally)

    means = tally / runs
    gained = np.diff(means[:, HONOUR : HONOUR + 3], prepend=honour[:, None])
    injured = np.diff(means[:, INJURED : INJURED + 3], prepend=0)
    whole = np.column_stack([gained.sum(axis=1), injured.sum(axis=1), means[:, SILVER:]])
    result = answer("all", ROSTER, ("honour", "injured", "silver", "win"), whole)
    result |= answer("melee", ROSTER, ("general", "captured", "team_win", "silver"), means[:, GENERAL:WIN])
    for day, event in enumerate(("joust", "duel", "melee")):
        that_day = np.column_stack([gained[:, day], injured[:, day]])
        result |= answer(event, ROSTER, ("honour", "injured"), that_day)
    return result
