"""Functions on strings and binaries."""

import random
import re
import unicodedata
from collections.abc import Callable, Iterator

import pyarrow as pa
import pyarrow.compute as pc
from inputs import WORDS, Input, between, constant, one_of, pick

from cases import Case, each

FIXED = pa.binary(5)
# Every character of these blocks that all the Unicode versions in use agree on.
BLOCKS = ((0, 0x294), (0x296, 0x590), (0x10A0, 0x1100), (0x1E00, 0x2500), (0x2C00, 0x2D00), (0x10400, 0x10450))
CHARACTERS = [chr(code) for block in BLOCKS for code in range(*block) if unicodedata.category(chr(code)) != "Cn"]
LETTERS = one_of(
    "string", CHARACTERS, ["", "Aa", "aA", "A a", "A1 Bb", "ǅa", "Aǅ", "A北a", "A北A", "ªA", "1²", "\t\u2003"]
)
ASCII = one_of(
    "string", [f"{word} {word}" for word in WORDS if word.isascii()], ["", "a", "baa", "aab ab", "a\nb", " "]
)
PADDED = one_of("string", [" " * (n % 3) + word + " \t"[: n % 4] for n, word in enumerate(WORDS)], ["", " \u2003 "])
ALPHABETS = one_of(
    "string", ["Привет мир", "ΣΑΣ и Ελλάδα", "улица", "ДОМ №7", " ёж\u00a0", "Москва 北京"], ["ß", "ȿ", "😀я"]
)
SIGNED = one_of("string", ["7", "-12", "+345", "123456789"], ["", "-", "+é", "é-", "--1"])
SEPARATORS = one_of("string", [", ", "-"], ["", "é", "a separator of more than thirty-two bytes"])
# Over a small alphabet, so that matches are many, overlap, and cross from one row into the next.
DENSE = Input(pa.string(), lambda rng, rows, _: pick(pa.array(dense_values(rng)), rng, rows))

EVERYDAY_PATTERNS = (
    r"\d+",
    r"tango|kilo|lima",
    r"^[a-z]+ [a-z]+ \w+$",
    r"(?i)\b[aeiou]\w{3,5}\b",
    r"tango.*o$",
    r"[A-Z][a-z]+ (alpha|delta)",
    r"ta?ngo \pL+",
)
ODD_PATTERNS = (
    *(
        r"[^\x00-\x7f]",
        r"(?s)a.b",
        r"(?m)^b|a$",
        r"\p{Greek}|\p{Lu}\PL",
        r"[[:upper:][:punct:]]{2}",
        r"\Q%_\E\\\.",
        "é{2,}?",
    ),
    *(
        r"(?i)straSSe|ſ|[à-ê]c",
        r"(?i)[\W_]s",
        r"\x{1F600}|\0|\t",
        r"(?:a|ab)(?:c|bab)?",
        r"(?U)a+.",
        r"[]a-]{,2}",
        r"a\z|\Ab",
    ),
)


def dense_values(rng: object) -> list[str]:
    return [
        "".join(rng.choice(list("aaab é"), size)) for size in (*range(12), *range(12), 55, 56, 57, 64, 65, 130, 300)
    ]


def random_pattern(rng: random.Random, depth: int) -> str:
    """It has no loop whose body would rather be empty, on which engines disagree."""
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(["a", "a", "b", "é", ".", "[ab]", "[^a]", r"\w", "a*", "a?", "b+?", ".+?", "^", "$", r"\b"])
    first, second = random_pattern(rng, depth - 1), random_pattern(rng, depth - 1)
    repeat = rng.choice(["*", "+", "?", "+?", "{2}", "{0,2}", "{2,}"])
    return rng.choice(
        [first + second, first + second, f"{first}|{second}", f"({first}){repeat}", f"(?:{first}){repeat}"]
    )


def given(name: str, values: object, **others: object) -> list[dict]:
    return [{name: value, **others} for value in values]


