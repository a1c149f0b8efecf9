package dev.sagitta.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.Column;
import dev.sagitta.array.StringArray;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class UuidCastTest {
    private static final String TEXT = "123e4567-e89b-12d3-a456-426614174000";

    @Test
    void uuidsAndStringsCastThroughTheUsualText() {
        Leaks.assertNone(() -> {
            for (DataType type :
                    List.of(Types.string(), Types.stringView(), Types.dictionary(Types.int8(), Types.string()))) {
                try (Array uuids = Array.from(Types.uuid(), Arrays.asList(UUID.fromString(TEXT), null));
                        Column texts = Compute.cast(uuids, type);
                        Column back = Compute.cast(texts, Types.uuid())) {
                    assertThat(texts.toList()).isEqualTo(Arrays.asList(TEXT, null));
                    assertThat(back.toList()).isEqualTo(uuids.toList());
                }
            }
        });
    }

    @Test
    void otherTextIsRefused() {
        try (Array texts = StringArray.of(TEXT, "sixteen letters.")) {
            assertThatThrownBy(() -> Compute.cast(texts, Types.uuid()))
                    .hasMessageContainingAll("row 1", "is not a UUID");
        }
    }
}
