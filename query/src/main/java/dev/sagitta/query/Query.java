package dev.sagitta.query;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import dev.sagitta.compute.SortKey;
import dev.sagitta.compute.Source;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.query.internal.files.FileSource;
import dev.sagitta.query.internal.files.Writes;
import dev.sagitta.query.internal.plan.Explanation;
import dev.sagitta.query.internal.plan.Filter;
import dev.sagitta.query.internal.plan.FirstOfEach;
import dev.sagitta.query.internal.plan.Group;
import dev.sagitta.query.internal.plan.Joins;
import dev.sagitta.query.internal.plan.Limit;
import dev.sagitta.query.internal.plan.Plan;
import dev.sagitta.query.internal.plan.Project;
import dev.sagitta.query.internal.plan.Rebatch;
import dev.sagitta.query.internal.plan.Scan;
import dev.sagitta.query.internal.plan.Sort;
import dev.sagitta.query.internal.plan.Union;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.query.internal.source.StreamSource;
import dev.sagitta.query.internal.source.TableSource;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.type.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Steps over batches of rows, which run on all cores once a result is asked for.
///
/// ```java
/// Table top = Sagitta.scan(Path.of("trips/"))
///         .filter(col("distance").gt(10))
///         .groupBy("vendor").aggregate(sum("fare").as("revenue"), count())
///         .sort(desc("revenue")).limit(10)
///         .toTable();
/// ```
///
/// Each step gives a new query, and refuses a wrong name or type at once. A query holds no memory, and may run again.
public final class Query {
    /// Each step calls the one before it, and these fit on a thread's stack.
    private static final int MOST_STEPS = 1000;

    private final Plan plan;
    private final QueryOptions options;
    private volatile @Nullable Supplier<String> lastRun;

    private Query(Plan plan, QueryOptions options) {
        this.plan = plan;
        this.options = options;
    }

    public static Query of(Source source) {
        return new Query(Scan.of(source), QueryOptions.defaults());
    }

    /// A query of files, folders or globs. See [#of(List, ScanOptions)].
    public static Query of(Path... paths) {
        return of(List.of(paths), ScanOptions.defaults());
    }

    /// Lists the files and reads their schemas now. Each run reads the rows of those same files.
    public static Query of(List<Path> paths, ScanOptions how) {
        return of(FileSource.of(paths, how));
    }

    /// The table must stay open until the query has started.
    public static Query of(Table table) {
        return of(new TableSource(table));
    }

    /// A query of the remaining batches, which can run once. The stream is not closed.
    public static Query of(BatchStream stream) {
        return of(new StreamSource(stream));
    }

    /// The columns of the result.
    public Schema schema() {
        return plan.schema();
    }

    /// The options hold for the whole query, whichever step they follow.
    public Query with(QueryOptions other) {
        return new Query(plan, other);
    }

    /// The rows in which the condition is true.
    public Query filter(Expression condition) {
        return then(Filter.of(plan, condition));
    }

    public Query select(String... columns) {
        return then(Project.of(plan, columns(Stream.of(columns))));
    }

    /// A column for each expression, under its [Expression#name].
    public Query select(Expression first, Expression... more) {
        return then(Project.of(plan, all(first, more)));
    }

    /// Adds a column at the end, or replaces the one of this name.
    public Query withColumn(String name, Expression values) {
        Stream<String> names =
                Stream.concat(schema().names().stream(), Stream.of(name)).distinct();
        return then(Project.of(
                plan,
                names.map(each -> each.equals(name) ? values.as(name) : Expressions.col(each))
                        .toList()));
    }

    public Query rename(String column, String newName) {
        List<Expression> columns = new ArrayList<>(columns(schema().names().stream()));
        columns.set(schema().indexOf(column), Expressions.col(column).as(newName));
        return then(Project.of(plan, columns));
    }

    public Query drop(String... columns) {
        List<String> dropped = List.of(columns);
        dropped.forEach(schema()::indexOf);
        return then(Project.of(plan, columns(schema().names().stream().filter(name -> !dropped.contains(name)))));
    }

    /// Rows with equal keys form a group, and so do those with null keys.
    public Grouped groupBy(String... keys) {
        return new Grouped(this, columns(Stream.of(keys)));
    }

    /// Groups by computed keys, such as `call("year", col("day")).as("year")`.
    public Grouped groupBy(Expression first, Expression... more) {
        return new Grouped(this, all(first, more));
    }

    /// One row of aggregates over all rows, even if there are none.
    public Query aggregate(Expression... results) {
        return groupBy().aggregate(results);
    }

    /// An inner join on keys that have the same names on both sides. The right side is the one kept in memory.
    public Query join(Query right, String... keys) {
        return join(right, Join.inner(keys));
    }

    /// See [#join(Query, String...)].
    public Query join(Table right, String... keys) {
        return join(of(right), keys);
    }

