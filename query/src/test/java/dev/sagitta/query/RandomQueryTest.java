package dev.sagitta.query;

import static dev.sagitta.compute.Expressions.asc;
import static dev.sagitta.compute.Expressions.call;
import static dev.sagitta.compute.Expressions.col;
import static dev.sagitta.compute.Expressions.count;
import static dev.sagitta.compute.Expressions.countDistinct;
import static dev.sagitta.compute.Expressions.desc;
import static dev.sagitta.compute.Expressions.lit;
import static dev.sagitta.compute.Expressions.max;
import static dev.sagitta.compute.Expressions.median;
import static dev.sagitta.compute.Expressions.min;
import static dev.sagitta.compute.Expressions.sum;
import static dev.sagitta.compute.Expressions.when;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.NullPlacement;
import dev.sagitta.compute.SortKey;
import dev.sagitta.compute.SortOrder;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.query.Twins.Keys;
import dev.sagitta.query.Twins.Twin;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Seeded random queries give DuckDB's rows, on one thread and several, in memory and spilling.
class RandomQueryTest {
    private static final int LARGE = 70_000;
    private static final long MOST_ROWS = 250_000;
    private static final List<List<String>> KEYS =
            List.of(List.of("k"), List.of("s"), List.of("k", "b"), List.of("s", "k"), List.of("b", "s", "x"));

    @TempDir
    Path spills;

