package dev.sagitta.text.internal.csv;

import java.util.List;

/// How one CSV file is written.
///
/// @param separator a line feed if there is only one column
/// @param spaced whether a space follows each separator
/// @param names those of all the columns
/// @param named how many cells a row must have. The columns after those had no name.
/// @param start where the data starts, and `firstLine` on which line
record Dialect(byte separator, boolean spaced, List<String> names, int named, long start, long firstLine) {
    static final byte NO_SEPARATOR = '\n';
}
