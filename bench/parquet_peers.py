"""The peers' side of the Parquet workloads beyond the yardstick: other codecs, other shapes, and filters."""

from collections.abc import Callable
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

WIDE_COLUMNS = 1000


def nested(facts: pa.Table) -> pa.Table:
    """Orders with a struct, a list of strings and a list of structs, of about four facts each."""
    rng = np.random.default_rng(1)
    offsets = np.concatenate([[0], np.cumsum(rng.integers(0, 8, facts.num_rows // 4))])
    head = facts.slice(0, len(offsets) - 1)
    items = facts.select(["key", "price", "sparse"]).to_struct_array().combine_chunks()
    return pa.table(
        {
            "id": head["id"],
            "customer": head.select(["user", "small"]).to_struct_array(),
            "tags": pa.ListArray.from_arrays(offsets, facts["category"].combine_chunks()),
            "items": pa.ListArray.from_arrays(offsets, items, mask=pa.array(rng.random(head.num_rows) < 0.05)),
        }
    )


def wide(facts: pa.Table) -> pa.Table:
    """The cells of the facts, cut into 1,000 short columns."""
    rows = facts.num_rows * facts.num_columns // WIDE_COLUMNS // 2
    return pa.table(
        {
            f"c{index}": facts.column(index % facts.num_columns).slice(index // facts.num_columns * rows, rows)
            for index in range(WIDE_COLUMNS)
        }
    )


def workloads(facts: pa.Table, whole: Path, scratch: Path, db: duckdb.DuckDBPyConnection) -> dict[str, tuple]:
    """`facts` is a fifth of the file `whole`. Each shape is left in `scratch`, where Sagitta reads it."""
    out = scratch / "out"

    def sql(query: str) -> Callable[[], object]:
        return lambda: db.execute(query).to_arrow_table()

    def both(name: str, table: pa.Table, codec: str) -> dict[str, tuple]:
        path = scratch / f"{name}.parquet"
        pq.write_table(table, path, compression=codec)
        frame = pl.DataFrame(table)
        db.register("shape", table).execute(f"create table {name}_rows as from shape")
        other = codec.replace("none", "uncompressed")
        return {
            f"parquet_read_{name}": (lambda: pq.read_table(path), lambda: pl.read_parquet(path), sql(f"from '{path}'")),
            f"parquet_write_{name}": (
                lambda: pq.write_table(table, out, compression=codec),
                lambda: frame.write_parquet(out, compression=other),
                lambda: db.execute(f"copy {name}_rows to '{out}' (format parquet, compression {other})"),
            ),
        }

    def selecting(column: str, low: int, high: int) -> tuple:
        return (
            lambda: pq.read_table(whole, filters=[(column, ">=", low), (column, "<=", high)]),
            lambda: pl.scan_parquet(whole).filter(pl.col(column).is_between(low, high)).collect(),
            sql(f"from '{whole}' where {column} between {low} and {high}"),
        )

    return {
        **both("plain", facts, "none"),
        **both("zstd", facts, "zstd"),
        **both("nested", nested(facts), "snappy"),
        **both("wide", wide(facts), "snappy"),
        "parquet_range": selecting("id", facts.num_rows, facts.num_rows + 999),
        "parquet_lookup": selecting("key", 1234, 1243),
    }
