package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.NormalForm;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.compute.internal.text.scan.Needle;
import dev.sagitta.compute.internal.text.scan.Snippet;
import dev.sagitta.compute.internal.text.search.Classes;
import dev.sagitta.core.ValueException;
import dev.sagitta.type.DataType;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.function.IntPredicate;

/// Brings strings into one of Unicode's normal forms. ASCII is in all of them.
final class Normalizing {
    /// The time to order the marks on one letter grows with their square. Unicode's advice is to allow 30.
    private static final int MOST_MARKS = 1000;

    // The two half-width sound marks are letters that decompose to marks.
    private static final IntPredicate MARKS =
            Classes.categories("M").or(character -> character == 0xFF9E || character == 0xFF9F);

    private Normalizing() {}

    static Definition definition() {
        return Accepted.STRINGS
                .define("utf8_normalize", "In one of Unicode's normal forms.", Normalizing::kernel)
                .required("form", NormalForm.class);
    }

    private static Kernel kernel(Options options, DataType type) {
        Normalizer.Form form =
                Normalizer.Form.valueOf(options.get("form", NormalForm.class).name());
        return Kernels.edit(type, (text, scratch) -> {
            Marks others = Marks.of(Needle.NOT_ASCII, text, scratch);
            return (bytes, start, end, out, at) -> {
                long first = others.next(start, end);
                if (first == end) {
                    return out.copy(at, bytes, start, end);
                }
                // An accent may join the letter before it, but nothing reaches further into ASCII.
                long from = Math.max(start, first - 1);
                long to = others.afterLast(first, end);
                String part = new String(bytes.slice(from, to - from).toBytes(), StandardCharsets.UTF_8);
                requireFewMarks(part);
                Snippet normal = Snippet.of(Normalizer.normalize(part, form).getBytes(StandardCharsets.UTF_8));
                return out.copy(out.put(out.copy(at, bytes, start, from), normal), bytes, to, end);
            };
        });
    }

    private static void requireFewMarks(String text) {
        int marks = 0;
        for (int at = 0; text.length() > MOST_MARKS && at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int character = text.codePointAt(at);
            marks = MARKS.test(character) ? marks + 1 : 0;
            if (marks > MOST_MARKS) {
                throw new ValueException("more than " + MOST_MARKS + " combining marks follow each other");
            }
        }
    }
}
