"""Functions on numbers."""

from collections.abc import Iterator

from cases import FLOATS, INTEGERS, Case, each, pairs


def cases() -> Iterator[Case]:
    yield from each("add multiply", pairs(INTEGERS + FLOATS))
    yield from each("sum", INTEGERS[1:4])
    yield from each("less", pairs(["string"]))
