"""Checks that partitioned folders go both ways between Sagitta and pyarrow, Polars and DuckDB.

DuckDB reads no Arrow files without an extension, so for it each file is converted where it lies. The folders, which
are what is checked, stay as they were written.
"""

import subprocess
import sys
import tempfile
from datetime import date, datetime
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
import sagitta_side
from check import read, write

TEXTS = ["São Paulo", "a/b", "..", "a+b c", "50%", "x=y", "ny", "NY", "01", "", None]
KEYS = {
    "text": pa.array(TEXTS),
    "number": pa.array([2024, -1, 0, None]),
    "day": pa.array([date(2024, 2, 29), date(1969, 12, 31), None]),
    "moment": pa.array([datetime(2024, 1, 2, 3, 4, 5), datetime(2024, 1, 2, 3, 4, 5, 678)]),
    "truth": pa.array([True, False, None]),
}
# DuckDB writes this text in a way that it reads as a null itself, so it goes only from Sagitta to the others.
OUTWARD_KEYS = KEYS | {"word": pa.array(["NULL", "other"])}
PARTITIONS = ["key", "half"]


def table_of(keys: pa.Array) -> pa.Table:
    ids = range(4 * len(keys))
    return pa.table({"id": ids, "key": pa.concat_arrays([keys] * 4), "half": [i // (2 * len(keys)) for i in ids]})


def pyarrow_reads(folder: Path, schema: pa.Schema) -> pa.Table:
    keys = pa.schema([schema.field(name) for name in PARTITIONS])
    return ds.dataset(folder, format="ipc", partitioning=ds.partitioning(keys, flavor="hive")).to_table()


def polars_reads(folder: Path, _: pa.Schema) -> pa.Table:
    return pl.scan_ipc(folder).collect().to_arrow()


def duckdb_reads(folder: Path, schema: pa.Schema) -> pa.Table:
    for file in list(folder.rglob("*.arrow")):
        pq.write_table(read(file), file.with_suffix(".parquet"))
    key = duckdb.from_arrow(schema.empty_table())["key"].types[0]
    return duckdb.sql(f"from read_parquet('{folder}/**/*.parquet', hive_types={{'key': '{key}'}})").to_arrow_table()


def pyarrow_writes(table: pa.Table, folder: Path) -> None:
    ds.write_dataset(table, folder, format="ipc", partitioning=PARTITIONS, partitioning_flavor="hive")


def polars_writes(table: pa.Table, folder: Path) -> None:
    pl.from_arrow(table).lazy().sink_ipc(pl.PartitionBy(folder, key=PARTITIONS), mkdir=True)


def polars_writes_without_keys(table: pa.Table, folder: Path) -> None:
    pl.from_arrow(table).lazy().sink_ipc(pl.PartitionBy(folder, key=PARTITIONS, include_key=False), mkdir=True)


def duckdb_writes(table: pa.Table, folder: Path) -> None:
    duckdb.from_arrow(table).write_parquet(str(folder), partition_by=PARTITIONS)
    for file in list(folder.rglob("*.parquet")):
        write(file.with_suffix(".arrow"), pq.ParquetFile(file).read().to_batches())
        file.unlink()


READERS = (pyarrow_reads, polars_reads, duckdb_reads)
WRITERS = (pyarrow_writes, polars_writes, polars_writes_without_keys, duckdb_writes)


def rows(table: pa.Table) -> list[dict]:
    return sorted(table.to_pylist(), key=lambda row: row["id"])


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        tables = {kind: table_of(keys) for kind, keys in OUTWARD_KEYS.items()}
        theirs = [(kind, writer, root / f"{kind}-{writer.__name__}") for kind in KEYS for writer in WRITERS]
        jobs = []
        for kind, table in tables.items():
            jobs += [write(root / f"{kind}.arrow", table.to_batches()), root / kind, ",".join(PARTITIONS)]
        for kind, writer, folder in theirs:
            writer(tables[kind], folder)
            jobs += [folder, folder.with_suffix(".arrow"), "-"]
        program = Path(__file__).with_name("Folders.java")
        subprocess.run([sagitta_side.ROOT / "sagitta", "run", program, *jobs], check=True)
        results = [(kind, writer, read(folder.with_suffix(".arrow"))) for kind, writer, folder in theirs]
        results += [(kind, reader, reader(root / kind, tables[kind].schema)) for kind in tables for reader in READERS]
        failed = [(kind, peer, table) for kind, peer, table in results if rows(table) != rows(tables[kind])]
        for kind, peer, table in failed:
            print(f"FAILED {kind}, {peer.__name__}: {[row['key'] for row in rows(table)]}")
    print(f"folders: {len(results) - len(failed)} passed, {len(failed)} failed")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
