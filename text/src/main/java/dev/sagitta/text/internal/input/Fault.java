package dev.sagitta.text.internal.input;

import static java.util.Objects.requireNonNull;

/// Something wrong at a place in a block. It becomes an error, or a skipped row, once the block's line is known.
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    /// In the block's text.
    public final int position;

    public Fault(int position, String cause) {
        super(cause, null, false, false);
        this.position = position;
    }

    public String cause() {
        return requireNonNull(getMessage());
    }
}
