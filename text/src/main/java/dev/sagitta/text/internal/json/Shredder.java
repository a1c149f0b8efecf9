package dev.sagitta.text.internal.json;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.text.internal.infer.Outline;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.input.Fault;
import dev.sagitta.text.internal.values.Cells;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Checks JSON, and notes where each value is under its [Place]. Nothing is converted.
///
/// Each method takes the position of a value's first character, and returns the one after its last.
final class Shredder {
    private static final int MOST_DEPTH = 500;
    private static final int MOST_SEARCHED = 32;
    private static final int TRUE = 0x65757274;
    private static final int NULL = 0x6C6C756E;
    private static final long FALSE = 0x65736C6166L;
    private static final List<byte[]> NON_FINITE = List.of(Ascii.bytes("NaN"), Ascii.bytes("Infinity"));

    final Place root;

    private final Block block;
    private final Buffer text;
    private final Buffer stops;
    private final Function<String, @Nullable Outline> known;
    private final Predicate<String> wanted;
    private int columns;

    /// `stops` has a bit for each quote, backslash and line end, and for the end of the text.
    Shredder(Block block, Buffer stops, Function<String, @Nullable Outline> known, Predicate<String> wanted) {
        this.block = block;
        this.text = block.text;
        this.stops = stops;
        this.known = known;
        this.wanted = wanted;
        this.root = new Place(block, null, 0);
    }

    int record(int start) {
        if (text.getByte(start) != '{') {
            throw new Fault(start, "a record must be an object, which starts with {");
        }
        int slot = root.count++;
        int end = object(start, root, slot, 0);
        root.set(slot, start, end, Cells.OBJECT);
        return end;
    }

    int skipSpace(int from) {
        int at = from;
        for (int next = text.getByte(at); next <= ' ' && isSpace(next); next = text.getByte(at)) {
            at++;
        }
        return at;
    }

    static boolean isSpace(int character) {
        return character == ' ' || character == '\n' || character == '\t' || character == '\r';
    }

    /// With a null place, it is only checked.
    private int value(int at, @Nullable Place place, int slot, int depth) {
        long word = text.longAt(at);
        int first = (int) word & 0xFF;
        int end;
        int kind;
        if (first == '"') {
            int closing = closingQuote(at + 1, place);
            if (place != null) {
                place.set(slot, at + 1, closing, Cells.STRING);
            }
            return closing + 1;
        } else if (first <= '9') {
            end = number(at, word);
            kind = Cells.NUMBER;
        } else if ((first | 0x20) == '{') {
            return container(at, place, slot, depth + 1);
        } else if ((int) word == NULL) {
            return at + 4;
        } else {
            end = word(at, word);
            kind = first > 'Z' ? Cells.BOOLEAN : Cells.NUMBER;
        }
        if (place != null) {
            place.set(slot, at, end, kind);
        }
        return end;
    }

    private int container(int at, @Nullable Place place, int slot, int depth) {
        if (depth > MOST_DEPTH) {
            throw new Fault(at, "values are nested more than " + MOST_DEPTH + " deep");
        }
        Place inside = place == null || place.isOpaque() ? null : place;
        boolean isList = text.getByte(at) == '[';
        boolean hasItems = inside != null && isList != inside.isMap();
        int end = isList
                ? list(at, hasItems ? requireNonNull(inside).values() : null, depth)
                : inside == null || hasItems ? entries(at, inside, depth) : object(at, inside, slot, depth);
        if (place != null) {
            place.set(slot, at, end, isList ? Cells.LIST : Cells.OBJECT);
            if (hasItems) {
                place.endItems(slot);
            }
        }
        return end;
    }

    private int object(int start, Place place, int slot, int depth) {
        int at = skipSpace(start + 1);
        if (text.getByte(at) == '}') {
            return at + 1;
        }
        Place previous = null;
        while (true) {
            Place member = previous == null ? place.first : previous.next;
            int keyEnd;
            if (member != null && hasKey(member, at)) {
                keyEnd = at + member.keyLength;
            } else {
                keyEnd = keyEnd(at);
                member = find(place, at, keyEnd, depth);
                if (previous == null) {
                    place.first = member;
                } else {
                    previous.next = member;
                }
            }
            if (member.count > slot) {
                throw new Fault(at, "the key " + Block.excerpt(text, at + 1, keyEnd - 1) + " comes twice");
            }
            at = skipSpace(value(afterColon(keyEnd), member.wanted ? member : null, slot, depth));
            member.count = slot + 1;
            if (text.getByte(at) != ',') {
                return closed(at, '}');
            }
            at = skipSpace(at + 1);
            previous = member;
        }
    }

    /// An object that is a map, or with a null place one that is only checked.
    private int entries(int start, @Nullable Place map, int depth) {
        int at = skipSpace(start + 1);
        if (text.getByte(at) == '}') {
            return at + 1;
        }
        Set<String> seen = map == null ? Set.of() : new HashSet<>();
        while (true) {
            int keyEnd = keyEnd(at);
            int slot = map == null ? 0 : map.values().count++;
            if (map != null) {
                value(at, map.keys(), slot, depth);
                if (!seen.add(name(at, keyEnd))) {
                    throw new Fault(at, "the key " + Block.excerpt(text, at + 1, keyEnd - 1) + " comes twice");
                }
            }
            at = skipSpace(value(afterColon(keyEnd), map == null ? null : map.values(), slot, depth));
            if (text.getByte(at) != ',') {
                return closed(at, '}');
            }
            at = skipSpace(at + 1);
        }
    }

