package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.text.scan.ByteLoop;
import dev.sagitta.compute.internal.text.scan.CharacterSet;
import dev.sagitta.compute.internal.text.scan.Characters;
import dev.sagitta.compute.internal.text.scan.CodePointTable;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.compute.internal.text.scan.Needle;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;
import java.util.function.IntUnaryOperator;

/// Changes the case of each character: one way for the first of a word, and another for the rest.
final class Casing implements Edit {
    private static final int ASCII = 128;

    // Each gives a character's bytes.
    private final CodePointTable first;
    private final CodePointTable rest;
    private final CharacterSet inWord;
    // Both tables for ASCII, and for each character where in that the next one is looked up.
    private final byte[] ascii = new byte[2 * ASCII];
    private final int[] half = new int[ASCII];

    private Casing(IntUnaryOperator first, IntUnaryOperator rest, CharacterSet inWord) {
        this.first = new CodePointTable(first.andThen(Characters::encode));
        this.rest = new CodePointTable(rest.andThen(Characters::encode));
        this.inWord = inWord;
        for (int character = 0; character < ASCII; character++) {
            ascii[character] = (byte) first.applyAsInt(character);
            ascii[ASCII + character] = (byte) rest.applyAsInt(character);
            half[character] = inWord.contains(character) ? ASCII : 0;
        }
    }

    static List<Definition> all() {
        CharacterSet all = new CharacterSet(_ -> true);
        return List.of(
                everywhere("utf8_upper", "Each character in upper case.", Unicode::toUpper, all),
                everywhere("utf8_lower", "Each character in lower case.", Unicode::toLower, all),
                everywhere("utf8_swapcase", "Upper case becomes lower, and lower upper.", Unicode::swapCase, all),
                byWord("utf8_capitalize", "The first character in upper case, and the rest in lower.", all),
                byWord("utf8_title", "Each word's first letter in upper case, and the rest in lower.", Unicode.CASED));
    }

    @Override
    public void write(Buffer bytes, long start, long end, StringsWriter out) {
        // No character grows by more than half.
        Buffer room = out.reserve((end - start) * 3 / 2);
        long size = out.size();
        int table = 0;
        for (long at = start; at < end; ) {
            for (int character; at < end && (character = bytes.getByte(at)) >= 0; at++) {
                room.setByte(size++, ascii[table + character]);
                table = half[character];
            }
            if (at < end) {
                int character = Characters.codePointAt(bytes, at);
                int mapped = (table == 0 ? first : rest).get(character);
                room.setLongAt(size, mapped);
                size += Characters.size(mapped);
                at += Characters.size(bytes.getByte(at));
                table = inWord.contains(character) ? ASCII : 0;
            }
        }
        out.setSize(size);
    }

    private static Definition byWord(String name, String summary, CharacterSet inWord) {
        Casing casing = new Casing(Unicode::toUpper, Unicode::toLower, inWord);
        return Accepted.STRINGS.define(name, summary, (_, type) -> Kernels.edit(type, (_, _) -> casing));
    }

    private static Definition everywhere(String name, String summary, IntUnaryOperator mapping, CharacterSet all) {
        Casing casing = new Casing(mapping, mapping, all);
        return Accepted.STRINGS.define(name, summary, (_, type) -> Kernels.writing(type, casing::writePiece));
    }

    /// Maps all the ASCII in one pass that ignores rows, and then the other characters where they stand.
    private void writePiece(Work work, Strings text, StringsWriter out, Scope scratch) {
        Buffer room = out.reserve(text.size());
        ByteLoop.flipCase(text, ascii['a'] != 'a', ascii['A'] != 'A', room);
        if (mapsInPlace(text.bytes(), text.size(), Marks.of(Needle.LEAD, text, scratch), room)) {
            out.endValuesAs(text);
        } else {
            Kernels.edit(work, text, this, out);
        }
    }

    /// Fails if a character changes its length, or is not one: a null may hold any bytes.
    private boolean mapsInPlace(Buffer bytes, long size, Marks leads, Buffer room) {
        for (long block = 0; block < size; block += Long.SIZE) {
            for (long left = leads.word(block); left != 0; left &= left - 1) {
                long at = block + Long.numberOfTrailingZeros(left);
                int old = (int) Characters.word(bytes, at);
                int mapped = rest.get(Characters.codePointAt(bytes, at));
                int length = Characters.size(mapped);
                int changes = (mapped ^ old) & (-1 >>> (Integer.SIZE - length * Byte.SIZE));
                if (length != Characters.size(old) || (changes & 0xC0C0C000) != 0) {
                    return false;
                }
                for (int i = 0; changes != 0 && i < length; i++) {
                    room.setByte(at + i, (byte) (mapped >> (i * Byte.SIZE)));
                }
            }
        }
        return true;
    }
}
