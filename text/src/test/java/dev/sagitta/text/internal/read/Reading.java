package dev.sagitta.text.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.text.TextFormat;
import dev.sagitta.text.TextReadOptions;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// What came of reading some text, as plain Java values.
record Reading(List<String> names, List<String> types, List<List<Object>> columns, List<String> notices, String error) {
    static final TextReadOptions CSV = TextReadOptions.defaults().withFormat(TextFormat.CSV);
    static final TextReadOptions JSON = TextReadOptions.defaults().withFormat(TextFormat.JSON);

    static {
        Warmth.reading(Warmth.ENOUGH_BYTES);
    }

    static Reading of(String text) {
        return of(text, TextReadOptions.defaults());
    }

    /// It must be the same in blocks of a few bytes and as a stream of batches, and leak nothing.
    static Reading of(String text, TextReadOptions options) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        Reading whole = once(bytes, options, 0, false);
        for (int blockBytes : new int[] {1, 7, 40}) {
            assertThat(once(bytes, options, blockBytes, blockBytes == 7).withoutExcerpt())
                    .as("in blocks of %d: %s", blockBytes, text)
                    .isEqualTo(whole.withoutExcerpt());
        }
        return whole;
    }

    static Reading once(byte[] bytes, TextReadOptions options, int blockBytes, boolean streamed) {
        List<String> notices = new ArrayList<>();
        TextReadOptions heard = options.withNotices(notice -> notices.add(notice.message()));
        if (options.badRows() != null) {
            heard = heard.withBadRows(row -> notices.add("bad " + row.line() + ": " + row.text()));
        }
        TextReadOptions used = heard;
        Reading[] result = {null};
        Leaks.assertNone(() -> {
            try (Document document = Document.of(_ -> Feed.of(new ByteArrayInputStream(bytes)), Origin.UNNAMED, used)) {
                document.survey.blockBytes = blockBytes;
                if (streamed) {
                    document.schema();
                }
                try (Table table = document.toTable()) {
                    result[0] = of(table, notices);
                }
            } catch (SagittaException e) {
                result[0] = new Reading(null, null, null, null, e.getMessage());
            }
        });
        return result[0];
    }

    /// The type and the values of the only column of a file with these cells.
    static String column(String... cells) {
        return of("n,x\n" + Stream.of(cells).map(cell -> "0," + cell + "\n").collect(Collectors.joining()))
                .describe(1);
    }

    String describe(int column) {
        assertThat(error).isNull();
        return types.get(column) + " " + columns.get(column);
    }

    /// Without what was said about it.
    Reading table() {
        assertThat(error).isNull();
        return new Reading(names, types, columns, List.of(), null);
    }

    String said() {
        return error != null ? error : String.join("\n", notices);
    }

    /// An excerpt ends with its block.
    private Reading withoutExcerpt() {
        return error == null ? this : new Reading(null, null, null, null, error.replaceFirst("\\. Near .*", ""));
    }

    private static Reading of(Table table, List<String> notices) {
        table.validate(Validation.STRICT);
        return new Reading(
                table.schema().names(),
                table.schema().fields().stream()
                        .map(field -> field.type().toString())
                        .toList(),
                table.columns().stream()
                        .<List<Object>>map(column -> new ArrayList<>(column.toList()))
                        .toList(),
                notices,
                null);
    }
}
