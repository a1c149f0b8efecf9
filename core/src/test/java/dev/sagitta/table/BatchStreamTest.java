package dev.sagitta.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BatchStreamTest {
    private static final Schema SCHEMA = Schema.of(Field.of("n", Types.int32()));

    /// Gives the batches 0, 1 and 2, and then does `atEnd` once.
    private static final class Counting extends BatchStream {
        private final Supplier<RecordBatch> atEnd;
        int reads;
        int releases;

        Counting(Supplier<RecordBatch> atEnd) {
            super(SCHEMA);
            this.atEnd = atEnd;
        }

        @Override
        protected RecordBatch read() {
            return reads++ < 3 ? batch("n", reads - 1) : reads == 4 ? atEnd.get() : null;
        }

        @Override
        protected void release() {
            releases++;
        }
    }

    @Test
    void askingWhetherThereIsABatchLosesNone() {
        Leaks.assertNone(() -> {
            try (Int32Array values = Int32Array.of(1, 2);
                    Table table = Table.of("n", values);
                    BatchStream asked = table.stream();
                    BatchStream abandoned = table.stream()) {
                assertThat(asked.iterator().hasNext() && abandoned.iterator().hasNext())
                        .isTrue();
                try (Table rest = asked.toTable()) {
                    assertThat(rest).isEqualTo(table);
                }
            }
        });
    }

    @Test
    void forEachLendsABatchUntilTheNextStep() {
        Leaks.assertNone(() -> {
            List<RecordBatch> lent = new ArrayList<>();
            List<RecordBatch> kept = new ArrayList<>();
            for (RecordBatch batch : new Counting(() -> null)) {
                batch.close();
                lent.forEach(
                        earlier -> assertThatThrownBy(() -> earlier.column(0)).isInstanceOf(ClosedException.class));
                lent.add(batch);
                kept.add(batch.retain());
            }
            assertThat(kept).extracting(batch -> batch.column(0).getObject(0)).containsExactly(0, 1, 2);
            kept.forEach(RecordBatch::close);
        });
    }

    @Test
    void closingEndsTheLoanButNotWhatNextGave() {
        Leaks.assertNone(() -> {
            Counting stream = new Counting(() -> null);
            try (RecordBatch owned = stream.next()) {
                Array lent = stream.iterator().next().column(0);
                stream.close();
                stream.close();
                assertThat(owned.column(0).getObject(0)).isEqualTo(0);
                assertThatThrownBy(() -> lent.getObject(0)).isInstanceOf(ClosedException.class);
                assertThatThrownBy(stream::next).hasMessage("this stream is closed");
                assertThat(stream.releases).isOne();
            }
        });
    }

    @Test
    void theEndReleasesOnceAndStaysTheEnd() {
        Counting stream = new Counting(() -> null);
        assertThat(stream.toTable().rowCount()).isEqualTo(3);
        assertThat(stream.next()).isNull();
        assertThat(stream.releases).isOne();
        stream.close();
        assertThat(List.of(stream.reads, stream.releases)).containsExactly(4, 1);
    }

    static Stream<Supplier<RecordBatch>> failures() {
        return Stream.of(
                () -> batch("other", 3),
                () -> {
                    throw new InvalidDataException("cut short");
                },
                () -> {
                    throw new StackOverflowError();
                });
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aBrokenStreamNeverPassesForACompleteOne(Supplier<RecordBatch> failure) {
        Leaks.assertNone(() -> {
            Counting stream = new Counting(failure);
            assertThatThrownBy(stream::toTable).isInstanceOfAny(SagittaException.class, StackOverflowError.class);
            assertThatThrownBy(stream::next).isInstanceOf(SagittaException.class);
            assertThat(List.of(stream.reads, stream.releases)).containsExactly(4, 1);
        });
    }

    private static RecordBatch batch(String name, int value) {
        try (Array values = Int32Array.of(value)) {
            return RecordBatch.of(name, values);
        }
    }
}
