"""Running the binary, timing work, and the lines of the printed table."""

import json
import resource
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Plays so many runs, and returns the seconds that it took.
Timed = Callable[[int], float]

# A child's peak memory starts from its parent's, so a bare interpreter has to be the parent.
PEAK_MEMORY = """
import os, sys
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ)
_, status, usage = os.wait4(child, 0)
print(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), file=sys.stderr)
sys.exit(status != 0)
"""


@dataclass(frozen=True)
class Line:
    """One measured figure, and the bound that it should keep to."""

    what: str
    detail: str
    figure: float
    unit: str = "x"
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        target = ""
        if self.at_least is not None:
            target = f">= {self.at_least:g} {'met' if self.figure >= self.at_least else 'SHORT'}"
        if self.at_most is not None:
            target = f"<= {self.at_most:g} {'met' if self.figure <= self.at_most else 'OVER'}"
        return f"{self.what:<52} {self.detail:<46} {self.figure:>8.2f} {self.unit:<2} {target}".rstrip()


def per_second(rate: float) -> str:
    scale, suffix = (1e6, "M") if rate >= 1e6 else (1e3, "k")
    return f"{rate / scale:.{0 if rate >= 100 * scale else 2}f}{suffix}/s"


def cpu_seconds() -> float:
    """Of this process and of its finished children."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def output_of(command: Sequence[str | Path], folder: Path) -> subprocess.CompletedProcess[bytes]:
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{shlex.join(map(str, command))} failed:\n{done.stderr.decode()}")
    return done


@dataclass(frozen=True)
class Bench:
    binary: Path
    folder: Path
    clock: Callable[[], float]
    rounds: int
    seconds: float
    baseline: Path | None

    def run(self, command: str) -> bytes:
        return output_of([self.binary, *shlex.split(command)], self.folder).stdout

    def rows(self, command: str) -> list[dict[str, Any]]:
        return list(json.loads(self.run(f"{command} --format json"))["rows"])

    def megabytes(self, command: str) -> float:
        parent = [sys.executable, "-I", "-S", "-c", PEAK_MEMORY]
        done = output_of([*parent, self.binary, *shlex.split(command)], self.folder)
        return int(done.stderr.split()[-1]) / 1e6

    def time(self, work: Callable[[], object]) -> float:
        start = self.clock()
        work()
        return self.clock() - start

    def timed(self, command: str, threads: int = 1) -> Timed:
        """The whole process: start-up, solving, playing and printing."""
        return lambda runs: self.time(lambda: self.run(f"{command} --runs {runs} --threads {threads}"))

    def best(self, jobs: Sequence[tuple[Timed, int]]) -> list[float]:
        """Each job's least time. They take turns, so that a busy spell slows them alike."""
        rounds = [[timed(runs) for timed, runs in jobs] for _ in range(self.rounds)]
        return [min(times) for times in zip(*rounds, strict=True)]


def calibrate(timed: Timed, seconds: float) -> int:
    """How many runs add about so long to the start-up, or enough to outweigh a slow start-up."""
    start_up = timed(1)
    runs = 128
    enough = max(seconds / 10, start_up)
    # A time that looks long enough is taken twice, in case the first was a stall.
    while timed(runs) - start_up < enough or (taken := timed(runs) - start_up) < enough:
        runs *= 4
    return max(int(runs * seconds / taken), runs)
