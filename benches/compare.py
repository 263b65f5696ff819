"""Runs Tiltyard and its peers side by side, checks that they agree, and prints the ratios.

Tiltyard's times are of the whole process, start-up included. Numba's leave out compiling and the
solving of duel choices. Answers that disagree stop the run with status 1; a missed target does not.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import questions, scaling
from harness.bench import Bench, cpu_seconds
from harness.races import ROOT, races

SECTIONS = {**questions.SECTIONS, **scaling.SECTIONS}


def arguments() -> argparse.Namespace:
    release = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "tiltyard"
    names = [*races(None), *SECTIONS]
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--binary", type=Path, default=release, help="Tiltyard's release build (default: %(default)s)")
    add("--baseline", type=Path, help="a release build of commit 83af1d1, for the `baseline` figures")
    add("--plain", type=Path, help="benches/plain, already built (default: build it with cargo bench)")
    add("--only", action="append", metavar="NAME", help=f"names or their beginnings: {', '.join(names)}")
    add("--check", action="store_true", help="only check agreement, on small runs")
    add("--cpu", action="store_true", help="time by CPU seconds, for a busy machine (threads never are)")
    add("--seconds", type=float, default=1, help="length of one of Tiltyard's runs (default: %(default)s)")
    add("--rounds", type=int, default=3, help="take the best of so many (default: %(default)s)")
    args = parser.parse_args()
    for wanted in args.only or []:
        if not any(name.startswith(wanted) for name in names):
            parser.error(f"nothing is called {wanted}: choose from {', '.join(names)}")
    if args.seconds <= 0 or args.rounds < 1:
        parser.error("--seconds and --rounds must be above zero")
    if not args.binary.is_file():
        parser.error(f"there is no {args.binary}: run `cargo build --release`, or give --binary")
    return args


def main() -> None:
    args = arguments()
    wanted = tuple(args.only or [""])
    against_peers = races(args.plain and args.plain.resolve())
    jobs: dict[str, Callable[[Bench], Iterator[object]]]
    if args.check:
        jobs = {name: race.check for name, race in against_peers.items()}
    else:
        jobs = {**{name: race.measure for name, race in against_peers.items()}, **SECTIONS}
    with tempfile.TemporaryDirectory() as folder:
        clock = cpu_seconds if args.cpu else time.perf_counter
        baseline = args.baseline and args.baseline.resolve()
        bench = Bench(args.binary.resolve(), Path(folder), clock, args.rounds, args.seconds, baseline)
        for name, job in jobs.items():
            if name.startswith(wanted):
                for line in job(bench):
                    print(f"{name:<16}{line}", flush=True)


if __name__ == "__main__":
    main()
