"""The contests that are measured, as Tiltyard's commands."""

SWORD = "match sword thac0=11,ac=0 thac0=13,ac=0"
JOUST = "match joust thac0=11,ac=0 thac0=13,ac=0"
UNHORSING = "match joust thac0=11,ac=1,attacks=3/2,birth=king thac0=8,ac=-2,attacks=2"
TILTS = "match joust fc=4 fc=4"
DUEL = "match duel fc=4,weapon=sword fc=4,weapon=sword --set duel.armour=chain --set duel.terms=knockout"


def tournament(game: str, event: str | None = None, roster: str = "") -> str:
    """On the sample roster, unless another is named."""
    return f"tournament {roster} --rules {game}" + (f" --event {event}" if event else "")


def sweep(acs: int, swings: int) -> str:
    """A sweep of 400 x `acs` x `acs` x `swings` sword matches, written to Parquet."""
    axes = ["a.thac0=1..20", "b.thac0=1..20", f"a.ac={11 - acs}..10", f"b.ac={11 - acs}..10"]
    varied = " ".join(f"--vary {axis}" for axis in [*axes, f"rules.sword.swings=1..{swings}"])
    return f"sweep match sword {varied} --out sweep.parquet"
