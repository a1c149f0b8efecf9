package dev.sagitta.core.internal.data;

/// Which rows have no value, also where a dictionary, a union's child or a run holds the null.
public final class Nulls {
    private Nulls() {}

    public static boolean isNull(ArrayData data, long row) {
        return switch (data.layout().kind()) {
            case NULL -> true;
            case RUN_END -> isNull(data.child(1), Runs.find(data, row));
            case SPARSE_UNION, DENSE_UNION -> isNull(data, new Unions(data), row);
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
                && (!data.hasDictionary()
                        || (isInBitmap(data.dictionary()) && data.dictionary().nullCount() == 0));
    }

    private static boolean isNull(ArrayData data, Unions union, long row) {
        return isNull(data.child(union.child(row)), union.position(row));
    }
}
