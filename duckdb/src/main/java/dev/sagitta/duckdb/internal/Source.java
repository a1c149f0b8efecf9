package dev.sagitta.duckdb.internal;

import dev.sagitta.compute.Expression;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.query.Query;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.type.Schema;
import java.util.List;
import java.util.OptionalLong;

/// Rows that DuckDB reads under a name, in the context that they were registered in.
public abstract class Source implements AutoCloseable {
    final String name;
    final Schema schema;
    final ExecutionContext context = ExecutionContext.current();

    private Source(String name, Schema schema) {
        if (schema.size() == 0) {
            throw new ArgumentException("SQL needs a table with at least one column");
        }
        this.name = name;
        this.schema = schema;
    }

    /// DuckDB filters a table itself, which needs no copy.
    public static Source of(String name, Table table) {
        return new Source(name, table.schema()) {
            private final Table kept = table.retain();

            @Override
            OptionalLong rowCount() {
                return OptionalLong.of(kept.rowCount());
            }

            @Override
            BatchStream open(int[] columns, List<Expression> filters) {
                try (Table chosen = kept.select(columns)) {
                    return chosen.stream();
                }
            }

            @Override
            public void close() {
                kept.close();
            }
        };
    }

    public static Source of(String name, Query query) {
        return new Source(name, query.schema()) {
            @Override
            boolean takesFilters() {
                return true;
            }

            @Override
            BatchStream open(int[] columns, List<Expression> filters) {
                Query filtered = filters.stream()
                        .reduce(Expression::and)
                        .map(query::filter)
                        .orElse(query);
                return filtered.select(schema.select(columns).names().toArray(String[]::new)).stream();
            }
        };
    }

    /// Starts a scan of these columns, in this order.
    abstract BatchStream open(int[] columns, List<Expression> filters);

    OptionalLong rowCount() {
        return OptionalLong.empty();
    }

    boolean takesFilters() {
        return false;
    }

    @Override
    public void close() {}
}
