"""Times Sagitta on the yardstick's workloads, beside its peers or alone, and checks each result against pyarrow's."""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

import peers
import pyarrow as pa
import sagitta_side

ROUNDS = 3
LONGEST_WARM_UP = 8
UNORDERED = ("group", "join", "pipeline")
BEYOND = (
    "parquet_read_",
    "parquet_write_",
    "parquet_range",
    "parquet_lookup",
    "csv_read_",
    "csv_write_",
    "json_read_",
    "json_write_",
)


def expected(name: str, jobs: tuple[peers.Job | None, ...], data: Path, scratch: Path) -> object:
    """What pyarrow gives, or Polars where pyarrow cannot."""
    result = next(filter(None, jobs))()
    if name.startswith("csv_read"):
        # pyarrow counts any decimals of a second in nanoseconds.
        return result.cast(pa.schema(f.with_type(pa.timestamp("us")) if f.name == "ts" else f for f in result.schema))
    if "_write" in name:
        return sagitta_side.read(scratch / "out")
    return peers.read_ipc(data / "facts.arrow") if name == "ipc_validate" else result


def compare(name: str, sagitta: sagitta_side.Sagitta, jobs: tuple[peers.Job | None, ...]) -> float:
    """Prints the round whose ratio is the median, and returns that ratio."""
    rounds = []
    sagitta.ask("warm", name, LONGEST_WARM_UP)
    for _ in range(ROUNDS):
        ours = sagitta.median_ms(name)
        theirs = [peers.median_ms(job) if job else None for job in jobs]
        rounds.append((min(filter(None, theirs)) / ours, ours, theirs))
    rounds.sort(key=lambda measured: measured[0])
    ratio, ours, theirs = rounds[ROUNDS // 2]
    cells = "".join(f"{ms:>10.2f}" if ms else f"{'-':>10}" for ms in (ours, *theirs))
    print(f"{name:<22}{cells}{ratio:>9.2f}x  ({rounds[0][0]:.2f} to {rounds[-1][0]:.2f})", flush=True)
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--alone", action="store_true", help="time Sagitta only")
    parser.add_argument("data", type=Path)
    parser.add_argument("workloads", nargs="*")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        scratch = Path(folder)
        jobs = peers.workloads(options.data, scratch)
        with sagitta_side.start("Yardstick", options.data, scratch) as sagitta:
            names = options.workloads or sagitta.jobs
            if unknown := [name for name in names if name not in sagitta.jobs]:
                sys.exit(f"Sagitta has no workload {', '.join(unknown)}; it has {', '.join(sagitta.jobs)}")
            if options.alone:
                for name in names:
                    sagitta.ask("warm", name, LONGEST_WARM_UP)
                    print(f"{name}\t{sagitta.median_ms(name):.2f}", flush=True)
            else:
                titles = "".join(f"{title:>10}" for title in ("Sagitta", "pyarrow", "Polars", "DuckDB", "streaming"))
                print(f"{f'ms, threads: {pa.cpu_count()}':<22}{titles}{'vs best':>10}  (over {ROUNDS} rounds)")
                ratios = {name: compare(name, sagitta, jobs[name]) for name in names}
                if own := [ratio for name, ratio in ratios.items() if not name.startswith(BEYOND)]:
                    print(f"{'geometric mean of the yardstick':<72}{statistics.geometric_mean(own):>9.2f}x")
            for name in names:
                sagitta.check(name, expected(name, jobs[name], options.data, scratch), not name.startswith(UNORDERED))
                if name.startswith("parquet_write") and not options.alone:
                    ours, theirs = ((scratch / file).stat().st_size for file in ("out.parquet", "out"))
                    print(f"{name:<22}{ours:>12,} bytes, {ours / theirs:.0%} of pyarrow's")


if __name__ == "__main__":
    main()
