package dev.sagitta.compute.internal.cumulative;

import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.arithmetic.NumberDefinitions;
import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.Driver;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Registry;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Running totals, products, extremes and means, and the differences that undo a running total.
public enum Cumulative {
    SUM("The running total."),
    SUM_WRAPPING(NumberDefinitions.WRAPS),
    PROD("The running product."),
    PROD_WRAPPING(NumberDefinitions.WRAPS),
    MIN("The least value so far. NaN counts only while there is nothing else."),
    MAX("The greatest value so far."),
    MEAN("The mean so far, as float64.");

    private static final Shape<RunningLoop.Spec, RunningLoop> LOOP =
            new Shape<>(MethodHandles.lookup(), "ScalarRunning", RunningLoop.class);

    private final String summary;

    Cumulative(String summary) {
        this.summary = summary;
    }

    public static List<Definition> definitions() {
        List<Definition> all = new ArrayList<>();
        for (Cumulative function : values()) {
            Definition plain = Definition.of(
                            Definition.Kind.COLUMN,
                            "cumulative_" + function.name().toLowerCase(Locale.ROOT),
                            function.summary,
                            function::run)
                    .takes(function.accepted());
            all.add((function == MEAN ? plain : plain.optional("start", Object.class)).option("skip_nulls", false));
        }
        all.add(differences("pairwise_diff", "Each value less the one `period` rows before it.", "subtract"));
        all.add(differences("pairwise_diff_wrapping", NumberDefinitions.WRAPS, "subtract_wrapping"));
        return all;
    }

    private static Definition differences(String name, String summary, String subtract) {
        return Definition.of(Definition.Kind.COLUMN, name, summary, call -> {
                    Chunks values = Decoding.decode(call.column(0), call.scope());
                    long period = Math.clamp(call.options().integer("period"), -values.length(), values.length());
                    List<ArrayData> others =
                            new ArrayList<>(values.slice(Math.max(0, -period), values.length() - Math.abs(period))
                                    .arrays());
                    others.add(
                            period > 0 ? 0 : others.size(),
                            Gather.nulls(values.type(), Math.abs(period), call.scope()));
                    return Registry.find(subtract)
                            .run(List.of(values, new Chunks(values.type(), others)), call.scope());
                })
                .takes("numbers or temporal values")
                .option("period", 1L);
    }

    private boolean isExtreme() {
        return this == MIN || this == MAX;
    }

    private boolean isSum() {
        return this == SUM || this == SUM_WRAPPING;
    }

    private String accepted() {
        if (isExtreme()) {
            return "integers, floats or temporal values";
        }
        return isSum() ? "numbers or durations" : this == MEAN ? "numbers" : "integers or floats";
    }

    private boolean takes(DataType type) {
        return switch (type) {
            case IntType _, FloatType _ -> true;
            case DecimalType _ -> isSum() || this == MEAN;
            case DurationType _ -> isSum() || isExtreme();
            default -> isExtreme() && Lanes.find(type) != null;
        };
    }

    private Chunks run(Call call) {
        DataType given = Decoding.valueType(call.column(0).type());
        if (!takes(given)) {
            throw Failures.wrongTypes(List.of(given), accepted());
        }
        DataType type = this == MEAN
                ? Types.float64()
                : given instanceof DecimalType decimal ? Promotion.widest(decimal) : given;
        Chunks values = Driver.run(
                _ -> type.equals(given)
                        ? Kernel.sharing(type, work -> work.input(0))
                        : Casts.kernel(given, type, this != MEAN),
                List.of(call.column(0)),
                call.scope());
        Buffer state = start(type, this == MEAN ? null : call.options().find("start"), call.scope());
        boolean skipNulls = call.options().flag("skip_nulls");
        List<ArrayData> results = new ArrayList<>();
        for (int index = 0; index < values.count(); index++) {
            ArrayData chunk = values.get(index);
            long end = skipNulls ? chunk.length() : chunk.valid().next(false, 0, chunk.length());
            ArrayData rows = chunk.slice(0, end);
            Buffer out = call.scope().allocate(end, chunk.layout().width());
            RunningLoop loop = type instanceof DecimalType decimal
                    ? new DecimalTotal(decimal)
                    : LOOP.of(new RunningLoop.Spec(this, Lanes.of(type), rows.nullCount() > 0));
            long failed = loop.run(rows.rows(0), rows.valid(), end, state, out);
            if (failed != BinaryLoop.DONE) {
                throw new ValueException(Failures.valueAt(chunk, failed) + " makes the result overflow " + type)
                        .at("row " + (values.start(index) + failed));
            }
            results.add(ArrayData.of(type, end, skipNulls ? rows.valid().rebased(end, call.scope()) : null, out));
            if (end < chunk.length()) {
                results.add(Gather.nulls(type, values.length() - values.start(index) - end, call.scope()));
                break;
            }
        }
        return new Chunks(type, results);
    }

    private Buffer start(DataType type, @Nullable Object given, Scope scope) {
        int width = Layout.of(type).width();
        Buffer state = scope.allocate(Math.max(width, 2 * Long.BYTES)).zeroed();
        Lane lane = Lanes.find(type);
        if (given != null) {
            Scalar start = Scalar.of(type, given instanceof Scalar scalar ? scalar.value() : given);
            Call.pin(start, type, scope).get(0).rows(0).copyTo(0, state, 0, width);
        } else if (lane != null && lane.isFloat()) {
            state.set(0, width, Floats.toBits(isExtreme() ? Double.NaN : isSum() || this == MEAN ? 0 : 1, width));
        } else if (lane != null && !isSum()) {
            state.set(0, width, this == MIN ? lane.greatest() : this == MAX ? ~lane.greatest() : 1);
        }
        return state;
    }
}
