"""Tiltyard against itself: more cores, more knights, odd rules, memory and waiting."""

import os
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from harness import work
from harness.bench import Bench, Line, Timed, calibrate, per_second

EVENTS = {"planchet": ("sword", "joust", "melee"), "vionhous": ("joust", "duel", "melee")}

# A contest, and the house rules that it is also played under.
HOUSE_RULES = [
    ("sword match", work.SWORD, ["sword.swings=50", "natural_rolls=false"]),
    ("joust match", work.JOUST, ["joust.passes=9"]),
    ("duel match", work.DUEL, ["duel.blows=alternate"]),
    ("sword knockout", work.tournament("planchet", "sword"), ["sword.swings=50", "natural_rolls=false"]),
    ("joust tournament", work.tournament("planchet", "joust"), ["joust.passes=9"]),
    (
        "Planchet melee",
        work.tournament("planchet", "melee"),
        ["melee.max_attackers=1", "natural_rolls=false"],
    ),
    (
        "Vionhous",
        work.tournament("vionhous"),
        ["duel.blows=alternate", "duel.choices=random", "melee.hits=simultaneous"],
    ),
]


class Pace(NamedTuple):
    """Runs a second once play has begun, and the seconds of start-up and solving before that."""

    rate: float
    set_up: float

    def cost(self, what: str, usual: "Pace", at_most: float | None = None) -> Line:
        detail = f"{per_second(self.rate)} against {per_second(usual.rate)}, set-up {self.set_up:.2f} s"
        return Line(f"cost of {what}", detail, usual.rate / self.rate, at_most=at_most)


def paces(bench: Bench, commands: list[str]) -> list[Pace]:
    return paces_of(bench, [bench.timed(command) for command in commands])


def paces_of(bench: Bench, timed: list[Timed]) -> list[Pace]:
    runs = [calibrate(one, bench.seconds / 5) for one in timed]
    times = bench.best([(one, count) for one, many in zip(timed, runs, strict=True) for count in (1, many)])
    spans = zip(runs, times[::2], times[1::2], strict=True)
    return [Pace(many / (whole - set_up), set_up) for many, set_up, whole in spans]


def threads(bench: Bench) -> Iterator[Line]:
    # Only the wall clock can show what a second core gains.
    bench = replace(bench, clock=time.perf_counter)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    counts = sorted({1, 2, max(cores, 2)})
    for what, command, fixed_runs in [
        ("one huge match", work.SWORD, None),
        ("one huge melee", work.tournament("planchet", "melee"), None),
        ("100,000 cells of 1,000 matches", work.sweep(acs=5, swings=10), 1000),
    ]:
        runs = fixed_runs or calibrate(bench.timed(command), bench.seconds * counts[-1] / 2)
        alone, *shared = bench.best([(bench.timed(command, count), runs) for count in counts])
        for count, taken in zip(counts[1:], shared, strict=True):
            detail = f"{taken:.2f} s against {alone:.2f} s"
            efficiency = 0.9 if count == 2 else 0.8
            yield Line(f"{what}, {count} threads / 1", detail, alone / taken, at_least=efficiency * count)


def growth(bench: Bench) -> Iterator[Line]:
    for game, events in EVENTS.items():
        for knights in 16, 160, 250, 256, 1600, 4096:
            bench.run(f"generate --knights {knights} --rules {game} --seed 1 --out {game}{knights}.csv")
        spans: list[tuple[str | None, int, int]] = [(event, 16, 160) for event in events]
        for event, few, many in [*spans, (None, 250, 256), (None, 1600, 4096)]:
            commands = [work.tournament(game, event, f"{game}{knights}.csv") for knights in (few, many)]
            small, large = paces(bench, commands)
            what = f"a {game.title()} {event or 'tournament'}, {many} knights / {few}"
            yield large.cost(what, small, None if event else 1.5 * many / few)


def edges(bench: Bench) -> Iterator[Line]:
    """Allowed input at the ends of its ranges. The time is the wall clock's, on all cores."""
    bench = replace(bench, clock=time.perf_counter)
    (bench.folder / "two.csv").write_text("name,fc\nSir A,3\nSir B,20\n")
    flags = "--set joust.flags.strike=7 --set joust.flags.head=9 --set joust.flags.unhorse=10"
    bouts = "--set duel.choices=random --set duel.bouts=15 --set duel.blows=alternate"
    for what, command in [
        ("a report with arms by lots", "report two.csv --set duel.choices=random --out report"),
        ("a report with 9 tilts", "report --rules vionhous --set joust.tilts=9 --out report"),
        ("jousts of 25 passes, flags 7, 9, 10", f"tournament --event joust --set joust.passes=25 {flags}"),
        ("a duel of 15 bouts, arms by lots", f"match duel fc=20 fc=20 {bouts}"),
    ]:
        start = bench.clock()
        peak = bench.megabytes(f"{command} --runs 100")
        yield Line(what, "", bench.clock() - start, "s", at_most=5)
        yield Line(what, "", peak, "MB", at_most=500)


def house_rules(bench: Bench) -> Iterator[Line]:
    for what, command, rules in HOUSE_RULES:
        usual, *changed = paces(bench, [command, *(f"{command} --set {rule}" for rule in rules)])
        for rule, pace in zip(rules, changed, strict=True):
            yield pace.cost(f"{rule}, {what}", usual)


def memory(bench: Bench) -> Iterator[Line]:
    for what, command, runs in [
        ("sword matches", work.SWORD, 10**9),
        ("Vionhous tournaments", work.tournament("vionhous"), 10**6),
    ]:
        few, many = (bench.megabytes(f"{command} --runs {count}") for count in (runs // 100, runs))
        yield Line(f"memory, {runs:,} {what} / a 100th", f"{many:.0f} MB against {few:.0f} MB", many / few)
    peak = bench.megabytes(f"{work.sweep(acs=10, swings=25)} --runs 100")
    yield Line("memory, a sweep of a million cells", "", peak, "MB", at_most=500)


def latency(bench: Bench) -> Iterator[Line]:
    def least(command: str) -> float:
        return 1e3 * min(bench.time(lambda: bench.run(command)) for _ in range(bench.rounds))

    for what, command in [
        ("sword match", work.SWORD),
        ("Planchet joust", work.UNHORSING),
        ("Vionhous joust", work.TILTS),
        ("duel with best choices", "match duel fc=3 fc=5"),
    ]:
        yield Line(f"one {what}, with the default runs", "", least(command), "ms", at_most=50)
    solving = least(f"{work.tournament('vionhous', 'duel')} --runs 1")
    yield Line("solving the sample roster's duels", "", solving, "ms", at_most=1000)


SECTIONS: dict[str, Callable[[Bench], Iterator[Line]]] = {
    "threads": threads,
    "growth": growth,
    "edges": edges,
    "rules": house_rules,
    "memory": memory,
    "latency": latency,
}
