package dev.sagitta.core.internal.memory;

import java.util.ArrayList;
import java.util.List;

/// The references that one scope has. Apart from the scope, so that it can be released once that is unreachable.
final class Holdings extends Shared {
    private final List<Shared> held = new ArrayList<>(4);

    /// Takes over a reference that the caller has.
    synchronized void adopt(Shared shared) {
        held.add(shared);
    }

    /// Takes a reference of its own. Neighbouring buffers often have one owner, which needs only one.
    @SuppressWarnings("ReferenceEquality")
    synchronized void share(Shared shared) {
        if (held.isEmpty() || held.getLast() != shared) {
            shared.retain();
            held.add(shared);
        }
    }

    @Override
    synchronized void free(boolean forgotten) {
        for (Shared shared : held) {
            shared.release(forgotten);
        }
        held.clear();
    }
}
