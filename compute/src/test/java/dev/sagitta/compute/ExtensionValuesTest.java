package dev.sagitta.compute;

import static dev.sagitta.compute.Expressions.col;
import static dev.sagitta.compute.Expressions.ifElse;
import static dev.sagitta.compute.Expressions.lit;
import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.table.Table;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ExtensionValuesTest {
    private final Array json = Array.ofValues(Types.json(), "true", null, "[]");
    // Any byte but 0 is true.
    private final Array flags = Compute.cast(Int32Array.of(2, 0, 1), Types.bool8());

    @Test
    void jsonCountsAsItsText() {
        Array strings = StringArray.of("u", "u", "A");
        Array last = json.slice(2, 1);
        Array encoded = Compute.dictionaryEncode(json);

        assertGives(() -> Compute.upper(json), list("TRUE", null, "[]"));
        assertGives(() -> Compute.equal(json, "[]"), list(false, null, true));
        assertGives(() -> Compute.less(json, strings), list(true, null, false));
        assertGives(() -> Compute.sort(json), list("[]", "true", null));
        assertGives(() -> (Array) Compute.call("is_in", json, last), list(false, false, true));
        assertGives(() -> Compute.upper(encoded), list("TRUE", null, "[]"));
        assertThat(Compute.min(json).value()).isEqualTo("[]");
    }

    @Test
    void bool8CountsAsBooleans() {
        Table table = Table.of("f", flags, "n", Int32Array.of(3, 0, 6));

        assertGives(() -> Compute.filter(json, flags), list("true", "[]"));
        assertGives(() -> Compute.not(flags), list(false, true, false));
        assertGives(() -> (Array) Compute.call("is_in", flags, List.of(true)), list(true, false, true));
        assertGives(() -> Compute.evaluate(table, ifElse(col("f"), lit(6).dividedBy(col("n")), 0)), list(2, 0, 1));
        assertThat(Compute.filter(table, col("f")).column("n").toList()).isEqualTo(list(3, 6));
        assertThat(Compute.sum(flags).asLong()).isEqualTo(2);
        assertGives(() -> Compute.unique(flags), list(true, false));
        assertThat(Compute.countDistinct(flags)).isEqualTo(2);
    }

    @Test
    void rowsThatAreOnlyMovedKeepTheirType() {
        assertThat(List.of(
                        Compute.sort(json).type(),
                        Compute.filter(json, flags).type(),
                        Compute.ifElse(flags, json, "0").type(),
                        Compute.fillNull(json, "0").type(),
                        Compute.first(json).type()))
                .containsOnly(Types.json());
    }

    @Test
    void aStringBesideUuidsIsReadAsOne() {
        UUID id = new UUID(-1, 2);
        Array ids = Array.ofValues(Types.uuid(), id, new UUID(1, 1));

        assertGives(() -> Compute.equal(ids, id.toString()), list(true, false));
        assertGives(() -> (Array) Compute.call("is_in", ids, List.of(id.toString())), list(true, false));
        assertFails(() -> Compute.equal(ids, "ada"), ValueException.class, "\"ada\" is not a UUID");
    }

    @Test
    void anUnknownExtensionHasNoOrder() {
        Array versions = Compute.cast(StringArray.of("10", "9"), new ExtensionType("my.version", Types.string(), ""));

        assertFails(() -> Compute.sort(versions), TypeException.class, "my.version");
    }
}
