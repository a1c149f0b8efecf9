package dev.sagitta.query.internal.formats;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// What the ending of a name calls for, in any letter case.
public enum FileKind {
    IPC("Arrow IPC", ".arrow", ".feather", ".arrows", ".ipc"),
    PARQUET("Parquet", ".parquet"),
    CSV("CSV", ".csv", ".tsv"),
    JSON("JSON", ".jsonl", ".ndjson", ".json");

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
    private final List<String> endings;

    FileKind(String title, String... endings) {
        this.title = title;
        this.endings = List.of(endings);
    }

    /// Null if the name calls for none. That of text may go on with `.gz` or `.zst`.
    public static @Nullable FileKind of(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (FileKind kind : values()) {
            for (String ending : kind.endings) {
                if ((kind.isText() ? unpacked(lower) : lower).endsWith(ending)) {
                    return kind;
                }
            }
        }
        return null;
    }

    public List<String> endings() {
        return endings;
    }

    public boolean isText() {
        return this == CSV || this == JSON;
    }

    @Override
    public String toString() {
        return title;
    }

    /// A name in lower case, without the ending of a compression.
    public static String unpacked(String name) {
        return name.endsWith(".gz") || name.endsWith(".zst") ? name.substring(0, name.lastIndexOf('.')) : name;
    }
}
