package dev.sagitta.bench;

import static dev.sagitta.compute.Expressions.call;
import static dev.sagitta.compute.Expressions.col;

import dev.sagitta.Sagitta;
import dev.sagitta.array.Array;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.Expression;
import dev.sagitta.table.Table;
import dev.sagitta.type.Types;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/// Times the yardstick's queries on 1, 10 and 100 million rows, with a tenth as many keys. It needs 12 GB of memory.
public final class Scaling {
    private static final long[] ROWS = {1_000_000, 10_000_000, 100_000_000};
    private static final double LONGEST_WARM_UP = 4;

    private Scaling() {}

    public static void main(String[] args) throws Exception {
        Map<String, Double> before = new HashMap<>();
        for (long rows : ROWS) {
            try (Table facts = facts(rows);
                    Table dim = Sagitta.scan(facts)
                            .select(col("key"), col("user").as("name"))
                            .distinct()
                            .withColumn("weight", col("key").times(0.5))
                            .toTable()) {
                for (var query : Yardstick.queries(facts, dim).entrySet()) {
                    Requests.warmUp(query.getValue(), rows == ROWS[ROWS.length - 1] ? 0 : LONGEST_WARM_UP);
                    double millis = Requests.medianMillis(query.getValue(), 1);
                    Double earlier = before.put(query.getKey(), millis);
                    IO.println(String.format(Locale.ROOT, "%-11s%,12d rows%9.1f ms", query.getKey(), rows, millis)
                            + (earlier == null
                                    ? ""
                                    : String.format(Locale.ROOT, "%6.1f times as long", millis / earlier)));
                }
            }
        }
    }

    private static Table facts(long rows) {
        try (Array a = Compute.random(rows, 1);
                Array b = Compute.random(rows, 2);
                Array c = Compute.random(rows, 3);
                Table random = Table.of("a", a, "b", b, "c", c)) {
            Expression key = below(rows / 10, "a");
            return Sagitta.scan(random)
                    .select(
                            key.as("key"),
                            label("user_", key).as("user"),
                            label("cat_", below(100, "b")).as("category"),
                            below(100, "c").cast(Types.int32()).as("small"),
                            col("b").as("price"),
                            col("c").as("noise"))
                    .toTable();
        }
    }

    private static Expression below(long bound, String uniform) {
        return call("floor", col(uniform).times((double) bound)).cast(Types.int64());
    }

    private static Expression label(String prefix, Expression number) {
        return call("binary_join_element_wise", prefix, number.cast(Types.string()), "");
    }
}
