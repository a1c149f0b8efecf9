package dev.sagitta.compute.internal.function;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/// Finds the function that a mistaken name most likely meant.
final class Spelling {
    private static final int LONGEST_COMPARED = 64;

    private Spelling() {}

    static String nearest(String given, List<String> names) {
        String wanted = given.substring(0, Math.min(given.length(), LONGEST_COMPARED))
                .replaceAll("([a-z])([A-Z])", "$1_$2")
                .toLowerCase(Locale.ROOT)
                .replaceAll("^(ascii_|array_)|_checked$", "");
        return Collections.min(
                names,
                Comparator.comparingInt(
                        name -> Math.min(distance(wanted, name), distance(wanted, name.replace("utf8_", "")))));
    }

    /// How many letters must be added, dropped or changed.
    private static int distance(String a, String b) {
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
}
