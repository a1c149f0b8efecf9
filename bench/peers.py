"""Times pyarrow, Polars and DuckDB on the yardstick's workloads: peers.py DIR [WORKLOAD...].

Prints one tab-separated row per workload: each peer's median in milliseconds, then the best.
Every peer holds the data in its own preferred form, may use every core, and builds the whole result.
Most single kernels of pyarrow and Polars use one core, so Polars' streaming engine is timed too.

Rules for Sagitta's side: inputs keep the file's types (but `filter_text` runs on string views, as in
Polars); nothing is cached between runs; the result is built and closed inside the timing.
`ipc_read_lz4` and `ipc_validate` map their file.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb
import parquet_peers
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.json
import pyarrow.parquet as pq
import text_peers

Job = Callable[[], object]
PEERS = ("pyarrow", "polars", "duckdb", "polars_streaming")


def median_ms(job: Job, seconds: float = 1) -> float:
    job()
    times: list[float] = []
    deadline = time.perf_counter() + seconds
    while len(times) < 3 or (len(times) < 200 and time.perf_counter() < deadline):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def write_ipc(table: pa.Table, path: Path, codec: str | None) -> None:
    options = pa.ipc.IpcWriteOptions(compression=codec)
    with pa.ipc.new_file(path, table.schema, options=options) as writer:
        writer.write_table(table, max_chunksize=65536)


def read_ipc(path: Path) -> pa.Table:
    return pa.ipc.open_file(pa.memory_map(str(path))).read_all()


def streaming_plans(facts: pl.DataFrame, dim: pl.DataFrame) -> dict[str, pl.LazyFrame]:
    c = pl.col
    pieces = facts.with_columns(price_text=c("price").cast(pl.String)).iter_slices(65536)
    f, g = pl.concat(pieces, rechunk=False).lazy(), dim.lazy()
    totals = (c("price").sum(), c("noise").mean(), pl.len())
    kept = f.filter((c("small") < 50) & (c("noise") > -1.0))
    return {
        "add": f.select(c("id") + c("sparse")),
        "compare": f.select(c("price") > 500.0),
        "sum": f.select(c("sparse").sum()),
        "min_max": f.select(low=c("noise").min(), high=c("noise").max()),
        "stddev": f.select(c("noise").std(0)),
        "filter": f.filter("flag").select("sparse"),
        "filter_text": f.filter("flag").select("text"),
        "upper": f.select(c("text").str.to_uppercase()),
        "contains": f.select(c("text").str.contains("tango", literal=True)),
        "parse_double": f.select(c("price_text").cast(pl.Float64)),
        "year": f.select(c("ts").dt.year()),
        "value_counts": f.group_by("category").len(),
        "group_few": f.group_by("category").agg(totals),
        "group_many": f.group_by("key").agg(totals),
        "group_text": f.group_by("user").agg(totals),
        "join_int": f.select("key", "price").join(g.select("key", "weight"), on="key"),
        "join_text": f.select("user", "price").join(g.select("name", "weight"), left_on="user", right_on="name"),
        "pipeline": kept.group_by("category").agg((c("price") * c("small")).sum()),
    }


def workloads(data: Path, scratch: Path) -> dict[str, tuple[Job | None, ...]]:
    t = pa.ipc.open_file(pa.OSFile(str(data / "facts.arrow"))).read_all()
    d = pa.ipc.open_file(pa.OSFile(str(data / "dim.arrow"))).read_all()
    f, g = pl.DataFrame(t), pl.DataFrame(d)
    db = duckdb.connect(config={"threads": pa.cpu_count()})
    db.execute("create table facts as from t; create table dim as from d")
    fifth = t.num_rows // 5
    parquet, csv, jsonl = (data / f"facts.{ending}" for ending in ("parquet", "csv", "jsonl"))
    out, packed = scratch / "out", scratch / "lz4.arrow"
    write_ipc(t.slice(0, fifth), packed, "lz4")
    price_text = t["price"].cast(pa.string())
    price_series = pl.Series(price_text)
    c = pl.col

    def sql(query: str) -> Job:
        return lambda: db.execute(query).to_arrow_table()

    def copy(options: str) -> Job:
        return lambda: db.execute(f"copy (from facts where id < {fifth}) to '{out}' ({options})")

    def group(key: str | list[str]) -> tuple[Job, Job, Job]:
        keys = key if isinstance(key, str) else ", ".join(key)
        return (
            lambda: t.group_by(key).aggregate([("price", "sum"), ("noise", "mean"), ([], "count_all")]),
            lambda: f.group_by(key).agg(c("price").sum(), c("noise").mean(), pl.len()),
            sql(f"select {keys}, sum(price), avg(noise), count(*) from facts group by all"),
        )

    def join(left: str, right: str) -> tuple[Job, Job, Job]:
        return (
            lambda: t.select([left, "price"]).join(d.select([right, "weight"]), left, right, "inner"),
            lambda: f.select(left, "price").join(g.select(right, "weight"), left_on=left, right_on=right),
            sql(f"select f.{left}, price, weight from facts f join dim d on f.{left} = d.{right}"),
        )

    def order(column: str) -> tuple[Job, Job, Job]:
        return (
            lambda: pc.sort_indices(t[column].slice(0, fifth)),
            lambda: f[column].head(fifth).arg_sort(),
            sql(f"select id from facts where id < {fifth} order by {column}"),
        )

    def pipeline_pyarrow() -> pa.Table:
        kept = t.select(["category", "price", "small"]).filter(
            pc.and_(pc.less(t["small"], 50), pc.greater(t["noise"], -1.0))
        )
        revenue = kept.append_column("revenue", pc.multiply(kept["price"], kept["small"]))
        return revenue.group_by("category").aggregate([("revenue", "sum")])

    def pipeline_polars() -> pl.DataFrame:
        kept = f.lazy().filter((c("small") < 50) & (c("noise") > -1.0))
        return kept.group_by("category").agg((c("price") * c("small")).sum()).collect()

    jobs = {
        "add": (lambda: pc.add_checked(t["id"], t["sparse"]), lambda: f["id"] + f["sparse"], None),
        "compare": (lambda: pc.greater(t["price"], 500.0), lambda: f["price"] > 500.0, None),
        "sum": (lambda: pc.sum(t["sparse"]), f["sparse"].sum, sql("select sum(sparse) from facts")),
        "min_max": (
            lambda: pc.min_max(t["noise"]),
            lambda: f.select(low=c("noise").min(), high=c("noise").max()),
            sql("select min(noise), max(noise) from facts"),
        ),
        "stddev": (
            lambda: pc.stddev(t["noise"]),
            lambda: f["noise"].std(0),
            sql("select stddev_pop(noise) from facts"),
        ),
        "filter": (lambda: t["sparse"].filter(t["flag"]), lambda: f["sparse"].filter(f["flag"]), None),
        "filter_text": (lambda: t["text"].filter(t["flag"]), lambda: f["text"].filter(f["flag"]), None),
        "take": (lambda: d["weight"].take(t["key"]), lambda: g["weight"].gather(f["key"]), None),
        "upper": (lambda: pc.utf8_upper(t["text"]), f["text"].str.to_uppercase, None),
        "contains": (
            lambda: pc.match_substring(t["text"], "tango"),
            lambda: f["text"].str.contains("tango", literal=True),
            sql("select contains(text, 'tango') from facts"),
        ),
        "parse_double": (lambda: price_text.cast(pa.float64()), lambda: price_series.cast(pl.Float64), None),
        "year": (lambda: pc.year(t["ts"]), f["ts"].dt.year, sql("select year(ts) from facts")),
        "value_counts": (
            lambda: pc.value_counts(t["category"]),
            f["category"].value_counts,
            sql("select category, count(*) from facts group by all"),
        ),
        "sort_double": order("noise"),
        "sort_text": order("user"),
        "group_few": group("category"),
        "group_many": group("key"),
        "group_text": group("user"),
        "join_int": join("key", "key"),
        "join_text": join("user", "name"),
        "pipeline": (
            pipeline_pyarrow,
            pipeline_polars,
            sql("select category, sum(price * small) from facts where small < 50 and noise > -1 group by all"),
        ),
        "ipc_write": (
            lambda: write_ipc(t.slice(0, fifth), out, None),
            lambda: f.head(fifth).write_ipc(out),
            None,
        ),
        "ipc_write_lz4": (
            lambda: write_ipc(t.slice(0, fifth), out, "lz4"),
            lambda: f.head(fifth).write_ipc(out, compression="lz4"),
            None,
        ),
        "ipc_read_lz4": (lambda: read_ipc(packed), lambda: pl.read_ipc(packed, memory_map=False), None),
        "ipc_validate": (lambda: read_ipc(data / "facts.arrow").validate(full=True), None, None),
        "parquet_read": (lambda: pq.read_table(parquet), lambda: pl.read_parquet(parquet), sql(f"from '{parquet}'")),
        "parquet_write": (
            lambda: pq.write_table(t.slice(0, fifth), out, compression="snappy"),
            lambda: f.head(fifth).write_parquet(out, compression="snappy"),
            copy("format parquet, compression snappy"),
        ),
        "csv_read": (
            lambda: pyarrow.csv.read_csv(csv),
            lambda: pl.read_csv(csv, try_parse_dates=True),
            sql(f"from '{csv}'"),
        ),
        "csv_write": (
            lambda: pyarrow.csv.write_csv(t.slice(0, fifth), out),
            lambda: f.head(fifth).write_csv(out),
            copy("format csv"),
        ),
        "json_read": (lambda: pyarrow.json.read_json(jsonl), lambda: pl.read_ndjson(jsonl), sql(f"from '{jsonl}'")),
    }
    jobs |= parquet_peers.workloads(t.slice(0, fifth), parquet, scratch, db)
    jobs |= text_peers.workloads(t.slice(0, fifth), scratch, db)
    streamed = {name: partial(plan.collect, engine="streaming") for name, plan in streaming_plans(f, g).items()}
    return {name: (*direct, streamed.get(name)) for name, direct in jobs.items()}


def main() -> None:
    with tempfile.TemporaryDirectory(dir="/dev/shm") as scratch:
        jobs = workloads(Path(sys.argv[1]), Path(scratch))
        print("workload", *PEERS, "best", sep="\t")
        for name in sys.argv[2:] or jobs:
            times = [median_ms(job) if job else None for job in jobs[name]]
            cells = [f"{ms:.2f}" if ms else "-" for ms in times]
            print(name, *cells, f"{min(ms for ms in times if ms):.2f}", sep="\t", flush=True)


if __name__ == "__main__":
    main()
