package dev.sagitta.cli;

import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.query.internal.formats.OpenFile;
import dev.sagitta.query.internal.formats.Relay;
import dev.sagitta.query.internal.formats.TextBatches;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// Shows on one line of a terminal how far a stream has got, once it has taken a while, and then wipes the line.
final class Progress extends Relay {
    private static final long FIRST_DELAY = Duration.ofMillis(300).toNanos();
    private static final long INTERVAL = Duration.ofMillis(100).toNanos();
    private static final String WIPE = "\r\033[K";

    private final Input input;
    private long due = System.nanoTime() + FIRST_DELAY;
    private long rows;
    private long total;
    private boolean shown;

    Progress(BatchStream source, Input input) {
        super(source);
        this.input = input;
    }

    @Override
    protected @Nullable RecordBatch read() {
        if (System.nanoTime() - due > 0) {
            show();
        }
        RecordBatch batch = super.read();
        rows += batch == null ? 0 : batch.rowCount();
        return batch;
    }

    @Override
    protected void release() {
        if (shown) {
            input.console().err().print(WIPE);
        }
        super.release();
    }

    private void show() {
        if (!shown && input.isFile()) {
            TextBatches text = TextBatches.behind(this);
            total = text != null ? text.rowCount() : input.withFile(ReadOptions.defaults(), OpenFile::rowCount);
        }
        shown = true;
        due = System.nanoTime() + INTERVAL;
        String share = total > 0 ? " (" + (long) (100.0 * rows / total) + "%)" : "";
        input.console().err().print(WIPE + Previews.counted(rows, "row") + share);
    }
}
