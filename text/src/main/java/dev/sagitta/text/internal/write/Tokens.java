package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.compute.internal.text.scan.ByteSet;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Trim;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;

/// A text for each row, one after another.
///
/// @param bytes starts with the first text, and may go on after the last
/// @param offsets of 32 bits, from 0, and one more than there are texts
record Tokens(Buffer bytes, Buffer offsets) implements Strand {
    /// What loops may write past the end of a text, and so the room to leave there.
    static final int SPARE = 64;

    private static final long MOST_BYTES = Integer.MAX_VALUE - SPARE;

    /// Room for `count` texts of at most `size` bytes together.
    static Tokens allocate(int count, long size, Scope scope) {
        Buffer offsets = scope.allocate(count + 1L, Integer.BYTES);
        offsets.setInt(0, 0);
        return new Tokens(scope.allocate(checked(size) + (long) SPARE), offsets);
    }

    static Tokens of(List<String> texts, Scope scope) {
        return ofBytes(texts.stream().map(Ascii::bytes).toList(), scope);
    }

    static Tokens ofBytes(List<byte[]> texts, Scope scope) {
        Tokens all = allocate(
                texts.size(), texts.stream().mapToLong(text -> text.length).sum(), scope);
        for (int row = 0; row < texts.size(); row++) {
            all.bytes.setBytes(all.start(row), texts.get(row));
            all.offsets.setInt(row + 1L, all.start(row) + texts.get(row).length);
        }
        return all;
    }

    /// Strings of any layout, where they are if they can be. A null has whatever bytes lie under it.
    static Tokens of(ArrayData strings, Scope scope) {
        Strings text = Strings.of(strings, scope);
        checked(text.size());
        if (text.width() == Integer.BYTES && text.base() == 0) {
            return new Tokens(text.bytes(), text.offsets());
        }
        Buffer offsets = scope.allocate(text.rows() + 1, Integer.BYTES);
        if (text.width() == Integer.BYTES) {
            Trim.rebase(text.offsets(), Integer.BYTES, text.base(), offsets);
        } else {
            for (long row = 0; row <= text.rows(); row++) {
                offsets.setInt(row, (int) text.start(row));
            }
        }
        return new Tokens(text.bytes(), offsets);
    }

    /// Many rows are cut into slices long before this, so it is a limit on one row.
    static int checked(long size) {
        if (size > MOST_BYTES) {
            throw new ValueException("a row is too long to write as text, where the limit is 2 GB");
        }
        return (int) size;
    }

    int count() {
        return (int) (offsets.size() / Integer.BYTES) - 1;
    }

    /// Where a text starts, which is where the one before it ends.
    int start(int row) {
        return offsets.getInt(row);
    }

    int size(int row) {
        return start(row + 1) - start(row);
    }

    int size() {
        return start(count());
    }

    Buffer text(int row) {
        return bytes.slice(start(row), size(row));
    }

    /// All the texts.
    Buffer text() {
        return bytes.slice(0, size());
    }

    /// Texts that each span some of these: from one of `firsts` up to the next.
    Tokens grouped(int[] firsts, Scope scope) {
        Buffer starts = scope.allocate(firsts.length, Integer.BYTES);
        for (int group = 0; group < firsts.length; group++) {
            starts.setInt(group, start(firsts[group]));
        }
        return new Tokens(bytes, starts);
    }

    Marks marks(ByteSet set, Scope scope) {
        return Marks.of(set, new Strings(bytes, offsets, Integer.BYTES, 0, count()), scope);
    }
}
