"""One end of a transfer in transfer.py, as Transfer.java is: send|receive WAY FOLDER."""

import socket
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import pyarrow as pa

BY_PANDAS = {
    "csv": (lambda frame, path: frame.to_csv(path, index=False), lambda path: pd.read_csv(path, parse_dates=["ts"])),
    "jsonl": (
        lambda frame, path: frame.to_json(path, orient="records", lines=True, date_format="iso"),
        lambda path: pd.read_json(path, lines=True),
    ),
    "parquet": (pd.DataFrame.to_parquet, pd.read_parquet),
    "pickle": (pd.DataFrame.to_pickle, pd.read_pickle),
}


def sender(way: str, folder: Path) -> Callable[[], int]:
    table = pa.ipc.open_file(pa.OSFile(str(folder / "source.arrow"))).read_all()
    data = table.to_pandas() if way in BY_PANDAS else table
    del table

    def send() -> int:
        if way in BY_PANDAS:
            BY_PANDAS[way][0](data, folder / f"table.{way}")
        elif way == "memory":
            with pa.ipc.new_file(folder / "table.memory", data.schema) as writer:
                writer.write_table(data)
        else:
            with socket.socket(socket.AF_UNIX) as connection:
                connection.connect(str(folder / way))
                with connection.makefile("wb") as out, pa.ipc.new_stream(out, data.schema) as writer:
                    writer.write_table(data)
        return len(data)

    return send


def receiver(way: str, folder: Path) -> Callable[[], int]:
    if way in BY_PANDAS:
        return lambda: len(BY_PANDAS[way][1](folder / f"table.{way}"))
    if way == "memory":
        return lambda: len(pa.ipc.open_file(pa.memory_map(str(folder / "table.memory"))).read_all())
    (folder / way).unlink(missing_ok=True)
    server = socket.create_server(str(folder / way), family=socket.AF_UNIX)

    def receive() -> int:
        with server.accept()[0] as connection, connection.makefile("rb") as source:
            return len(pa.ipc.open_stream(source).read_all())

    return receive


if __name__ == "__main__":
    step = (sender if sys.argv[1] == "send" else receiver)(sys.argv[2], Path(sys.argv[3]))
    print("ready", flush=True)
    for _ in sys.stdin:
        start = time.perf_counter()
        rows = step()
        print(rows, (time.perf_counter() - start) * 1000, flush=True)
