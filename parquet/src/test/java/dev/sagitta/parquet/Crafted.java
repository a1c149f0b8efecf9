package dev.sagitta.parquet;

import dev.sagitta.parquet.internal.thrift.CompactReader;
import dev.sagitta.parquet.internal.thrift.Struct;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/// Files that other writers make and ours does not. The numbers of fields and values are those of `parquet.thrift`.
final class Crafted {
    static final int INT32 = 1;
    static final int INT96 = 3;
    static final int FLOAT = 4;
    static final int DOUBLE = 5;
    static final int BYTE_ARRAY = 6;
    static final int FIXED = 7;
    static final int REQUIRED = 0;
    static final int OPTIONAL = 1;
    static final int REPEATED = 2;
    private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

    private Crafted() {}

    /// An uncompressed page, unless its header is changed.
    record Page(Struct header, byte[] content, int entries) {}

    static Struct leaf(int type, int repetition) {
        return new Struct().with(1, type).with(3, repetition).with(4, "x");
    }

    /// Plain values, behind their levels in the hybrid encoding.
    static Page page(int entries, byte[] content) {
        Struct details = new Struct().with(1, entries).with(2, 0).with(3, 3).with(4, 3);
        return new Page(header(0, content).with(5, details), content, entries);
    }

    /// Of a flat column.
    static Page pageV2(int entries, int nulls, int levelBytes, byte[] content) {
        Struct details = new Struct()
                .with(1, entries)
                .with(2, nulls)
                .with(3, entries)
                .with(4, 0)
                .with(5, levelBytes)
                .with(6, 0);
        return new Page(header(3, content).with(8, details), content, entries);
    }

    /// One column in one row group.
    static byte[] file(Struct leaf, int codec, long rows, Page... pages) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        body.writeBytes(MAGIC);
        for (Page page : pages) {
            body.writeBytes(page.header.encode());
            body.writeBytes(page.content);
        }
        long size = body.size() - MAGIC.length;
        Struct details = new Struct()
                .with(1, (int) leaf.number(1))
                .with(4, codec)
                .with(5, Stream.of(pages).mapToLong(Page::entries).sum())
                .with(6, size)
                .with(7, size)
                .with(9, (long) MAGIC.length);
        Struct group =
                new Struct().with(1, List.of(new Struct().with(3, details))).with(3, rows);
        return join(
                body.toByteArray(),
                new Struct()
                        .with(1, 1)
                        .with(2, List.of(new Struct().with(4, "schema").with(5, 1), leaf))
                        .with(3, rows)
                        .with(4, List.of(group)));
    }

    static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    static int footerStart(byte[] file) {
        return file.length
                - 8
                - ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
    }

    static Struct footer(byte[] file) {
        return CompactReader.read(Arrays.copyOfRange(file, footerStart(file), file.length));
    }

    /// A chunk of the first row group.
    static Struct chunk(Struct footer, int column) {
        return footer.list(4, Struct.class).getFirst().list(1, Struct.class).get(column);
    }

    static Struct details(Struct footer, int column) {
        return chunk(footer, column).struct(3);
    }

    static byte[] edit(byte[] file, Consumer<Struct> change) {
        Struct footer = footer(file);
        change.accept(footer);
        return join(Arrays.copyOf(file, footerStart(file)), footer);
    }

    private static Struct header(int kind, byte[] content) {
        return new Struct().with(1, kind).with(2, content.length).with(3, content.length);
    }

    private static byte[] join(byte[] body, Struct footer) {
        byte[] encoded = footer.encode();
        return ByteBuffer.allocate(body.length + encoded.length + 8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(body)
                .put(encoded)
                .putInt(encoded.length)
                .put(MAGIC)
                .array();
    }
}
