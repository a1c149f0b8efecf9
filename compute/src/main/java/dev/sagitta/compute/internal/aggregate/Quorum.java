package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.function.Options;

/// What a group needs for its result not to be null: the options `skip_nulls` and `min_count`.
record Quorum(boolean skipsNulls, long leastValues) {
    static final Quorum NONE = new Quorum(true, 0);

    static Quorum of(Options options) {
        return new Quorum(options.flag("skip_nulls"), options.integer("min_count", 0, Long.MAX_VALUE));
    }

    Quorum atLeast(long values) {
        return new Quorum(skipsNulls, Math.max(leastValues, values));
    }

    boolean isMet(long values, long nulls) {
        return values >= leastValues && (skipsNulls || nulls == 0);
    }
}
