package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.compute.internal.text.scan.ByteLoop;
import dev.sagitta.compute.internal.text.scan.Characters;
import dev.sagitta.compute.internal.text.scan.CodePointTable;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.compute.internal.text.scan.Needle;
import dev.sagitta.compute.internal.text.scan.Room;
import dev.sagitta.compute.internal.text.scan.Runs;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;
import java.util.function.IntUnaryOperator;

/// Changes the case of each character: one way for the first of a word, and another for the rest.
final class Casing {
    private static final int MANY_IN_BLOCK = 6;
    // The fixed bits of a character of two bytes, the first one lowest.
    private static final int PAIR_MASK = 0xC0E0;
    private static final int PAIR = 0x80C0;

    // Each gives a character's bytes.
    private final CodePointTable first;
    private final CodePointTable rest;
    private final Words words;

    /// What has a first character that is treated differently.
    private enum Words {
        NONE,
        ROWS,
        CASED_RUNS
    }

    private Casing(IntUnaryOperator first, IntUnaryOperator rest, Words words) {
        this.first = new CodePointTable(first.andThen(Characters::encode));
        this.rest = new CodePointTable(rest.andThen(Characters::encode));
        this.words = words;
    }

    static List<Definition> all() {
        return List.of(
                everywhere("utf8_upper", "Each character in upper case.", Unicode::toUpper),
                everywhere("utf8_lower", "Each character in lower case.", Unicode::toLower),
                everywhere("utf8_swapcase", "Upper case becomes lower, and lower upper.", Unicode::swapCase),
                byWord("utf8_capitalize", "The first character in upper case, and the rest in lower.", Words.ROWS),
                byWord(
                        "utf8_title",
                        "Each word's first letter in upper case, and the rest in lower.",
                        Words.CASED_RUNS));
    }

    /// The slow way, for rows in which a character may change its length.
    private long write(Buffer bytes, long start, long end, Room out, long position) {
        long size = position;
        boolean inWord = false;
        for (long at = start; at < end; at += Characters.size(bytes.getByte(at))) {
            int character = Characters.codePointAt(bytes, at);
            int mapped = (inWord ? rest : first).get(character);
            if (out.holds(size)) {
                out.bytes().setLongAt(size, mapped);
            }
            size += Characters.size(mapped);
            inWord = words != Words.CASED_RUNS || Unicode.CASED.contains(character);
        }
        return size;
    }

    private static Definition byWord(String name, String summary, Words words) {
        return new Casing(Unicode::toUpper, Unicode::toLower, words).define(name, summary);
    }

    private static Definition everywhere(String name, String summary, IntUnaryOperator mapping) {
        return new Casing(mapping, mapping, Words.NONE).define(name, summary);
    }

    private Definition define(String name, String summary) {
        return Accepted.STRINGS.define(name, summary, (_, type) -> Kernels.writing(type, this::writePiece));
    }

    /// Maps all the ASCII in one pass that ignores rows, then the other characters where they stand, then the first
    /// ones.
    private void writePiece(Strings text, Bitmap valid, StringsWriter out, Scope scratch) {
        Buffer room = out.reserve(text.size());
        Marks leads = Marks.of(Needle.LEAD, text, scratch);
        mapAscii(text, room);
        int[] misfits = new int[2];
        Apart.run(() -> misfits[0] = mapRest(text, leads, room));
        Apart.run(() -> misfits[1] = mapFirsts(text, valid, room, scratch));
        if ((misfits[0] | misfits[1]) == 0) {
            out.addValuesAs(text);
            return;
        }
        Buffer ascii = Room.of(text.size(), scratch).bytes();
        mapAscii(text, ascii);
        mapFirsts(text, valid, ascii, scratch);
        out.edit(
                text,
                valid,
                (bytes, start, end, into, at) -> leads.any(start, end) == 0
                        ? into.copy(at, ascii, start, end)
                        : write(bytes, start, end, into, at));
    }

