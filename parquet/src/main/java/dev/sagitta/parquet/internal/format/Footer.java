package dev.sagitta.parquet.internal.format;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.io.ForeignFormats;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.parquet.internal.thrift.CompactReader;
import dev.sagitta.parquet.internal.thrift.Struct;
import dev.sagitta.type.Metadata;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/// The end of a file, which says what is in it and where.
///
/// @param writer the program that made it, and its version
/// @param orders for each column, the way in which its bounds were found; empty in older files
public record Footer(Element root, List<RowGroup> groups, Metadata metadata, String writer, List<Order> orders) {
    public static final String MAGIC = "PAR1";
    public static final String ENCRYPTED_MAGIC = "PARE";

    private static final int TAIL = Integer.BYTES + MAGIC.length();

    public enum Order {
        UNKNOWN,
        OF_TYPE,
        IEEE_754
    }

    public static Footer read(Storage file) {
        long size = size(file);
        try {
            return of(CompactReader.read(file.bytes(file.size() - TAIL - size, (int) size)));
        } catch (InvalidDataException e) {
            throw e.at("the footer");
        }
    }

    /// With its size and the magic bytes.
    public ByteBuffer encode() {
        List<Struct> elements = new ArrayList<>();
        root.flatten(elements);
        List<Struct> pairs = metadata.entries().stream()
                .map(entry -> new Struct().with(1, entry.getKey()).with(2, entry.getValue()))
                .toList();
        byte[] bytes = new Struct()
                .with(1, 1)
                .with(2, elements)
                .with(3, rows())
                .with(4, groups.stream().map(RowGroup::toThrift).toList())
                .with(5, pairs.isEmpty() ? null : pairs)
                .with(6, writer)
                .with(
                        7,
                        orders.stream()
                                .map(order -> Struct.choosing(Codes.of(order)))
                                .toList())
                .encode();
        return ByteBuffer.allocate(bytes.length + TAIL)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(bytes)
                .putInt(bytes.length)
                .put(magic())
                .flip();
    }

    /// By its row groups, as the footer's own count is wrong in some files.
    public long rows() {
        return groups.stream().mapToLong(RowGroup::rows).sum();
    }

    public static ByteBuffer magic() {
        return StandardCharsets.US_ASCII.encode(MAGIC);
    }

    public static boolean isMagic(byte[] first) {
        String start = new String(first, StandardCharsets.ISO_8859_1);
        return start.startsWith(MAGIC) || start.startsWith(ENCRYPTED_MAGIC);
    }

    static InvalidDataException encrypted() {
        return new InvalidDataException("it is encrypted, and encrypted Parquet is not supported");
    }

    private static long size(Storage file) {
        byte[] first = file.bytes(0, (int) Math.min(file.size(), MAGIC.length()));
        String start = new String(first, StandardCharsets.ISO_8859_1);
        if (start.equals(ENCRYPTED_MAGIC)) {
            throw encrypted();
        }
        if (!start.equals(MAGIC)) {
            String kind = first.length == 0 ? "empty" : ForeignFormats.describe(first);
            throw new InvalidDataException("it is not a Parquet file" + (kind == null ? "" : ": it is " + kind));
        }
        long room = file.size() - MAGIC.length() - TAIL;
        ByteBuffer tail = ByteBuffer.wrap(room < 0 ? new byte[TAIL] : file.bytes(file.size() - TAIL, TAIL));
        long size = tail.order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (!tail.equals(magic())) {
            throw new InvalidDataException("it has no Parquet footer, so it was cut short or is still being written");
        }
        if (size <= 0 || size > room) {
            throw new InvalidDataException("the footer is damaged: it gives its size as " + size + " bytes");
        }
        return size;
    }

    private static Footer of(Struct stored) {
        Iterator<Struct> elements = stored.list(2, Struct.class).iterator();
        Footer footer = new Footer(
                Element.read(elements, 0),
                stored.list(4, Struct.class).stream().map(RowGroup::read).toList(),
                new Metadata(stored.list(5, Struct.class).stream()
                        .map(pair -> Map.entry(pair.text(1), pair.text(2)))
                        .toList()),
                stored.text(6),
                stored.list(7, Struct.class).stream()
                        .map(order ->
                                order.choice() < Order.values().length ? Order.values()[order.choice()] : Order.UNKNOWN)
                        .toList());
        if (stored.has(8)) {
            throw encrypted();
        }
        if (elements.hasNext()) {
            throw new InvalidDataException("its schema has more columns than it says");
        }
        if (footer.rows() < stored.number(3)) {
            throw new InvalidDataException(
                    "it counts " + stored.number(3) + " rows, but its row groups have " + footer.rows());
        }
        return footer;
    }
}
