"""What each question costs beside a bare count of tournaments, and the gain since the baseline."""

import csv
import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness import work
from harness.bench import Bench, Line, per_second
from harness.scaling import paces, paces_of

STATED = Path(__file__).resolve().parents[2] / "tests" / "reference" / "events"

# A game, perhaps one event of it, the markets that its bets are spread over, and a change of rules.
QUESTIONS: list[tuple[str, str | None, list[str], str]] = [
    ("planchet", "sword", ["sword,win", "sword,each_way", "sword,final"], "sword.swings=12"),
    ("planchet", "joust", ["joust,win", "joust,each_way", "joust,advance"], "joust.passes=5"),
    (
        "planchet",
        None,
        ["sword,win", "joust,each_way", "melee,each_way", "melee,team_win"],
        "attack_bonus.two=3",
    ),
    ("vionhous", None, ["all,win", "all,each_way", "melee,captured", "melee,team_win"], "stake=2"),
]


def title(game: str, event: str | None) -> str:
    return f"{game.title()} {event}" if event else game.title()


def write_bets(bench: Bench, command: str, markets: list[str]) -> None:
    """Twenty bets, on the knights of the roster in turn."""
    rows = csv.DictReader(io.StringIO(bench.run(f"{command} --runs 1 --format csv").decode()))
    knights = list(dict.fromkeys(row["knight"] for row in rows))
    bets = (
        f"Player {n % 4},{markets[n % len(markets)]},{knights[n % len(knights)]},{n + 1}gp,{n % 9 + 2}/1\n"
        for n in range(20)
    )
    header = "who,event,market,selection,stake,price\n"
    (bench.folder / "bets.csv").write_text(header + "".join(bets), encoding="utf-8")


def questions(bench: Bench) -> Iterator[Line]:
    for game, event, markets, change in QUESTIONS:
        command = work.tournament(game, event)
        write_bets(bench, command, markets)
        odds = command.replace("tournament", "odds", 1) + " --bets bets.csv"
        compare = command.replace("tournament", "balance compare", 1) + f" --with {change}"
        count, priced, compared = paces(bench, [command, odds, compare])
        yield priced.cost(f"odds with 20 bets, {title(game, event)}", count, 2)
        # Each of its runs is two tournaments.
        compared = compared._replace(rate=2 * compared.rate)
        yield compared.cost(f"balance compare, {title(game, event)}", count, 2)


def under_way(bench: Bench) -> Iterator[Line]:
    contests = [("planchet", "sword", 1.5), ("planchet", "joust", 1.5), ("vionhous", None, 2)]
    for game, event, at_most in contests:
        command = work.tournament(game, event)
        replay = command.replace("tournament", "replay", 1)
        draw, results = bench.folder / "draw.csv", bench.folder / "results.csv"
        draw.write_bytes(bench.run(command.replace("tournament", "draw", 1) + " --seed 1 --format csv"))
        results.write_bytes(bench.run(f"{replay} --draw draw.csv --next-round --seed 1"))
        drawn = f"{command} --draw draw.csv"
        by_lots, *known = paces(bench, [command, drawn, f"{drawn} --so-far results.csv"])
        for what, pace in zip(["a draw", "results"], known, strict=True):
            yield pace.cost(f"{title(game, event)} from {what} / by lots", by_lots, at_most)


def stated(bench: Bench) -> Iterator[Line]:
    knockout = "--set events.archery.format=knockout"
    for name, event, like, change in (
        ("archery", "archery", "sword", knockout),
        ("saddle_joust", "joust", "joust", ""),
    ):
        own = f"tournament --rules '{STATED / name}.toml' --event {event} {change}"
        built_in, pace = paces(bench, [work.tournament("planchet", like), own])
        yield Line(f"{name} for 16 is ready in", "", pace.set_up, "s", at_most=1)
        yield pace.cost(f"{name} / the {like}, in one format", built_in, 1.25)


def baseline(bench: Bench) -> Iterator[Line]:
    if bench.baseline is None:
        print("baseline: left out, since no --baseline was given")
        return
    both = [bench, replace(bench, binary=bench.baseline)]
    for game, event, at_least in [
        ("planchet", "sword", 1.0),
        ("planchet", "joust", 1.0),
        ("planchet", "melee", 2.5),
        ("vionhous", None, 1.5),
    ]:
        now, then = paces_of(bench, [one.timed(work.tournament(game, event)) for one in both])
        detail = f"{per_second(now.rate)} against {per_second(then.rate)}"
        yield Line(f"{title(game, event)} / baseline", detail, now.rate / then.rate, at_least=at_least)
    for what, command, at_least in [
        ("report, Planchet", "report --rules planchet --out report", 2.5),
        ("report, Vionhous", "report --rules vionhous --out report", 2.5),
        ("balance worth, Planchet", "balance worth --rules planchet", 3),
    ]:
        taken, before = bench.best([(partial(with_default_runs, one, command), 0) for one in both])
        yield Line(
            f"{what} / baseline", f"{taken:.2f} s against {before:.2f} s", before / taken, at_least=at_least
        )


def with_default_runs(bench: Bench, command: str, _runs: int) -> float:
    return bench.time(lambda: bench.run(f"{command} --threads 1"))


SECTIONS: dict[str, Callable[[Bench], Iterator[Line]]] = {
    "baseline": baseline,
    "questions": questions,
    "under-way": under_way,
    "stated": stated,
}
