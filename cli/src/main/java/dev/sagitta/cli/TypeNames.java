package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads the names of types, as `schema` prints them.
final class TypeNames {
    private static final Pattern NAME = Pattern.compile("(\\w+)\\s*(?:[(\\[<](.*)[)\\]>])?");

    private TypeNames() {}

    static DataType parse(String text) {
        Matcher name = NAME.matcher(text.strip());
        DataType type = null;
        if (name.matches()) {
            String word = name.group(1).toLowerCase(Locale.ROOT);
            type = name.group(2) == null ? plain(word) : withParts(word, parts(name.group(2)));
        }
        if (type == null) {
            throw new ArgumentException(
                    "there is no type " + Escapes.quoted(text) + "; some are string, int64, float64,"
                            + " bool, date32, decimal(18,2), timestamp[ms], timestamp[us,UTC] and list<string>");
        }
        return type;
    }

    private static @Nullable DataType plain(String word) {
        return switch (word) {
            case "text" -> Types.string();
            case "int", "integer" -> Types.int64();
            case "double" -> Types.float64();
            case "boolean" -> Types.bool();
            case "date" -> Types.date32();
            case "time" -> Types.time(TimeUnit.MICROSECOND);
            case "timestamp" -> Types.timestamp(TimeUnit.MICROSECOND);
            case "uuid" -> Types.uuid();
            case "json" -> Types.json();
            default ->
                Stream.<DataType>of(
                                Types.nulls(),
                                Types.bool(),
                                Types.int8(),
                                Types.int16(),
                                Types.int32(),
                                Types.int64(),
                                Types.uint8(),
                                Types.uint16(),
                                Types.uint32(),
                                Types.uint64(),
                                Types.float16(),
                                Types.float32(),
                                Types.float64(),
                                Types.date32(),
                                Types.date64(),
                                Types.string(),
                                Types.largeString(),
                                Types.stringView(),
                                Types.binary(),
                                Types.largeBinary(),
                                Types.binaryView())
                        .filter(type -> type.toString().equals(word))
                        .findFirst()
                        .orElse(null);
        };
    }

    private static @Nullable DataType withParts(String word, List<String> parts) {
        String first = parts.getFirst();
        String last = parts.getLast();
        if (word.equals("struct") && parts.stream().allMatch(part -> part.contains(":"))) {
            return Types.struct(parts.stream().map(TypeNames::field).toArray(Field[]::new));
        }
        if (parts.size() == 2 && (first + "," + last).matches("\\d{1,2},-?\\d{1,2}")) {
            return decimal(word, Integer.parseInt(first), Integer.parseInt(last));
        }
        return switch (word + "/" + parts.size()) {
            case "time/1", "time32/1", "time64/1" -> Types.time(unit(first));
            case "timestamp/1" -> Types.timestamp(unit(first));
            case "timestamp/2" -> Types.timestamp(unit(first), last);
            case "duration/1" -> Types.duration(unit(first));
            case "list/1" -> Types.list(parse(first));
            case "map/2" -> Types.map(parse(first), parse(last));
            case "dictionary/2" -> parse(first) instanceof IntType index ? Types.dictionary(index, parse(last)) : null;
            default -> null;
        };
    }

    private static @Nullable DataType decimal(String word, int precision, int scale) {
        return switch (word) {
            case "decimal" -> Types.decimal(precision, scale);
            case "decimal32", "decimal64", "decimal128", "decimal256" ->
                new DecimalType(precision, scale, Integer.parseInt(word.substring("decimal".length())));
            default -> null;
        };
    }

    private static Field field(String part) {
        int colon = part.indexOf(':');
        return Field.of(part.substring(0, colon).strip(), parse(part.substring(colon + 1)));
    }

    private static TimeUnit unit(String symbol) {
        return Stream.of(TimeUnit.values())
                .filter(unit -> unit.symbol().equals(symbol))
                .findFirst()
                .orElseThrow(() ->
                        new ArgumentException("a unit of time is s, ms, us or ns, not " + Escapes.quoted(symbol)));
    }

    /// What stands between the commas that are in no brackets.
    private static List<String> parts(String text) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int at = 0, depth = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            depth += "([<".indexOf(next) >= 0 ? 1 : ")]>".indexOf(next) >= 0 ? -1 : 0;
            if (next == ',' && depth == 0) {
                parts.add(text.substring(start, at).strip());
                start = at + 1;
            }
        }
        parts.add(text.substring(start).strip());
        return parts;
    }
}
