"""The calls that the differential test checks and the sweep times. Each module here has a `cases()`."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import inputs
import pyarrow as pa
import pyarrow.compute as pc

SIGNED = ("int8", "int16", "int32", "int64")
INTEGERS = ("int64", "int32", "int16", "int8", "uint64", "uint32", "uint16", "uint8")
FLOATS = ("float64", "float32")
DECIMALS = (pa.decimal128(12, 2), pa.decimal128(30, 5), pa.decimal256(45, 10))
NUMBERS = (*INTEGERS, *FLOATS, *DECIMALS)
TIMESTAMPS = (pa.timestamp("us"), pa.timestamp("s", "UTC"), pa.timestamp("ms"), pa.timestamp("ns", "Europe/Paris"))
TIMES = (pa.time64("us"), pa.time32("s"), pa.time32("ms"), pa.time64("ns"))
TEMPORALS = (*TIMESTAMPS, "date32", "date64", *TIMES, pa.duration("ms"))
BYTES = ("string", "large_string", "binary", "large_binary", pa.binary(16), pa.binary(3))
ORDERED = (*NUMBERS, "bool", *TEMPORALS, *BYTES)
DICTIONARY = pa.dictionary(pa.int32(), pa.string())
LISTS = (pa.list_(pa.int64()), pa.large_list(pa.string()), pa.list_(pa.float64(), 3), pa.list_view(pa.int32()))
STRUCT = pa.struct({"n": pa.int64(), "s": pa.string()})
MAP = pa.map_(pa.string(), pa.int64())
UNIONS = (pa.dense_union(list(STRUCT)), pa.sparse_union(list(STRUCT)))
NESTED = (DICTIONARY, *LISTS, STRUCT, MAP, *UNIONS)

# Here the plain name reports overflow, which in pyarrow takes `_checked`.
REPORT_OVERFLOW = (
    *("abs", "add", "cumulative_prod", "cumulative_sum", "divide", "multiply", "negate", "pairwise_diff", "power"),
    *("shift_left", "shift_right", "subtract"),
)


@dataclass(frozen=True)
class Case:
    """One function on arguments of fixed types.

    options: by pyarrow's names. A value may be a type, an array, a scalar or a plain value.
    peer: gives the expected result from the arguments and options, where the function of the same name does not.
    rival: what the sweep times, where that is not the peer.
    check: takes our result and the arguments, and asserts, for a function whose result is not unique.
    tolerance: the relative error allowed in floats.
    timed: whether the sweep times it. It always times a function's first case.
    encodings: whether large, view, dictionary and run-end arguments must give the same values.
    """

    name: str
    arguments: tuple[inputs.Input, ...]
    options: dict[str, object] = field(default_factory=dict)
    peer: Callable[..., object] | None = None
    rival: Callable[..., object] | None = None
    check: Callable[..., None] | None = None
    tolerance: float = 0
    timed: bool = False
    encodings: bool = True

    def expected(self, *arguments: object) -> object:
        return (self.peer or twin(self.name))(*arguments, **self.options)

    def __str__(self) -> str:
        shown = {name: getattr(value, "type", value) for name, value in self.options.items()}
        words = [*map(str, self.arguments), *(f"{name}={value}" for name, value in shown.items())]
        return f"{self.name}({', '.join(words)})".replace("\n", "\\n")


def twin_name(name: str) -> str:
    return f"{name}_checked" if name in REPORT_OVERFLOW else name.removesuffix("_wrapping")


def twin(name: str) -> Callable[..., object]:
    """The function of pyarrow that has the same meaning."""
    return getattr(pc, twin_name(name), None) or getattr(pc, f"{name}_")


def each(names: str, signatures: Iterable, options: Iterable[dict] = ({},), **settings: object) -> Iterator[Case]:
    """A case for each name, signature and set of options. A signature is one input or type, or a tuple of them."""
    signatures, options = list(signatures), list(options)
    for name in names.split():
        for signature in signatures:
            arguments = tuple(map(inputs.of, signature if isinstance(signature, tuple) else [signature]))
            yield from (Case(name, arguments, chosen, **settings) for chosen in options)


def pairs(kinds: Iterable) -> list[tuple]:
    return [(kind, kind) for kind in kinds]


def catalogue() -> list[Case]:
    modules = [importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
    return [case for module in modules for case in module.cases()]


def chosen(cases: Iterable[Case], words: list[str]) -> list[Case]:
    """The cases whose description starts with one of the words, or all without any."""
    return [case for case in cases if not words or str(case).startswith(tuple(words))]