def by_row(function: Callable[..., object], kind: pa.DataType | None = None) -> Callable[..., pa.Array]:
    """A peer in Python, for where pyarrow is wrong."""

    def peer(values: pa.Array, **options: object) -> pa.Array:
        rows = [value if value is None else function(value, **options) for value in values.to_pylist()]
        return pa.array(rows, kind or values.type)

    return peer


def as_binary(name: str) -> Callable[..., pa.Array]:
    """pyarrow has no such function for fixed sizes."""
    return lambda values, **options: getattr(pc, name)(values.cast("binary"), **options)


def sliced_bytes(values: pa.Array, start: int, stop: int | None, step: int = 1) -> pa.Array:
    """pyarrow crashes on a negative step without a stop."""
    size = len(range(FIXED.byte_width)[start:stop:step]) if values.type == FIXED else -1
    return by_row(lambda value: value[start:stop:step], pa.binary(size))(values)


def first_match(values: pa.Array, pattern: str) -> pa.Array:
    """pyarrow's find_substring_regex reads strings as Latin-1."""
    spans = pc.extract_regex_span(values, f"(?P<match>{pattern})").flatten()[0]
    return pc.if_else(values.is_valid(), pc.list_element(spans, 0).fill_null(-1), None)


def split_at_whitespace(value: str, max_splits: int | None = None, reverse: bool = False) -> list[str]:
    """pyarrow takes a run of whitespace at the far end for two."""
    step = -1 if reverse else 1
    parts = [value[::step]] if max_splits == 0 else re.split(r"\s+", value[::step], maxsplit=max_splits or 0)
    return [part[::step] for part in parts][::step]


def properties() -> Iterator[Case]:
    yield from each("binary_length", ["string", "large_string", "binary", FIXED])
    yield from each("utf8_length string_is_ascii", ["string", "large_string", DENSE])
    classes = "alnum alpha decimal digit lower numeric printable space title upper".split()
    yield from each(" ".join(f"utf8_is_{name}" for name in classes), ["string", LETTERS, ALPHABETS])


def edits() -> Iterator[Case]:
    yield from each(
        "utf8_upper utf8_lower utf8_swapcase utf8_capitalize utf8_title", ["string", LETTERS, DENSE, ALPHABETS]
    )
    yield from each("utf8_reverse", ["string", "large_string", ALPHABETS])
    yield from each("binary_reverse", ["binary"])
    yield from each("binary_reverse", [FIXED], peer=by_row(lambda value: value[::-1]))
    # pyarrow composes nothing.
    composed = by_row(lambda value, form: unicodedata.normalize(form, value))
    forms = given("form", ["NFC", "NFKC"])
    yield from each("utf8_normalize", ["string", LETTERS], forms, peer=composed, rival=pc.utf8_normalize)
    yield from each("utf8_normalize", ["string", LETTERS], given("form", ["NFD", "NFKD"]))
    yield from each("binary_repeat", [("string", constant(between("int64", 3, 4))), ("binary", between("uint8", 0, 6))])
    yield from each("binary_repeat", [("large_string", one_of("int64", [0, 1, 2], [-1, 40]))])
    widths = [
        {"width": 25},
        {"width": 0},
        {"width": 70, "padding": "é"},
        {"width": 9, "lean_left_on_odd_padding": False},
    ]
    yield from each("utf8_center utf8_lpad utf8_rpad", ["string"], widths)
    yield from each("utf8_zero_fill", [SIGNED], [{"width": 6}, {"width": 3, "padding": "北"}])
    yield from each("utf8_trim utf8_ltrim utf8_rtrim", ["string"], given("characters", ["ao ", "", "é😀a\0"]))
    yield from each(
        "utf8_trim_whitespace utf8_ltrim_whitespace utf8_rtrim_whitespace", [PADDED, "string", LETTERS, ALPHABETS]
    )


