package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.check.Utf8;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.Types;
import org.jspecify.annotations.Nullable;

/// Casts among strings and binaries of all layouts. The bytes are shared, unless views or nulls scatter them.
final class BytesCasts {
    private BytesCasts() {}

    static boolean isBytes(DataType type) {
        return type instanceof StringType || type instanceof BinaryType || type instanceof FixedSizeBinaryType;
    }

    /// Bytes that are not UTF-8 are refused even by an unsafe cast, as every function relies on that.
    static Cast between(DataType from, DataType to) {
        boolean checks = to instanceof StringType && !(from instanceof StringType);
        return (input, firstRow, scope) -> {
            ArrayData result = inLayout(input, to, firstRow, scope);
            if (checks) {
                requireUtf8(result, input, firstRow);
            }
            return result;
        };
    }

    /// The same bytes with offsets, as they are if they have them.
    static ArrayData withOffsets(ArrayData bytes, Scope scope) {
        return bytes.layout().kind() == Layout.Kind.BINARY ? bytes : inLayout(bytes, Types.largeBinary(), 0, scope);
    }

    private static ArrayData inLayout(ArrayData input, DataType to, long firstRow, Scope scope) {
        Layout target = Layout.of(to);
        if (target.equals(input.layout())) {
            return input.withType(to);
        }
        if (input.length() == 0) {
            return ArrayData.empty(to);
        }
        if (target.kind() == Layout.Kind.BINARY) {
            return input.layout().kind() == Layout.Kind.VIEW
                    ? ViewCasts.toOffsets(input, to, scope)
                    : ArrayData.of(
                            to, input.length(), validity(input, scope), Offsets.of(input, target, scope), used(input));
        }
        try (Scope scratch = Scope.open()) {
            ArrayData plain = withOffsets(input, scratch);
            return scope.hold(
                    target.kind() == Layout.Kind.VIEW
                            ? ViewCasts.fromOffsets(plain, to, firstRow, scratch)
                            : toFixed(plain, to, firstRow, scratch));
        }
    }

    private static ArrayData toFixed(ArrayData input, DataType to, long firstRow, Scope scope) {
        int size = Layout.of(to).width();
        boolean even = Sizes.require(input, size, "bytes", to, firstRow);
        Buffer bytes = even ? used(input) : scope.allocate(input.length(), size);
        if (!even) {
            Pieces.of(input.length()).forEach(piece -> {
                bytes.slice(piece.from() * size, piece.length() * size).zeroed();
                for (long row = piece.from(); row < piece.to(); row++) {
                    if (input.isValid(row)) {
                        input.buffer(1).copyTo(input.start(row), bytes, row * size, size);
                    }
                }
            });
        }
        return ArrayData.of(to, input.length(), validity(input, scope), bytes);
    }

    private static void requireUtf8(ArrayData text, ArrayData input, long firstRow) {
        try {
            Validator.array(text, Validation.FULL);
        } catch (InvalidDataException e) {
            for (long row = 0; row < text.length(); row++) {
                if (text.isValid(row) && Utf8.check(text.bytes(row)) == Utf8.Verdict.INVALID) {
                    throw Cast.failure(input, row, firstRow, "is not valid UTF-8");
                }
            }
            throw e;
        }
    }

    /// The bytes from the first row's to the last one's.
    private static Buffer used(ArrayData data) {
        return data.layout().kind() == Layout.Kind.FIXED
                ? data.rows(0)
                : data.buffer(1).slice(data.start(0), data.start(data.length()) - data.start(0));
    }

    private static @Nullable Buffer validity(ArrayData data, Scope scope) {
        return data.valid().rebased(data.length(), scope);
    }
}
