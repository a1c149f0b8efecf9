package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.arithmetic.Arithmetic;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.text.scan.CharacterSet;
import dev.sagitta.compute.internal.text.scan.Characters;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.compute.internal.text.scan.Measure;
import dev.sagitta.compute.internal.text.scan.Needle;
import dev.sagitta.compute.internal.text.scan.Runs;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.compute.internal.text.search.Classes;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.IntPredicate;

/// Lengths, and tests of which characters a string has.
final class Properties {
    private static final CharacterSet LOWER = new CharacterSet(Unicode.LOWER);

    private Properties() {}

    static List<Definition> all() {
        IntPredicate printable = Classes.categories("L", "M", "N", "P", "S").or(character -> character == ' ');
        return List.of(
                Accepted.BOTH.define("binary_length", "The number of bytes.", (_, type) -> byteCount(type)),
                Accepted.STRINGS.define(
                        "utf8_length",
                        "The number of characters.",
                        (_, type) -> Kernels.measure(type, Properties::characterCount)),
                Accepted.STRINGS.define(
                        "string_is_ascii",
                        "Whether every character is ASCII.",
                        (_, _) -> Kernels.test(Properties::isAscii)),
                only("alnum", "letters and numbers", Classes.categories("L", "N")),
                only("alpha", "letters", Classes.categories("L")),
                only("decimal", "decimal digits", Classes.categories("Nd")),
                only("digit", "digits, such as 7, ² and ½", Classes.categories("Nd", "No")),
                only("numeric", "numbers, Roman numerals included", Classes.categories("N")),
                only("space", "whitespace", Unicode.SPACE),
                test("printable", "Whether every character can be printed.", every(printable, 0)),
                cased("lower", Unicode.LOWER),
                cased("upper", Unicode.UPPER),
                test(
                        "title",
                        "Whether there is a word, and only the first letter of each is a capital.",
                        Kernels.test((_, _) -> Properties::isTitle)));
    }

    static Measure characterCount(Strings text, Scope scratch) {
        Marks continuations = Marks.of(Needle.CONTINUATION, text, scratch);
        return (_, start, end) -> end - start - continuations.count(start, end);
    }

    static Measure isAscii(Strings text, Scope scratch) {
        Marks others = Marks.of(Needle.NOT_ASCII, text, scratch);
        return (_, start, end) -> others.any(start, end) ^ 1;
    }

    private static Kernel byteCount(DataType type) {
        Layout layout = Layout.of(type);
        if (layout.kind() == Layout.Kind.BINARY) {
            return offsetDifferences(Kernels.integers(type));
        } else if (layout.kind() == Layout.Kind.FIXED) {
            return Kernels.measure(type, (_, _) -> (_, start, end) -> end - start);
        }
        return new Kernel(Types.int32(), work -> {
            Buffer views = work.values(0);
            for (long row = 0; row < work.length(); row++) {
                work.out().setInt(row, Views.length(views, row));
            }
        });
    }

    private static Kernel offsetDifferences(IntType integers) {
        ElementFunction.Argument column = new ElementFunction.Argument(integers, false);
        Kernel subtract = Arithmetic.SUBTRACT.kernel(List.of(column, column));
        return new Kernel(integers, work -> {
            ArrayData offsets = ArrayData.of(integers, work.length() + 1, null, work.values(0));
            subtract.fill(work.with(List.of(offsets.slice(1, work.length()), offsets.slice(0, work.length()))));
        });
    }

    private static Definition test(String property, String summary, Kernel test) {
        return Accepted.STRINGS.define("utf8_is_" + property, summary, (_, _) -> test);
    }

    private static Definition only(String property, String words, IntPredicate allowed) {
        return test(property, "Whether it is not empty and has only " + words + ".", every(allowed, 1));
    }

    private static Kernel every(IntPredicate allowed, int leastBytes) {
        CharacterSet set = new CharacterSet(allowed);
        byte[] mayStart = new byte[1 << Byte.SIZE];
        for (int first = 0; first < mayStart.length; first++) {
            // A value that may be empty has no first byte to go by.
            mayStart[first] = (byte) (leastBytes == 0 ? 1 : set.firstBytes().bit((byte) first));
        }
        return Kernels.screened(
                (bytes, start, end) -> Signs.bit(~(end - start - leastBytes))
                        & mayStart[bytes.getByte(Math.min(start, bytes.size() - 1)) & 0xFF],
                (bytes, start, end) -> Signs.bit(~(set.skip(true, bytes, start, end) - end)),
                (text, scratch) -> {
                    Runs runs = Runs.atEdges(set, true, text, scratch);
                    return (_, start, end) -> Signs.bit(~(runs.end(start, end) - end));
                });
    }

    private static Definition cased(String property, IntPredicate wanted) {
        CharacterSet others = new CharacterSet(Unicode.CASED.definition().and(wanted.negate()));
        return test(
                property,
                "Whether some character has a case, and all those are in " + property + " case.",
                Kernels.test((text, scratch) -> {
                    Runs allowed = Runs.atEdges(others, false, text, scratch);
                    Runs uncased = Runs.atEdges(Unicode.CASED, false, text, scratch);
                    return (_, start, end) ->
                            Signs.bit((uncased.end(start, end) - end) & ~(allowed.end(start, end) - end));
                }));
    }

    private static long isTitle(Buffer bytes, long start, long end) {
        long word = Unicode.CASED.skip(false, bytes, start, end);
        if (word == end) {
            return 0;
        }
        while (word < end) {
            if (LOWER.contains(Characters.codePointAt(bytes, word))) {
                return 0;
            }
            long after = LOWER.skip(true, bytes, word + Characters.size(bytes.getByte(word)), end);
            word = Unicode.CASED.skip(false, bytes, after, end);
            if (word == after && word < end) {
                return 0;
            }
        }
        return 1;
    }
}
