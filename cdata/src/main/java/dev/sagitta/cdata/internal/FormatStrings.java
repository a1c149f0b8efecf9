package dev.sagitta.cdata.internal;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Types as the C interface spells them, apart from their children.
final class FormatStrings {
    private static final Map<String, DataType> FIXED = fixed();
    private static final Map<DataType, String> BY_TYPE =
            FIXED.entrySet().stream().collect(Collectors.toUnmodifiableMap(Map.Entry::getValue, Map.Entry::getKey));
    private static final Map<ListType.Kind, String> LISTS = Map.of(
            ListType.Kind.LIST,
            "+l",
            ListType.Kind.LARGE_LIST,
            "+L",
            ListType.Kind.LIST_VIEW,
            "+vl",
            ListType.Kind.LARGE_LIST_VIEW,
            "+vL");

    private FormatStrings() {}

    /// That of a dictionary is that of its indices.
    static String of(DataType type) {
        return switch (type) {
            case ExtensionType extension -> of(extension.storage());
            case DictionaryType dictionary -> of(dictionary.indices());
            case DecimalType(int precision, int scale, int bits) ->
                "d:" + precision + "," + scale + (bits == 128 ? "" : "," + bits);
            case FixedSizeBinaryType(int size) -> "w:" + size;
            case TimestampType(TimeUnit unit, String zone) ->
                "ts" + letter(unit) + ":" + Objects.requireNonNullElse(zone, "");
            case ListType list -> requireNonNull(LISTS.get(list.kind()));
            case FixedSizeListType list -> "+w:" + list.size();
            case StructType _ -> "+s";
            case MapType _ -> "+m";
            case RunEndType _ -> "+r";
            case UnionType union ->
                (union.mode() == UnionType.Mode.DENSE ? "+ud:" : "+us:")
                        + union.typeIds().stream().map(String::valueOf).collect(Collectors.joining(","));
            default -> requireNonNull(BY_TYPE.get(type));
        };
    }

    static DataType parse(String format, List<Field> children, boolean keysSorted) {
        try {
            DataType type =
                    FIXED.containsKey(format) ? FIXED.get(format) : withParameters(format, children, keysSorted);
            if (type == null || type.children().size() != children.size()) {
                throw new InvalidDataException(
                        type == null
                                ? "the format string " + Escapes.quoted(format) + " is unknown"
                                : wrongChildren(format, children));
            }
            return type;
        } catch (NumberFormatException | TypeException | ArgumentException e) {
            throw new InvalidDataException(
                    "the format string " + Escapes.quoted(format) + " is malformed: " + e.getMessage(), e);
        }
    }

    private static @Nullable DataType withParameters(String format, List<Field> children, boolean keysSorted) {
        int colon = format.indexOf(':');
        String rest = format.substring(colon + 1);
        IntFunction<Field> child = index -> {
            if (index >= children.size()) {
                throw new InvalidDataException(wrongChildren(format, children));
            }
            return children.get(index);
        };
        return switch (colon < 0 ? format : format.substring(0, colon + 1)) {
            case "d:" -> decimal(numbers(rest));
            case "w:" -> new FixedSizeBinaryType(Integer.parseInt(rest));
            case "tss:", "tsm:", "tsu:", "tsn:" ->
                new TimestampType(first(TimeUnit.values(), unit -> letter(unit) == format.charAt(2)), rest);
            case "+l", "+L", "+vl", "+vL" ->
                new ListType(child.apply(0), first(ListType.Kind.values(), kind -> format.equals(LISTS.get(kind))));
            case "+w:" -> new FixedSizeListType(child.apply(0), Integer.parseInt(rest));
            case "+s" -> new StructType(children);
            case "+m" -> new MapType(child.apply(0), keysSorted);
            case "+r" -> new RunEndType(child.apply(0), child.apply(1));
            case "+ud:" -> new UnionType(UnionType.Mode.DENSE, children, numbers(rest));
            case "+us:" -> new UnionType(UnionType.Mode.SPARSE, children, numbers(rest));
            default -> null;
        };
    }

    private static <T> T first(T[] choices, Predicate<T> test) {
        return Stream.of(choices).filter(test).findFirst().orElseThrow();
    }

    private static DataType decimal(List<Integer> numbers) {
        if (numbers.size() != 2 && numbers.size() != 3) {
            throw new TypeException("a decimal has a precision, a scale and perhaps a width");
        }
        return new DecimalType(numbers.get(0), numbers.get(1), numbers.size() == 2 ? 128 : numbers.get(2));
    }

    private static List<Integer> numbers(String list) {
        return list.isEmpty()
                ? List.of()
                : Stream.of(list.split(",", -1)).map(Integer::valueOf).toList();
    }

    private static String wrongChildren(String format, List<Field> children) {
        return "the format string " + Escapes.quoted(format) + " does not go with " + children.size() + " children";
    }

    private static char letter(TimeUnit unit) {
        return unit.symbol().charAt(0);
    }

    private static Map<String, DataType> fixed() {
        Map<String, DataType> types = new HashMap<>(Map.ofEntries(
                Map.entry("n", Types.nulls()),
                Map.entry("b", Types.bool()),
                Map.entry("e", Types.float16()),
                Map.entry("f", Types.float32()),
                Map.entry("g", Types.float64()),
                Map.entry("z", Types.binary()),
                Map.entry("Z", Types.largeBinary()),
                Map.entry("vz", Types.binaryView()),
                Map.entry("u", Types.string()),
                Map.entry("U", Types.largeString()),
                Map.entry("vu", Types.stringView()),
                Map.entry("tdD", Types.date32()),
                Map.entry("tdm", Types.date64()),
                Map.entry("tiM", Types.interval(IntervalType.Unit.YEAR_MONTH)),
                Map.entry("tiD", Types.interval(IntervalType.Unit.DAY_TIME)),
                Map.entry("tin", Types.interval(IntervalType.Unit.MONTH_DAY_NANO))));
        int bits = Byte.SIZE;
        for (String letter : List.of("c", "s", "i", "l")) {
            types.put(letter, new IntType(bits, true));
            types.put(letter.toUpperCase(Locale.ROOT), new IntType(bits, false));
            bits *= 2;
        }
        for (TimeUnit unit : TimeUnit.values()) {
            types.put("tt" + letter(unit), Types.time(unit));
            types.put("tD" + letter(unit), Types.duration(unit));
        }
        return Map.copyOf(types);
    }
}
