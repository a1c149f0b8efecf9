package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.NormalForm;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.compute.internal.text.scan.Needle;
import dev.sagitta.compute.internal.text.scan.Snippet;
import dev.sagitta.type.DataType;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;

/// Brings strings into one of Unicode's normal forms. ASCII is in all of them.
final class Normalizing {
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
                Snippet normal = Snippet.of(Normalizer.normalize(part, form).getBytes(StandardCharsets.UTF_8));
                return out.copy(out.put(out.copy(at, bytes, start, from), normal), bytes, to, end);
            };
        });
    }
}
