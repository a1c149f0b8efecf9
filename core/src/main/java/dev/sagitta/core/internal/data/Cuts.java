package dev.sagitta.core.internal.data;

import dev.sagitta.core.internal.loop.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Cuts arrays into slices of at most so many rows and bytes, as writers do with large batches.
public final class Cuts {
    private Cuts() {}

    /// A slice passes `mostBytes` only if it is one row, or if its rows share so much that cutting would inflate it.
    public static List<ArrayData> of(ArrayData data, long mostRows, long mostBytes) {
        List<ArrayData> slices = new ArrayList<>();
        for (ArrayData slice : every(data, mostRows)) {
            byBytes(slice, bytes(slice), mostBytes, slices);
        }
        return slices;
    }

    /// How many rows make a piece of at most `mostBytes` on average. Where it can, a piece ends on a bitmap's word.
    public static long rowsPerPiece(long rows, double bytes, long mostBytes) {
        long fitting = Math.max(1, (long) (rows * (mostBytes / bytes)));
        return fitting < Long.SIZE ? fitting : fitting & -Long.SIZE;
    }

    private static void byBytes(ArrayData data, double bytes, long mostBytes, List<ArrayData> slices) {
        if (bytes <= mostBytes || data.length() <= 1) {
            slices.add(data);
            return;
        }
        // Aiming a little low leaves room for rows that are longer than most.
        List<ArrayData> pieces = every(data, rowsPerPiece(data.length(), bytes * 1.0625, mostBytes));
        double[] sizes = pieces.stream().mapToDouble(Cuts::bytes).toArray();
        if (Arrays.stream(sizes).sum()
                >= 1.75 * bytes
                        + 16.0 * pieces.size() * Math.max(1, data.children().size())) {
            slices.add(data);
            return;
        }
        for (int index = 0; index < sizes.length; index++) {
            byBytes(pieces.get(index), sizes[index], mostBytes, slices);
        }
    }

    private static List<ArrayData> every(ArrayData data, long rows) {
        if (data.length() <= rows) {
            return List.of(data);
        }
        return IntStream.range(0, Parallel.pieceCount(data.length(), rows))
                .mapToObj(index -> data.slice(index * rows, Math.min(rows, data.length() - index * rows)))
                .toList();
    }

    /// About how many bytes the rows take once trimmed, without their dictionaries.
    public static double bytes(ArrayData data) {
        if (data.length() == 0) {
            return 0;
        }
        double total = data.validity() == null ? 0 : data.length() / 8.0;
        for (Layout.Slot slot : data.layout().slots()) {
            total += (double) slot.bytesFor(data.length());
        }
        for (int index = 0; index < data.children().size(); index++) {
            total += bytes(Trim.usedChild(data, index)) * usedShare(data);
        }
        return total
                + switch (data.layout().kind()) {
                    case BINARY -> (double) Trim.span(data);
                    case VIEW -> (double) Math.min(ViewCompaction.pointedBytes(data), Views.dataBytes(data));
                    default -> 0;
                };
    }

    /// The share of its children that an array uses, for layouts that point anywhere in them.
    private static double usedShare(ArrayData data) {
        return switch (data.layout().kind()) {
            case LIST_VIEW -> {
                double elements = 0;
                for (long row = 0; row < data.length(); row++) {
                    elements += (double) data.size(row);
                }
                yield Math.min(1, elements / Math.max(1, data.child(0).length()));
            }
            case DENSE_UNION -> {
                double values = 0;
                for (ArrayData child : data.children()) {
                    values += (double) child.length();
                }
                yield Math.min(1, data.length() / values);
            }
            case RUN_END ->
                (Runs.find(data, data.length() - 1) - Runs.find(data, 0) + 1.0)
                        / data.child(0).length();
            default -> 1;
        };
    }
}
