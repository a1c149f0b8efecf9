package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.compute.internal.text.scan.Needle;
import dev.sagitta.compute.internal.text.scan.Snippet;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.compute.internal.text.search.Encoding;
import dev.sagitta.compute.internal.text.search.Finder;
import dev.sagitta.compute.internal.text.search.NeedleFinder;
import dev.sagitta.compute.internal.text.search.RunFinder;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.stream.Stream;

/// Cuts the rows of one piece into lists, at separators.
final class Splitting {
    private final Finder separators;
    private final Encoding encoding;
    private final long most;
    private final Buffer bytes;
    private final StringsWriter parts;

    private Splitting(Finder separators, long most, Strings text, StringsWriter parts) {
        this.separators = separators;
        this.encoding = Encoding.of(parts.type());
        this.most = most;
        this.bytes = text.bytes();
        this.parts = parts;
    }

    static List<Definition> all() {
        return Stream.of(
                        Accepted.BOTH
                                .define("split_pattern", "The list of parts between each `pattern`.", Splitting::atText)
                                .required("pattern", Object.class),
                        Accepted.BOTH
                                .define(
                                        "split_pattern_regex",
                                        "The list of parts between the matches of a regular expression.",
                                        Splitting::atMatches)
                                .required("pattern", Object.class),
                        Accepted.STRINGS.define(
                                "utf8_split_whitespace",
                                "The list of parts between runs of whitespace.",
                                (options, type) -> kernel(
                                        options,
                                        type,
                                        (text, scratch) -> new RunFinder(Unicode.SPACES, text, scratch))))
                .map(function -> function.optional("max_splits", Long.class).option("reverse", false))
                .toList();
    }

    private static Kernel atText(Options options, DataType type) {
        Snippet separator = Snippet.of(options, "pattern", type);
        if (separator.length() == 0) {
            throw new ArgumentException("it must not be empty").at("option pattern");
        }
        Needle needle = Needle.exactly(separator.bytes());
        return kernel(options, type, (text, scratch) -> new NeedleFinder(needle, text, scratch));
    }

    private static Kernel atMatches(Options options, DataType type) {
        if (options.flag("reverse")) {
            throw new ArgumentException("a regular expression is searched from the left only").at("option reverse");
        }
        return kernel(options, type, Matching.regex(options, type)::finder);
    }

    private static Kernel kernel(Options options, DataType type, Kernels.PerPiece<Finder> separators) {
        long most = Replacing.limit(options, "max_splits");
        boolean reverse = options.flag("reverse");
        DataType element = Kernels.varying(type);
        ListType result = Types.list(element);
        return Kernel.building(result, work -> {
            try (Scope scratch = Scope.open()) {
                Strings text = Strings.of(work.input(0), scratch);
                StringsWriter parts = new StringsWriter(element, 3 * text.rows(), scratch);
                parts.reserve(text.size());
                Buffer offsets = work.scope().allocate(text.rows() + 1, Integer.BYTES);
                Splitting splitting = new Splitting(separators.prepare(text, scratch), most, text, parts);
                Apart.run(() -> splitting.split(text, work.valid(), reverse, offsets));
                Layout.of(result).checkOffset(parts.count());

                return ArrayData.of(
                        result,
                        text.rows(),
                        work.validity(),
                        List.of(offsets),
                        List.of(parts.finish(null, work.scope())));
            }
        });
    }

    private void split(Strings text, Bitmap valid, boolean reverse, Buffer offsets) {
        try (GrowingBuffer later = new GrowingBuffer()) {
            offsets.setInt(0, 0);
            for (long row = 0; row < text.rows(); row++) {
                if (valid.get(row) && reverse) {
                    fromRight((Finder.Reversible) separators, text.start(row), text.start(row + 1), later);
                } else if (valid.get(row)) {
                    fromLeft(text.start(row), text.start(row + 1));
                }
                offsets.setInt(row + 1, (int) parts.count());
            }
        }
    }

    private void fromLeft(long start, long end) {
        long part = start;
        for (long from = start, count = 0; count < most && from < end && separators.find(start, from, end); ) {
            from = separators.resume(encoding, bytes, end);
            // An empty match separates only what is on both its sides.
            if (separators.end() > part && separators.start() < end) {
                add(part, separators.start());
                part = separators.end();
                count++;
            }
        }
        add(part, end);
    }

    /// `later` keeps the bounds of the parts until those before them are written.
    private void fromRight(Finder.Reversible finder, long start, long end, GrowingBuffer later) {
        later.truncate(0);
        long partEnd = end;
        long count = 0;
        for (; count < most && finder.findLast(start, partEnd); count++) {
            later.append(finder.end(), Long.BYTES);
            later.append(partEnd, Long.BYTES);
            partEnd = finder.start();
        }
        add(start, partEnd);
        while (count-- > 0) {
            add(later.get(2 * count, Long.BYTES), later.get(2 * count + 1, Long.BYTES));
        }
    }

    private void add(long from, long to) {
        parts.add(bytes, from, to);
    }
}
