"""Exchanges Parquet files with pyarrow, Polars and DuckDB, and has each side filter what the other wrote."""

import operator
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import duckdb
import inputs
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from check import ROOT, corpus_folder, read
from results import as_array, require_same

ROWS = 1000
SEEDS = 30
CODECS = ("NONE", "SNAPPY", "ZSTD", "GZIP", "LZ4")
ENCODINGS = ("AUTOMATIC", "DICTIONARY", "PLAIN", "DELTA", "DELTA_LENGTH", "BYTE_STREAM_SPLIT")
COMPARISONS = {"equal": (operator.eq, "="), "less": (operator.lt, "<"), "greater_equal": (operator.ge, ">=")}
# CorpusTest in the parquet module has these, which are damaged, huge, or misread by pyarrow.
NOT_BY_PYARROW = ("corrupt", "large_string_map", "int96_from_spark", "incorrect_map_schema")

# No times of day, on which Polars filters wrongly, in pyarrow's files too.
ORDERED = [
    *map(pa.type_for_alias, "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64".split()),
    *map(pa.type_for_alias, "string binary date32 timestamp[ms] timestamp[us]".split()),
    *(pa.decimal128(7, 2), pa.decimal128(18, 3), pa.decimal128(24, 4), pa.decimal128(38, 10)),
]
COMMON = [
    *ORDERED,
    *(pa.large_string(), pa.string_view(), pa.binary(5), pa.timestamp("ns"), pa.timestamp("us", "Europe/Paris")),
    *(pa.time32("ms"), pa.time64("us"), pa.dictionary(pa.int32(), pa.string())),
]
EVERY = [
    *COMMON,
    *map(pa.type_for_alias, "null float16 date64 time32[s] time64[ns] timestamp[s] duration[s] duration[ns]".split()),
    *(pa.decimal32(9, 2), pa.decimal64(18, 3), pa.decimal256(76, 20), pa.large_binary(), pa.binary_view()),
    pa.dictionary(pa.int8(), pa.int64()),
]
PYARROW_ENCODINGS = {
    "BOOLEAN": ("PLAIN", "RLE"),
    "INT32": ("PLAIN", "DELTA_BINARY_PACKED", "BYTE_STREAM_SPLIT"),
    "INT64": ("PLAIN", "DELTA_BINARY_PACKED", "BYTE_STREAM_SPLIT"),
    "FLOAT": ("PLAIN", "BYTE_STREAM_SPLIT"),
    "DOUBLE": ("PLAIN", "BYTE_STREAM_SPLIT"),
    "BYTE_ARRAY": ("PLAIN", "DELTA_LENGTH_BYTE_ARRAY", "DELTA_BYTE_ARRAY"),
    "FIXED_LEN_BYTE_ARRAY": ("PLAIN", "DELTA_BYTE_ARRAY", "BYTE_STREAM_SPLIT"),
}


@dataclass
class Case:
    """One job for ParquetJobs.java, and the check of the file that it writes."""

    mode: str
    source: Path
    check: Callable[[Path], None]
    words: tuple = ()


def pick(rng: np.random.Generator, options: list | tuple) -> object:
    return options[rng.integers(len(options))]


def write_by_pyarrow(table: pa.Table, path: Path, rng: np.random.Generator) -> None:
    options = {
        "compression": pick(rng, ("none", "snappy", "zstd", "gzip", "lz4", "brotli")),
        "data_page_version": pick(rng, ("1.0", "2.0")),
        "row_group_size": 400,
        "max_rows_per_page": 130,
        "dictionary_pagesize_limit": pick(rng, (200, 1 << 20)),
        "bloom_filter_options": {"x": {"ndv": 400}} if has_bloom_filter(table) else None,
    }
    flags = "store_schema store_decimal_as_integer use_compliant_nested_type write_page_index write_page_checksum"
    options |= {flag: bool(rng.integers(2)) for flag in flags.split()}
    pq.write_table(table, path, **options)
    if rng.integers(3):
        encodings = {
            leaf.path: pick(rng, PYARROW_ENCODINGS[leaf.physical_type]) for leaf in pq.ParquetFile(path).schema
        }
        pq.write_table(table, path, use_dictionary=False, column_encoding=encodings, **options)