    private Random random;
    private Twins twins;
    private int rows;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("queries", 60));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void givesTheRowsOfDuckDb(int seed) throws SQLException {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        rows = seed % 6 == 0 ? LARGE : random.nextInt(4) == 0 ? random.nextInt(3) : random.nextInt(600);
        try (Twins opened = new Twins(random)) {
            twins = opened;
            Twin twin = twins.table(rows, Keys.values()[seed % Keys.values().length]);
            for (int steps = 1 + random.nextInt(3); steps > 0; steps--) {
                twin = step(twin);
            }
            boolean ordered = random.nextBoolean();
            twin = ordered ? sorted(twin) : twin;
            List<String> expected = inOrder(twins.rows(twin.sql()), ordered);
            for (int threads : new int[] {1, 3}) {
                QueryOptions inMemory = QueryOptions.defaults().withSpillFolder(spills);
                for (QueryOptions options : List.of(inMemory, inMemory.withMemory(rows == LARGE ? 3 << 20 : 20_000))) {
                    Query query = twin.query().with(options);
                    Leaks.assertNone(() -> ExecutionContext.current()
                            .withThreads(threads)
                            .run(() -> requireRows(query, expected, ordered)));
                }
            }
        }
        assertThat(spills).isEmptyDirectory();
    }

    private static void requireRows(Query query, List<String> expected, boolean ordered) {
        try (Table result = query.toTable()) {
            result.validate();
            List<String> actual = inOrder(Twins.rows(result), ordered);
            int same = Arrays.mismatch(actual.toArray(), expected.toArray());
            if (same >= 0) {
                assertThat(actual.stream().skip(same).limit(3))
                        .as("from row %d of%n%s", same, query.explain())
                        .isEqualTo(expected.stream().skip(same).limit(3).toList());
            }
        }
    }

    private static List<String> inOrder(List<String> rows, boolean already) {
        return already ? rows : rows.stream().sorted().toList();
    }

    /// Each step gives the same five columns, so that any may follow. `id` stays a whole number, but may repeat.
    private Twin step(Twin input) throws SQLException {
        Query query = input.query();
        String from = " from (" + input.sql() + ")";
        return switch (random.nextInt(10)) {
            case 0 ->
                new Twin(
                        query.filter(col("x").gt(-30).or(col("s").endsWith("7"))),
                        "select *" + from + " where x > -30 or s like '%7'");
            case 1 ->
                new Twin(
                        query.withColumn("x", when(col("b"), col("x").times(2)).otherwise(col("x").fillNull(1))),
                        "select * replace (case when b then x * 2 else coalesce(x, 1) end as x)" + from);
            case 2 -> {
                Twin other = twins.table(rows / 2, pick(List.of(Keys.values())));
                yield new Twin(
                        query.union(other.query().drop("b")),
                        "select *" + from + " union all by name select * exclude (b) from (" + other.sql() + ")");
            }
            case 3 ->
                new Twin(query.withColumn("id", lit(1L)).distinct(), "select distinct * replace (1 as id)" + from);
            case 4 -> {
                List<String> keys = pick(KEYS);
                List<SortKey> order = order();
                yield new Twin(
                        query.distinctOn(keys, order.toArray(SortKey[]::new)),
                        "select *" + from + " qualify row_number() over (partition by " + String.join(", ", keys)
                                + " order by " + sql(order) + ") = 1");
            }
            case 5, 6 -> grouped(query, from);
            default -> joined(input);
        };
    }

    private Twin grouped(Query input, String from) {
        List<String> keys = random.nextInt(8) == 0 ? List.of() : pick(KEYS);
        boolean keepsRows = random.nextInt(3) == 0;
        Map<String, Map.Entry<Expression, String>> results = new LinkedHashMap<>();
        results.put("id", Map.entry(count().plus(sum("id")), "count(*) + sum(id)"));
        results.put(
                "k", keepsRows ? Map.entry(countDistinct("s"), "count(distinct s)") : Map.entry(max("k"), "max(k)"));
        results.put("s", Map.entry(min("s"), "min(s)"));
        results.put("b", Map.entry(call("any", col("b")), "bool_or(b)"));
        results.put(
                "x",
                keepsRows
                        ? Map.entry(median("x"), "quantile_cont(x, 0.5)")
                        : Map.entry(sum(col("x").times(2)), "sum(x * 2)"));
        Expression[] ours = results.keySet().stream()
                .filter(name -> !keys.contains(name))
                .map(name -> results.get(name).getKey().as(name))
                .toArray(Expression[]::new);
        String theirs = results.keySet().stream()
                .map(name -> keys.contains(name) ? name : results.get(name).getValue() + " as " + name)
                .collect(Collectors.joining(", "));
        return new Twin(
                input.groupBy(keys.toArray(String[]::new)).aggregate(ours).select("id", "k", "s", "b", "x"),
                "select " + theirs + from + (keys.isEmpty() ? "" : " group by " + String.join(", ", keys)));
    }

    private Twin joined(Twin left) throws SQLException {
        Join.Kind kind = pick(List.of(Join.Kind.values()));
        List<String> keys = pick(KEYS.subList(0, 4));
        String on = keys.stream().map(key -> "l." + key + " = r." + key).collect(Collectors.joining(" and "));
        Twin right = twins.table(rows, pick(List.of(Keys.values())));
        while (pairs(left, right, keys) > MOST_ROWS) {
            right = twins.table(random.nextInt(4), pick(List.of(Keys.values())));
        }
        Join join = Join.of(kind, keys.toArray(String[]::new));
        boolean tests = random.nextBoolean();
        Query query = left.query().join(right.query(), tests ? join.where(col("x").lt(col("x_right"))) : join);
        String from = " from (" + left.sql() + ") l " + kind + " join (" + right.sql() + ") r on " + on
                + (tests ? " and l.x < r.x" : "");
        if (kind.onlyFilters()) {
            return new Twin(query, "select l.*" + from);
        }
        String columns = Stream.of("k", "s", "b")
                .map(name -> keys.contains(name) ? "coalesce(l." + name + ", r." + name + ") as " + name : "l." + name)
                .collect(Collectors.joining(", "));
        return new Twin(
                query.select(
                        col("id"), col("k"), col("s"), col("b"), col("x_right").as("x")),
                "select l.id, " + columns + ", r.x" + from);
    }

    private double pairs(Twin left, Twin right, List<String> keys) throws SQLException {
        String counted = "(select " + String.join(", ", keys) + ", count(*) as n from (%s) group by all)";
        String sql = "select coalesce(sum(l.n * r.n), 0) from " + counted.formatted(left.sql()) + " l join "
                + counted.formatted(right.sql()) + " r using (" + String.join(", ", keys) + ")";
        return Double.parseDouble(twins.rows(sql).getFirst().replace("|", ""));
    }

    private Twin sorted(Twin input) {
        List<SortKey> order = order();
        Query query = input.query()
                .sort(order.getFirst(), order.subList(1, order.size()).toArray(SortKey[]::new));
        String sql = "select * from (" + input.sql() + ") order by " + sql(order);
        long skipped = random.nextInt(3) * 5L;
        long count = pick(List.of(0L, 1L, 40L, 66_000L));
        return random.nextBoolean()
                ? new Twin(query.batches(1 + random.nextInt(rows + 1)), sql)
                : new Twin(query.slice(skipped, count), sql + " limit " + count + " offset " + skipped);
    }

    /// By all columns, so that only equal rows tie.
    private List<SortKey> order() {
        List<String> names = new ArrayList<>(List.of("id", "k", "s", "b", "x"));
        Collections.shuffle(names, random);
        return names.stream()
                .map(name -> random.nextBoolean() ? asc(name) : desc(name))
                .map(key -> random.nextBoolean() ? key : key.nullsFirst())
                .toList();
    }

    private static String sql(List<SortKey> order) {
        return order.stream()
                .map(key -> key.column()
                        + (key.order() == SortOrder.ASCENDING ? " asc" : " desc")
                        + (key.nullPlacement() == NullPlacement.AT_END ? " nulls last" : " nulls first"))
                .collect(Collectors.joining(", "));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
