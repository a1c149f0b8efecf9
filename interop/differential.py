"""differential.py [WORD...]: runs every function beside pyarrow on seeded random input, in every form of argument."""

import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import calling
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import reference
import results
import sagitta_side
from calling import Value
from cases import Case, catalogue, chosen

ROWS = 150
# More than two tasks' worth, so that threads take part.
MANY_ROWS = 140_000
NULLS = 0.15
FAILING_ROWS_TRIED = 4
REFUSALS = (pa.ArrowInvalid, pa.ArrowIndexError, OverflowError)
OTHER_BYTES = {
    "large": {pa.string(): pa.large_string(), pa.binary(): pa.large_binary()},
    "view": {pa.string(): pa.string_view(), pa.binary(): pa.binary_view()},
}


class Refused(Exception):
    """Sagitta threw one of its own exceptions."""


def peer_arguments(case: Case, columns: list[pa.Array]) -> list[object]:
    return [
        column[0] if given.constant else pa.Table.from_struct_array(column) if given.table else column
        for given, column in zip(case.arguments, columns, strict=True)
    ]


def our_arguments(case: Case, columns: list[pa.Array], form: Callable[[pa.Array], Value]) -> list[Value]:
    return [
        Value("scalar", column) if given.constant else Value("table", column) if given.table else form(column)
        for given, column in zip(case.arguments, columns, strict=True)
    ]


def plain(column: pa.Array) -> Value:
    return Value("array", column)


def encoded(how: str, column: pa.Array) -> Value:
    """A column that pyarrow cannot encode stays as it is."""
    try:
        if how in OTHER_BYTES:
            return plain(column.cast(OTHER_BYTES[how].get(column.type, column.type)))
        if how == "dictionary":
            unused = pa.concat_arrays([column[::-1], column[:5]]).dictionary_encode()
            return plain(unused.take(np.arange(len(column))[::-1]))
        if pa.types.is_floating(column.type):
            # pyarrow would join the runs of 0.0 and -0.0.
            return plain(pa.RunEndEncodedArray.from_arrays(np.arange(1, len(column) + 1), column))
        return plain(pc.run_end_encode(column))
    except pa.ArrowNotImplementedError:
        return plain(column)


