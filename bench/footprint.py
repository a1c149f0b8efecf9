"""Measures resident memory and start-up time, as whole processes on Linux: footprint.py DIR."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import peers
import pyarrow as pa
from sagitta_side import ROOT

SAGITTA = ROOT / "sagitta"
PROGRAM = ROOT / "bench/src/main/java/dev/sagitta/bench/Footprint.java"
PYARROW_HEAD = "import sys, pyarrow as pa; print(pa.ipc.open_file(sys.argv[1]).get_batch(0).slice(0, 10))"
# A child's peak starts from its parent's size, so a small process stands in between.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 // 10**6)"
)


def convert(source: Path, target: Path, codec: str) -> None:
    command = [SAGITTA, "convert", source, target, "--compression", codec]
    peak = subprocess.check_output([sys.executable, "-c", PEAK, *command], text=True).strip()
    before, after = (f"{file.stat().st_size / 1e9:.1f} GB of {file.suffix}" for file in (source, target))
    print(f"converted {before} to {after} with compression {codec}: peak resident {peak} MB")


def repeated(csv: Path, target: Path) -> Path:
    """The rows of a CSV file, again and again up to 5 GB."""
    header, rows = csv.read_bytes().split(b"\n", 1)
    with target.open("wb") as file:
        file.write(header + b"\n")
        while file.tell() < 5 * 10**9:
            file.write(rows)
    return target


def head(small: Path, title: str) -> None:
    commands = {"sagitta head": [SAGITTA, "head", small], "pyarrow": [sys.executable, "-c", PYARROW_HEAD, small]}
    times = {name: [] for name in commands}
    for _ in range(31):
        for name, command in commands.items():
            start = time.perf_counter()
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            times[name].append((time.perf_counter() - start) * 1000)
    medians = ", ".join(f"{name} {statistics.median(ms):.0f} ms" for name, ms in times.items())
    print(f"{title}: {medians}")


def main() -> None:
    sys.stdout.reconfigure(line_buffering=True)
    facts = Path(sys.argv[1], "facts.arrow")
    table = peers.read_ipc(facts)
    for mode in ("forget", "stream", "map"):
        subprocess.run([SAGITTA, "run", PROGRAM, mode, facts], check=True)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for rows, codec in ((1000, None), (100, "lz4"), (1000, "lz4")):
            peers.write_ipc(table.slice(0, rows), scratch / "small.arrow", codec)
            head(scratch / "small.arrow", f"{rows} rows with compression {codec or 'none'}")
        large = scratch / "large.arrow"
        peers.write_ipc(pa.concat_tables([table] * -(-5 * 10**9 // table.nbytes)), large, None)
        for mode in ("map", "spill"):
            subprocess.run([SAGITTA, "run", PROGRAM, mode, large], check=True)
        for codec in ("none", "zstd"):
            convert(large, scratch / "out.arrow", codec)
            (scratch / "out.arrow").unlink()
        convert(large, scratch / "large.parquet", "snappy")
        large.unlink()
        convert(scratch / "large.parquet", large, "none")
        large.unlink()
        convert(repeated(facts.with_suffix(".csv"), scratch / "large.csv"), scratch / "large.parquet", "snappy")


if __name__ == "__main__":
    main()