    /// The left columns, then the right ones but for the keys. A null key matches nothing.
    public Query join(Query right, Join join) {
        return then(Joins.of(plan, right.plan, join));
    }

    /// See [#join(Query, Join)].
    public Query join(Table right, Join join) {
        return join(of(right), join);
    }

    /// Ascending, with nulls last. Rows that tie keep their order.
    public Query sort(String... columns) {
        return then(Sort.of(plan, Stream.of(columns).map(SortKey::asc).toList()));
    }

    /// Rows that tie keep their order.
    public Query sort(SortKey first, SortKey... more) {
        return then(Sort.of(plan, all(first, more)));
    }

    /// The first rows. The steps before it stop once it has them, and a sort selects them without sorting the rest.
    public Query limit(long rows) {
        return slice(0, rows);
    }

    /// Up to `rows` rows after the first `skipped`.
    public Query slice(long skipped, long rows) {
        return then(Limit.of(plan, skipped, rows));
    }

    /// Each distinct row once.
    public Query distinct() {
        return schema().size() == 0
                ? limit(1)
                : groupBy(schema().names().toArray(String[]::new)).aggregate();
    }

    /// One whole row for each distinct key: the first in this order, or without one the first in the input.
    ///
    /// ```java
    /// Query latest = events.distinctOn(List.of("device"), desc("time"));
    /// ```
    public Query distinctOn(List<String> keys, SortKey... order) {
        return then(FirstOfEach.of(plan, keys, List.of(order)));
    }

    /// These rows, then those of the others. Columns go by name; one that an input lacks is null there.
    public Query union(Query... others) {
        return then(Union.of(all(this, others).stream().map(query -> query.plan).toList()));
    }

    /// The same rows in batches of this size, and a last one.
    public Query batches(long rows) {
        return then(new Rebatch(plan, rows));
    }

    /// Runs the query. Interrupting the thread cancels it.
    public Table toTable() {
        try (QueryStream stream = start(true)) {
            return stream.toTable();
        }
    }

    /// Starts the query, which then runs only a few batches ahead of its reader.
    public QueryStream stream() {
        return start(false);
    }

    /// Runs the query only to count its rows.
    public long count() {
        try (Table counted = aggregate(Expressions.count()).toTable()) {
            return (Long) requireNonNull(counted.column(0).getObject(0));
        }
    }

    /// Runs the query into a file, whose ending gives its format. A failure leaves the old file whole.
    public Written write(Path file) {
        return write(file, Writes.defaultsFor(file));
    }

    /// As [#write(Path)], with a format's own options. The ending must not be that of another format.
    public Written write(Path file, WriteFormat how) {
        return Writes.toFile(() -> start(true), schema(), file, how);
    }

    /// Runs the query into a folder of files, which may be its own input. A failure leaves the folder as it was.
    ///
    /// ```java
    /// query.write(Path.of("trips"), FolderOptions.partitionedBy("year", "month").withMode(WriteMode.APPEND));
    /// ```
    public Written write(Path folder, FolderOptions how) {
        return Writes.toFolder(() -> start(true), schema(), folder, how, options);
    }

    /// The steps as they run, the last on top. After a run it also has each one's rows, and its time on all threads.
    public String explain() {
        Supplier<String> ran = lastRun;
        return ran == null ? Explanation.of(narrowed(), Map.of()) : ran.get();
    }

    @Override
    public String toString() {
        return Explanation.of(narrowed(), Map.of());
    }

    /// Rows in groups, which wait for their aggregates.
    public static final class Grouped {
        private final Query rows;
        private final List<Expression> keys;

        private Grouped(Query rows, List<Expression> keys) {
            this.rows = rows;
            this.keys = keys;
            Group.of(rows.plan, keys, List.of());
        }

        /// A row for each group: its keys, then each result, which is any expression of aggregates and keys.
        public Query aggregate(Expression... results) {
            return rows.then(Group.of(rows.plan, keys, List.of(results)));
        }
    }

    private QueryStream start(boolean readsAhead) {
        Plan steps = narrowed();
        Run run = new Run(options, steps.steps().filter(Plan::holdsRows).count());
        Map<Object, Meter> meters = run.meters();
        QueryStream stream = new QueryStream(steps, run, readsAhead);
        lastRun = () -> Explanation.of(steps, meters);
        return stream;
    }

    private Plan narrowed() {
        return Project.exactly(plan.narrowed(Set.copyOf(schema().names()), List.of()), schema());
    }

    private Query then(Plan next) {
        if (next.depth() > MOST_STEPS) {
            throw new ArgumentException("a query can have at most " + MOST_STEPS
                    + " steps in a row, and fewer that sort, group or join; compute many columns in one select,"
                    + " or go on from toTable()");
        }
        return new Query(next, options);
    }

    private static List<Expression> columns(Stream<String> names) {
        return names.map(Expressions::col).toList();
    }

    private static <T> List<T> all(T first, T[] more) {
        return Stream.concat(Stream.of(first), Stream.of(more)).toList();
    }
}
