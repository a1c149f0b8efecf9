"""Moves a million rows between two processes in each way, and hands tables over within one: transfer.py DIR."""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import astuple, dataclass
from pathlib import Path

import peers
import pyarrow as pa
import sagitta
from sagitta_side import FAST_FOLDER, ROOT

ROWS = 1_000_000
WAYS = ("csv", "jsonl", "parquet", "socket", "memory")
JAVA = [ROOT / "sagitta", "run", ROOT / "bench/src/main/java/dev/sagitta/bench/Transfer.java"]
PYTHON = [sys.executable, "-B", Path(__file__).with_name("transfer_peer.py")]


@dataclass
class Figures:
    total_ms: float
    receiving_ms: float
    cpu_ms: float
    size_mb: float
    peak_mb: float
    reopening_ms: float


def cpu_ms(process: subprocess.Popen) -> float:
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")")[-1].split()[11:13]
    return (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK")


def peak_mb(process: subprocess.Popen) -> float:
    return int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def once(ends: tuple[subprocess.Popen, ...], together: bool) -> tuple[float, float]:
    """The time in all, and that of the receiver. A file is read once it is written, and a socket at once."""
    start = time.perf_counter()
    for group in [ends] if together else [(end,) for end in ends]:
        for end in group:
            print(file=end.stdin, flush=True)
        rows, ms = [end.stdout.readline() for end in group][-1].split()
    if int(rows) != ROWS:
        sys.exit(f"{rows} rows arrived")
    return (time.perf_counter() - start) * 1000, float(ms)


def measure(command: list, way: str, folder: Path, warm_up: float) -> Figures:
    def start(role: str) -> subprocess.Popen:
        return subprocess.Popen([*command, role, way, folder], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def rounds(seconds: float, *ends: subprocess.Popen) -> list[tuple[float, float]]:
        times, end = [], time.perf_counter() + seconds
        while time.perf_counter() < end:
            times.append(once(ends, way == "socket"))
        return times

    with start("send") as sender, start("receive") as receiver:
        ends = (sender, receiver)
        for process in ends:
            process.stdout.readline()
        rounds(warm_up, *ends)
        before = sum(map(cpu_ms, ends))
        times = rounds(2, *ends)
        cpu = (sum(map(cpu_ms, ends)) - before) / len(times)
        file = folder / ("source.arrow" if way in ("socket", "memory") else f"table.{way}")
        total, receiving = map(statistics.median, zip(*times, strict=True))
        peak = sum(map(peak_mb, ends))
        # Sending leaves the receiver's caches cold, which is most of the time that it takes to open shared memory.
        again = statistics.median(ms for _, ms in rounds(2, receiver)) if way == "memory" else math.nan
        return Figures(total, receiving, cpu, file.stat().st_size / 1e6, peak, again)


def hand_over(table: pa.Table) -> float:
    def there_and_back() -> None:
        for _ in range(100):
            with sagitta.table(table) as ours:
                pa.table(ours)

    return min(peers.median_ms(there_and_back) for _ in range(3)) * 10


def main() -> None:
    facts = peers.read_ipc(Path(sys.argv[1], "facts.arrow")).drop_columns("small")
    figures = {}
    print(f"{'':<16}{'ms':>10}{'receiving':>10}{'CPU ms':>10}{'MB':>10}{'peak MB':>10}{'reopening':>10}")
    with tempfile.TemporaryDirectory(dir=FAST_FOLDER) as folder:
        peers.write_ipc(facts.slice(0, ROWS), Path(folder, "source.arrow"), None)
        for side, command, ways, warm_up in (("Sagitta", JAVA, WAYS, 8), ("Python", PYTHON, (*WAYS, "pickle"), 0.5)):
            for way in ways:
                figures[side, way] = measure(command, way, Path(folder), warm_up)
                print(f"{side:<8}{way:<8}" + "".join(f"{n:>10.2f}" for n in astuple(figures[side, way])), flush=True)
    socket, memory = figures["Sagitta", "socket"].total_ms, figures["Sagitta", "memory"]
    print(f"the socket is {figures['Python', 'csv'].total_ms / socket:.0f}x as fast as CSV through pandas")
    first, again = (socket / ms for ms in (memory.receiving_ms, memory.reopening_ms))
    print(f"opening shared memory is {again:.0f}x as fast as the socket, and {first:.0f}x just after it is published")
    sagitta.start()
    whole = facts.combine_chunks()
    for rows in (10, whole.num_rows):
        print(f"a batch of {rows:,} rows goes from pyarrow to Sagitta and back in {hand_over(whole[:rows]):.0f} µs")


if __name__ == "__main__":
    main()
