package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.sagitta.array.Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.ValueException;
import dev.sagitta.type.Types;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegexTest {
    private static final String[] LETTERS = {"a", "a", "a", "b", "b", "k", "K", " ", "\n", "1", "é", "É", "北", "😀"};
    private static final String[] ATOMS =
            "a a a b b ab k é 北 😀 . . [ab] [^a] [a-ké] \\w \\W \\d \\s \\S \\pL \\p{Lu} [[:upper:]] \\n".split(" ");
    private static final String[] ANCHORS = {"^", "$", "\\b", "\\B", "\\A", "\\z"};
    private static final String[] REPEATS = {"*", "+", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,3}?", "{2,}"};
    private static final String[] FLAGS = {"", "", "", "(?i)", "(?s)", "(?m)", "(?U)"};
    private static final int LONG = 300_000;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void randomPatternsMatchWhatRe2jMatches(int seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 300; round++) {
            String pattern = pick(random, FLAGS) + pattern(random, 3);
            List<String> subjects = Stream.generate(() -> subject(random, random.nextInt(8) == 0 ? 90 : 9))
                    .limit(30)
                    .toList();
            ExecutionContext.current().withSimd(round % 2 == 0).run(() -> assertAgrees(pattern, subjects));
        }
    }

    /// Each search for these reads to the end of the row, and then settles for a short match.
    @Test
    void searchesThatReadFarPastTheirMatchesAgreeWithRe2j() {
        Random random = new Random(5);
        for (int round = 0; round < 100; round++) {
            String pattern = "(?s)" + pick(random, ATOMS) + pick(random, new String[] {".*!", "(?:..)*!", ".*?1k"})
                    + "|" + pattern(random, 2);
            assertAgrees(pattern, List.of(subject(random, 600), subject(random, 600)));
        }
    }

    @Test
    void lettersFirstMetInSuchASearchAreFoundInLaterRows() {
        String letters = "cdefghijklmnopqrstuvwxyzабвгдежзиклмнопрстуфх";
        String pattern = "a*b|a|" + letters.replaceAll(".", "$0$0|") + "!";
        assertAgrees(pattern, List.of("a".repeat(500) + letters, letters.replaceAll(".", "$0$0a"), letters));
    }

    @ParameterizedTest
    @CsvSource({"(a*)*b, 0", "(a|aa)+$, 1", "(a+)+[bc], 0", "a*b|a, 300000", "(aa)*b|a, 300000", "a*b|, 300001"})
    @Timeout(60)
    void patternsThatDefeatBacktrackingTakeLinearTime(String pattern, int count) {
        assertThat(Compute.countSubstringRegex(StringArray.of("a".repeat(LONG)), pattern)
                        .toList())
                .isEqualTo(List.of(count));
    }

    @Test
    @Timeout(60)
    void anEmptyMatchRightAfterAnotherKeepsTheTimeLinear() {
        assertThat(Compute.countSubstringRegex(StringArray.of("ab".repeat(LONG / 2)), "b[ab]*c|a|")
                        .toList())
                .isEqualTo(List.of(LONG + 1));
    }

    @Test
    @Timeout(60)
    void groupsOfALongMatchTakeLinearTime() {
        StringArray subject = StringArray.of("a".repeat(LONG) + "c");
        assertThat(Compute.replaceSubstringRegex(subject, "(?:(a*)*b|(a|aa)*)(c)", "\\2\\3")
                        .toList())
                .containsExactly("ac");
    }

    @Test
    void aPatternWithMoreStatesThanAreKeptStillMatches() {
        Random random = new Random(6);
        String noise =
                random.ints(LONG, 0, 2).mapToObj(bit -> bit == 0 ? "a" : "b").collect(Collectors.joining());
        StringArray subjects = StringArray.of(noise + "a" + "b".repeat(20) + "c", noise + "b".repeat(21) + "c");
        assertThat(Compute.matchSubstringRegex(subjects, "a[ab]{20}c").toList()).containsExactly(true, false);
    }

    @Test
    void groupsThatWouldTakeTooMuchMemoryAreRefused() {
        StringArray subjects = StringArray.of("a", "a".repeat(10_000_000));
        assertFails(
                () -> Compute.extractRegex(subjects, "(?P<all>a*)(?:b?c?){0,900}"),
                ValueException.class,
                "row 1",
                "1 GiB");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "a(b; a ( without its ) at character 2",
                "a); a ) without its (",
                "[a; a [ without its ]",
                "[z-a]; a bad range",
                "*a; nothing to repeat",
                "a**; a repeat of a repeat",
                "a{3,2}; counts in the wrong order",
                "(a{100}){11}; more than 1000 repeats",
                "(a)\\1; such as a backreference",
                "(?=a); such as a lookaround",
                "\\p{Elvish}; an unknown class"
            })
    void aBadPatternIsRefusedWithItsCause(String pattern, String cause) {
        StringArray none = StringArray.of();
        assertFails(() -> Compute.matchSubstringRegex(none, pattern), ArgumentException.class, "option pattern", cause);
    }

    @Test
    void aPatternPastTheLimitsIsRefused() {
        StringArray values = StringArray.of("a");
        assertFails(
                () -> Compute.matchSubstringRegex(values, "(".repeat(100_000)), ArgumentException.class, "250 deep");
        assertFails(
                () -> Compute.matchSubstringRegex(values, ".{1000}".repeat(501)),
                ArgumentException.class,
                "500000 parts");
    }

    @Test
    void groupsAreExtractedByNameAndReplacedByNumber() {
        StringArray dates = StringArray.of("on 2027-01-04", "never", null);
        String pattern = "(?P<year>\\d{4})-(?P<month>\\d\\d)";
        assertThat(Compute.extractRegex(dates, pattern).field("month").toList()).isEqualTo(list("01", null, null));
        assertGives(
                () -> Compute.replaceSubstringRegex(dates, pattern, "\\2/\\1"), list("on 01/2027-04", "never", null));
        assertFails(() -> Compute.extractRegex(dates, "(\\d)"), ArgumentException.class, "each group needs a name");
        assertFails(() -> Compute.replaceSubstringRegex(dates, pattern, "\\3"), ArgumentException.class, "no group 3");
    }

    private static void assertAgrees(String pattern, List<String> subjects) {
        Pattern oracle = Pattern.compile(pattern);
        int groups = Math.min(9, oracle.groupCount());
        String shown = IntStream.rangeClosed(0, groups)
                .mapToObj(group -> "\\" + group)
                .collect(Collectors.joining("|", "<", ">"));
        try (Array values = Array.from(Types.string(), subjects);
                Array matches = Compute.matchSubstringRegex(values, pattern);
                Array firsts = Compute.findSubstringRegex(values, pattern);
                Array replaced = Compute.replaceSubstringRegex(values, pattern, shown)) {
            for (int row = 0; row < subjects.size(); row++) {
                String subject = subjects.get(row);
                Matcher matcher = oracle.matcher(subject);
                int first = matcher.find()
                        ? subject.substring(0, matcher.start()).getBytes(StandardCharsets.UTF_8).length
                        : -1;
                assertThat(list(
                                matches.toList().get(row),
                                firsts.toList().get(row),
                                replaced.toList().get(row)))
                        .as("%s in %s", pattern, subject)
                        .isEqualTo(list(first >= 0, first, withGroupsShown(subject, matcher, groups)));
            }
        }
    }

    /// As in RE2, an empty match right after another is none.
    private static String withGroupsShown(String subject, Matcher matcher, int groups) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int from = 0, last = -1; matcher.find(from); last = copied) {
            if (matcher.end() > last) {
                result.append(subject, copied, matcher.start())
                        .append(IntStream.rangeClosed(0, groups)
                                .mapToObj(group -> Objects.toString(matcher.group(group), ""))
                                .collect(Collectors.joining("|", "<", ">")));
                copied = matcher.end();
            }
            if (matcher.start() == subject.length()) {
                break;
            }
            from = matcher.end() > matcher.start() ? matcher.end() : subject.offsetByCodePoints(matcher.end(), 1);
        }
        return result.append(subject, copied, subject.length()).toString();
    }

    private static String pattern(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 10)) {
            case 0, 1 -> pick(random, ATOMS);
            case 2 -> random.nextInt(3) == 0 ? pick(random, ANCHORS) : pick(random, ATOMS) + pick(random, REPEATS);
            case 3, 4, 5 -> pattern(random, depth - 1) + pattern(random, depth - 1);
            case 6 -> pattern(random, depth - 1) + "|" + pattern(random, depth - 1);
            case 7 -> "(" + pattern(random, depth - 1) + ")";
            // RE2/J and RE2 disagree on loops whose body may be empty, so those are checked against pyarrow alone.
            default ->
                (random.nextBoolean() ? "((?:" : "(?:(?:") + pattern(random, depth - 1) + ")" + pick(random, ATOMS)
                        + ")" + pick(random, REPEATS);
        };
    }

    private static String subject(Random random, int longest) {
        return Stream.generate(() -> pick(random, LETTERS))
                .limit(random.nextInt(longest))
                .collect(Collectors.joining());
    }

    private static String pick(Random random, String[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
