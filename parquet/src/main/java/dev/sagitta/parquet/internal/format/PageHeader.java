package dev.sagitta.parquet.internal.format;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.parquet.internal.thrift.Struct;
import java.util.List;
import java.util.zip.CRC32;

/// What stands before each page.
public record PageHeader(Struct thrift) {
    public enum Kind {
        DATA,
        INDEX,
        DICTIONARY,
        DATA_V2
    }

    private static final Kind[] KINDS = Kind.values();

    /// For a dictionary page, or a data page of version 1.
    public static PageHeader of(Kind kind, Encoding encoding, int entries, int expandedBytes, List<Buffer> stored) {
        Struct details = new Struct().with(1, entries).with(2, Codes.of(encoding));
        if (kind == Kind.DATA) {
            details.with(3, Codes.of(Encoding.RLE)).with(4, Codes.of(Encoding.RLE));
        }
        return new PageHeader(new Struct()
                .with(1, Codes.of(kind))
                .with(2, expandedBytes)
                .with(3, Math.toIntExact(stored.stream().mapToLong(Buffer::size).sum()))
                .with(4, checksum(stored))
                .with(detailsId(kind), details));
    }

    public Kind kind() {
        return Codes.find(KINDS, thrift.number(1), "kind of page");
    }

    public boolean hasData() {
        return kind() == Kind.DATA || kind() == Kind.DATA_V2;
    }

    public int expandedBytes() {
        return thrift.count(2);
    }

    public int storedBytes() {
        return thrift.count(3);
    }

    /// Compares the page with its checksum, if it has one.
    public void verify(Buffer stored) {
        if (thrift.has(4) && (int) thrift.number(4) != checksum(List.of(stored))) {
            throw new InvalidDataException("its checksum is wrong");
        }
    }

    /// The number of levels, or of a dictionary's values.
    public int entries() {
        return details().count(1);
    }

    public Encoding encoding() {
        return Encoding.of(details().number(kind() == Kind.DATA_V2 ? 4 : 2));
    }

    /// Only in version 1.
    public Encoding levelEncoding(boolean repetition) {
        return Encoding.of(details().number(repetition ? 4 : 3));
    }

    /// Only in version 2, as are those below.
    public int rows() {
        return details().count(3);
    }

    public int levelBytes(boolean repetition) {
        return details().count(repetition ? 6 : 5);
    }

    /// Before Arrow 3, its Parquet library said of compressed pages that they were not.
    public boolean isCompressed() {
        return details().flag(7, true) || storedBytes() != expandedBytes();
    }

    private Struct details() {
        return thrift.struct(detailsId(kind()));
    }

    private static int detailsId(Kind kind) {
        return 5 + Codes.of(kind);
    }

    private static int checksum(List<Buffer> parts) {
        CRC32 checksum = new CRC32();
        parts.forEach(part -> checksum.update(part.view().asByteBuffer()));
        return (int) checksum.getValue();
    }
}
