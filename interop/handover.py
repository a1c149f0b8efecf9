"""Checks that data crosses between Sagitta and Python in one process: unchanged, without a copy, and without a leak."""

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from functools import partial

import check
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import sagitta
from check import require

import parquet

HAND_OVERS = 100_000
java = sagitta.start()
Check = tuple[str, Callable[[], None]]


def tables() -> Iterator[tuple[str, pa.Table]]:
    for seed in (0, *range(6, 16)):
        yield f"seed {seed}", parquet.any_table(parquet.EVERY, np.random.default_rng(seed), seed)
    if folder := check.corpus_folder():
        for path in sorted(folder.glob("arrow-testing/data/arrow-ipc-stream/integration/cpp-*/*.arrow_file")):
            yield path.name, check.read(path)


def spans(table: pa.Table) -> list[tuple[int, int]]:
    """Where the buffers of the rows are. Some types, such as intervals, have no arrays in pyarrow, but structs do."""
    batches = [batch.to_struct_array() for batch in table.to_batches() if batch.num_rows]
    return [(b.address, b.address + b.size) for batch in batches for b in batch.buffers() if b and any(memoryview(b))]


def require_shared(copy: pa.Table, original: pa.Table) -> None:
    known = spans(original)
    require(all(any(low <= start < high for low, high in known) for start, _ in spans(copy)), "a buffer was copied")


def as_ipc(table: object) -> pa.Table:
    """What Sagitta sees in a table, by a way that does not pass through the C interface."""
    return pa.ipc.open_stream(bytes(java.ipc.Ipc.toBytes(table, java.ipc.IpcFormat.STREAM))).read_all()


def require_same(actual: pa.Table, expected: pa.Table) -> None:
    actual.validate(full=True)
    # A NaN equals nothing, but prints alike.
    same = actual.equals(expected) or (
        actual.schema == expected.schema and repr(actual.to_pylist()) == repr(expected.to_pylist())
    )
    require(same, f"it became\n{actual}\nand not\n{expected}")


def with_pyarrow(table: pa.Table) -> None:
    start, count = table.num_rows // 3, table.num_rows // 2
    with sagitta.table(table) as whole, sagitta.table(table.slice(start, count)) as theirs:
        for ours, expected in ((whole, table), (theirs, table.slice(start, count))):
            ours.validate()
            require_same(as_ipc(ours), expected)
            require_same(pa.table(ours), expected)
            require_shared(pa.table(ours), table)
        with whole.slice(start, count) as ours:
            require_same(pa.table(ours), table.slice(start, count))
            require_shared(pa.table(ours), table)


def with_polars(table: pa.Table) -> None:
    """Polars has fewer types, so Sagitta must give it and get from it just what pyarrow does."""
    with sagitta.table(table) as whole, whole.slice(13, 500) as part:
        for ours, theirs in ((whole, table), (part, table.slice(13, 500))):
            frame = pl.DataFrame(theirs)
            require(pl.DataFrame(ours).equals(frame), "Polars got other values")
            for given in (frame, frame.slice(5, 100)):
                with sagitta.table(given) as back:
                    back.validate()
                    require_same(as_ipc(back), pa.RecordBatchReader.from_stream(given).read_all())


def numbers_are_shared() -> None:
    values = np.arange(1200.0)
    with sagitta.column(values) as column, java.table.Table.of("x", column) as table:
        series = pl.DataFrame(table)["x"]
        frame = sagitta.to_pandas(table)
        require(frame["x"].dtype == pd.ArrowDtype(pa.float64()), "pandas has no ArrowDtype")
        views = [sagitta.to_numpy(column), series.to_numpy(allow_copy=False), pa.array(frame["x"]).to_numpy()]
        for again in (sagitta.column(series), sagitta.table(frame).column("x").retain()):
            with again:
                views.append(sagitta.to_numpy(again))
    with sagitta.column(values.reshape(100, 3, 4)) as tensors, tensors.slice(0, 5) as first:
        views.append(sagitta.to_numpy(first))
        require(views[-1].shape == (5, 3, 4), "a tensor lost its shape")
    require(all(view.ctypes.data == values.ctypes.data for view in views), "numbers were copied")


