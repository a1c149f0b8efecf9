package dev.sagitta.query.internal.files;

import dev.sagitta.array.Array;
import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Turns the values of a partition column into the text of folder names, and back.
final class PartitionValues {
    private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
    private static final String MOMENT = DAY + "[ T]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?";
    // Only spellings that lose nothing: 01 and 1.10 stay text.
    private static final List<Map.Entry<Pattern, DataType>> GUESSES = List.of(
            Map.entry(Pattern.compile("0|-?[1-9]\\d*"), Types.int64()),
            Map.entry(Pattern.compile("true|false"), Types.bool()),
            Map.entry(Pattern.compile(DAY), Types.date32()),
            Map.entry(Pattern.compile(MOMENT), Types.timestamp(TimeUnit.MICROSECOND)));

    private PartitionValues() {}

    static void requireKey(Field column) {
        DataType type = Decoding.valueType(column.type());
        boolean spelled = switch (type) {
            case StringType _, BooleanType _, IntType _, FloatType _, DecimalType _ -> true;
            case DateType _, TimeType _, TimestampType _ -> true;
            default -> false;
        };
        if (!spelled || column.name().isEmpty()) {
            throw new TypeException("cannot partition by (" + column
                    + "): it needs a name, and text, numbers, booleans, dates or times");
        }
    }

    /// Fails unless the text can be read back.
    static List<@Nullable String> format(ArrayData values) {
        try (Scope scratch = Scope.open()) {
            Chunks text = Casts.apply(Chunks.of(values), Types.string(), true, scratch);
            ArrayData plain = Decoding.decode(values, scratch);
            try (Array strings = Handles.array(text.combine(scratch));
                    Array before = Handles.array(plain);
                    Array after = Handles.array(
                            Casts.apply(text, plain.type(), true, scratch).combine(scratch))) {
                if (!before.equals(after)) {
                    throw new ValueException("a folder's name cannot hold one of these exactly: " + before);
                }
                List<@Nullable String> spelled = new ArrayList<>();
                for (long row = 0; row < strings.length(); row++) {
                    spelled.add((String) strings.getObject(row));
                }
                return spelled;
            }
        }
    }

    static ArrayData parse(List<@Nullable String> values, DataType type, Scope scope) {
        try (Array text = Array.from(Types.string(), values)) {
            Chunks plain = Casts.apply(Chunks.of(scope.pin(text)), Decoding.valueType(type), true, scope);
            if (Decoding.valueType(type) instanceof FloatType) {
                List<@Nullable String> rounded = format(plain.combine(scope));
                IntStream.range(0, values.size()).forEach(row -> requireSame(values.get(row), rounded.get(row), type));
            }
            return Casts.apply(plain, type, true, scope).combine(scope);
        }
    }

    private static void requireSame(@Nullable String number, @Nullable String rounded, DataType type) {
        try {
            if (number != null && rounded != null && new BigDecimal(number).compareTo(new BigDecimal(rounded)) != 0) {
                throw new ValueException(number + " cannot be converted to " + type + " exactly");
            }
        } catch (NumberFormatException _) {
            // It is not finite.
        }
    }

    /// The same values as they would be written from a column of this type. One that is not of it stays as it is.
    static List<@Nullable String> respell(List<@Nullable String> values, DataType type) {
        try (Scope scratch = Scope.open()) {
            return format(parse(values, Decoding.valueType(type), scratch));
        } catch (ValueException _) {
            List<@Nullable String> each = new ArrayList<@Nullable String>(values);
            if (values.size() > 1) {
                each.replaceAll(
                        value -> respell(Collections.singletonList(value), type).getFirst());
            }
            return each;
        }
    }

    /// The type that the writer gave, if it did and all values fit it, or else the one that their spelling shows.
    static DataType typeOf(List<@Nullable String> values, @Nullable DataType declared) {
        List<String> present = values.stream().filter(Objects::nonNull).toList();
        Stream<DataType> guesses = GUESSES.stream()
                .filter(guess -> !present.isEmpty()
                        && present.stream().allMatch(guess.getKey().asMatchPredicate()))
                .map(Map.Entry::getValue);
        Stream<DataType> given = declared == null ? Stream.of() : Stream.of(declared, Decoding.valueType(declared));
        return Stream.concat(given, guesses)
                .filter(type -> fit(values, type))
                .findFirst()
                .orElse(Types.string());
    }

    /// Whether all are values of this type, and no two spellings are the same one, as 01 and 1 are among integers.
    static boolean stayApart(List<@Nullable String> values, DataType type) {
        return fit(values, Decoding.valueType(type))
                && new HashSet<>(respell(values, type)).size() == new HashSet<>(values).size();
    }

    private static boolean fit(List<@Nullable String> values, DataType type) {
        try (Scope scratch = Scope.open()) {
            parse(values, type, scratch);
            return true;
        } catch (ValueException | TypeException _) {
            return false;
        }
    }
}
