"""One JVM that times jobs on request, so that Sagitta and its peers can take turns on a machine whose speed drifts."""

import math
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.json
import pyarrow.parquet as pq

ROOT = Path(__file__).resolve().parent.parent
FAST_FOLDER = "/dev/shm" if os.path.isdir("/dev/shm") else None


class Sagitta:
    def __init__(self, process: subprocess.Popen, scratch: Path):
        self.process = process
        self.scratch = scratch
        self.jobs = self.answer().split("\t")

    def answer(self) -> str:
        return self.process.stdout.readline().rstrip("\n") or sys.exit("the JVM stopped")

    def ask(self, *words: object) -> str:
        print(*words, sep="\t", file=self.process.stdin, flush=True)
        return self.answer()

    def median_ms(self, job: str, seconds: float = 1) -> float:
        return float(self.ask("time", job, seconds))

    def result(self, job: str) -> pa.Table:
        answer = self.ask("save", job, self.scratch / "result.arrow")
        return read(Path(answer)) if answer.startswith("/") else sys.exit(f"{job}: {answer}")

    def check(self, job: str, expected: object, ordered: bool = True) -> None:
        """Exits unless the job's result has the values of `expected`."""
        actual = self.result(job)
        if not (same if ordered else same_rows)(actual, expected):
            sys.exit(f"{job}: Sagitta gave\n{actual}\nbut pyarrow gave\n{expected}")


@contextmanager
def start(program: str, data: Path, scratch: Path) -> Iterator[Sagitta]:
    """Runs a program of this module as a user would, on as many threads as pyarrow has."""
    source = ROOT / "bench/src/main/java/dev/sagitta/bench" / f"{program}.java"
    options = f"{os.environ.get('SAGITTA_OPTS', '')} -Dsagitta.threads={pa.cpu_count()}"
    with subprocess.Popen(
        [ROOT / "sagitta", "run", source, data, scratch],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"SAGITTA_OPTS": options},
    ) as process:
        yield Sagitta(process, scratch)


def read(path: Path) -> pa.Table:
    file = pa.OSFile(str(path))
    start = file.read_at(4, 0)
    if start == b"PAR1":
        return pq.ParquetFile(file).read()
    if start == b"ARRO":
        return pa.ipc.open_file(file).read_all()
    if start.startswith(b"{"):
        return pyarrow.json.read_json(path)
    return pyarrow.csv.read_csv(path, parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True))


def same(actual: pa.Table, expected: object) -> bool:
    if isinstance(expected, pa.Table):
        return actual.equals(expected)
    if isinstance(expected, pa.Scalar):
        wanted = expected.as_py()
        values = [column[0].as_py() for column in actual.columns]
        pairs = zip(values, wanted.values() if isinstance(wanted, dict) else [wanted], strict=True)
        return all(same_value(*pair) for pair in pairs)
    column = actual.column(0)
    return (column.cast("string") if column.type == pa.string_view() else column).equals(pa.chunked_array(expected))


def same_rows(actual: pa.Table, expected: pa.Table) -> bool:
    """In any order and under any names. Floats are summed in another order."""
    ours, theirs = (
        table.sort_by([(name, "ascending") for name in table.column_names[:2]]) for table in (actual, expected)
    )
    return ours.shape == theirs.shape and all(
        np.allclose(left, right, 1e-9, 1e-12) if pa.types.is_floating(left.type) else left.equals(right)
        for left, right in zip(ours.columns, theirs.columns, strict=True)
    )


def same_value(actual: object, expected: object) -> bool:
    """Floats are summed in another order."""
    return math.isclose(actual, expected, rel_tol=1e-9) if isinstance(expected, float) else actual == expected
