package dev.sagitta.parquet.internal.thrift;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A Thrift struct or union, whose fields go by number. The classes of `format` know what the numbers mean.
///
/// A value is a `Boolean`, `Byte`, `Integer`, `Long`, `Double`, `byte[]`, `Struct` or a list of those.
public final class Struct {
    /// Parquet has no higher numbers. A reader drops the fields past it.
    static final int MOST_FIELDS = 63;

    private @Nullable Object[] fields = new Object[8];

    /// Sets a field while the struct is being made. A string is stored as UTF-8, and null as nothing.
    public Struct with(int id, @Nullable Object value) {
        if (id >= fields.length) {
            fields = Arrays.copyOf(fields, 2 * id);
        }
        fields[id] = value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : value;
        return this;
    }

    /// A union whose chosen field is an empty struct.
    public static Struct choosing(int id) {
        return new Struct().with(id, new Struct());
    }

    /// The number of a union's field, or 0 if it has none.
    public int choice() {
        int id = lastId();
        while (id > 0 && !has(id)) {
            id--;
        }
        return id;
    }

    public boolean has(int id) {
        return get(id) != null;
    }

    public long number(int id) {
        return required(id, Number.class).longValue();
    }

    public long number(int id, long otherwise) {
        return get(id) instanceof Number number ? number.longValue() : otherwise;
    }

    /// A number from 0 to the greatest `int`.
    public int count(int id) {
        long number = number(id);
        if (number < 0 || number > Integer.MAX_VALUE) {
            throw CompactReader.damaged("it has the count " + number);
        }
        return (int) number;
    }

    public boolean flag(int id, boolean otherwise) {
        return get(id) instanceof Boolean flag ? flag : otherwise;
    }

    public byte @Nullable [] bytes(int id) {
        return get(id) instanceof byte[] bytes ? bytes : null;
    }

    /// Empty if the field is not there.
    public String text(int id) {
        return get(id) instanceof byte[] bytes ? new String(bytes, StandardCharsets.UTF_8) : "";
    }

    public Struct struct(int id) {
        return required(id, Struct.class);
    }

    public Struct structOrEmpty(int id) {
        return get(id) instanceof Struct struct ? struct : new Struct();
    }

    /// Empty if the field is not there.
    @SuppressWarnings("unchecked") // A list has elements of one class.
    public <T> List<T> list(int id, Class<T> element) {
        return get(id) instanceof List<?> list && (list.isEmpty() || element.isInstance(list.getFirst()))
                ? (List<T>) list
                : List.of();
    }

    public byte[] encode() {
        return new CompactWriter().struct(this).toBytes();
    }

    int lastId() {
        return fields.length - 1;
    }

    @Nullable
    Object get(int id) {
        return id < fields.length ? fields[id] : null;
    }

    private <T> T required(int id, Class<T> type) {
        if (!type.isInstance(get(id))) {
            throw CompactReader.damaged("a required field is missing");
        }
        return type.cast(requireNonNull(get(id)));
    }
}
