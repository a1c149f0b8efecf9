package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.compute.internal.text.scan.ByteSet;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.text.CsvWriteOptions;
import dev.sagitta.text.internal.csv.Formulas;
import dev.sagitta.text.internal.csv.Separators;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;

/// Cells of CSV, with quotes only where a reader needs them. Several threads may use it.
final class CsvNotation implements Notation {
    private static final Escaping DOUBLING = new Escaping(character -> character == '"', _ -> "\"\"");
    // Bits of the number of a cell's frame.
    private static final int QUOTED = 1;
    private static final int GUARDED = 2;
    private static final int NULL = 4;
    // For a first byte that leaves it open.
    private static final int UNCERTAIN = 8;
    private static final int BYTE_ORDER_MARK = 0xBF_BBEF;
    private static final byte[] BY_FIRST = new byte[256];
    private static final byte[] BY_LAST = new byte[256];

    static {
        for (int character = 0; character < BY_FIRST.length; character++) {
            BY_LAST[character] = (byte) (Ascii.isSpace(character) ? QUOTED : 0);
            BY_FIRST[character] = "'=+-@\u00EF".indexOf(character) >= 0 ? UNCERTAIN : BY_LAST[character];
        }
        BY_FIRST['#'] = QUOTED;
    }

    private final CsvWriteOptions options;
    private final ByteSet special;
    private final byte[] nullText;
    private final boolean sparesNumbers;
    private final List<Frame> frames;
    private final LongAdder guarded = new LongAdder();

    CsvNotation(CsvWriteOptions options) {
        this.options = options;
        String specials = Separators.USUAL + "\"\r\n" + options.separator();
        this.special = ByteSet.of(character -> specials.indexOf(character) >= 0, false);
        this.nullText = Ascii.bytes(options.nullText());
        this.sparesNumbers = nullText.length == 0 && Separators.USUAL.indexOf(options.separator()) >= 0;
        // The apostrophe of the guard may itself be the separator.
        Frame inQuotes = new Frame("\"'", 0, "\"");
        Frame bare = options.separator() == '\'' ? inQuotes : new Frame("'", 0, "");
        this.frames = List.of(Frame.NONE, Frame.QUOTES, bare, inQuotes, Frame.instead(options.nullText()));
    }

    /// How many cells have got an apostrophe.
    long guarded() {
        return guarded.sum();
    }

    @Override
    public char beforeTime() {
        return ' ';
    }

    @Override
    public List<Strand> finish(Kind kind, List<Strand> texts, ArrayData values, Scope scope) {
        if (sparesNumbers && (kind == Kind.NUMBER || kind == Kind.TIME)) {
            return texts;
        }
        int count = (int) values.length();
        return cells(
                Weave.of(texts, count, scope),
                values.valid(),
                scope.allocate(count).zeroed(),
                scope);
    }

    /// Cells that are not null, with quotes also where `mustQuote` says so.
    List<Strand> cells(List<String> texts, Predicate<String> mustQuote, Scope scope) {
        Buffer choices = scope.allocate(texts.size());
        for (int row = 0; row < texts.size(); row++) {
            choices.setByte(row, (byte) (mustQuote.test(texts.get(row)) ? QUOTED : 0));
        }
        return cells(Tokens.of(texts, scope), Bitmap.ALL_SET, choices, scope);
    }

    private List<Strand> cells(Tokens texts, Bitmap valid, Buffer choices, Scope scope) {
        Marks specials = texts.marks(special, scope);
        boolean hasSpecials = specials.any(0, texts.size()) != 0;
        int[] seen = {0};
        Apart.run(() -> seen[0] = chooseByEnds(texts, choices));
        if (hasSpecials) {
            Apart.run(() -> quoteMarked(texts, specials, choices));
        }
        if ((seen[0] & UNCERTAIN) != 0 || nullText.length > 0) {
            seen[0] = settle(texts, valid, choices);
        }
        if (!valid.isAllSet()) {
            Apart.run(() -> seen[0] = chooseNulls(texts, valid, choices));
        }
        if (!hasSpecials && seen[0] == 0) {
            return List.of(texts);
        }
        return Frame.around(hasSpecials ? DOUBLING.apply(texts, scope) : texts, choices, frames);
    }

    /// Returns the bits of all choices.
    private static int chooseByEnds(Tokens texts, Buffer choices) {
        Buffer bytes = texts.bytes();
        Buffer offsets = texts.offsets();
        int seen = 0;
        for (int row = 0, count = texts.count(), start = 0; row < count; row++) {
            int end = offsets.getInt(row + 1L);
            int filled = (start - end) >> (Integer.SIZE - 1);
            int ends =
                    BY_FIRST[bytes.getByte(start & filled) & 0xFF] | BY_LAST[bytes.getByte((end - 1) & filled) & 0xFF];
            int choice = choices.getByte(row) | (ends & filled) | (QUOTED & ~filled);
            choices.setByte(row, (byte) choice);
            seen |= choice;
            start = end;
        }
        return seen;
    }

    private static void quoteMarked(Tokens texts, Marks marks, Buffer choices) {
        for (int row = 0, count = texts.count(); row < count; row++) {
            choices.setByte(row, (byte) (choices.getByte(row) | marks.any(texts.start(row), texts.start(row + 1))));
        }
    }

    /// Looks for formulas, byte-order marks and the text for null. Returns the bits of all choices.
    private int settle(Tokens texts, Bitmap valid, Buffer choices) {
        Buffer bytes = texts.bytes();
        int seen = 0;
        int formulas = 0;
        for (int row = 0; row < texts.count(); row++) {
            int choice = choices.getByte(row);
            int start = texts.start(row);
            int end = texts.start(row + 1);
            if ((choice & UNCERTAIN) != 0 && valid.get(row)) {
                if (options.formulaGuard() && Formulas.needsGuard(bytes, start, end)) {
                    choice |= GUARDED;
                    formulas++;
                } else if ((bytes.paddedLongAt(start) & 0xFF_FFFF) == BYTE_ORDER_MARK) {
                    choice |= QUOTED;
                }
            }
            int guard = (choice & GUARDED) == 0 ? 0 : 1;
            if (end - start + guard == nullText.length && isNullText(bytes, start, guard)) {
                choice |= QUOTED;
            }
            choices.setByte(row, (byte) (choice & ~UNCERTAIN));
            seen |= choice & ~UNCERTAIN;
        }
        guarded.add(formulas);
        return seen;
    }

    private boolean isNullText(Buffer bytes, long start, int guard) {
        for (int at = 0; at < nullText.length; at++) {
            if (nullText[at] != (at < guard ? '\'' : bytes.getByte(start + at - guard))) {
                return false;
            }
        }
        return true;
    }

    /// Returns 0 if no text has to change.
    private int chooseNulls(Tokens texts, Bitmap valid, Buffer choices) {
        int changes = 0;
        for (int row = 0, count = texts.count(); row < count; row++) {
            int present = (int) -valid.bit(row);
            int choice = choices.getByte(row) & present;
            choices.setByte(row, (byte) (choice | (NULL & ~present)));
            changes |= choice | ((texts.size(row) | nullText.length) & ~present);
        }
        return changes;
    }
}
