package dev.sagitta.core.internal.data;

import dev.sagitta.type.CanonicalExtension;
import dev.sagitta.type.ExtensionType;

/// Which rows have no value, also where a dictionary, a union's child or a run holds the null.
public final class Nulls {
    private Nulls() {}

    public static boolean isNull(ArrayData data, long row) {
        return switch (data.layout().kind()) {
            case NULL -> true;
            case RUN_END -> isNull(data.child(1), Runs.find(data, row));
            case SPARSE_UNION, DENSE_UNION -> isNull(data, new Unions(data), row);
            case STRUCT ->
                !data.isValid(row) || (hasNullTimestamps(data) && !data.child(0).isValid(data.offset() + row));
            default -> !data.isValid(row) || (data.hasDictionary() && isNull(data.dictionary(), data.index(row)));
        };
    }

    public static long count(ArrayData data) {
        if (isInBitmap(data) || data.length() == 0) {
            return data.nullCount();
        }
        if (data.layout().kind() == Layout.Kind.NULL) {
            return data.length();
        }
        long count = 0;
        if (data.layout().kind() == Layout.Kind.RUN_END) {
            for (long run = Runs.find(data, 0), row = 0; row < data.length(); row = Runs.end(data, run++)) {
                count += isNull(data.child(1), run) ? Runs.end(data, run) - row : 0;
            }
            return count;
        }
        Unions union = data.layout().isUnion() ? new Unions(data) : null;
        for (long row = 0; row < data.length(); row++) {
            count += (union == null ? isNull(data, row) : isNull(data, union, row)) ? 1 : 0;
        }
        return count;
    }

    /// Whether the validity bitmap tells the whole story.
    private static boolean isInBitmap(ArrayData data) {
        return data.layout().hasValidity()
                && !hasNullTimestamps(data)
                && (!data.hasDictionary()
                        || (isInBitmap(data.dictionary()) && data.dictionary().nullCount() == 0));
    }

    /// A timestamp with offset is null also where its timestamp is.
    private static boolean hasNullTimestamps(ArrayData data) {
        return data.type() instanceof ExtensionType type
                && type.name().equals(CanonicalExtension.TIMESTAMP_WITH_OFFSET)
                && !data.children().isEmpty()
                && data.child(0).validity() != null
                && type.findCanonical().isPresent();
    }

    private static boolean isNull(ArrayData data, Unions union, long row) {
        return isNull(data.child(union.child(row)), union.position(row));
    }
}