def write_by_polars(table: pa.Table, path: Path, rng: np.random.Generator) -> None:
    compression = pick(rng, ("uncompressed", "snappy", "zstd", "gzip", "lz4", "brotli"))
    pl.DataFrame(table).write_parquet(path, compression=compression, row_group_size=400, data_page_size=500)


def write_by_duckdb(table: pa.Table, path: Path, rng: np.random.Generator) -> None:
    compression = pick(rng, ("uncompressed", "snappy", "zstd", "gzip", "lz4_raw", "brotli"))
    options = f"compression {compression}, parquet_version {pick(rng, ('v1', 'v2'))}"
    duckdb.from_arrow(table).query("rows", f"copy rows to '{path}' ({options})")


def filter_by_pyarrow(path: Path, comparison: str, value: pa.Scalar) -> list[int]:
    return pq.read_table(path, columns=["id"], filters=COMPARISONS[comparison][0](pc.field("x"), value))[0].to_pylist()


def filter_by_polars(path: Path, comparison: str, value: pa.Scalar) -> list[int]:
    constant = pl.Series(pa.repeat(value, 1))
    condition = COMPARISONS[comparison][0](pl.col("x"), pl.lit(constant[0], constant.dtype))
    return pl.scan_parquet(path).filter(condition).select("id").collect()["id"].to_list()


def filter_by_duckdb(path: Path, comparison: str, value: pa.Scalar) -> list[int]:
    kind = duckdb.read_parquet(str(path)).select("x").types[0]
    query = f"select id from '{path}' where x {COMPARISONS[comparison][1]} ?::{kind} order by id"
    return [row[0] for row in duckdb.execute(query, [value.as_py()]).fetchall()]


@dataclass
class Peer:
    name: str
    types: list[pa.DataType]
    write: Callable[[pa.Table, Path, np.random.Generator], None]
    read: Callable[[Path], pa.Table]
    filter: Callable[[Path, str, pa.Scalar], list[int]]


PEERS = (
    Peer(
        "pyarrow", EVERY, write_by_pyarrow, partial(pq.read_table, page_checksum_verification=True), filter_by_pyarrow
    ),
    Peer("polars", COMMON, write_by_polars, lambda path: pl.read_parquet(path).to_arrow(), filter_by_polars),
    Peer(
        "duckdb",
        COMMON,
        write_by_duckdb,
        lambda path: duckdb.read_parquet(str(path)).to_arrow_table(),
        filter_by_duckdb,
    ),
)


def flat_column(kind: pa.DataType, rng: np.random.Generator, rows: int) -> pa.Array:
    return inputs.of(kind).column(rng, rows, True, pick(rng, (0, 0.2, 0.9)))


def any_column(flat: list[pa.DataType], rng: np.random.Generator, rows: int, depth: int) -> pa.Array:
    inner = partial(any_column, flat, rng, depth=depth - 1)
    nulls = rng.random(rows) < pick(rng, (0, 0.2, 0.7))
    offsets = np.cumsum([0, *rng.integers(0, 4, rows) * ~nulls], dtype=np.int32)
    mask, size = pa.array(nulls), int(offsets[-1])
    match rng.integers(6) if depth else None:
        case 0 | 1:
            return pick(rng, (pa.ListArray, pa.LargeListArray)).from_arrays(offsets, inner(size), mask=mask)
        case 2:
            return pa.StructArray.from_arrays([inner(rows), inner(rows)], ["a", "b"], mask=mask)
        case 3:
            return pa.MapArray.from_arrays(
                offsets, pa.array(np.arange(size) % 7).cast("string"), inner(size), mask=mask
            )
    # pyarrow cannot write views inside other types, nor flatten a struct of the null type.
    return flat_column(pick(rng, [kind for kind in flat if "view" not in str(kind) and kind != pa.null()]), rng, rows)