    private void mapAscii(Strings text, Buffer room) {
        ByteLoop.flipCase(text, rest.get('a') != 'a', rest.get('A') != 'A', room);
    }

    private int mapFirsts(Strings text, Bitmap valid, Buffer room, Scope scratch) {
        return switch (words) {
            case NONE -> 0;
            case ROWS -> mapRowStarts(text, valid, room);
            case CASED_RUNS -> mapWordStarts(text, valid, room, scratch);
        };
    }

    private int mapRest(Strings text, Marks leads, Buffer room) {
        int misfits = 0;
        for (long block = 0, size = text.size(); block < size; block += Long.SIZE) {
            long left = leads.word(block, size);
            // Where they are many, they are mostly of one alphabet.
            left = Long.bitCount(left) > MANY_IN_BLOCK ? mapPairs(text.bytes(), block, left, room) : left;
            for (; left != 0; left &= left - 1) {
                misfits |= map(rest, text.bytes(), block + Long.numberOfTrailingZeros(left), room);
            }
        }
        return misfits;
    }

    /// Maps the characters that have two bytes before and after, and returns the leads of the others.
    private long mapPairs(Buffer bytes, long block, long leads, Buffer room) {
        if (block + Long.SIZE + Long.BYTES > bytes.size()) {
            return leads;
        }
        int[] pairs = rest.pairs();
        long others = 0;
        for (long left = leads; left != 0; left &= left - 1) {
            long at = block + Long.numberOfTrailingZeros(left);
            int old = (int) bytes.longAt(at);
            int mapped = pairs[Characters.pair(old, old >> Byte.SIZE)];
            if ((((old ^ PAIR) | (mapped ^ PAIR)) & PAIR_MASK) == 0) {
                room.setByte(at, (byte) mapped);
                room.setByte(at + 1, (byte) (mapped >> Byte.SIZE));
            } else {
                others |= left & -left;
            }
        }
        return others;
    }

    private int mapRowStarts(Strings text, Bitmap valid, Buffer room) {
        int misfits = 0;
        for (long row = 0; row < text.rows(); row++) {
            long start = text.start(row);
            if (valid.get(row) && start < text.start(row + 1)) {
                misfits |= mapFirst(text.bytes(), start, room);
            }
        }
        return misfits;
    }

    private int mapWordStarts(Strings text, Bitmap valid, Buffer room, Scope scratch) {
        Runs gaps = Runs.throughout(Unicode.CASED, false, text, scratch);
        Runs letters = Runs.throughout(Unicode.CASED, true, text, scratch);
        int misfits = 0;
        for (long row = 0; row < text.rows(); row++) {
            long end = valid.get(row) ? text.start(row + 1) : 0;
            for (long at = text.start(row); at < end && (at = gaps.end(at, end)) < end; at = letters.end(at, end)) {
                misfits |= mapFirst(text.bytes(), at, room);
            }
        }
        return misfits;
    }

    private int mapFirst(Buffer bytes, long at, Buffer room) {
        int lead = bytes.getByte(at);
        if (lead < 0) {
            return map(first, bytes, at, room);
        }
        room.setByte(at, (byte) first.get(lead));
        return 0;
    }

    /// Maps a character outside ASCII. Not zero if it changes its length, or is none: a null may hold any bytes.
    private static int map(CodePointTable table, Buffer bytes, long at, Buffer room) {
        int old = (int) Characters.word(bytes, at);
        int mapped = table.get(Characters.codePointAt(bytes, at));
        int length = Characters.size(old);
        int spare = Integer.SIZE - length * Byte.SIZE;
        // Two bytes from each end cover every length without a branch.
        room.setByte(at, (byte) mapped);
        room.setByte(at + 1, (byte) (mapped >> Byte.SIZE));
        room.setByte(at + length - 2, (byte) (mapped << spare >> 16));
        room.setByte(at + length - 1, (byte) (mapped << spare >> 24));
        return (length ^ Characters.size(mapped)) | ((mapped ^ old) & 0xC0C0C000) << spare;
    }
}
