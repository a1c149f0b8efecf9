package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.cast.Widening;
import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Literals;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The six comparisons. NaN is unequal to everything, and text is ordered by its bytes.
public enum Comparison implements ElementFunction {
    EQUAL(false, true, false),
    NOT_EQUAL(true, false, true),
    LESS(true, false, false),
    LESS_EQUAL(true, true, false),
    GREATER(false, false, true),
    GREATER_EQUAL(false, true, true);

    static final String ACCEPTED = "two numbers, booleans, strings or binaries, or temporal values of one kind";
    private static final Shape<BinaryLoop.Spec<Comparison>, BinaryLoop> SCALAR =
            new Shape<>(MethodHandles.lookup(), "ScalarComparison", BinaryLoop.class);
    private static final Shape<BinaryLoop.Spec<Comparison>, BinaryLoop> VECTOR =
            new Shape<>(MethodHandles.lookup(), "VectorComparison", BinaryLoop.class);

    private final long ifLess;
    private final long ifEqual;
    private final long ifGreater;

    Comparison(boolean ifLess, boolean ifEqual, boolean ifGreater) {
        this.ifLess = ifLess ? -1L : 0;
        this.ifEqual = ifEqual ? -1L : 0;
        this.ifGreater = ifGreater ? -1L : 0;
    }

    /// Whether the answer depends on which value is the greater.
    boolean needsOrder() {
        return ifLess != ifGreater;
    }

    /// The answers for up to 64 rows, given those in which the left value is less and those in which it is greater.
    long answers(long less, long greater) {
        return (less & ifLess) | (greater & ifGreater) | (~(less | greater) & ifEqual);
    }

    /// Whether one test for "greater" gives the answer. The other ordering comparisons test for "less".
    boolean asksGreater() {
        return this == GREATER || this == LESS_EQUAL;
    }

    /// The answers, given the rows that passed this comparison's one strict test: less, greater or different.
    long answersFromTest(long passed) {
        return passed ^ ifEqual;
    }

    @Override
    public Kernel kernel(List<Argument> arguments) {
        DataType left = arguments.get(0).type();
        DataType right = arguments.get(1).type();
        if (left.equals(right) && Lanes.find(left) != null) {
            return onLanes(Lanes.of(left), arguments);
        }
        if (Promotion.isNumber(left) && Promotion.isNumber(right)) {
            return ofNumbers(left, right, arguments);
        }
        if (Promotion.shareTimeline(left, right)) {
            TimeUnit unit = Promotion.finerUnit(left, right);
            return exact(left, Promotion.ticksFactor(left, unit), right, Promotion.ticksFactor(right, unit))
                    .behind(onLanes(Lane.signed(Long.BYTES), arguments)
                            .after(Widening.ofTicks(left, unit), Widening.ofTicks(right, unit)));
        }
        if (left instanceof BooleanType && right instanceof BooleanType) {
            return Logic.onWords((a, b) -> answers(~a & b, a & ~b));
        }
        if ((BytesOrder.appliesTo(left) && BytesOrder.appliesTo(right))
                || (left instanceof IntervalType && left.equals(right) && !needsOrder())) {
            return new Kernel(Types.bool(), BytesOrder.of(this, arguments)::compare);
        }
        throw Failures.wrongTypes(List.of(left, right), ACCEPTED);
    }

    /// A decimal column is compared with `9.99` exactly, not as a double.
    @Override
    public @Nullable DataType literalType(Object literal, DataType beside) {
        return beside instanceof DecimalType ? beside : Literals.typeBeside(literal, beside);
    }

    /// The rows, null or not, that pass, for two numbers of one type. An argument with one row is a constant.
    public Bitmap rows(ArrayData left, ArrayData right, long length, Scope scope) {
        return rows(left, right, Bitmap.ALL_SET, length, scope);
    }

    /// For any types. Outside `valid` the answers are arbitrary.
    public Bitmap rows(ArrayData left, ArrayData right, Bitmap valid, long length, Scope scope) {
        Kernel kernel = kernel(List.of(
                new Argument(left.type(), left.length() != length),
                new Argument(right.type(), right.length() != length)));
        return kernel.apply(List.of(left, right), length, valid, 0, scope).bits();
    }

    static BinaryLoop loop(BinaryLoop.Spec<Comparison> spec) {
        return (Lanes.useMasks(spec.lane()) ? VECTOR : SCALAR).of(spec);
    }

    static BinaryLoop scalarTwin(BinaryLoop.Spec<Comparison> spec) {
        return SCALAR.of(spec);
    }

    private Kernel ofNumbers(DataType left, DataType right, List<Argument> arguments) {
        DataType type = commonNumber(left, right);
        Kernel kernel = type instanceof DecimalType decimal
                ? new Kernel(Types.bool(), new WideComparison(this, decimal)::compare)
                : onLanes(Lanes.of(type), arguments);
        Kernel converting = kernel.after(Widening.ofNumber(left, type), Widening.ofNumber(right, type));
        return left instanceof DecimalType || right instanceof DecimalType
                ? converting
                : exact(left, 1, right, 1).behind(converting);
    }

    private ExactComparison exact(DataType left, long leftFactor, DataType right, long rightFactor) {
        return new ExactComparison(
                this,
                new ExactComparison.Side(Lanes.of(left), leftFactor),
                new ExactComparison.Side(Lanes.of(right), rightFactor));
    }

    private Kernel onLanes(Lane lane, List<Argument> arguments) {
        return new Kernel(Types.bool(), loop(BinaryLoop.Spec.of(this, lane, arguments))::run);
    }

    private static DataType commonNumber(DataType left, DataType right) {
        // No integer type holds both uint64 and negative values.
        boolean mixed = left instanceof IntType a
                && right instanceof IntType b
                && a.signed() != b.signed()
                && (a.signed() ? b : a).bits() == Long.SIZE;
        return mixed || Promotion.meetAsDecimals(left, right)
                ? Promotion.ofDecimals(Promotion.asDecimal(left), Promotion.asDecimal(right), 0)
                : Promotion.ofNumbers(left, right);
    }
}