def slices() -> Iterator[Case]:
    spans = [
        {"start": start, "stop": stop} for start, stop in [(2, 9), (-5, -1), (0, -9), (-12, 11), (4, 2), (99, 200)]
    ]
    steps = [(1, None, 2), (-1, None, -1), (9, 1, -3), (-2, -9, -2), (3, -1, -1), (-3, None, 1)]
    stepped = [{"start": start, "stop": stop, "step": step} for start, stop, step in steps]
    yield from each("utf8_slice_codeunits", ["string"], spans + stepped[1:])
    yield from each("utf8_slice_codeunits", ["string"], stepped[:1], timed=True)
    yield from each("binary_slice", ["binary"], spans + stepped[:1] + stepped[2:])
    yield from each("binary_slice", ["binary"], stepped[1:2], peer=sliced_bytes)
    yield from each("binary_slice", [FIXED], spans + stepped, peer=sliced_bytes)
    replaced = [
        span | {"replacement": text} for span, text in zip(spans, ["**", "", "é", "nine bytes"] * 2, strict=False)
    ]
    yield from each("utf8_replace_slice", ["string"], replaced)
    yield from each("binary_replace_slice", ["binary", FIXED, ASCII], replaced)


def searches() -> Iterator[Case]:
    plain = "match_substring starts_with ends_with find_substring count_substring"
    yield from each(plain, ["string"], given("pattern", ["tango", "é", ".*", "tango tango tango"]))
    yield from each(plain, ["string"], given("pattern", ["echo", "Kilo"], ignore_case=True), timed=True)
    yield from each(plain, ["string"], given("pattern", ["ÉC", "s", "σας"], ignore_case=True))
    yield from each(plain, [DENSE], given("pattern", ["aa", "aab a"]))
    yield from each(plain, ["binary"], [{"pattern": b"\xa9"}, {"pattern": "Éa", "ignore_case": True}])
    yield from each(plain, [ASCII], given("pattern", [""]))
    yield from each("find_substring count_substring_regex", [FIXED], given("pattern", ["a"]))
    yield from each("match_substring", [FIXED], given("pattern", ["a"]), peer=as_binary("match_substring"))
    yield from each(
        "match_like", ["string"], given("pattern", ["%tango%", "tango%", "%a_k%o", "%ta%lima%"]), timed=True
    )
    yield from each("match_like", ["string", "binary"], given("pattern", ["%é", "aa", "", "%", "_", "a_b", r"\%\_\\%"]))
    yield from each("match_like", ["string"], given("pattern", ["%école%", "A%", "%S_A%"], ignore_case=True))


def regular_expressions() -> Iterator[Case]:
    everyday = given("pattern", EVERYDAY_PATTERNS)
    yield from each("match_substring_regex", ["string"], everyday, timed=True)
    yield from each("find_substring_regex", ["string"], everyday)
    odd = given("pattern", [*ODD_PATTERNS, "a*", "$", r"\b"])
    yield from each("find_substring_regex", ["string"], odd, peer=first_match)
    yield from each(
        "match_substring_regex find_substring_regex", ["binary"], given("pattern", ["^.$", r"[\x80-\xbf]é"])
    )
    yield from each("match_substring_regex", ["string"], given("pattern", ["É.", "^[k-t]+"], ignore_case=True))
    yield from each("count_substring_regex", ["string"], given("pattern", ["[aeiou]+", "é|a.?"]), timed=True)
    yield from each("count_substring_regex", [ASCII], given("pattern", ["a*", "b|"]))
    # pyarrow takes what follows a match for a whole text, so its anchors hold there again.
    counted = by_row(lambda value, pattern: len(re.findall(pattern, value, re.ASCII)), pa.int32())
    yield from each("count_substring_regex", ["string"], given("pattern", ["^a", r"\b", ""]), peer=counted)
    named = (r"(?P<first>\w+) (?P<second>\w+)", r"(?P<year>\d{4})", r"^(?P<x>a)?(?<y>.*?)(?:b|é|$)", "tango")
    yield from each("extract_regex extract_regex_span", ["string"], given("pattern", named[:2]), timed=True)
    yield from each("extract_regex extract_regex_span", ["string", "large_binary"], given("pattern", named[2:]))


