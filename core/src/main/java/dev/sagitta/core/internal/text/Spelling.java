package dev.sagitta.core.internal.text;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/// Finds what a mistaken name most likely meant.
public final class Spelling {
    private static final int LONGEST_COMPARED = 64;
    private static final int MOST_SUGGESTED = 3;

    private Spelling() {}

    /// The few names that differ from the given one in at most a third of its letters, the nearest first.
    public static List<String> near(String given, List<String> names) {
        int allowed = (Math.min(given.length(), LONGEST_COMPARED) + 1) / 3;
        return names.stream()
                .filter(name -> distance(given, name) <= allowed)
                .sorted(Comparator.comparingInt(name -> distance(given, name)))
                .limit(MOST_SUGGESTED)
                .toList();
    }

    /// How many letters must be added, dropped or changed, in either case.
    public static int distance(String first, String second) {
        String a = compared(first);
        String b = compared(second);
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 0; i < a.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < b.length(); j++) {
                int changed = diagonal + (a.charAt(i) == b.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(changed, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[b.length()];
    }

    private static String compared(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    }
}
