package dev.sagitta.parquet.internal.write;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.format.Encoding;
import dev.sagitta.parquet.internal.format.Packing;
import dev.sagitta.parquet.internal.format.PageHeader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A page as it is stored, with what the footer and the index need to know of it.
///
/// @param expandedBytes with the header
/// @param extent null for a dictionary
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record EncodedPage(
        byte[] header,
        List<Buffer> parts,
        long expandedBytes,
        Encoding encoding,
        @Nullable Extent extent,
        Scope scope) implements AutoCloseable {

    static EncodedPage of(
            PageHeader.Kind kind,
            Encoding encoding,
            int entries,
            Buffer content,
            Packing packing,
            @Nullable Extent extent,
            Scope scope) {
        if (content.size() > Integer.MAX_VALUE - Integer.MAX_VALUE / 6) {
            throw new ValueException(
                    "one row or dictionary takes " + content.size() + " bytes, which is too much for a page");
        }
        List<Buffer> parts = packing.compress(content, scope);
        parts.forEach(scope::hold);
        byte[] header = PageHeader.of(kind, encoding, entries, (int) content.size(), parts)
                .thrift()
                .encode();
        return new EncodedPage(header, parts, header.length + content.size(), encoding, extent, scope);
    }

    @Override
    public void close() {
        scope.close();
    }
}
