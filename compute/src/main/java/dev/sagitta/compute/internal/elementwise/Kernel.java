package dev.sagitta.compute.internal.elementwise;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Computes one piece of a result. The [Driver] does everything else.
///
/// A kernel either fills the room that it is given, writing every byte, or builds an array of any type. Its result is
/// null where an argument is, unless it decides its own nulls.
public final class Kernel {
    private final DataType resultType;
    private final boolean ownNulls;
    private final boolean shares;
    private final @Nullable Consumer<Work> filler;
    private final @Nullable Function<Work, ArrayData> builder;

    /// Fills [Work#out] with values of fixed width, or with bits.
    public Kernel(DataType resultType, Consumer<Work> filler) {
        this(resultType, false, false, filler, null);
    }

    private Kernel(
            DataType resultType,
            boolean ownNulls,
            boolean shares,
            @Nullable Consumer<Work> filler,
            @Nullable Function<Work, ArrayData> builder) {
        this.resultType = resultType;
        this.ownNulls = ownNulls;
        this.shares = shares;
        this.filler = filler;
        this.builder = builder;
    }

    /// Returns the piece, validity included, in memory that [Work#scope] or an input holds.
    public static Kernel building(DataType resultType, Function<Work, ArrayData> builder) {
        return new Kernel(resultType, false, false, null, builder);
    }

    /// As [#building], for a result that is mostly its inputs' memory. A whole chunk is then one piece.
    public static Kernel sharing(DataType resultType, Function<Work, ArrayData> builder) {
        return new Kernel(resultType, false, true, null, builder);
    }

    /// This kernel, which looks at its arguments' nulls itself. One that fills also fills [Work#outValid].
    public Kernel withOwnNulls() {
        return new Kernel(resultType, true, shares, filler, builder);
    }

    public DataType resultType() {
        return resultType;
    }

    public boolean hasOwnNulls() {
        return ownNulls;
    }

    boolean shares() {
        return shares;
    }

    public boolean fills() {
        return filler != null;
    }

    public void fill(Work work) {
        requireNonNull(filler).accept(work);
    }

    /// One piece's result in memory of its own. An input with one row is a constant.
    public ArrayData apply(List<ArrayData> inputs, long length, long firstRow, Scope scope) {
        if (length == 0 || (!ownNulls && hasNullConstant(inputs, length))) {
            return Gather.nulls(resultType, length, scope);
        }
        return apply(inputs, length, validRows(inputs, length, scope), firstRow, scope);
    }

    /// The result of a kernel with one argument in the rows of `valid`.
    public ArrayData convert(ArrayData input, Bitmap valid, long firstRow, Scope scope) {
        return apply(List.of(input), input.length(), valid, firstRow, scope);
    }

    /// This kernel, on arguments that go through conversions first: a piece at a time, so that they stay in cache.
    ///
    /// @param conversions one for each argument, or null where it is already right
    public Kernel after(@Nullable Kernel... conversions) {
        if (Arrays.stream(conversions).allMatch(Objects::isNull)) {
            return this;
        }
        return preparedBy(work -> converted(work, conversions));
    }

    /// This kernel, and then `next` on its result. Neither decides its own nulls.
    public Kernel then(Kernel next) {
        return next.preparedBy(work ->
                work.with(List.of(apply(work.inputs(), work.length(), work.valid(), work.firstRow(), work.scope()))));
    }

    /// This kernel, on the work that `prepare` makes of each piece.
    public Kernel preparedBy(UnaryOperator<Work> prepare) {
        return new Kernel(
                resultType,
                ownNulls,
                false,
                filler == null ? null : work -> fill(prepare.apply(work)),
                builder == null ? null : builder.compose(prepare));
    }

    /// The rows that [Work#valid] names, for inputs among which no constant is null.
    public Bitmap validRows(List<ArrayData> inputs, long length, Scope scope) {
        Bitmap valid = Bitmap.ALL_SET;
        for (ArrayData input : inputs) {
            if (!ownNulls && input.length() == length) {
                valid = valid.and(input.valid(), length, scope);
            }
        }
        return valid;
    }

    public static boolean hasNullConstant(List<ArrayData> inputs, long length) {
        for (ArrayData input : inputs) {
            if (input.length() != length && Nulls.isNull(input, 0)) {
                return true;
            }
        }
        return false;
    }

    /// Room for a filled result, with its validity or with room for that.
    ArrayData allocate(long length, Bitmap valid, Scope scope) {
        Layout layout = Layout.of(resultType);
        Buffer values =
                layout.kind() == Layout.Kind.BITS ? scope.allocateBits(length) : scope.allocate(length, layout.width());
        return ArrayData.of(
                resultType, length, ownNulls ? scope.allocateBits(length) : valid.rebased(length, scope), values);
    }

    /// A filled result, without a validity bitmap that turned out to be all set.
    ArrayData finish(ArrayData filled) {
        return ownNulls && filled.nullCount() == 0
                ? ArrayData.of(resultType, filled.length(), null, filled.buffer(0))
                : filled;
    }

    /// One piece's result, which may fail only in the rows of `valid` and is null in the others.
    public ArrayData apply(List<ArrayData> inputs, long length, Bitmap valid, long firstRow, Scope scope) {
        if (builder != null) {
            return builder.apply(new Work(inputs, length, valid, firstRow, Buffer.EMPTY, Buffer.EMPTY, scope));
        }
        ArrayData result = allocate(length, valid, scope);
        Buffer outValid = ownNulls ? requireNonNull(result.validity()) : Buffer.EMPTY;
        fill(new Work(inputs, length, valid, firstRow, result.buffer(0), outValid, scope));
        return finish(result);
    }

    private Work converted(Work work, @Nullable Kernel[] conversions) {
        List<ArrayData> converted = new ArrayList<>(work.inputs());
        for (int i = 0; i < conversions.length; i++) {
            Kernel conversion = conversions[i];
            if (conversion != null) {
                Bitmap valid = ownNulls || work.isConstant(i) ? work.input(i).valid() : work.valid();
                converted.set(i, conversion.convert(work.input(i), valid, work.firstRow(), work.scope()));
            }
        }
        return work.with(converted);
    }
}
