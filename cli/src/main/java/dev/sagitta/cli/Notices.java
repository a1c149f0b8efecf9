package dev.sagitta.cli;

import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.text.Notice;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/// Tells standard error what was adjusted or is in doubt: each thing once, and only so many.
final class Notices implements Consumer<Notice>, AutoCloseable {
    private static final int MOST = 10;

    private final Console console;
    private final Set<String> heard = new HashSet<>();

    Notices(Console console) {
        this.console = console;
    }

    @Override
    public synchronized void accept(Notice notice) {
        if (notice.kind() != Notice.Kind.DETECTED && heard.add(notice.message()) && heard.size() <= MOST) {
            console.complain(notice.message());
        }
    }

    @Override
    public synchronized void close() {
        if (heard.size() > MOST) {
            console.complain(Previews.counted(heard.size() - MOST, "more notice") + "; info lists all those of a file");
        }
    }
}
