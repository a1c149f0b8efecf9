package dev.sagitta.text.internal.csv;

import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.text.internal.values.Cells;

/// Finds the cells of one column, without their quotes.
///
/// It works on strips of rows in arrays, and without branches, so that the JIT turns its last steps into vector code.
final class Cutter {
    private static final int STRIP = 512;
    private static final int NO_BYTE = 0x100;

    private final Buffer text;
    private final Buffer stops;
    private final Buffer firsts;
    private final Buffer widths;
    private final boolean spaced;
    private final int[] starts = new int[STRIP];
    private final int[] ends = new int[STRIP];
    // The first two bytes of each cell.
    private final int[] heads = new int[STRIP];
    private int apostrophes;

    /// For each row, `firsts` has the number of its first cell in `stops`, and `widths` how many it has.
    Cutter(Buffer text, Buffer stops, Buffer firsts, Buffer widths, boolean spaced) {
        this.text = text;
        this.stops = stops;
        this.firsts = firsts;
        this.widths = widths;
        this.spaced = spaced;
    }

    /// Returns whether some cell may start with an apostrophe.
    boolean cut(int column, boolean isInEveryRow, Cells out) {
        apostrophes = 0;
        for (int first = 0; first < out.count(); first += STRIP) {
            int from = first;
            int count = Math.min(STRIP, out.count() - from);
            Apart.run(() -> {
                firsts.getInts(from, starts, 0, count);
                if (isInEveryRow) {
                    gather(text, stops.from((long) column * Integer.BYTES), starts, ends, heads, count);
                } else {
                    gatherSome(column, from, count);
                }
                apostrophes |= trim(starts, ends, heads, spaced && column > 0 ? ' ' : NO_BYTE, count);
                out.starts().setInts(from, starts, 0, count);
                out.ends().setInts(from, ends, 0, count);
            });
        }
        return apostrophes != 0;
    }

    /// `starts` comes with the first cell of each row.
    private static void gather(Buffer text, Buffer stops, int[] starts, int[] ends, int[] heads, int count) {
        for (int i = 0; i < count; i++) {
            long bounds = stops.longAt((starts[i] - 1L) * Integer.BYTES);
            starts[i] = (int) bounds;
            ends[i] = (int) (bounds >> Integer.SIZE);
            heads[i] = (int) text.longAt((int) bounds + 1L);
        }
    }

    private void gatherSome(int column, int from, int count) {
        for (int i = 0; i < count; i++) {
            starts[i] = column < widths.getInt((long) from + i) ? starts[i] + column : 1;
        }
        gather(text, stops, starts, ends, heads, count);
        for (int i = 0; i < count; i++) {
            ends[i] = column < widths.getInt((long) from + i) ? ends[i] : 0;
        }
    }

    /// Takes off the quotes, or a first character that is `skipped`. An empty cell without quotes becomes null.
    private static int trim(int[] starts, int[] ends, int[] heads, int skipped, int count) {
        int apostrophes = 0;
        for (int i = 0; i < count; i++) {
            apostrophes |= (((heads[i] & 0xFF) ^ '\'') - 1) | (((heads[i] & 0xFF00) ^ ('\'' << Byte.SIZE)) - 1);
        }
        for (int i = 0; i < count; i++) {
            int first = heads[i] & 0xFF;
            heads[i] = ((first ^ '"') - 1) >> (Integer.SIZE - 1);
            starts[i] += 1 - (heads[i] | (((first ^ skipped) - 1) >> (Integer.SIZE - 1)));
        }
        for (int i = 0; i < count; i++) {
            int present = (starts[i] - ends[i]) >> (Integer.SIZE - 1);
            starts[i] &= present;
            ends[i] = (ends[i] + heads[i]) & present;
        }
        return apostrophes >>> (Integer.SIZE - 1);
    }
}