class Trial:
    """The checks of one case."""

    def __init__(self, case: Case, elementwise: bool, sagitta: sagitta_side.Sagitta):
        self.case = case
        self.elementwise = elementwise
        self.sagitta = sagitta
        self.rng = np.random.default_rng(zlib.crc32(str(case).encode()))
        self.compared = 0

    def run(self, large: bool) -> None:
        for form, check in self.checks(large):
            try:
                check()
            except (AssertionError, Refused, pa.ArrowException) as fault:
                raise AssertionError(f"{form}: {type(fault).__name__}: {fault}") from fault
        assert self.compared > 1, "pyarrow refused every input"

    def checks(self, large: bool) -> Iterator[tuple[str, Callable[[], None]]]:
        wild, tame = self.columns(ROWS, True, NULLS), self.columns(ROWS, False, NULLS)
        yield "wild", partial(self.agree, wild)
        yield "wild without nulls", partial(self.agree, self.columns(ROWS, True, 0))
        yield "tame", partial(self.agree, tame)
        yield "empty", partial(self.agree, self.columns(0, False, 0))
        yield "all null", partial(self.agree, self.columns(5, False, 1))
        usable = self.without(wild, self.failing_rows(wild)) if self.elementwise else wild
        usable = usable if self.expected(usable) is not None and all(len(c) for c in usable) else tame
        yield "scalar loops", partial(self.agree, usable, path="scalar")
        yield "sliced", partial(self.agree, usable, lambda c: calling.sliced(c) if len(c) > 2 else plain(c))
        yield "chunked", partial(self.agree, usable, self.chunked)
        for how in ("large", "view", "dictionary", "runs") if self.case.encodings else ():
            if any(encoded(how, column).column.type != column.type for column in usable):
                yield how, partial(self.agree, usable, partial(encoded, how), same_type=False)
        for scalars in self.scalar_choices():
            yield f"scalars at {scalars}", partial(self.with_scalars, usable, scalars)
        if large:
            yield "many rows", partial(self.agree, self.columns(MANY_ROWS, False, NULLS))

    def columns(self, rows: int, wild: bool, nulls: float) -> list[pa.Array]:
        return [given.column(self.rng, rows, wild, nulls) for given in self.case.arguments]

    def chunked(self, column: pa.Array) -> Value:
        a, b = sorted(self.rng.integers(0, len(column) + 1, 2))
        return Value("chunked", pa.chunked_array([column[:a], column[:0], column[a:b], column[b:]]))

    def scalar_choices(self) -> list[list[int]]:
        free = [index for index, given in enumerate(self.case.arguments) if not given.constant]
        return [free] + [[index] for index in free if len(free) > 1] if self.elementwise else []

    def with_scalars(self, columns: list[pa.Array], scalars: list[int]) -> None:
        rows = max(map(len, columns))
        everywhere = len(scalars) == sum(not given.constant for given in self.case.arguments)
        for row in self.rng.integers(0, rows, 2):
            same = pa.array(np.full(1 if everywhere else rows, row))
            spread = [column.take(same) if index in scalars else column for index, column in enumerate(columns)]
            if (expected := self.expected(spread)) is not None:
                arguments = our_arguments(self.case, spread, plain)
                for index in scalars:
                    arguments[index] = Value("scalar", spread[index][:1])
                self.compare(self.call(arguments), expected, spread, same_type=False)

    def agree(
        self, columns: list[pa.Array], form: Callable = plain, path: str = "vector", same_type: bool = True
    ) -> None:
        if (expected := self.expected(columns)) is not None:
            self.compare(self.call(our_arguments(self.case, columns, form), path), expected, columns, same_type)
        elif not (self.elementwise and (failing := self.failing_rows(columns))):
            self.refuses(columns, "")
        else:
            self.refuses(columns, f"row {failing[0]}:")
            for row in self.rng.permutation(failing)[:FAILING_ROWS_TRIED]:
                self.refuses(self.only(columns, [row]), "row 0:")
            self.agree(self.without(columns, failing))

    def compare(self, actual: pa.Array, expected: pa.Array, columns: list[pa.Array], same_type: bool) -> None:
        assert not same_type or actual.type == expected.type, f"the type is {actual.type}, not {expected.type}"
        try:
            if self.case.check:
                self.case.check(actual, *peer_arguments(self.case, columns), **self.case.options)
            else:
                results.require_same(actual, expected, self.case.tolerance)
        except results.Differs as fault:
            given = [results.shown(column, fault.row) for column in columns if self.elementwise]
            raise AssertionError(f"{fault}{''.join(f'; given {value}' for value in given)}") from fault
        self.compared += len(expected) > 0

    def refuses(self, columns: list[pa.Array], place: str) -> None:
        try:
            actual = self.call(our_arguments(self.case, columns, plain))
        except Refused as refusal:
            assert place in str(refusal), f"pyarrow fails at {place} but the message is: {refusal}"
        else:
            row = int(place[4:-1] or 0)
            given = [results.shown(column, row) for column in columns]
            raise AssertionError(f"pyarrow fails at {place} on {given}, but we gave {results.shown(actual, row)}")

    def expected(self, columns: list[pa.Array]) -> pa.Array | None:
        try:
            return results.as_array(self.case.expected(*peer_arguments(self.case, columns)))
        except REFUSALS:
            return None

    def failing_rows(self, columns: list[pa.Array]) -> list[int]:
        if self.expected(columns) is not None:
            return []
        return [row for row in range(max(map(len, columns))) if self.expected(self.only(columns, [row])) is None]

    def without(self, columns: list[pa.Array], rows: list[int]) -> list[pa.Array]:
        return self.only(columns, np.setdiff1d(np.arange(max(map(len, columns))), rows)) if rows else columns

    def only(self, columns: list[pa.Array], rows: list[int]) -> list[pa.Array]:
        given = zip(self.case.arguments, columns, strict=True)
        return [column if how.constant else column.take(pa.array(rows, "int64")) for how, column in given]

    def call(self, arguments: list[Value], path: str = "vector") -> pa.Array:
        job = calling.describe(self.case.name, arguments, self.case.options, self.sagitta.scratch)
        answer = self.sagitta.ask("save", f"{path} {job}", self.sagitta.scratch / "result.arrow")
        if answer.startswith("refused"):
            raise Refused(answer)
        assert not answer.startswith("crashed"), answer
        return results.as_array(sagitta_side.read(Path(answer)).column(0))


def main() -> None:
    np.seterr(all="ignore")
    cases = chosen(catalogue(), sys.argv[1:])
    faults, seen = [], set()
    with tempfile.TemporaryDirectory(dir=sagitta_side.FAST_FOLDER) as folder:
        with sagitta_side.start("Caller", Path(folder), Path(folder)) as sagitta:
            functions = reference.functions(sagitta)
            for case in cases:
                try:
                    Trial(case, functions[case.name]["elementwise"], sagitta).run(case.timed or case.name not in seen)
                except AssertionError as fault:
                    faults.append(f"{case}: {fault}")
                    print(faults[-1][:600], flush=True)
                seen.add(case.name)
    whole = [] if sys.argv[1:] else [f"{name} has no case" for name in functions.keys() - seen]
    whole += [] if sys.argv[1:] else reference.faults(functions)
    print(*whole, f"{len(seen)} functions, {len(cases) - len(faults)} cases passed, {len(faults)} failed", sep="\n")
    sys.exit(1 if faults or whole else 0)


if __name__ == "__main__":
    main()
