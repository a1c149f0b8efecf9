package dev.sagitta.core.internal.memory;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// What users hold: content, and the scope that keeps it alive. A lent handle shares its lender's scope.
public abstract class Handle<C extends Content> {
    final C content;
    final Scope scope;
    private final boolean lent;

    protected Handle(C content, Tenure tenure) {
        this.content = content;
        this.scope = tenure.scope();
        this.lent = tenure.lent();
    }

    /// The content, unchecked: for its shape alone, or after [#checkOpen] and before a reachability fence.
    protected final C content() {
        return content;
    }

    protected final void checkOpen() {
        scope.checkOpen();
    }

    /// The tenure of a part that this handle lends.
    protected final Tenure loan() {
        return new Tenure(scope, true);
    }

    /// Applies `work` to the content while it is pinned.
    protected final <R extends @Nullable Object> R pinned(Function<? super C, R> work) {
        try (Scope pin = Scope.open()) {
            return work.apply(pin.pin(this));
        }
    }

    protected final void release() {
        if (!lent) {
            scope.close();
        }
    }
}
