package dev.sagitta.ipc.internal.format;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.text.LosslessText;
import dev.sagitta.type.Metadata;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.jspecify.annotations.Nullable;

/// One untrusted FlatBuffer while it is decoded.
///
/// The generated classes read through a heap `ByteBuffer`, which checks every offset. What that leaves open is size:
/// a count can be made up, and tables can point at one another many times over. So all that is decoded is charged to
/// a budget in proportion to the input.
final class FlatInput {
    // Generous, because a writer may store a repeated string once.
    private static final int BUDGET_PER_BYTE = 16;
    private static final int LEAST_BUDGET = 4 << 20;
    private static final int OBJECT_COST = 32;

    private final ByteBuffer bytes;
    private long budget;

    private FlatInput(ByteBuffer bytes) {
        this.bytes = bytes;
        this.budget = LEAST_BUDGET + (long) BUDGET_PER_BYTE * bytes.remaining();
    }

    static <T> T decode(ByteBuffer bytes, Function<FlatInput, T> decoder) {
        try {
            return decoder.apply(new FlatInput(bytes.slice()));
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new InvalidDataException("the metadata is damaged: an offset points outside it", e);
        } catch (TypeException e) {
            throw new InvalidDataException(requireNonNull(e.getMessage()), e);
        }
    }

    static InvalidDataException damaged(String cause) {
        return new InvalidDataException("the metadata is damaged: " + cause);
    }

    static <T> T required(@Nullable T part, String name) {
        if (part == null) {
            throw damaged(name + " is missing");
        }
        return part;
    }

    /// The number of a metadata version that this reader knows: 4 or 5.
    static int version(short wire) {
        if (wire < MetadataVersion.V4 || wire > MetadataVersion.V5) {
            throw new InvalidDataException("the metadata version is V" + (wire + 1) + ", which is too "
                    + (wire < MetadataVersion.V4 ? "old" : "new") + "; Sagitta reads V4 and V5");
        }
        return wire + 1;
    }

    ByteBuffer bytes() {
        return bytes;
    }

    /// The length of a vector whose elements have this size, once it is known to be possible.
    int count(int length, int elementSize) {
        if (length < 0 || (long) length * elementSize > bytes.capacity()) {
            throw damaged("a list of " + length + " does not fit in " + bytes.capacity() + " bytes");
        }
        spend((long) length * OBJECT_COST);
        return length;
    }

    String text(@Nullable ByteBuffer utf8) {
        if (utf8 == null) {
            return "";
        }
        spend(utf8.remaining());
        return LosslessText.decode(utf8);
    }

    Metadata metadata(int length, IntFunction<KeyValue> pairs) {
        if (length == 0) {
            return Metadata.EMPTY;
        }
        List<Map.Entry<String, String>> entries = new ArrayList<>(count(length, Integer.BYTES));
        for (int i = 0; i < length; i++) {
            KeyValue pair = pairs.apply(i);
            entries.add(Map.entry(text(pair.keyAsByteBuffer()), text(pair.valueAsByteBuffer())));
        }
        return new Metadata(entries);
    }

    private void spend(long cost) {
        budget -= cost;
        if (budget < 0) {
            throw damaged("its " + bytes.capacity() + " bytes refer to the same parts too many times");
        }
    }
}
