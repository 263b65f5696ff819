"""A result's Parquet opens in pyarrow and pandas, and holds the same rows and run as its JSON.

Run it with TILTYARD set to the binary.
"""

import json
import os
import shlex
import subprocess
import tempfile
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

# Each command, and the kind of column that each of its axes must make.
CASES = {
    "match joust fc=2 fc=7": {},
    "tournament --rules planchet --event melee": {},
    "sweep match joust --vary a.ac=-1..1 --vary a.birth=common,king --vary rules.natural_rolls=true,false": {
        "a.ac": "integer",
        "a.birth": "text",
        "rules.natural_rolls": "boolean",
    },
    "sweep tournament --event melee --vary 'Sir Léon.ac=-1..0' --vary rules.melee.mercy=0..1:0.5": {
        "Sir Léon.ac": "integer",
        "rules.melee.mercy": "floating",
    },
}
COLUMNS = (
    dict.fromkeys(["event", "knight", "outcome"], "text")
    | dict.fromkeys(["estimate", "low", "high", "exact"], "floating")
    | {"runs": "integer"}
)


def kind(column):
    if pa.types.is_dictionary(column):
        return kind(column.value_type)
    if column in (pa.string(), pa.large_string(), pa.string_view()):
        return "text"
    return next(
        name for name in ("integer", "floating", "boolean") if getattr(pa.types, f"is_{name}")(column)
    )


def check(command, axes, folder):
    parquet, text = folder / "result.parquet", folder / "result.json"
    for out in parquet, text:
        arguments = [*shlex.split(command), "--runs", "1000", "--out", out]
        done = subprocess.run([os.environ["TILTYARD"], *arguments], capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode()
    expected = json.loads(text.read_text(encoding="utf-8"))
    assert expected["rows"]

    table = pq.read_table(parquet)
    assert [(field.name, kind(field.type)) for field in table.schema] == list((axes | COLUMNS).items())
    assert table.to_pylist() == expected["rows"]

    run = json.loads(pq.read_metadata(parquet).metadata[b"tiltyard"])
    assert run == expected["run"]
    assert run["format"] == 1
    assert {"version", "command", "seed", "rules", "knights"} <= run.keys()

    frame = pd.read_parquet(parquet)
    assert frame.astype(object).where(frame.notna(), None).to_dict("records") == expected["rows"]


if __name__ == "__main__":
    for command, axes in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            check(command, axes, Path(folder))
    print(f"{len(CASES)} Parquet files open in pyarrow and pandas")
