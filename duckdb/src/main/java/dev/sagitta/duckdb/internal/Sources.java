package dev.sagitta.duckdb.internal;

import dev.sagitta.adbc.DatabaseException;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// What is registered with one database, by the numbers that its views pass to the [ScanFunction].
final class Sources implements AutoCloseable {
    private final Map<Long, Source> byNumber = new ConcurrentHashMap<>();
    private final Map<String, Long> byName = new HashMap<>();
    private final AtomicReference<@Nullable RuntimeException> thrown = new AtomicReference<>();
    private long lastNumber;

    long add(Source source) {
        byNumber.put(++lastNumber, source);
        return lastNumber;
    }

    Source get(long number) {
        Source source = byNumber.get(number);
        if (source == null) {
            throw new ArgumentException("the table is no longer registered");
        }
        return source;
    }

    /// DuckDB keeps the plan of a prepared statement even when its view is replaced.
    void requireRegistered(Source source) {
        if (!byNumber.containsValue(source)) {
            throw new ArgumentException("the table \"" + source.name
                    + "\" was replaced or unregistered after this statement was prepared; prepare it again");
        }
    }

    /// Lets go of the source that had the name before.
    void name(String name, long number) {
        Long earlier = byName.put(key(name), number);
        if (earlier != null) {
            remove(earlier);
        }
    }

    void forget(String name) {
        Long number = byName.remove(key(name));
        if (number == null) {
            throw new ArgumentException("nothing is registered as \"" + name + "\"");
        }
        remove(number);
    }

    void remove(long number) {
        get(number).close();
        byNumber.remove(number);
    }

    /// Works on a source for DuckDB, which passes on only the text of a failure, so the failure itself is kept.
    <T extends @Nullable Object> T working(Source source, Supplier<T> work) {
        try {
            return source.context.call(work);
        } catch (RuntimeException e) {
            if (thrown.compareAndSet(null, e) && e instanceof SagittaException known) {
                known.at("table \"" + source.name + "\"");
            }
            throw e;
        }
    }

    /// Runs a statement, and throws a source's own failure in place of DuckDB's account of it.
    long blaming(LongSupplier statement) {
        thrown.set(null);
        try {
            return statement.getAsLong();
        } catch (DatabaseException e) {
            throw blame(e);
        }
    }

    RuntimeException blame(DatabaseException reported) {
        return Objects.requireNonNullElse(thrown.getAndSet(null), reported);
    }

    @Override
    public void close() {
        byNumber.values().forEach(Source::close);
        byNumber.clear();
    }

    /// DuckDB ignores the case of ASCII letters alone.
    private static String key(String name) {
        return Pattern.compile("[A-Z]")
                .matcher(name)
                .replaceAll(letter -> letter.group().toLowerCase(Locale.ROOT));
    }
}
