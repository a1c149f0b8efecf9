"""Times DuckDB over a pyarrow table beside its own table, with the queries of SqlSpeed.java: sql_peers.py DIR."""

import sys
from pathlib import Path

import duckdb
import pyarrow as pa
from peers import median_ms

AGGREGATES = (
    "select category, sum(price), avg(noise), count(*) from {} group by all",
    "select category, sum(price * small) from {} where small < 50 and noise > -1 group by all",
    "select sum(price), avg(noise), max(key) from {}",
)


def aggregate_ms(db: duckdb.DuckDBPyConnection, sql: str) -> float:
    return median_ms(lambda: db.execute(sql).fetchall())


def main() -> None:
    db = duckdb.connect(config={"threads": pa.cpu_count()})
    db.register("arrow", pa.ipc.open_file(pa.OSFile(str(Path(sys.argv[1]) / "facts.arrow"))).read_all())
    db.execute("create table own as select id, key, small, price, noise, ts, category from arrow")
    for query in AGGREGATES:
        arrow, own = (aggregate_ms(db, query.format(name)) for name in ("arrow", "own"))
        print(f"pyarrow {arrow:7.1f} ms  DuckDB {duckdb.__version__} alone {own:7.1f} ms  {query.format('own')}")


if __name__ == "__main__":
    main()