def views_keep_their_values() -> None:
    cube = np.arange(120).reshape(2, 3, 4, 5)
    for view in (cube[:, ::-1], cube[::-1], cube.transpose(0, 2, 3, 1), cube.T, cube[..., ::2], cube[:0]):
        with sagitta.column(view) as tensors:
            same = pa.chunked_array(tensors).to_pylist() == [row.ravel().tolist() for row in view]
            require(same and np.array_equal(sagitta.to_numpy(tensors), view), f"strides {view.strides} were misread")


def devices() -> None:
    batch = pa.record_batch({"x": [1, None, 3]})
    with java.cdata.CSchema.allocate() as schema, java.cdata.CArray.allocateDevice() as struct:
        batch._export_to_c_device(int(struct.address()), int(schema.address()))
        with struct.takeBatch(schema) as ours:
            struct.put(ours)
        require(pa.RecordBatch._import_from_c_device(int(struct.address()), batch.schema) == batch, "other values")


def failure_of(work: Callable[[], object]) -> str:
    try:
        work()
    except Exception as failure:
        return f"{type(failure).__name__}: {failure}"
    return ""


def failures_cross() -> None:
    def breaking() -> Iterator[pa.RecordBatch]:
        yield pa.record_batch({"x": ["1"]})
        raise OSError("the disk is gone")

    reader = pa.RecordBatchReader.from_batches(pa.schema({"x": pa.string()}), breaking())
    require("the disk is gone" in failure_of(lambda: sagitta.table(reader)), "Python's message was lost")
    with sagitta.table(pa.table({"x": ["one"]})) as words:
        query = java.Sagitta.scan(words).select(java.compute.Expressions.col("x").cast(java.type.Types.int64()))
        require("one is not a whole number" in failure_of(lambda: pa.table(query)), "Java's message was lost")
        require("struct" in failure_of(lambda: pa.table(words.column("x"))), "a refusal was lost")


def nothing_leaks() -> None:
    allocator = java.core.Allocator.create(java.core.Allocator.Options.defaults().withCollect(False))
    usual = java.core.ExecutionContext.current()
    java.core.ExecutionContext.setDefault(usual.withAllocator(allocator))
    gc.collect()
    before = pa.total_allocated_bytes()
    kept = []
    for number in range(HAND_OVERS // 2):
        with sagitta.column(pa.array([number, None])) as column:
            kept = [*kept[-3:], pa.array(column)]
    with sagitta.column(kept[0]) as column:
        column.__arrow_c_array__()
    releaser = threading.Thread(target=kept.clear)
    releaser.start()
    releaser.join()
    java.core.ExecutionContext.setDefault(usual)
    stats = allocator.stats()
    left = (stats.usedBytes(), stats.forgottenBytes(), max(0, pa.total_allocated_bytes() - before))
    require(stats.allocations() > 0 and left == (0, 0, 0), f"bytes left: {left}")


def checks() -> Iterator[Check]:
    yield "nothing leaks", nothing_leaks
    for name, table in tables():
        yield f"pyarrow, {name}", partial(with_pyarrow, table)
    for seed in (0, *range(6, 16)):
        table = parquet.any_table(parquet.COMMON, np.random.default_rng(seed), seed)
        yield f"Polars, seed {seed}", partial(with_polars, table)
    yield from (
        (work.__name__, work) for work in (numbers_are_shared, views_keep_their_values, devices, failures_cross)
    )


def main() -> None:
    faults = [(name, failure_of(work)) for name, work in checks()]
    for name, fault in faults:
        if fault:
            print(f"{name}: {fault[:1000]}")
    print(f"{sum(not fault for _, fault in faults)} of {len(faults)} hand-over checks passed")
    sys.exit(any(fault for _, fault in faults))


if __name__ == "__main__":
    main()
