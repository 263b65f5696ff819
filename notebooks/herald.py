"""Runs Tiltyard for the notebooks, and gives their charts one look."""

import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import polars as pl

plt.style.use("tableau-colorblind10")
plt.rc("figure", figsize=(7.5, 3.8), dpi=90)
plt.rc("figure.constrained_layout", use=True)
plt.rc("axes", titlelocation="left")
plt.rc("axes.spines", top=False, right=False)
plt.rc("legend", frameon=False)
pl.Config(tbl_hide_column_data_types=True, tbl_hide_dataframe_shape=True)
pl.Config(fmt_str_lengths=60, float_precision=1, thousands_separator=",")


def tiltyard(command: str) -> pl.DataFrame:
    """The result table of `tiltyard COMMAND`, read from its Parquet."""
    binary = os.environ.get("TILTYARD") or shutil.which("tiltyard")
    if not binary:
        raise FileNotFoundError("put tiltyard on the PATH, or set TILTYARD to its full path")
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "result.parquet")
        arguments = [binary, *shlex.split(command), "--out", str(out)]
        done = subprocess.run(arguments, capture_output=True, encoding="utf-8", check=False)
        if done.returncode != 0:
            raise RuntimeError(done.stderr)
        return pl.read_parquet(out)
