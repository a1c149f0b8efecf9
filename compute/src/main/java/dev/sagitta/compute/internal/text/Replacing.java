package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.text.scan.Room;
import dev.sagitta.compute.internal.text.scan.Snippet;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.compute.internal.text.search.Finder;
import dev.sagitta.compute.internal.text.search.Groups;
import dev.sagitta.compute.internal.text.search.Search;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// Replaces the matches of a pattern.
final class Replacing {
    private static final int WHOLE_MATCH = -1;

    private final Search search;
    private final long most;
    // The replacement is the first text, the first group, the second text, and so on.
    private final Snippet[] texts;
    private final int[] groups;

    private Replacing(Search search, Options options, List<Snippet> texts, List<Integer> groups) {
        this.search = search;
        this.most = limit(options, "max_replacements");
        this.texts = texts.toArray(Snippet[]::new);
        this.groups = groups.stream().mapToInt(Integer::intValue).toArray();
    }

    static List<Definition> all() {
        return List.of(
                define("replace_substring", "With `replacement` in place of each `pattern`.", Replacing::plain),
                define(
                        "replace_substring_regex",
                        "With `replacement` in place of each match. In it, `\\1` is the first group.",
                        Replacing::regex));
    }

    /// An option for how many at most. A negative number is no limit, as in Arrow C++.
    static long limit(Options options, String name) {
        return options.find(name) instanceof Long most && most >= 0 ? most : Long.MAX_VALUE;
    }

    private static Definition define(String name, String summary, BiFunction<Options, DataType, Replacing> reader) {
        return Accepted.BOTH
                .define(
                        name,
                        summary,
                        (options, type) -> Kernels.edit(Kernels.varying(type), reader.apply(options, type)::prepare))
                .required("pattern", Object.class)
                .required("replacement", Object.class)
                .optional("max_replacements", Long.class);
    }

    private static Replacing plain(Options options, DataType type) {
        Snippet replacement = Snippet.of(options, "replacement", type);
        return new Replacing(Matching.text(options, type), options, List.of(replacement), List.of());
    }

    private static Replacing regex(Options options, DataType type) {
        Search search = Matching.regex(options, type);
        byte[] replacement = Snippet.of(options, "replacement", type).bytes();
        List<Snippet> texts = new ArrayList<>();
        List<Integer> groups = new ArrayList<>();
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (int at = 0; at < replacement.length; at++) {
            if (replacement[at] != '\\' || (++at < replacement.length && replacement[at] == '\\')) {
                text.write(replacement[at]);
            } else {
                groups.add(group(at < replacement.length ? replacement[at] - '0' : -1, search));
                texts.add(Snippet.of(text.toByteArray()));
                text.reset();
            }
        }
        texts.add(Snippet.of(text.toByteArray()));
        return new Replacing(search, options, texts, groups);
    }

    private static int group(int digit, Search search) {
        if (digit < 0 || digit > 9) {
            throw new ArgumentException("a digit or a second backslash must follow a backslash")
                    .at("option replacement");
        }
        if (digit > search.groupNames().size()) {
            throw new ArgumentException("the pattern has no group " + digit).at("option replacement");
        }
        return digit - 1;
    }

    private Edit prepare(Strings text, Scope scratch) {
        Finder finder = search.finder(text, scratch);
        Groups inner =
                Arrays.stream(groups).anyMatch(group -> group != WHOLE_MATCH) ? search.groups(text, scratch) : null;
        return (bytes, start, end, out, position) -> {
            long at = position;
            long copied = start;
            for (long from = start, count = 0; count < most && from <= end && finder.find(start, from, end); ) {
                from = finder.resume(search.encoding(), bytes, end);
                // An empty match right after another is none.
                if (count == 0 || finder.end() > copied) {
                    at = out.put(out.copy(at, bytes, copied, finder.start()), texts[0]);
                    if (inner != null) {
                        inner.resolve(finder, start, end);
                    }
                    at = groups.length == 0 ? at : writeGroups(bytes, finder, inner, out, at);
                    copied = finder.end();
                    count++;
                }
            }
            return out.copy(at, bytes, copied, end);
        };
    }

    private long writeGroups(Buffer bytes, Finder match, @Nullable Groups inner, Room out, long position) {
        long at = position;
        for (int i = 0; i < groups.length; i++) {
            if (inner == null || groups[i] == WHOLE_MATCH) {
                at = out.copy(at, bytes, match.start(), match.end());
            } else if (inner.start(groups[i]) >= 0) {
                at = out.copy(at, bytes, inner.start(groups[i]), inner.end(groups[i]));
            }
            at = out.put(at, texts[i + 1]);
        }
        return at;
    }
}
