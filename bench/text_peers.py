"""The peers' side of the CSV and JSON workloads beyond the yardstick: other shapes of data, and writing JSON."""

from pathlib import Path

import duckdb
import parquet_peers
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.json


def numbers(facts: pa.Table) -> pa.Table:
    return facts.select(["id", "key", "small", "sparse", "price", "noise"])


def quoted(facts: pa.Table) -> pa.Table:
    """Text in which every cell needs quotes, for a separator, a quote or a line break."""
    return pa.table(
        {
            "id": facts["id"],
            "name": pc.binary_join_element_wise(facts["user"], facts["category"], ", "),
            "said": pc.binary_join_element_wise(facts["user"], ' said "', facts["text"], '" twice', ""),
            "address": pc.replace_substring(facts["text"], " ", "\n", max_replacements=2),
        }
    )


def workloads(facts: pa.Table, scratch: Path, db: duckdb.DuckDBPyConnection) -> dict[str, tuple]:
    """Each shape is left in `scratch` as text, and as the Arrow file that Sagitta writes from."""
    out = scratch / "out"

    def prepare(name: str, table: pa.Table) -> pl.DataFrame:
        with pa.ipc.new_file(scratch / f"{name}.arrow", table.schema) as writer:
            writer.write_table(table, max_chunksize=65536)
        db.register("shape", table).execute(f"create table text_{name} as from shape")
        return pl.DataFrame(table)

    def csv(name: str, table: pa.Table) -> dict[str, tuple]:
        frame, path = prepare(name, table), scratch / f"{name}.csv"
        pyarrow.csv.write_csv(table, path)
        breaks = pyarrow.csv.ParseOptions(newlines_in_values=name == "quoted")
        return {
            f"csv_read_{name}": (
                lambda: pyarrow.csv.read_csv(path, parse_options=breaks),
                lambda: pl.read_csv(path),
                lambda: db.execute(f"from '{path}'").to_arrow_table(),
            ),
            f"csv_write_{name}": (
                lambda: pyarrow.csv.write_csv(table, out),
                lambda: frame.write_csv(out),
                lambda: db.execute(f"copy text_{name} to '{out}' (format csv)"),
            ),
        }

    def write_json(name: str, table: pa.Table) -> tuple:
        """pyarrow writes no JSON."""
        frame = prepare(name, table)
        return None, lambda: frame.write_ndjson(out), lambda: db.execute(f"copy text_{name} to '{out}' (format json)")

    orders, nested = parquet_peers.nested(facts), scratch / "nested.jsonl"
    pl.DataFrame(orders).write_ndjson(nested)
    return {
        **csv("numbers", numbers(facts)),
        **csv("quoted", quoted(facts.slice(0, facts.num_rows // 2))),
        "json_write_flat": write_json("flat", facts.slice(0, facts.num_rows // 2).drop_columns("ts")),
        "json_write_nested": write_json("nested", orders),
        "json_read_nested": (
            lambda: pyarrow.json.read_json(nested),
            lambda: pl.read_ndjson(nested),
            lambda: db.execute(f"from '{nested}'").to_arrow_table(),
        ),
    }
