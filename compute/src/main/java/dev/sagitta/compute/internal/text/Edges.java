package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.text.scan.CharacterSet;
import dev.sagitta.compute.internal.text.scan.Characters;
import dev.sagitta.compute.internal.text.scan.Measure;
import dev.sagitta.compute.internal.text.scan.Runs;
import dev.sagitta.compute.internal.text.scan.Snippet;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.type.DataType;
import java.util.BitSet;
import java.util.List;

/// Takes characters off the two ends of strings, or adds some there.
final class Edges {
    private Edges() {}

    static List<Definition> all() {
        return List.of(
                trim("utf8_trim", "both ends", true, true),
                trim("utf8_ltrim", "the start", true, false),
                trim("utf8_rtrim", "the end", false, true),
                trimWhitespace("utf8_trim_whitespace", "both ends", true, true),
                trimWhitespace("utf8_ltrim_whitespace", "the start", true, false),
                trimWhitespace("utf8_rtrim_whitespace", "the end", false, true),
                pad("utf8_center", "both ends", 1),
                pad("utf8_lpad", "the start", 2),
                pad("utf8_rpad", "the end", 0),
                Growth.checked(
                        Accepted.STRINGS
                                .define(
                                        "utf8_zero_fill",
                                        "Padded after any sign, to `width` characters.",
                                        Edges::zeroFill)
                                .required("width", Long.class)
                                .option("padding", "0"),
                        Edges::leastPadded));
    }

    private static Definition trim(String name, String where, boolean left, boolean right) {
        return Accepted.STRINGS
                .define(name, "Without any of `characters` at " + where + ".", (options, type) -> {
                    BitSet characters = new BitSet();
                    Snippet.of(options, "characters", type).text().codePoints().forEach(characters::set);
                    return trimming(type, new CharacterSet(characters::get, characters.length() > 0x80), left, right);
                })
                .required("characters", String.class);
    }

    private static Definition trimWhitespace(String name, String where, boolean left, boolean right) {
        return Accepted.STRINGS.define(
                name, "Without whitespace at " + where + ".", (_, type) -> trimming(type, Unicode.SPACES, left, right));
    }

    private static Kernel trimming(DataType type, CharacterSet unwanted, boolean left, boolean right) {
        return Kernels.edit(type, (text, scratch) -> {
            Runs runs = Runs.atEdges(unwanted, true, text, scratch);
            if (!right) {
                return (bytes, start, end, out, at) -> out.copy(at, bytes, runs.end(start, end), end);
            }
            return (bytes, start, end, out, at) -> {
                long from = left ? runs.end(start, end) : start;
                return out.copy(at, bytes, from, runs.start(from, end));
            };
        });
    }

    /// `halves` says how much of the padding goes before the text.
    private static Definition pad(String name, String where, int halves) {
        Definition function = Accepted.STRINGS
                .define(name, "Padded at " + where + " to `width` characters.", (options, type) -> {
                    int roundUp = options.flag("lean_left_on_odd_padding") ? 0 : 1;
                    return padding(options, type, (length, width, padding) -> (bytes, start, end, out, at) -> {
                        long missing = Math.max(0, width - length.of(bytes, start, end));
                        long before = (missing * halves + roundUp) >> 1;
                        long next = out.copy(halves == 0 ? at : out.put(at, padding, before), bytes, start, end);
                        return halves == 2 ? next : out.put(next, padding, missing - before);
                    });
                })
                .required("width", Long.class)
                .option("padding", " ")
                .option("lean_left_on_odd_padding", true);
        return Growth.checked(function, Edges::leastPadded);
    }

    private static double leastPadded(Call call) {
        return (double) width(call.options())
                * call.column(0).arrays().stream()
                        .mapToDouble(chunk -> (double) (chunk.length() - Nulls.count(chunk)))
                        .sum();
    }

    private static long width(Options options) {
        return options.integer("width", 0, Integer.MAX_VALUE);
    }

    private static Kernel zeroFill(Options options, DataType type) {
        return padding(options, type, (length, width, padding) -> (bytes, start, end, out, at) -> {
            long first = Characters.word(bytes, start) & 0xFF;
            long digits = Math.min(end, start + Signs.bit(Math.min(first ^ '-', first ^ '+') - 1));
            long missing = Math.max(0, width - length.of(bytes, start, end));
            return out.copy(out.put(out.copy(at, bytes, start, digits), padding, missing), bytes, digits, end);
        });
    }

    @FunctionalInterface
    private interface Padding {
        Edit prepare(Measure length, long width, Snippet padding);
    }

    private static Kernel padding(Options options, DataType type, Padding placing) {
        long width = width(options);
        Snippet padding = Snippet.of(options, "padding", type);
        if (padding.text().codePoints().count() != 1) {
            throw new ArgumentException("it must be one character, not \"" + padding.text() + '"').at("option padding");
        }
        return Kernels.writing(type, (text, valid, out, scratch) -> {
            out.expect(width * text.rows() * 9 / 8, (double) (width * valid.count(0, text.rows())));
            out.edit(text, valid, placing.prepare(Properties.characterCount(text, scratch), width, padding));
        });
    }
}