def replacements() -> Iterator[Case]:
    def pairs(*both: tuple[str, str], **others: object) -> list[dict]:
        return [{"pattern": pattern, "replacement": replacement, **others} for pattern, replacement in both]

    yield from each(
        "replace_substring", ["string", DENSE], pairs(("tango", "waltz"), ("aa", ""), ("é", r"\1 and $1 stay"))
    )
    yield from each(
        "replace_substring replace_substring_regex", [DENSE, "binary"], pairs(("a", "é"), max_replacements=2)
    )
    everyday = pairs((r"\s+", "_"), (r"(\w+) (\w+)", r"\2 \1"), ("[^a-z]", ""))
    yield from each("replace_substring_regex", ["string"], everyday, timed=True)
    odd = pairs(
        ("a*", "-"), ("", "|"), (r"\b", r"\\"), ("^a|b$", r"<\0>"), ("(a)|(é)", r"\2\1\2"), ("((a|b)*?) ", r"\2")
    )
    yield from each("replace_substring_regex", ["string", DENSE], odd)
    rng = random.Random(1)
    drawn = [random_pattern(rng, 3) for _ in range(50)]
    shown = [(pattern, r"<\0|\1>" if re.compile(pattern).groups else r"<\0>") for pattern in drawn]
    yield from each("replace_substring_regex", [DENSE], pairs(*shown), encodings=False)
    # pyarrow never returns from an empty pattern.
    inserted = by_row(lambda value, pattern, replacement: value.replace(pattern, replacement))
    yield from each("replace_substring", ["string"], pairs(("", "-")), peer=inserted)


def splits() -> Iterator[Case]:
    limits = [{}, {"max_splits": 1}, {"max_splits": 0}, {"reverse": True}, {"max_splits": 2, "reverse": True}]
    yield from each("split_pattern", ["string", "large_binary"], given("pattern", [" ", ","]))
    yield from each("split_pattern", [DENSE], [{"pattern": "aa"} | limit for limit in limits])
    words = by_row(split_at_whitespace, pa.list_(pa.string()))
    yield from each("utf8_split_whitespace", ["string", PADDED], limits, peer=words, rival=pc.utf8_split_whitespace)
    yield from each("split_pattern_regex", ["string"], [{"pattern": r"[ ,]+"} | limit for limit in limits[:3]])
    yield from each("split_pattern_regex", [DENSE, "binary"], given("pattern", ["(a|é)b?"]))


def joins() -> Iterator[Case]:
    strings = pa.list_(pa.string())
    yield from each("binary_join", [(strings, constant(SEPARATORS)), (strings, SEPARATORS)])
    yield from each("binary_join", [(pa.large_list(pa.large_binary()), "large_binary")])
    for kind in (pa.list_view(pa.string()), pa.list_(pa.string(), 2)):
        yield from each(
            "binary_join",
            [(kind, SEPARATORS)],
            peer=lambda lists, separator: pc.binary_join(pa.array(lists.to_pylist(), strings), separator),
        )
    name = "binary_join_element_wise"
    yield from each(name, [("string", "string", constant(SEPARATORS)), ("string",), ("binary",) * 4])
    yield from each(name, [("string", "string", SEPARATORS)], [{"null_handling": "replace", "null_replacement": "é?"}])
    yield from each(name, [("string", "string", "string", SEPARATORS)], [{"null_handling": "skip"}], peer=join_present)


def join_present(*columns: pa.Array, null_handling: str) -> pa.Array:
    """pyarrow drops a row in which every value is skipped."""
    rows = zip(*(column.to_pylist() for column in columns), strict=True)
    present = [([value for value in values if value is not None], separator) for *values, separator in rows]
    return pa.array([separator if separator is None else separator.join(kept) for kept, separator in present], "string")


def cases() -> Iterator[Case]:
    for family in (properties, edits, slices, searches, regular_expressions, replacements, splits, joins):
        yield from family()
