package dev.sagitta.core.internal.text;

/// Writes the values of one array. [ValueFormats] makes one for any type.
@FunctionalInterface
public interface ValueFormat {
    void write(long row, Text out);

    /// One value in at most `width` columns, at a cost that does not grow with the value.
    default String text(long row, int width) {
        Cells cell = new Cells(1, width);
        cell.add(this, row);
        return cell.text().toString();
    }
}
