package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.table.Table;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallTest {
    private final Float64Array prices = Float64Array.of(1.25, null, -2.5);

    @Test
    void theResultHasTheShapeOfTheFirstColumn() {
        assertThat(Compute.call("add", 1, prices)).isEqualTo(Float64Array.of(2.25, null, -1.5));
        assertThat(Compute.call("add", ChunkedArray.of(prices), prices)).isInstanceOf(ChunkedArray.class);
        assertThat(Compute.call("abs", -3)).isEqualTo(Scalar.of(3L));
        assertThat(Compute.abs(Scalar.of(-3))).isEqualTo(Scalar.of(3));
        assertFails(() -> Compute.power(Scalar.of(2), prices), ArgumentException.class, "use Compute.call");
    }

    @Test
    void aTableOrBatchIsAColumnOfStructs() {
        Table table = Table.of("price", prices);
        assertThat(Compute.call("struct_field", table, "price")).isEqualTo(ChunkedArray.of(prices));
        assertThat(Compute.call("struct_field", table.combine(), "price")).isEqualTo(prices);
    }

    @Test
    void optionsGoByPositionOrByName() {
        List<Object> expected = list(1.3, null, -2.5);
        assertGives(() -> (Column) Compute.call("round", prices, 1, RoundMode.HALF_UP), expected);
        assertGives(
                () -> (Column)
                        Compute.call("round", prices, Option.of("round_mode", "half_up"), Option.of("ndigits", 1)),
                expected);
        assertGives(() -> Compute.round(prices, 1, RoundMode.HALF_UP), expected);
    }

    @Test
    void aWrongCallSaysWhatIsRight() {
        assertFails(
                () -> Compute.call("round"),
                ArgumentException.class,
                "round(values, ndigits=0, round_mode=half_to_even)");
        assertFails(() -> Compute.call("round", prices, 1.5), SagittaException.class, "round, option ndigits");
        assertFails(
                () -> Compute.call("round", prices, 1, "nearest"),
                ArgumentException.class,
                "half_to_odd, not \"nearest\"");
        assertFails(
                () -> Compute.call("round", prices, Option.of("digits", 1)),
                ArgumentException.class,
                "ndigits, round_mode");
        assertFails(() -> Compute.call("round", prices, 1, Option.of("ndigits", 1)), ArgumentException.class, "twice");
        assertFails(() -> Compute.call("list_slice", prices), ArgumentException.class, "needs the option start");
        StringArray text = StringArray.of("4");
        assertFails(() -> Compute.sqrt(text), TypeException.class, "sqrt: it takes numbers, not string");
    }

    @ParameterizedTest
    @CsvSource({
        "multipy,multiply",
        "add_checked,add",
        "fillNullForward,fill_null_forward",
        "array_take,take",
        "SQRT,sqrt"
    })
    void anUnknownNameSuggestsTheNearest(String given, String meant) {
        assertFails(() -> Compute.call(given), ArgumentException.class, "did you mean " + meant + "?");
    }
}
