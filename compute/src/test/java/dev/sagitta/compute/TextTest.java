package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.MemoryLimitException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.table.Table;
import dev.sagitta.type.Types;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
    private static final List<List<Object>> CALLS = List.of(
            list("utf8_upper"),
            list("utf8_title"),
            list("utf8_capitalize"),
            list("utf8_length"),
            list("utf8_reverse"),
            list("utf8_is_alpha"),
            list("utf8_is_lower"),
            list("utf8_is_title"),
            list("utf8_trim", "aé "),
            list("utf8_center", 40),
            list("utf8_normalize", "NFD"),
            list("utf8_slice_codeunits", 1, -2),
            list("utf8_slice_codeunits", -1, 0, -2),
            list("utf8_replace_slice", 1, 3, "é"),
            list("binary_repeat", 20),
            list("ends_with", "é"),
            list("count_substring", "aa"),
            list("count_substring_regex", "\\pL"),
            list("match_substring_regex", "a.*é\\b"),
            list("replace_substring_regex", "(\\w)(\\W)", "\\2\\1\\2"),
            list("extract_regex", "(?P<last>.)$"),
            list("utf8_split_whitespace"),
            list("binary_join_element_wise", "b", "-"));

    @ParameterizedTest
    @ValueSource(strings = {"utf8_lpad", "utf8_rpad", "utf8_center", "utf8_zero_fill", "binary_repeat"})
    void aHugeWidthIsRefusedWithLittleMemory(String name) {
        Array few = StringArray.of("a", "b", "c");
        Array many = Replay.repeated(few);
        Array large = Compute.cast(many, Types.largeString());
        Table table = Table.of("s", few);
        Allocator small = Allocator.create(Allocator.Options.defaults().withLimit(1L << 30));
        ExecutionContext.current().withAllocator(small).run(() -> {
            assertThatThrownBy(() -> Compute.call(name, few, 1_000_000_000)).hasMessageContaining("32-bit offsets");
            assertThatThrownBy(() -> Compute.call(name, many, 20_000)).hasMessageContaining("32-bit offsets");
            assertThatThrownBy(() -> Compute.call(name, large, 20_000)).isInstanceOf(MemoryLimitException.class);
            assertThatThrownBy(
                            () -> Compute.evaluate(table, Expressions.call(name, Expressions.col("s"), 1_000_000_000)))
                    .hasMessageContaining("32-bit offsets");
        });
        assertThat(small.stats().peakBytes()).isLessThan(8 << 20);
    }

    @Test
    void normalizingRefusesAnEndlessRunOfMarks() {
        StringArray text = StringArray.of("a" + "\u0301".repeat(1000), "a" + "\u0301\u0316".repeat(100_000));
        Replay.assertFails(
                () -> Compute.call("utf8_normalize", text, "NFC"),
                ValueException.class,
                "row 1",
                "1000 combining marks");
    }

    @Test
    void typedMethodsChain() {
        StringArray names = StringArray.of("  ada LOVELACE ", null, "émile");
        assertGives(() -> Compute.trim(names), list("ada LOVELACE", null, "émile"));
        assertThat(Compute.title(Compute.trim(names)).toList()).containsExactly("Ada Lovelace", null, "Émile");
        assertGives(() -> Compute.substring(names, -3), list("CE ", null, "ile"));
        assertGives(() -> Compute.lpad(names, 6, Option.of("padding", "·")), list("  ada LOVELACE ", null, "·émile"));
        assertGives(() -> Compute.contains(names, "love", Option.of("ignore_case", true)), list(true, null, false));
        assertGives(() -> Compute.matchLike(names, "_mile"), list(false, null, true));
        assertGives(() -> Compute.utf8Length(names), list(15, null, 5));
        assertThat(Compute.joinElementWise("-", names, names, "7").toList().get(2))
                .isEqualTo("émile-émile-7");
        assertThat(Compute.binaryJoin(Compute.splitPattern(names, "l"), "/")
                        .toList()
                        .get(2))
                .isEqualTo("émi/e");
    }

    @Test
    void aResultHasTheShapeOfItsArgument() {
        ChunkedArray chunks = Compute.upper(ChunkedArray.of(StringArray.of("a"), StringArray.of("b")));
        assertThat(chunks.toList()).isEqualTo(list("A", "B"));
        assertThat(Compute.upper(Scalar.of("é")).value()).isEqualTo("É");
        assertThat(Compute.upper(Array.ofValues(Types.stringView(), "a")).type())
                .isEqualTo(Types.stringView());
    }

    @Test
    void badArgumentsAreRefusedWithTheirCause() {
        StringArray values = StringArray.of("a", "é");
        Int32Array times = Int32Array.of(1, -2);
        assertFails(() -> Compute.upper(times), TypeException.class, "utf8_upper", "int32", "strings");
        assertFails(
                () -> Compute.lpad(values, 3, Option.of("padding", "ab")), ArgumentException.class, "one character");
        assertFails(() -> Compute.substring(values, 0, Option.of("step", 0)), ArgumentException.class, "option step");
        assertFails(() -> Compute.splitPattern(values, ""), ArgumentException.class, "must not be empty");
        assertFails(() -> Compute.matchLike(values, "a\\"), ArgumentException.class, "backslash");
        assertFails(
                () -> Compute.call("replace_substring", values, "a", new byte[] {-1}),
                ArgumentException.class,
                "UTF-8");
        assertFails(
                () -> Compute.binaryReplaceSlice(values, 0, 1, new byte[0]),
                ValueException.class,
                "row 1",
                "cuts a character");

        assertFails(() -> Compute.binaryRepeat(values, times), ValueException.class, "row 1", "-2 times");
    }

    @Test
    void aResultPastThirtyTwoBitOffsetsIsRefusedBeforeItIsAllocated() {
        StringArray values = StringArray.of("", "ab");
        String cause = "32-bit offsets";
        assertFails(() -> Compute.binaryRepeat(values, 1L << 30), ValueException.class, cause);
        assertFails(() -> Compute.binaryRepeat(values, Long.MAX_VALUE), ValueException.class, cause);
        Option wide = Option.of("padding", "é");
        assertFails(() -> Compute.rpad(values, 1L << 30, wide), ValueException.class, cause);
        StringArray letters = StringArray.of("a".repeat(50_000));
        assertThatThrownBy(() -> Compute.replaceSubstring(letters, "a", "b".repeat(50_000)))
                .hasMessageContaining(cause);
    }

    @Test
    @Timeout(60)
    void aLongPatternThatAlmostMatchesEverywhereTakesLinearTime() {
        String half = "a".repeat(100_000);
        StringArray values = StringArray.of(half.repeat(50), "c" + half + half + "b" + half, half + "b");
        assertGives(() -> Compute.findSubstring(values, half + "b" + half), list(-1, 100_001, -1));
        assertGives(() -> Compute.countSubstring(values, half), list(50, 3, 1));
    }

    /// Long and short rows take different loops, views are read in blocks, and no row may see its neighbours.
    @ParameterizedTest
    @ValueSource(ints = {8, 70, 40_000})
    void aColumnGivesWhatItsRowsGiveAloneWhateverLiesUnderItsNulls(int longest) {
        Random random = new Random(longest);
        String[] letters = longest == 8 ? "a,B, ,é,É,北,😀,1".split(",") : "aaaaaabB éß北".split("");
        List<String> rows = Stream.generate(() -> random.ints(random.nextInt(longest), 0, letters.length)
                        .mapToObj(letter -> letters[letter])
                        .collect(Collectors.joining()))
                .map(row -> random.nextInt(5) == 0 ? null : row)
                .limit(260)
                .toList();
        for (List<Object> call : longest > 100 ? CALLS.subList(0, 9) : CALLS) {
            List<Object> expected = new ArrayList<>();
            for (String row : rows) {
                try (Array one = Array.ofValues(Types.string(), row);
                        Array result = call(call, one)) {
                    expected.add(result.toList().getFirst());
                }
            }
            for (Array column : List.of(withJunkUnderNulls(rows, random), Array.from(Types.stringView(), rows))) {
                assertGives(() -> call(call, column), expected);
            }
        }
    }

    private static Array call(List<Object> call, Array values) {
        List<Object> arguments = new ArrayList<>(call);
        arguments.set(0, values);
        return (Array) Compute.call((String) call.getFirst(), arguments.toArray());
    }

    private static Array withJunkUnderNulls(List<String> rows, Random random) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int[] offsets = new int[rows.size() + 1];
        for (int row = 0; row < rows.size(); row++) {
            byte[] junk = new byte[random.nextInt(5)];
            random.nextBytes(junk);
            bytes.writeBytes(rows.get(row) == null ? junk : rows.get(row).getBytes(StandardCharsets.UTF_8));
            offsets[row + 1] = bytes.size();
        }
        return Array.fromBuffers(
                Types.string(),
                rows.size(),
                Array.from(Types.string(), rows).validityBuffer().orElseThrow(),
                List.of(MemorySegment.ofArray(offsets), MemorySegment.ofArray(bytes.toByteArray())),
                List.of());
    }
}
