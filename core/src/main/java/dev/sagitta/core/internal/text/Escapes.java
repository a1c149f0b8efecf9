package dev.sagitta.core.internal.text;

import java.util.HexFormat;

/// Keeps users' text from acting on a terminal, or hiding in it.
public final class Escapes {
    private Escapes() {}

    /// For names and messages: control and invisible characters are written as in Java source.
    public static String visible(String text) {
        return isVisible(text) ? text : escaped(text, false);
    }

    /// The text as a Java string literal.
    public static String quoted(String text) {
        return '"' + escaped(text, true) + '"';
    }

    /// For a cell of a table: quoted only where it could be taken for something else.
    public static String cell(String text) {
        boolean plain = !text.isEmpty()
                && !text.equals("null")
                && text.charAt(0) != '"'
                && !Character.isSpaceChar(text.charAt(0))
                && !Character.isSpaceChar(text.charAt(text.length() - 1))
                && text.indexOf('|') < 0
                && isVisible(text);
        return plain ? text : quoted(text);
    }

    private static boolean isVisible(String text) {
        for (int i = 0, point; i < text.length(); i += Character.charCount(point)) {
            point = text.codePointAt(i);
            if (!isVisible(point)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isVisible(int point) {
        if (point < 0x7F) {
            return point >= ' ';
        }
        return switch (Character.getType(point)) {
            case Character.CONTROL, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR, Character.SURROGATE ->
                false;
            // Joiners shape scripts and emoji, and tags spell flags. The rest, such as overrides of direction, hide.
            case Character.FORMAT -> point == 0x200C || point == 0x200D || (point >= 0xE0020 && point <= 0xE007F);
            default -> true;
        };
    }

    private static String escaped(String text, boolean inQuotes) {
        StringBuilder out = new StringBuilder(text.length() + 8);
        for (int i = 0, point; i < text.length(); i += Character.charCount(point)) {
            point = text.codePointAt(i);
            switch (point) {
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                case '"', '\\' -> out.append(inQuotes ? "\\" : "").append((char) point);
                default -> appendPoint(point, out);
            }
        }
        return out.toString();
    }

    private static void appendPoint(int point, StringBuilder out) {
        if (isVisible(point)) {
            out.appendCodePoint(point);
            return;
        }
        for (char unit : Character.toChars(point)) {
            out.append("\\u").append(HexFormat.of().toHexDigits(unit));
        }
    }
}
