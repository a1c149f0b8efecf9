"""Has Sagitta rewrite files that its peers made, and checks what they read back."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa

ROOT = Path(__file__).resolve().parent.parent
ENDINGS = (".arrow", ".arrows")
CODECS = ("NONE", "LZ4", "ZSTD")


@dataclass
class Case:
    """One job for Rewrite.java, and the check of the file that it writes."""

    source: Path
    check: Callable[[Path], None]
    ending: str = ".arrow"
    codec: str = "NONE"
    mode: str = "batches"

    def __str__(self) -> str:
        return f"{self.source.parent.name}/{self.source.name} to {self.ending}, {self.codec}, {self.mode}"


def require(condition: bool, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def read(path: Path) -> pa.Table:
    data = pa.memory_map(str(path)).read_buffer()
    return (pa.ipc.open_file if data[:6].to_pybytes() == b"ARROW1" else pa.ipc.open_stream)(data).read_all()


def write(path: Path, batches: list[pa.RecordBatch], **options: object) -> Path:
    new = pa.ipc.new_file if path.suffix == ".arrow" else pa.ipc.new_stream
    with new(path, batches[0].schema, options=pa.ipc.IpcWriteOptions(**options)) as writer:
        for batch in batches:
            writer.write_batch(batch)
    return path


def is_valid(table: pa.Table) -> bool:
    try:
        table.validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def same_in_pyarrow(source: Path, path: Path) -> None:
    expected, actual = read(source), read(path)
    # Old reference sets hold decimals and dates out of range, which a faithful copy keeps.
    actual.validate(full=is_valid(expected))
    require(actual.schema.equals(expected.schema, check_metadata=True), "the schemas differ")
    require(actual.equals(expected), "the values differ")


def same_in_polars(expected: pa.Table, path: Path) -> None:
    actual = pl.read_ipc(path) if path.suffix == ".arrow" else pl.read_ipc_stream(path)
    require(actual.equals(pl.DataFrame(expected)), "the values differ in Polars")


def same_in_both(source: Path, path: Path) -> None:
    same_in_pyarrow(source, path)
    same_in_polars(read(source), path)


def corpus_folder() -> Path | None:
    if folder := os.environ.get("SAGITTA_CORPUS"):
        return Path(folder)
    if os.environ.get("CI") == "true":
        sys.exit("CI requires SAGITTA_CORPUS, the folder that holds arrow-testing and parquet-testing")
    print("skipping the reference files: SAGITTA_CORPUS is not set")
    return None


def corpus() -> Iterator[Case]:
    if not (folder := corpus_folder()):
        return
    sets = sorted(Path(folder, "arrow-testing/data/arrow-ipc-stream/integration").glob("*/*.arrow_file"))
    if not sets:
        sys.exit(f"{folder} holds no reference files under arrow-testing")
    for source in sets:
        check = partial(same_in_pyarrow, source)
        for ending, codec in product(ENDINGS, CODECS):
            yield Case(source, check, ending, codec)
        yield Case(source, check, mode="slices")


def large_buffers(folder: Path) -> Iterator[Case]:
    """Above 64 KB both peers link their LZ4 blocks, and above 4 MB Sagitta writes several Zstandard frames."""
    rows, rng = 700_000, np.random.default_rng(1)
    table = pa.table(
        {
            "id": np.arange(rows),
            "noise": pa.array(rng.random(rows), mask=rng.random(rows) < 0.1),
            "text": [f"row number {n}" for n in rng.integers(0, 5000, rows)],
        }
    )
    for codec in CODECS[1:]:
        name = codec.lower()
        by_polars = folder / f"polars_{name}.arrow"
        pl.DataFrame(table).write_ipc(by_polars, compression=name)
        for source in (write(folder / f"pyarrow_{name}.arrow", table.to_batches(), compression=name), by_polars):
            for ending, written in ((".arrow", "NONE"), (".arrow", codec), (".arrows", codec)):
                yield Case(source, partial(same_in_both, source), ending, written)


def same_values(expected: pa.Table, in_polars: bool, deltas: int, path: Path) -> None:
    actual = read(path)
    actual.validate(full=True)
    require(actual.to_pylist() == expected.to_pylist(), "the values differ")
    if path.suffix == ".arrows":
        stream = pa.ipc.open_stream(path)
        stream.read_all()
        require(stream.stats.num_dictionary_deltas == deltas, f"there are {stream.stats.num_dictionary_deltas} deltas")
    if in_polars:
        frame = pl.read_ipc(path) if path.suffix == ".arrow" else pl.read_ipc_stream(path)
        require(frame.to_dicts() == expected.to_pylist(), "the values differ in Polars")


def dictionaries(folder: Path) -> Iterator[Case]:
    def words(entries: str) -> pa.Array:
        return pa.DictionaryArray.from_arrays(pa.array([len(entries) - 1, None, 0], pa.int32()), list(entries))

    def in_list(entries: str) -> pa.Array:
        return pa.ListArray.from_arrays([0, 1, 3], words(entries))

    def in_dictionary(entries: str) -> pa.Array:
        return pa.DictionaryArray.from_arrays(pa.array([1, 0], pa.int32()), in_list(entries))

    changes = {"growing": ("ab", "abc", "abcd"), "replaced": ("ab", "cb", "x")}
    for (change, versions), make in product(changes.items(), (words, in_list, in_dictionary)):
        batches = [pa.record_batch({"x": make(entries)}) for entries in versions]
        expected, grows, flat = pa.Table.from_batches(batches), change == "growing", make is not in_dictionary
        for source_ending in ENDINGS if grows and flat else (".arrows",):
            source = write(folder / f"{change}_{make.__name__}{source_ending}", batches, emit_dictionary_deltas=flat)
            for ending, mode in product(ENDINGS, ("batches", "table", "deltas")):
                # A file's batches all have its last dictionary, so only a stream can show growth.
                deltas = 2 if grows and mode == "deltas" and source_ending == ending == ".arrows" else 0
                yield Case(source, partial(same_values, expected, flat and not deltas, deltas), ending, mode=mode)


def known_faults(folder: Path) -> Iterator[Case]:
    columns = {
        "empty_strings": pa.array(["", "", ""]),
        "empty_inner_list": pa.array([[]], pa.list_(pa.list_(pa.int32()))),
        "offsets_from_two": pa.ListArray.from_arrays([2, 5], [1, 2, 3, 4, 5]),
        "repeated_names": pa.StructArray.from_arrays([pa.array([1]), pa.array([2])], ["a", "a"]),
        "dense_union": pa.UnionArray.from_dense(
            pa.array([1, 0], pa.int8()), pa.array([0, 0], pa.int32()), [pa.array([7]), pa.array(["x"])]
        ),
    }
    for name, column in columns.items():
        for codec in CODECS:
            compression = None if codec == "NONE" else codec.lower()
            source = write(folder / f"{name}_{codec}.arrows", [pa.record_batch({"x": column})], compression=compression)
            yield Case(source, partial(same_in_pyarrow, source), ".arrows", codec)


def shared_memory(folder: Path) -> Iterator[Case]:
    table = pa.table({"id": np.arange(3_000_000)})

    def maps_without_copying(path: Path) -> None:
        try:
            before = pa.total_allocated_bytes()
            mapped = read(path)
            require(pa.total_allocated_bytes() <= before, "pyarrow copied it")
            require(mapped["id"].chunk(0).buffers()[1].address % 64 == 0, "its values are not aligned")
            require(mapped.equals(table), "the values differ")
        finally:
            path.unlink()

    yield Case(write(folder / "shared.arrow", table.to_batches()), maps_without_copying, mode="publish")


def rewrite(cases: list[Case], folder: Path) -> list[list[str]]:
    jobs = folder / "jobs.tsv"
    jobs.write_text("".join(f"{c.mode}\t{c.source}\t{folder}/{i}{c.ending}\t{c.codec}\n" for i, c in enumerate(cases)))
    command = [ROOT / "sagitta", "run", ROOT / "interop/Rewrite.java", jobs]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [line.split("\t", 1) for line in output.splitlines()]


def main() -> None:
    failed = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cases = [*corpus(), *large_buffers(folder), *dictionaries(folder), *known_faults(folder)]
        cases += shared_memory(folder)
        for case, (status, detail) in zip(cases, rewrite(cases, folder), strict=True):
            try:
                require(status == "ok", detail)
                case.check(Path(detail))
            except (ValueError, OSError, pa.ArrowException, pl.exceptions.PolarsError) as error:
                failed += 1
                print(f"FAILED {case}: {error}")
    print(f"{len(cases) - failed} passed, {failed} failed")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
