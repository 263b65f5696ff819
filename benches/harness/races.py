"""Tiltyard against its peers, on one core and on the same work."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harness import work
from harness.agreement import check_estimates, check_exact
from harness.bench import Bench, Line, Timed, calibrate, output_of, per_second
from peers import icepool_grid, numba_brackets, numba_melee, numba_vionhous, numpy_sword
from peers.tables import Answer

ROOT = Path(__file__).resolve().parents[2]
CHECK_RUNS = 50_000


@cache
def build_plain() -> Path:
    command = ["cargo", "bench", "--locked", "--bench", "plain", "--no-run", "--message-format=json"]
    messages = map(json.loads, output_of(command, ROOT).stdout.splitlines())
    return next(Path(m["executable"]) for m in messages if m.get("target", {}).get("kind") == ["bench"])


@dataclass(frozen=True)
class Peer:
    name: str
    play: Callable[[int], Answer]
    at_least: float


@dataclass(frozen=True)
class Race:
    what: str
    command: str
    peers: list[Peer]

    def check(self, bench: Bench) -> Iterator[str]:
        for peer in self.peers:
            if verdict := self.agree(bench, peer, CHECK_RUNS):
                yield f"{self.what}, {peer.name}: {verdict}"

    def agree(self, bench: Bench, peer: Peer, runs: int) -> str | None:
        # The bare generator plays no matches, so it has no answer.
        if not (answer := peer.play(runs)):
            return None
        return check_estimates(
            f"{self.what}, {peer.name}", answer, bench.rows(f"{self.command} --runs {runs}")
        )

    def measure(self, bench: Bench) -> Iterator[Line]:
        def timed(peer: Peer) -> Timed:
            return lambda runs: bench.time(lambda: peer.play(runs))

        ours = bench.timed(f"{self.command} --format json")
        jobs = [(ours, calibrate(ours, bench.seconds))]
        for peer in self.peers:
            # The first call compiles. A peer has next to no start-up, so half the time is enough.
            peer.play(1)
            jobs.append((timed(peer), calibrate(timed(peer), bench.seconds / 2)))
            self.agree(bench, peer, jobs[-1][1])
        our_rate, *rates = (runs / taken for (_, runs), taken in zip(jobs, bench.best(jobs), strict=True))
        for peer, rate in zip(self.peers, rates, strict=True):
            detail = f"{per_second(our_rate)} against {per_second(rate)}"
            yield Line(f"{self.what} / {peer.name}", detail, our_rate / rate, at_least=peer.at_least)


@dataclass(frozen=True)
class GridRace:
    event: str
    solve: Callable[[], icepool_grid.Grid]

    @property
    def match(self) -> str:
        foe = f"thac0={icepool_grid.FOE_THAC0},ac={icepool_grid.FOE_AC}"
        return f"sweep match {self.event} {foe} {foe} --set die=100"

    @property
    def command(self) -> str:
        axes = {"a.thac0": icepool_grid.THAC0S, "a.ac": icepool_grid.ACS}
        return self.match + "".join(f" --vary {name}={axis[0]}..{axis[-1]}" for name, axis in axes.items())

    def check(self, bench: Bench) -> Iterator[str]:
        what, theirs = f"{self.event} grid, Icepool", self.solve()
        solved = {key[:2] for key in theirs}
        rows = [
            row for row in bench.rows(f"{self.command} --runs 1") if (row["a.thac0"], row["a.ac"]) in solved
        ]
        yield f"{what}: {check_exact(what, theirs, rows)}"

    def measure(self, bench: Bench) -> Iterator[Line]:
        """Tiltyard's start-up is taken off, but it plays a match in each cell and writes the rows as CSV."""
        list(self.check(bench))
        whole, start_up, peer = bench.best(
            [
                (bench.timed(f"{self.command} --format csv"), 1),
                (bench.timed(f"{self.match} --vary a.ac=0 --format csv"), 1),
                (lambda _: bench.time(self.solve), 1),
            ]
        )
        ours = (whole - start_up) / (len(icepool_grid.THAC0S) * len(icepool_grid.ACS))
        theirs = peer / len(icepool_grid.cells())
        detail = f"{ours * 1e6:.1f} against {theirs * 1e6:.0f} microseconds a cell"
        yield Line(f"exact {self.event} grid / Icepool", detail, theirs / ours, at_least=100)


def races(plain: Path | None) -> dict[str, Race | GridRace]:
    """`plain` is the built `benches/plain`. Without it, Cargo builds it when it is first needed."""

    def rust(loop: str, event: str, at_least: float, name: str = "plain Rust") -> Peer:
        def play(runs: int) -> Answer:
            counts = json.loads(output_of([plain or build_plain(), loop, str(runs)], ROOT).stdout)
            return {(event, "A", outcome): count / runs for outcome, count in counts}

        return Peer(name, play, at_least)

    def numba(what: str, command: str, play: Callable[[int], Answer], at_least: float) -> Race:
        return Race(what, command, [Peer("Numba", play, at_least)])

    sword_peers = [
        rust("sword", "sword", 15),
        Peer("NumPy", numpy_sword.play, 40),
        rust("bits", "sword", 0.6, "its random bits alone"),
    ]
    return {
        "match-sword": Race("sword match", work.SWORD, sword_peers),
        "match-joust": Race("Planchet joust", work.JOUST, [rust("joust", "joust", 8)]),
        "match-unhorsing": Race("Planchet joust with falls", work.UNHORSING, [rust("unhorsing", "joust", 8)]),
        "match-tilts": Race("Vionhous joust", work.TILTS, [rust("tilts", "joust", 8)]),
        "match-duel": Race("duel", work.DUEL, [rust("duel", "duel", 8)]),
        "event-sword": numba(
            "sword knockout", work.tournament("planchet", "sword"), numba_brackets.sword, 30
        ),
        "event-joust": numba(
            "joust tournament", work.tournament("planchet", "joust"), numba_brackets.joust, 12
        ),
        "event-melee": numba("Planchet melee", work.tournament("planchet", "melee"), numba_melee.play, 4),
        "event-vionhous": numba(
            "three days of Vionhous", work.tournament("vionhous"), numba_vionhous.play, 4
        ),
        "grid-sword": GridRace("sword", icepool_grid.sword),
        "grid-joust": GridRace("joust", icepool_grid.joust),
    }
