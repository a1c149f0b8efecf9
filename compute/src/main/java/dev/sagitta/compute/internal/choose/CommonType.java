package dev.sagitta.compute.internal.choose;

import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.type.BinaryKind;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The type that can hold the values of several others.
public final class CommonType {
    private CommonType() {}

    public static DataType of(List<DataType> types) {
        DataType common = types.getFirst();
        for (DataType type : types) {
            common = find(common, type);
            if (common == null) {
                throw Failures.wrongTypes(types, "values that have a common type");
            }
        }
        return common;
    }

    public static @Nullable DataType find(DataType left, DataType right) {
        if (left.matches(right)) {
            return left;
        }
        if (Promotion.isNumber(left) && Promotion.isNumber(right)) {
            return Promotion.meetAsDecimals(left, right)
                    ? Promotion.ofDecimals(Promotion.asDecimal(left), Promotion.asDecimal(right), 0)
                    : Promotion.ofNumbers(left, right);
        }
        if (Promotion.shareTimeline(left, right)) {
            TimeUnit unit = Promotion.finerUnit(left, right);
            return switch (left) {
                case DurationType _ -> Types.duration(unit);
                case TimeType _ -> Types.time(unit);
                case TimestampType timestamp -> new TimestampType(unit, timestamp.zone());
                default -> right instanceof DateType ? Types.date64() : Types.timestamp(unit);
            };
        }
        BinaryKind leftKind = kindOf(left);
        BinaryKind rightKind = kindOf(right);
        if (leftKind == null || rightKind == null) {
            return null;
        }
        BinaryKind kind = Collections.max(List.of(leftKind, rightKind));
        return left instanceof StringType && right instanceof StringType ? new StringType(kind) : new BinaryType(kind);
    }

    private static @Nullable BinaryKind kindOf(DataType type) {
        return switch (type) {
            case StringType(BinaryKind kind) -> kind;
            case BinaryType(BinaryKind kind) -> kind;
            case FixedSizeBinaryType _ -> BinaryKind.PLAIN;
            default -> null;
        };
    }
}
