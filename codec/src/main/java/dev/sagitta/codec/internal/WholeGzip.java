package dev.sagitta.codec.internal;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/// Refuses bytes after the last sound member, which the JDK drops without a word. They may be a damaged member.
final class WholeGzip extends GZIPInputStream {
    private static final int TRAILER_BYTES = 8;

    private final Counted source;

    WholeGzip(InputStream packed, int step) throws IOException {
        super(new Counted(packed), step);
        source = (Counted) in;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = super.read(target, offset, length);
        if (count < 0 && inf.getRemaining() + source.sinceFill > TRAILER_BYTES) {
            throw new ZipException("bytes that are not gzip follow its last whole part");
        }
        return count;
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        source.sinceFill = 0;
    }

    private static final class Counted extends FilterInputStream {
        long sinceFill;

        Counted(InputStream packed) {
            super(packed);
        }

        @Override
        public int read() throws IOException {
            int next = in.read();
            sinceFill += next < 0 ? 0 : 1;
            return next;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = in.read(target, offset, length);
            sinceFill += Math.max(count, 0);
            return count;
        }
    }
}
