package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.text.scan.Snippet;
import dev.sagitta.compute.internal.text.search.Encoding;
import dev.sagitta.compute.internal.text.search.Finder;
import dev.sagitta.compute.internal.text.search.Search;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.type.DataType;
import java.util.List;
import java.util.function.BiFunction;

/// Tests for a pattern, finds it and counts it.
final class Matching {
    private Matching() {}

    @FunctionalInterface
    private interface Syntax {
        Search read(byte[] pattern, Encoding encoding, boolean ignoreCase);
    }

    static List<Definition> all() {
        String first = "The byte position of the first match of ";
        String number = "How many matches there are, without overlap, of ";
        return List.of(
                define("match_substring", "Whether it contains `pattern`.", Search::text, Matching::test),
                define(
                        "match_substring_regex",
                        "Whether a regular expression matches a part.",
                        Search::regex,
                        Matching::test),
                define("match_like", "Whether it matches a pattern of SQL's LIKE.", Search::like, Matching::test),
                define("starts_with", "Whether it starts with `pattern`.", Search::prefix, Matching::test),
                define("ends_with", "Whether it ends with `pattern`.", Search::suffix, Matching::test),
                define("find_substring", first + "plain text, or -1.", Search::text, Matching::find),
                define("find_substring_regex", first + "a regular expression, or -1.", Search::regex, Matching::find),
                define("count_substring", number + "plain text.", Search::text, Matching::count),
                define("count_substring_regex", number + "a regular expression.", Search::regex, Matching::count));
    }

    static Search regex(Options options, DataType type) {
        return search(options, type, Search::regex, false);
    }

    static Search text(Options options, DataType type) {
        return search(options, type, Search::text, false);
    }

    private static Search search(Options options, DataType type, Syntax syntax, boolean ignoreCase) {
        byte[] pattern = Snippet.of(options, "pattern", type).bytes();
        try {
            return syntax.read(pattern, Encoding.of(type), ignoreCase);
        } catch (ArgumentException e) {
            throw e.at("option pattern");
        }
    }

    private static Definition define(
            String name, String summary, Syntax syntax, BiFunction<Search, DataType, Kernel> kernel) {
        return Accepted.BOTH
                .define(
                        name,
                        summary,
                        (options, type) ->
                                kernel.apply(search(options, type, syntax, options.flag("ignore_case")), type))
                .required("pattern", Object.class)
                .option("ignore_case", false);
    }

    private static Kernel test(Search search, DataType type) {
        return Kernels.test(search::test);
    }

    private static Kernel find(Search search, DataType type) {
        return Kernels.measure(type, (text, scratch) -> {
            Finder finder = search.finder(text, scratch);
            return (_, start, end) -> finder.find(start, start, end) ? finder.start() - start : -1;
        });
    }

    private static Kernel count(Search search, DataType type) {
        return Kernels.measure(type, (text, scratch) -> {
            Finder finder = search.finder(text, scratch);
            return (bytes, start, end) -> {
                long count = 0;
                for (long from = start; from <= end && finder.find(start, from, end); count++) {
                    from = finder.resume(search.encoding(), bytes, end);
                }
                return count;
            };
        });
    }
}
