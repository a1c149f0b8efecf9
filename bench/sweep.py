"""Times each kernel on each type beside pyarrow, in one JVM that runs them all, and checks each result."""

import argparse
import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import peers
import pyarrow as pa
import pyarrow.compute as pc
import sagitta_side
from make_data import labels, write_ipc

SECONDS = 0.1
INTEGERS = ("int8", "int16", "int32", "int64", "uint8", "uint32", "uint64")
NUMBERS = (*INTEGERS, "float32", "float64", "decimal128")
ORDERED = (*NUMBERS, "bool", "date32", "timestamp", "string", "large_string", "fixed_binary")
NESTED = ("dictionary", "list", "fixed_list", "struct", "dense_union")
CHECKED = {name: f"{name}_checked" for name in ("add", "subtract", "multiply")}


def column(kind: str, small: np.ndarray, nulls: np.ndarray | None, rng: np.random.Generator) -> pa.Array:
    numbers = pa.array(small, mask=nulls)
    mask = None if nulls is None else pa.array(nulls)
    match kind:
        case "bool":
            return pa.array(small % 2 == 0, mask=nulls)
        case "decimal128":
            return pa.array(small * 1234.56, mask=nulls).cast(pa.decimal128(12, 2))
        case "date32":
            return numbers.cast("int32").cast("date32")
        case "timestamp":
            return numbers.cast(pa.timestamp("us"))
        case "string" | "large_string":
            return labels("user_", pa.array(rng.integers(0, 10**6, len(small)), mask=nulls)).cast(kind)
        case "fixed_binary":
            return pa.array(np.frombuffer(rng.bytes(16 * len(small)), "V16"), pa.binary(16), mask=nulls)
        case "dictionary":
            return labels("cat_", numbers).dictionary_encode()
        case "list":
            offsets = np.concatenate([[0], np.cumsum(small % 4)]).astype(np.int32)
            return pa.ListArray.from_arrays(offsets, rng.random(offsets[-1]), mask=mask)
        case "fixed_list":
            return pa.FixedSizeListArray.from_arrays(pa.array(rng.random(3 * len(small))), 3, mask=mask)
        case "struct":
            return pa.StructArray.from_arrays([numbers, labels("cat_", small)], ["n", "s"], mask=mask)
        case "dense_union":
            ids = (small % 2).astype(np.int8)
            offsets = (np.where(ids == 1, np.cumsum(ids), np.cumsum(1 - ids)) - 1).astype(np.int32)
            return pa.UnionArray.from_dense(pa.array(ids), pa.array(offsets), [numbers, numbers.cast("float64")])
    return numbers.cast(kind)


def table(rows: int) -> pa.Table:
    """For each type, a column `a` without nulls and a column `b`, whose values are no greater, with a tenth null."""
    rng = np.random.default_rng(1)
    a, b, nulls = rng.integers(5, 12, rows), rng.integers(1, 6, rows), rng.random(rows) < 0.1
    columns = {"mask": pa.array(rng.random(rows) < 0.5), "indices": pa.array(rng.integers(0, rows, rows))}
    for kind in ORDERED + NESTED:
        columns |= {f"a_{kind}": column(kind, a, None, rng), f"b_{kind}": column(kind, b, nulls, rng)}
    return pa.table(columns)


def cases() -> Iterator[str]:
    """A function and its arguments: columns, or with `=` in front the first value of one."""
    for kind in NUMBERS:
        yield from (f"{name} a_{kind} b_{kind}" for name in ("add", "subtract", "multiply", "divide"))
        yield from (f"multiply b_{kind} =a_{kind}", f"sum b_{kind}", f"mean a_{kind}")
    yield from ("add a_int32 b_int64", "multiply a_int64 b_float64", "less a_uint8 b_float32")
    yield from ("subtract a_timestamp b_timestamp", "subtract a_date32 b_date32", "equal b_dictionary =a_dictionary")
    yield from ("and a_bool b_bool", "xor a_bool b_bool", "invert b_bool", "sum b_bool")
    for kind in ORDERED:
        yield from (f"less a_{kind} b_{kind}", f"equal b_{kind} =a_{kind}", f"min_max a_{kind}", f"min_max b_{kind}")
    for kind in ORDERED + NESTED:
        yield from (f"filter b_{kind} mask", f"take a_{kind} indices", f"take b_{kind} indices")


def pyarrow_job(case: str, data: pa.Table) -> peers.Job:
    name, *words = case.split()
    arguments = [data[word[1:]][0] if word.startswith("=") else data[word].chunk(0) for word in words]
    return partial(pc.call_function, CHECKED.get(name, name), arguments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("words", nargs="*", help="run only the cases that contain one of these")
    options = parser.parse_args()
    data = table(options.rows)
    chosen = [case for case in cases() if not options.words or any(word in case for word in options.words)]
    ratios = {}
    with tempfile.TemporaryDirectory() as folder:
        write_ipc(data, Path(folder, "sweep.arrow"))
        with sagitta_side.start("Sweep", Path(folder, "sweep.arrow"), Path(folder)) as sagitta:
            print(f"{'ms':<42}{'Sagitta':>10}{'pyarrow':>10}{'ratio':>10}")
            for case in chosen:
                job = pyarrow_job(case, data)
                sagitta.check(case, job())
                sagitta.ask("warm", case)
                ours, theirs = sagitta.median_ms(case, SECONDS), peers.median_ms(job, SECONDS)
                ratios[case] = theirs / ours
                print(f"{case:<42}{ours:>10.4f}{theirs:>10.4f}{ratios[case]:>9.2f}x", flush=True)
    worst = min(ratios, key=ratios.get)
    print(f"{len(ratios)} cases: geometric mean {statistics.geometric_mean(ratios.values()):.2f}x,", end=" ")
    print(f"{sum(ratio < 1 for ratio in ratios.values())} slower, the worst {worst} at {ratios[worst]:.2f}x")


if __name__ == "__main__":
    main()
