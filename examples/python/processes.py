"""Exchanges a table with Doubler.java through a pipe, a Unix socket and shared memory. It needs only pyarrow."""

import socket
import subprocess
import tempfile
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa

HERE = Path(__file__).resolve().parent
DOUBLER = [HERE.parent.parent / "sagitta", "run", HERE / "Doubler.java"]
table = pa.table({"x": [1, 2, 3]})


def send(out: BinaryIO) -> None:
    with pa.ipc.new_stream(out, table.schema) as writer:
        writer.write_table(table)
    out.flush()


with subprocess.Popen([*DOUBLER, "pipe"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as java:
    send(java.stdin)
    print("pipe", pa.ipc.open_stream(java.stdout).read_all().to_pydict())

with tempfile.TemporaryDirectory() as folder:
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(f"{folder}/socket")
        server.listen()
        server.settimeout(60)
        with subprocess.Popen([*DOUBLER, "socket", f"{folder}/socket"]), server.accept()[0] as connection:
            with connection.makefile("rwb") as both:
                send(both)
                print("socket", pa.ipc.open_stream(both).read_all().to_pydict())

    # Both sides map the other's file, so only writing it copies.
    with pa.ipc.new_file(f"{folder}/in.arrow", table.schema) as writer:
        writer.write_table(table)
    published = Path(subprocess.check_output([*DOUBLER, "memory", f"{folder}/in.arrow"], text=True).strip())
    print("memory", pa.ipc.open_file(pa.memory_map(str(published))).read_all().to_pydict())
    published.unlink()