    private int list(int start, @Nullable Place items, int depth) {
        int at = skipSpace(start + 1);
        if (text.getByte(at) == ']') {
            return at + 1;
        }
        while (true) {
            // The slot is taken first, so that a broken item leaves nothing for the next to trip on.
            at = skipSpace(value(at, items, items == null ? 0 : items.count++, depth));
            if (text.getByte(at) != ',') {
                return closed(at, ']');
            }
            at = skipSpace(at + 1);
        }
    }

    private int closed(int at, char bracket) {
        if (text.getByte(at) != bracket) {
            throw new Fault(at, "a comma or " + bracket + " should be here");
        }
        return at + 1;
    }

    private int afterColon(int keyEnd) {
        int at = skipSpace(keyEnd);
        if (text.getByte(at) != ':') {
            throw new Fault(at, "a colon should be here");
        }
        return skipSpace(at + 1);
    }

    private int keyEnd(int at) {
        if (text.getByte(at) != '"') {
            boolean closes = text.getByte(at) == '}';
            throw new Fault(at, closes ? "no comma may come before }" : "a key in double quotes should be here");
        }
        return closingQuote(at + 1, null) + 1;
    }

    private boolean hasKey(Place member, int at) {
        long different = ((text.longAt(at) & member.keyMask) ^ member.keyWord)
                | ((text.longAt(at + (long) Long.BYTES) & member.secondMask) ^ member.secondWord);
        return different == 0 && (member.keyLength <= 2 * Long.BYTES || hasRestOfKey(member, at));
    }

    private boolean hasRestOfKey(Place member, int at) {
        boolean same = true;
        for (long done = 2 * Long.BYTES; same && done < member.keyLength; done += Long.BYTES) {
            long part = Math.min(done, member.keyLength - Long.BYTES);
            same = text.longAt(at + part) == text.longAt(member.keyAt + part);
        }
        return same;
    }

    private Place find(Place parent, int at, int keyEnd, int depth) {
        for (int i = 0, count = Math.min(parent.members.size(), MOST_SEARCHED); i < count; i++) {
            if (hasKey(parent.members.get(i), at)) {
                return parent.members.get(i);
            }
        }
        String name = name(at, keyEnd);
        Place member = parent.member(name);
        if (member != null) {
            return member;
        }
        boolean isWanted = depth > 0 || wanted.test(name);
        if (depth == 0 && isWanted && ++columns > Outline.MOST_COLUMNS) {
            throw Outline.tooManyColumns();
        }
        return parent.addMember(
                name, at, keyEnd - at, depth == 0 ? known.apply(name) : parent.knownMember(name), isWanted);
    }

    private String name(int at, int keyEnd) {
        int start = block.openAnnex();
        return block.string(start, Strings.unescape(text, at + 1, keyEnd - 1, start));
    }

    private int closingQuote(int from, @Nullable Place place) {
        int at = nextStop(from);
        return text.getByte(at) == '"' ? at : closingQuoteAfterEscapes(at, place);
    }

    private int closingQuoteAfterEscapes(int from, @Nullable Place place) {
        int at = from;
        while (text.getByte(at) == '\\') {
            int length = Strings.escapeLength(text, at);
            if (length == 0) {
                throw new Fault(at, "this escape is not JSON's, or is only half of a character");
            }
            at = nextStop(at + length);
        }
        if (text.getByte(at) != '"') {
            throw new Fault(at, "a string is not closed before the end of its line");
        }
        if (place != null) {
            place.escaped = true;
        }
        return at;
    }

    private int nextStop(int from) {
        // One load has the next 57 bits at least, wherever they start.
        long bits = stops.longAt(from >> 3) >>> (from & 7);
        int at = from;
        while (bits == 0) {
            at = (at & ~7) + Long.SIZE;
            bits = stops.longAt(at >> 3);
        }
        return at + Long.numberOfTrailingZeros(bits);
    }

    private int number(int at, long word) {
        int start = at - (int) Ascii.signMask((int) word);
        int end = digitsEnd(start);
        if (end == start) {
            return word(start, 0);
        }
        if (((text.getByte(start) ^ '0') | ((end - start - 2) >> (Integer.SIZE - 1))) == 0) {
            throw new Fault(at, "a number cannot start with a zero; an id needs quotes");
        }
        if (text.getByte(end) == '.') {
            end = someDigitsEnd(end + 1);
        }
        return (text.getByte(end) | 0x20) == 'e'
                ? someDigitsEnd(end + 1 + Ascii.signLength(text.getByte(end + 1L)))
                : end;
    }

    private int someDigitsEnd(int from) {
        int end = digitsEnd(from);
        if (end == from) {
            throw new Fault(from, "a digit should be here");
        }
        return end;
    }

    private int digitsEnd(int from) {
        int at = from;
        long others = Ascii.nonDigits(text.longAt(at) ^ Ascii.ZEROS);
        while (others == 0) {
            at += Long.BYTES;
            others = Ascii.nonDigits(text.longAt(at) ^ Ascii.ZEROS);
        }
        return at + (Long.numberOfTrailingZeros(others) >> 3);
    }

    /// `true`, `false`, or what Python writes for a float that is not finite.
    private int word(int at, long word) {
        // The fourth letters differ in this bit, which spares a branch on the value.
        long isFalse = (word >>> 25) & 1;
        if (((word ^ (TRUE ^ ((TRUE ^ FALSE) & -isFalse))) << (Integer.SIZE - Byte.SIZE * isFalse)) == 0) {
            return at + 4 + (int) isFalse;
        }
        for (byte[] name : NON_FINITE) {
            if (Arrays.equals(text.slice(at, name.length).toBytes(), name)) {
                return at + name.length;
            }
        }
        throw new Fault(at, "a value should be here, such as a number or a string in double quotes");
    }
}