def any_table(flat: list[pa.DataType], rng: np.random.Generator, seed: int) -> pa.Table:
    """The first seeds have every flat type, one for each encoding, and the others are nested."""
    if seed < len(ENCODINGS):
        columns = [flat_column(kind, rng, ROWS) for kind in flat]
    else:
        columns = [any_column(flat, rng, ROWS, 3) for _ in range(4)]
    return pa.table(columns, names=[f"c{index}" for index in range(len(columns))])


def has_bloom_filter(table: pa.Table) -> bool:
    """DuckDB asks a filter wrongly about binary values, in pyarrow's files too."""
    return "x" in table.column_names and table["x"].type not in (pa.bool_(), pa.binary())


def save(table: pa.Table, path: Path) -> Path:
    with pa.ipc.new_stream(path, table.schema) as writer:
        writer.write_table(table)
    return path


def same(expected: pa.Table, load: Callable[[Path], pa.Table], path: Path) -> None:
    actual = load(path)
    assert actual.column_names == expected.column_names, f"the columns are {actual.column_names}"
    for field, ours, theirs in zip(expected.schema, actual.columns, expected.columns, strict=True):
        try:
            require_same(*(as_array(storage(column)) for column in (ours, theirs)), 0)
        except (AssertionError, pa.ArrowException) as error:
            raise AssertionError(f"{field.name}, {field.type}: {error}") from error


