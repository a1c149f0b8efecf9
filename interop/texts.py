"""Checks that CSV and JSON go both ways between Sagitta and pyarrow, Polars and DuckDB, and reads the reference CSV."""

import random
import subprocess
import sys
import tempfile
from datetime import date, datetime, timedelta
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.csv
import pyarrow.json
import sagitta_side
from check import corpus_folder, read, write

ROWS = 3000
TEXTS = ["plain", "a,b", 'say "hi"', "two\nlines", "cr\r\nlf", "tab\there", " padded ", "北京 🙂", "a\\b", "", None]
CSV = (".csv", ".tsv", ".csv.gz", ".csv.zst")
LINES = (".jsonl", ".jsonl.gz", ".jsonl.zst")


def flat() -> pa.Table:
    chance = random.Random(1)

    def column(value):
        return [None if chance.random() < 0.1 else value() for _ in range(ROWS)]

    return pa.table(
        {
            "id": range(ROWS),
            "whole": column(lambda: chance.randrange(-(2**63), 2**63)),
            "real": column(lambda: chance.uniform(-1, 1) * 10.0 ** chance.randrange(-300, 300)),
            "truth": column(lambda: chance.random() < 0.5),
            "text": column(lambda: chance.choice(TEXTS)),
            "day": column(lambda: date(1950, 1, 1) + timedelta(days=chance.randrange(40_000))),
            "moment": column(lambda: datetime(1950, 1, 1) + timedelta(microseconds=chance.randrange(2**51))),
        }
    )


def nested() -> pa.Table:
    lists = [[1, None, 3], [], None] * (ROWS // 3)
    places = [{"city": "Zürich", "at": [8.5, 47.25]}, None, {"city": None, "at": None}] * (ROWS // 3)
    return flat().append_column("list", pa.array(lists)).append_column("place", pa.array(places))


def separator(path: Path) -> str:
    return "\t" if ".tsv" in path.suffixes else ","


def is_csv(path: Path) -> bool:
    return path.suffixes[0] in CSV


def with_times(table: pa.Table) -> pa.Table:
    """JSON has them as strings, which not every reader converts."""
    for name, kind in (("day", pa.date32()), ("moment", pa.timestamp("us"))):
        table = table.set_column(table.schema.get_field_index(name), name, table[name].cast(kind))
    return table


def pyarrow_reads(path: Path) -> pa.Table:
    if not is_csv(path):
        return with_times(pa.json.read_json(path))
    return pa.csv.read_csv(
        path,
        parse_options=pa.csv.ParseOptions(delimiter=separator(path), newlines_in_values=True),
        convert_options=pa.csv.ConvertOptions(strings_can_be_null=True, quoted_strings_can_be_null=False),
    )


def polars_reads(path: Path) -> pa.Table:
    if is_csv(path):
        return pl.read_csv(path, separator=separator(path), try_parse_dates=True).to_arrow()
    return with_times((pl.read_json if path.suffix == ".json" else pl.read_ndjson)(path).to_arrow())


def duckdb_reads(path: Path) -> pa.Table:
    source = f"read_csv('{path}', allow_quoted_nulls=false)" if is_csv(path) else f"read_json('{path}')"
    return with_times(duckdb.sql(f"from {source}").to_arrow_table())


def pyarrow_writes(table: pa.Table, path: Path) -> None:
    with pa.output_stream(path) as out:
        pa.csv.write_csv(table, out, pa.csv.WriteOptions(delimiter=separator(path)))


def polars_writes(table: pa.Table, path: Path) -> None:
    frame = pl.from_arrow(table)
    if is_csv(path):
        frame.write_csv(path, separator=separator(path))
    else:
        (frame.write_json if path.suffix == ".json" else frame.write_ndjson)(path)


def duckdb_writes(table: pa.Table, path: Path) -> None:
    options = f"delimiter '{separator(path)}'" if is_csv(path) else f"format json, array {path.suffix == '.json'}"
    duckdb.from_arrow(table).query("rows", f"copy rows to '{path}' ({options})")


# pyarrow writes no JSON, and reads no array of it.
READERS = {pyarrow_reads: CSV + LINES, polars_reads: (*CSV, *LINES, ".json"), duckdb_reads: (*CSV, *LINES, ".json")}
WRITERS = {
    pyarrow_writes: CSV,
    polars_writes: (".csv", ".tsv", ".jsonl", ".json"),
    duckdb_writes: READERS[duckdb_reads],
}


def reference_files() -> list[Path]:
    folder = corpus_folder()
    if folder is None:
        return []
    files = sorted((folder / "arrow-testing/data/csv").iterdir())
    assert files, "there are no reference files of CSV"
    return files


def as_pyarrow_but_exact(path: Path) -> pa.Table:
    """pyarrow rounds integers beyond int64 to doubles, and Sagitta keeps their digits as decimals."""
    table = pa.csv.read_csv(path)
    texts = pa.csv.ConvertOptions(column_types=dict.fromkeys(table.column_names, pa.string()))
    for index, written in enumerate(pa.csv.read_csv(path, convert_options=texts).columns):
        if table[index].type == pa.float64() and all(text.isdigit() for text in written.to_pylist()):
            table = table.set_column(index, table.column_names[index], written.cast(pa.decimal128(38, 0)))
    return table


def difference(got: pa.Table, expected: pa.Table, with_types: bool) -> str | None:
    if got.num_rows != expected.num_rows or (with_types and got.schema != expected.schema):
        return f"{got.num_rows} rows of {got.schema.types}"
    pairs = zip(got.to_pylist(), expected.to_pylist(), strict=True)
    return next((f"{own}, not {other}" for own, other in pairs if own != other), None)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        tables = dict.fromkeys(CSV, flat()) | dict.fromkeys((*LINES, ".json"), nested())
        jobs = []
        for ending, table in tables.items():
            jobs += [write(root / f"for{ending}.arrow", table.to_batches()), root / f"sagitta{ending}"]
        theirs = {path: as_pyarrow_but_exact(path) for path in reference_files()}
        for writer, endings in WRITERS.items():
            for ending in endings:
                writer(tables[ending], root / f"{writer.__name__}{ending}")
                theirs[root / f"{writer.__name__}{ending}"] = tables[ending]
        for path in theirs:
            jobs += [path, root / f"{path.name}.arrow"]
        program = Path(__file__).with_name("Texts.java")
        subprocess.run([sagitta_side.ROOT / "sagitta", "run", program, *jobs], check=True)
        results = {
            path.name: difference(read(root / f"{path.name}.arrow"), table, True) for path, table in theirs.items()
        }
        for reader, endings in READERS.items():
            for ending in endings:
                results[reader.__name__ + ending] = difference(reader(root / f"sagitta{ending}"), tables[ending], False)
    failed = {case: cause for case, cause in results.items() if cause}
    for case, cause in failed.items():
        print(f"FAILED {case}: {cause}")
    print(f"text: {len(results) - len(failed)} passed, {len(failed)} failed")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
