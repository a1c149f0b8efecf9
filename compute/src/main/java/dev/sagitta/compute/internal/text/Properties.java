package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.text.scan.CharacterSet;
import dev.sagitta.compute.internal.text.scan.Characters;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.compute.internal.text.scan.Measure;
import dev.sagitta.compute.internal.text.scan.Needle;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.compute.internal.text.search.Classes;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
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
                        Properties::isTitle));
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
        if (Layout.of(type).kind() != Layout.Kind.VIEW) {
            return Kernels.measure(type, (_, _) -> (_, start, end) -> end - start);
        }
        return new Kernel(Types.int32(), work -> {
            Buffer views = work.values(0);
            for (long row = 0; row < work.length(); row++) {
                work.out().setInt(row, Views.length(views, row));
            }
        });
    }

    private static Definition test(String property, String summary, Measure test) {
        return Accepted.STRINGS.define("utf8_is_" + property, summary, (_, _) -> Kernels.test((_, _) -> test));
    }

    private static Definition only(String property, String words, IntPredicate allowed) {
        return test(property, "Whether it is not empty and has only " + words + ".", every(allowed, 1));
    }

    private static Measure every(IntPredicate allowed, int leastBytes) {
        CharacterSet set = new CharacterSet(allowed);
        return (bytes, start, end) -> end - start >= leastBytes && set.skip(true, bytes, start, end) == end ? 1 : 0;
    }

    private static Definition cased(String property, IntPredicate wanted) {
        CharacterSet others = new CharacterSet(Unicode.CASED.definition().and(wanted.negate()));
        return test(
                property,
                "Whether some character has a case, and all those are in " + property + " case.",
                (bytes, start, end) -> {
                    long first = Unicode.CASED.skip(false, bytes, start, end);
                    return first < end && others.skip(false, bytes, first, end) == end ? 1 : 0;
                });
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
