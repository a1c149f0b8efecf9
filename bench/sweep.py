"""Times each function beside pyarrow, in one JVM that runs them all, and checks each result."""

import argparse
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import calling
import differential
import numpy as np
import peers
import pyarrow as pa
import results
import sagitta_side
from cases import Case, catalogue, chosen, twin

SECONDS = 0.1
LONGEST_WARM_UP = 3


def timed(cases: list[Case]) -> list[Case]:
    first = {case.name: case for case in reversed(cases)}
    return [case for case in cases if case.timed or first[case.name] is case]


def measure(case: Case, rows: int, nulls: float, sagitta: sagitta_side.Sagitta) -> tuple[float, float]:
    rng = np.random.default_rng(1)
    columns = [given.column(rng, rows, False, nulls) for given in case.arguments]
    arguments = differential.peer_arguments(case, columns)
    ours = differential.our_arguments(case, columns, differential.plain)
    job = "timed " + calling.describe(case.name, ours, case.options, sagitta.scratch)
    actual = results.as_array(sagitta.result(job).column(0))
    if case.check:
        case.check(actual, *arguments, **case.options)
    else:
        results.require_same(actual, results.as_array(case.expected(*arguments)), case.tolerance)
    rival: Callable[..., object] = case.rival or case.peer or twin(case.name)
    sagitta.ask("warm", job, LONGEST_WARM_UP)
    return sagitta.median_ms(job, SECONDS), peers.median_ms(partial(rival, *arguments, **case.options), SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, action="append", help="by default a million, then a thousand")
    parser.add_argument("--threads", type=int, default=pa.cpu_count())
    parser.add_argument("--nulls", action="store_true", help="make a tenth of the values null")
    parser.add_argument("words", nargs="*", help="run only the cases that start with one of these")
    options = parser.parse_args()
    pa.set_cpu_count(options.threads)
    np.seterr(all="ignore")
    cases = chosen(timed(catalogue()), options.words)
    with tempfile.TemporaryDirectory(dir=sagitta_side.FAST_FOLDER) as folder:
        with sagitta_side.start("Caller", Path(folder), Path(folder)) as sagitta:
            for rows in options.rows or (1_000_000, 1000):
                print(f"{f'ms for {rows} rows, threads: {options.threads}':<70}{'Sagitta':>10}{'pyarrow':>10}")
                ratios = {}
                for case in cases:
                    ours, theirs = measure(case, rows, 0.1 * options.nulls, sagitta)
                    ratios[str(case)] = theirs / ours
                    print(f"{str(case)[:69]:<70}{ours:>10.4f}{theirs:>10.4f}{theirs / ours:>9.2f}x", flush=True)
                worst = min(ratios, key=ratios.get)
                print(
                    f"{len(ratios)} cases: geometric mean {statistics.geometric_mean(ratios.values()):.2f}x,",
                    f"{sum(ratio < 1 for ratio in ratios.values())} slower, the worst {worst} at {ratios[worst]:.2f}x",
                )


if __name__ == "__main__":
    main()
