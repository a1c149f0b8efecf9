package dev.sagitta.core;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads system properties. A mistyped value is an error, never a silent default.
final class Settings {
    private Settings() {}

    static boolean flag(String name, boolean otherwise) {
        String text = System.getProperty(name);
        return switch (text) {
            case null -> otherwise;
            case "", "true" -> true;
            case "false" -> false;
            default -> throw malformed(name, "true or false");
        };
    }

    static int count(String name, int otherwise) {
        String text = System.getProperty(name);
        if (text != null && !text.matches("[1-9]\\d{0,5}")) {
            throw malformed(name, "a whole number from 1 up");
        }
        return text == null ? otherwise : Integer.parseInt(text);
    }

    static OptionalLong bytes(String name) {
        String text = System.getProperty(name);
        if (text == null) {
            return OptionalLong.empty();
        }
        Matcher size = Pattern.compile("(\\d{1,18})\\s*([kmgt]?)(i?b)?").matcher(text.toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw malformed(name, "a size such as 512m or 4g");
        }
        int shift = size.group(2).isEmpty() ? 0 : 10 * (1 + "kmgt".indexOf(size.group(2)));
        return OptionalLong.of(Math.min(Long.parseLong(size.group(1)), Long.MAX_VALUE >> shift) << shift);
    }

    private static ArgumentException malformed(String name, String expected) {
        return new ArgumentException(name + " must be " + expected + ", not \"" + System.getProperty(name) + "\"");
    }
}
