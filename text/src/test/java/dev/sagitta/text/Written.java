package dev.sagitta.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.table.Table;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// Tables as bytes, and back.
final class Written {
    static final CsvWriteOptions CSV = CsvWriteOptions.defaults().withNotices(_ -> {});
    static final JsonWriteOptions JSON = JsonWriteOptions.defaults();

    private Written() {}

    static byte[] bytes(Table table, WriteFormat format) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (BatchWriter writer = format.open(Channels.newChannel(out), table.schema())) {
            writer.write(table).finish();
        }
        return out.toByteArray();
    }

    static String text(Table table, WriteFormat format) {
        return new String(bytes(table, format), StandardCharsets.UTF_8);
    }

    /// Writes one column, called `a`.
    static String text(WriteFormat format, DataType type, Object... values) {
        try (Table table = column(type, values)) {
            return text(table, format);
        }
    }

    static Table column(DataType type, Object... values) {
        try (Array array = Array.from(type, Arrays.asList(values))) {
            return Table.of("a", array);
        }
    }

    static Table reread(Table table, WriteFormat format, TextReadOptions options) {
        TextReadOptions quiet = options.withNotices(_ -> {});
        try (TextFile file = TextFile.open(new ByteArrayInputStream(bytes(table, format)), quiet)) {
            return file.toTable();
        }
    }

    static void assertRoundTrip(Table table, WriteFormat format, TextReadOptions options) {
        try (Table read = reread(table, format, options)) {
            assertThat(read.schema()).isEqualTo(table.schema());
            for (String name : table.schema().names()) {
                assertThat(RandomData.comparable(read.column(name).toList()))
                        .as("%s in %s", name, table.schema())
                        .isEqualTo(RandomData.comparable(table.column(name).toList()));
            }
        }
    }
}