def storage(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return column.cast(getattr(column.type, "storage_type", column.type))


def corpus() -> Iterator[Case]:
    if not (folder := corpus_folder()):
        return
    sources = sorted(folder.glob("parquet-testing/data/**/*.parquet"))
    if not sources:
        sys.exit(f"{folder} holds no reference files under parquet-testing")
    for source in sources:
        if not any(word in source.name for word in NOT_BY_PYARROW):
            yield Case("read", source, partial(same, pq.ParquetFile(source).read(), read))


def exchanges(peer: Peer, folder: Path) -> Iterator[Case]:
    for seed in range(SEEDS):
        rng = np.random.default_rng(seed)
        table, name = any_table(peer.types, rng, seed), folder / f"{peer.name}_{seed}"
        options = (CODECS[seed % len(CODECS)], ENCODINGS[seed % len(ENCODINGS)])
        yield Case("write", save(table, name.with_suffix(".arrows")), partial(same, table, peer.read), options)
        peer.write(table, path := name.with_suffix(".parquet"), rng)
        # DuckDB's dictionaries make one of the two zeros.
        yield Case("read", path, partial(same, peer.read(path) if peer.name == "duckdb" else table, read))


def odd_columns(folder: Path) -> Iterator[Case]:
    """Arrays that builders do not make, and types that only pyarrow has."""
    nulls = pa.array([False, True, False, False])
    columns = {
        "repeated_entries": pa.DictionaryArray.from_arrays([3, 2, 1, 0], ["a", "a", "b", "c"]),
        "null_entry": pa.DictionaryArray.from_arrays([2, 1, None, 0], ["a", None, "b"]),
        "no_entries": pa.nulls(4, pa.dictionary(pa.int8(), pa.string())),
        "elements_under_null": pa.ListArray.from_arrays([1, 2, 4, 4, 5], [1, 2, 3, 4, 5], mask=nulls),
        "overlapping_views": pa.ListViewArray.from_arrays([3, 0, 1, 0], [2, 2, 3, 0], [1, 2, 3, 4, 5], mask=nulls),
        "fixed_size_list": pa.array([[1, None], [3, 4]], pa.list_(pa.int8(), 2)),
        "runs": pc.run_end_encode(pa.array(["a", "a", None, "b"])),
        "uuid": pa.array([bytes(range(16)), None], pa.uuid()),
        "json": pa.array(["{}", None], pa.json_()),
        "no_rows": pa.array([], pa.list_(pa.string())),
    }
    for name, column in columns.items():
        table = pa.table({"x": column})
        source = save(table, folder / f"{name}.arrows")
        yield Case("write", source, partial(same, table, pq.read_table), ("SNAPPY", "AUTOMATIC", "x"))
        if name not in ("null_entry", "runs"):
            pq.write_table(table, path := source.with_suffix(".parquet"))
            yield Case("read", path, partial(same, table, read))
    table = any_table(EVERY, np.random.default_rng(0), 0)
    older = {
        "int96": {"use_deprecated_int96_timestamps": True},
        "version_1": {"version": "1.0", "coerce_timestamps": "ms", "allow_truncated_timestamps": True},
    }
    for name, options in older.items():
        pq.write_table(table, path := folder / f"{name}.parquet", **options)
        yield Case("read", path, partial(same, pq.read_table(path), read))


def same_ids(peer: Peer, table: pa.Table, rows: list[int], path: Path) -> None:
    for comparison, row in product(COMPARISONS, rows):
        expected = table.filter(pc.call_function(comparison, [table["x"], table["x"][row]]))["id"].to_pylist()
        assert peer.filter(path, comparison, table["x"][row]) == expected, f"{peer.name}: {comparison} row {row}"


def filters(folder: Path) -> Iterator[Case]:
    """The rows are almost sorted, so that there is much to skip. The peers disagree on where NaN stands."""
    for seed, kind in enumerate(ORDERED):
        rng = np.random.default_rng(seed)
        values = inputs.of(kind).column(rng, 2 * ROWS, True, 0.1)
        values = values.filter(pc.equal(values, values), null_selection_behavior="emit_null")[:ROWS].sort()
        values = values.take(np.roll(np.arange(ROWS), 50))
        table = pa.table(
            {"id": np.arange(ROWS), "x": values, "list": inputs.of(pa.list_(kind)).column(rng, ROWS, True, 0.1)}
        )
        rows = [int(row) for row in rng.choice(np.flatnonzero(values.is_valid()), 2)]
        source = save(table, folder / f"sorted_{seed}.arrows")
        for peer in PEERS:
            words = ("SNAPPY", pick(rng, ("AUTOMATIC", "PLAIN")), *["x"] * has_bloom_filter(table))
            yield Case("write", source, partial(same_ids, peer, table, rows), words)
            peer.write(table, path := folder / f"sorted_{peer.name}_{seed}.parquet", rng)
            for comparison in COMPARISONS:
                expected = table.filter(pc.call_function(comparison, [values, values[rows[0]]]))
                yield Case("filter", path, partial(same, expected, read), (comparison, "x", rows[0]))


def main() -> None:
    failed = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cases = [*corpus(), *(case for peer in PEERS for case in exchanges(peer, folder)), *filters(folder)]
        cases += odd_columns(folder)
        outputs = [folder / f"{i}.{'parquet' if c.mode == 'write' else 'arrows'}" for i, c in enumerate(cases)]
        lines = [(case.mode, case.source, output, *case.words) for case, output in zip(cases, outputs, strict=True)]
        (jobs := folder / "jobs.tsv").write_text("".join("\t".join(map(str, line)) + "\n" for line in lines))
        command = [ROOT / "sagitta", "run", ROOT / "interop/ParquetJobs.java", jobs]
        answers = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
        for case, output, answer in zip(cases, outputs, answers, strict=True):
            try:
                assert answer == "ok", answer
                case.check(output)
            except (AssertionError, OSError, pa.ArrowException, pl.exceptions.PolarsError, duckdb.Error) as error:
                failed += 1
                print(f"FAILED {case.mode} {case.source.name} {case.words}: {error}")
    print(f"{len(cases) - failed} passed, {failed} failed")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
