package dev.sagitta.query.internal.files;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.ValueException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The names of partition folders, such as `city=S%C3%A3o%20Paulo`.
final class Hive {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final int LONGEST_NAME = 255;
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final HexFormat HEX = HexFormat.of().withPrefix("%").withUpperCase();

    private Hive() {}

    static boolean isPartition(String folder) {
        return folder.indexOf('=') > 0;
    }

    /// The columns and values that these folders name, from the outermost.
    static Map<String, @Nullable String> values(DataFile file) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (String folder : file.folders()) {
            if (isPartition(folder)) {
                String column = unescape(folder.substring(0, folder.indexOf('=')));
                String value = folder.substring(folder.indexOf('=') + 1);
                if (values.containsKey(column)) {
                    throw new InvalidDataException("two of its folders give the column \"" + column + "\"")
                            .at(file.path().toString());
                }
                values.put(column, value.equals(NULL) ? null : unescape(value));
            }
        }
        return values;
    }

    /// `inFull` escapes every letter, which tells the name from one that differs only in case.
    static String folder(String column, @Nullable String value, boolean inFull) {
        // Readers skip a name that starts with one of these, and DuckDB takes the word "null" for a null.
        boolean hidden = column.startsWith("_") || column.startsWith(".");
        String name = escape(column, hidden ? 1 : 0) + "=";
        if (value != null) {
            name += escape(
                    value, inFull ? Integer.MAX_VALUE : value.equals(NULL) || value.equalsIgnoreCase("null") ? 1 : 0);
        }
        if (name.length() > LONGEST_NAME) {
            throw new ValueException("the partition " + name.substring(0, 40) + "... needs a folder name of "
                    + name.length() + " bytes, and file systems allow " + LONGEST_NAME);
        }
        return value == null ? name + NULL : name;
    }

    /// The first `forced` bytes are escaped whatever they are. So is a last dot, which Windows would drop.
    private static String escape(String text, int forced) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        StringBuilder escaped = new StringBuilder();
        for (int at = 0; at < bytes.length; at++) {
            byte next = bytes[at];
            boolean plain = next > 0
                    && (Character.isLetterOrDigit(next)
                            || next == '-'
                            || next == '_'
                            || (next == '.' && at < bytes.length - 1));
            if (plain && at >= forced) {
                escaped.append((char) next);
            } else {
                HEX.formatHex(escaped, bytes, at, at + 1);
            }
        }
        return escaped.toString();
    }

    /// What is not an escape of UTF-8 stays as it is, as in `50%`.
    private static String unescape(String text) {
        return text.indexOf('%') < 0
                ? text
                : ESCAPES.matcher(text).replaceAll(escapes -> {
                    byte[] bytes = HEX.parseHex(escapes.group());
                    String letters = new String(bytes, StandardCharsets.UTF_8);
                    return Matcher.quoteReplacement(
                            Arrays.equals(letters.getBytes(StandardCharsets.UTF_8), bytes) ? letters : escapes.group());
                });
    }
}
