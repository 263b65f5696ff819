"""Exact Planchet matches in Icepool, for every THAC0 and AC of one knight against a fixed foe.

Both axes belong to the first knight and the die is a d100, so no two of the grid's 8,281 cells need
the same pair of rolls, and nothing can be skipped by remembering answers. Icepool solves every fifth
THAC0 and AC, and is timed by the cell.
"""

from collections.abc import Iterator

from icepool import Die, d100

THAC0S = range(-40, 51)
ACS = range(-45, 46)
FOE_THAC0 = 50
FOE_AC = -45
STRIDE = 5

SWINGS = 10
PASSES = 3
UNHORSING = 3

# The value for each THAC0, AC, knight and outcome.
Grid = dict[tuple[int, int, str, str], float]
Outcomes = Iterator[tuple[str, str, float]]


def cells() -> list[tuple[int, int, int, int]]:
    """Each THAC0 and AC, with the rolls that the two knights need."""
    pairs = ((thac0, ac) for thac0 in THAC0S[::STRIDE] for ac in ACS[::STRIDE])
    return [(thac0, ac, thac0 - FOE_AC, FOE_THAC0 - ac) for thac0, ac in pairs]


def needs() -> set[int]:
    return {need for cell in cells() for need in cell[2:]}


def verdict(lead: Die, extra_lead: Die) -> Outcomes:
    """From the first knight's lead after the match, and in one extra swing or pass."""
    draw = lead.probability(0)
    ahead, behind = extra_lead.quantity(">", 0), extra_lead.quantity("<", 0)
    for knight, side, extra_wins in ("A", ">", ahead), ("B", "<", behind):
        outright = lead.probability(side, 0)
        yield knight, "win", float(outright + draw * extra_wins / (ahead + behind))
        yield knight, "win_outright", float(outright)
        yield knight, "draw", float(draw)


def sword() -> Grid:
    hit = {need: (d100 >= need).if_else(1, 0).simplify() for need in needs()}
    flags = {need: SWINGS @ die for need, die in hit.items()}
    score = {need: float(die.mean()) for need, die in flags.items()}
    grid: Grid = {}
    for thac0, ac, a, b in cells():
        for knight, outcome, value in verdict(flags[a] - flags[b], hit[a] - hit[b]):
            grid[thac0, ac, knight, outcome] = value
        grid[thac0, ac, "A", "score"] = score[a]
        grid[thac0, ac, "B", "score"] = score[b]
    return grid


def lance(need: int) -> Die:
    def flags(roll: int) -> int:
        return sum(roll >= need + margin for margin in (0, 5, 10))

    return d100.map(flags).simplify()


# Each knight's flags, and whether each has fallen.
Lists = tuple[int, int, bool, bool]


def ride(lists: Lists, a_scores: int, b_scores: int) -> Lists:
    a, b, a_fell, b_fell = lists
    if a_fell or b_fell:
        return lists
    return a + a_scores, b + b_scores, b_scores == UNHORSING, a_scores == UNHORSING


def joust_lead(a: int, b: int, a_fell: bool, b_fell: bool) -> int:
    return b_fell - a_fell if a_fell or b_fell else a - b


def joust() -> Grid:
    lances = {need: lance(need) for need in needs()}
    start = Die([(0, 0, False, False)])
    grid: Grid = {}
    for thac0, ac, a, b in cells():
        end = start.map(ride, lances[a], lances[b], star=False, repeat=PASSES)
        for knight, outcome, value in verdict(end.map(joust_lead, star=True), lances[a] - lances[b]):
            grid[thac0, ac, knight, outcome] = value
        for side, knight in enumerate("AB"):
            grid[thac0, ac, knight, "score"] = float(end.marginals[side].mean())
            grid[thac0, ac, knight, "unhorsed"] = float(end.marginals[2 + side].probability(True))
    return grid
