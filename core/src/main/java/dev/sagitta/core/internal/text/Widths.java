package dev.sagitta.core.internal.text;

import java.util.Arrays;

/// How many columns of a terminal a text without control characters takes.
public final class Widths {
    static final String ELLIPSIS = "...";

    private static final int FIRST_MARK = 0x300;
    private static final int JOINER = 0x200D;
    private static final int EMOJI_STYLE = 0xFE0F;
    // Where Unicode's East Asian Width turns wide and narrow again. The JDK lacks that property, but knows emoji.
    private static final int[] WIDE_EDGES = {
        0x1100, 0x1160, 0x2329, 0x232B, 0x2E80, 0x303F, 0x3041, 0x3248, 0x3250, 0x4DC0, 0x4E00, 0xA4C7, 0xA960, 0xA97D,
        0xAC00, 0xD7A4, 0xF900, 0xFB00, 0xFE10, 0xFE1A, 0xFE30, 0xFE6C, 0xFF01, 0xFF61, 0xFFE0, 0xFFE7, 0x16FE0,
        0x1B2FC, 0x1F200, 0x1F266, 0x20000, 0x3FFFE
    };

    private Widths() {}

    public static int of(String text) {
        int width = 0;
        for (int start = 0, end; start < text.length(); start = end) {
            boolean latin = text.charAt(start) < FIRST_MARK
                    && (start + 1 == text.length() || text.charAt(start + 1) < FIRST_MARK);
            end = latin ? start + 1 : symbolEnd(text, start);
            width += latin ? 1 : symbolWidth(text, start, end);
        }
        return width;
    }

    /// The text itself if it fits, or else as many whole symbols as fit before an ellipsis.
    public static String cut(String text, int width) {
        return of(text) <= width ? text : shortened(text, width);
    }

    static String shortened(String text, int width) {
        int kept = 0;
        for (int used = ELLIPSIS.length(), end; kept < text.length(); kept = end) {
            end = symbolEnd(text, kept);
            used += symbolWidth(text, kept, end);
            if (used > width) {
                break;
            }
        }
        return text.substring(0, kept) + ELLIPSIS;
    }

    /// The end of the character at `start` with all that a terminal draws in the same place.
    private static int symbolEnd(String text, int start) {
        int first = text.codePointAt(start);
        int end = start + Character.charCount(first);
        for (int previous = first; end < text.length(); end += Character.charCount(previous)) {
            int point = text.codePointAt(end);
            if (point < FIRST_MARK || !(hasNoWidth(point) || continuesEmoji(first, previous, point, end - start))) {
                break;
            }
            previous = point;
        }
        return end;
    }

    private static boolean continuesEmoji(int first, int previous, int point, int charsSoFar) {
        if (isFlagLetter(point)) {
            return isFlagLetter(first) && charsSoFar == 2;
        }
        return Character.isExtendedPictographic(first)
                && (Character.isEmojiModifier(point)
                        || (previous == JOINER && Character.isExtendedPictographic(point)));
    }

    private static int symbolWidth(String text, int start, int end) {
        int first = text.codePointAt(start);
        int second = start + Character.charCount(first);
        if (second < end && Character.isEmoji(first)) {
            int point = text.codePointAt(second);
            if (point == EMOJI_STYLE || Character.isEmojiPresentation(point)) {
                return 2;
            }
        }
        if (first < FIRST_MARK || isFlagLetter(first)) {
            return 1;
        }
        int edge = Arrays.binarySearch(WIDE_EDGES, first);
        boolean wide = (edge >= 0 ? edge : -edge) % 2 == 0 || Character.isEmojiPresentation(first);
        return hasNoWidth(first) ? 0 : wide ? 2 : 1;
    }

    private static boolean hasNoWidth(int point) {
        return switch (Character.getType(point)) {
            case Character.NON_SPACING_MARK, Character.ENCLOSING_MARK, Character.FORMAT -> true;
            // The vowels and finals of decomposed Hangul.
            default -> (point >= 0x1160 && point <= 0x11FF) || (point >= 0xD7B0 && point <= 0xD7FF);
        };
    }

    private static boolean isFlagLetter(int point) {
        return point >= 0x1F1E6 && point <= 0x1F1FF;
    }
}
