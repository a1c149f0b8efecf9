package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.query.internal.formats.FileKind;
import dev.sagitta.query.internal.formats.Outputs;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.table.Table;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.text.BadRow;
import dev.sagitta.text.CsvWriteOptions;
import dev.sagitta.text.Notice;
import dev.sagitta.type.Metadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/// Lists skipped rows in a file of their own, as a table in the format of its ending, or else as CSV.
final class BadRows implements Consumer<BadRow>, AutoCloseable {
    private static final int MOST_HELD_CHARACTERS = 1 << 20;

    private final String name;
    private final Console console;
    private final BatchWriter writer;
    private final List<Row> held = new ArrayList<>();
    private long heldCharacters;
    private long count;
    private boolean succeeded;

    record Row(String file, long line, String cause, String text) {}

    /// `others` are the files that the command reads and writes.
    BadRows(String name, List<String> others, Consumer<Notice> notices, Console console) {
        Path path = Path.of(name);
        if (name.equals(Input.STANDARD) || others.stream().anyMatch(other -> isSame(path, Path.of(other)))) {
            throw new ArgumentException("--bad-rows needs a file of its own, not " + Escapes.quoted(name));
        }
        this.name = name;
        this.console = console;
        WriteFormat how = FileKind.of(name) == null ? CsvWriteOptions.defaults() : Outputs.defaults(path);
        if (how instanceof CsvWriteOptions csv) {
            how = csv.withNotices(notices);
        }
        try (Table none = Table.fromRecords(Row.class, List.of())) {
            this.writer = Outputs.writer(path, none.schema(), Metadata.EMPTY, how);
        }
    }

    @Override
    public synchronized void accept(BadRow row) {
        held.add(new Row(Objects.toString(row.file(), Input.STANDARD), row.line(), row.cause(), row.text()));
        count++;
        heldCharacters += row.cause().length() + row.text().length();
        if (heldCharacters > MOST_HELD_CHARACTERS) {
            flush();
        }
    }

    synchronized void succeed() {
        succeeded = true;
    }

    /// A command that failed before it skipped a row leaves the old file.
    @Override
    public synchronized void close() {
        if (count == 0 && !succeeded) {
            writer.abort();
            return;
        }
        flush();
        writer.finish();
        if (count > 0) {
            console.complain("skipped " + Previews.counted(count, "bad row") + "; see " + name);
        }
    }

    private void flush() {
        try (Table rows = Table.fromRecords(Row.class, held)) {
            writer.write(rows);
        }
        held.clear();
        heldCharacters = 0;
    }

    private static boolean isSame(Path a, Path b) {
        try {
            return Files.isSameFile(a, b);
        } catch (IOException _) {
            // One is yet to be written.
            return a.toAbsolutePath().normalize().equals(b.toAbsolutePath().normalize());
        }
    }
}
