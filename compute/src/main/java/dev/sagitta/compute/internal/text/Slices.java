package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.text.scan.Characters;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.compute.internal.text.scan.Needle;
import dev.sagitta.compute.internal.text.scan.Room;
import dev.sagitta.compute.internal.text.scan.Snippet;
import dev.sagitta.compute.internal.text.search.Encoding;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.Types;
import java.util.List;

/// Picks and replaces parts of values by position, as Python's slices do.
final class Slices {
    // Beyond any value's length, and far from overflow.
    private static final long FAR = 1L << 62;

    private Slices() {}

    static List<Definition> all() {
        return List.of(
                slice(Accepted.STRINGS, "utf8_slice_codeunits", "characters"),
                slice(Accepted.BINARIES, "binary_slice", "bytes"),
                replace(Accepted.STRINGS, "utf8_replace_slice", "characters", Encoding.UTF8),
                replace(Accepted.BOTH, "binary_replace_slice", "bytes", Encoding.BYTES),
                Accepted.STRINGS.define("utf8_reverse", "The characters in reverse order.", Slices::reverse),
                Accepted.BINARIES.define("binary_reverse", "The bytes in reverse order.", Slices::reverse));
    }

    private static Definition slice(Accepted accepted, String name, String units) {
        String summary = "The " + units + " from `start` up to `stop`. A negative position counts from the end.";
        return accepted.define(name, summary, Slices::slice)
                .required("start", Long.class)
                .optional("stop", Long.class)
                .option("step", 1L);
    }

    private static Definition replace(Accepted accepted, String name, String units, Encoding unit) {
        String summary = "With `replacement` in place of the " + units + " from `start` up to `stop`.";
        return accepted.define(name, summary, (options, type) -> replace(options, type, unit))
                .required("start", Long.class)
                .required("stop", Long.class)
                .required("replacement", Object.class);
    }

    private static Kernel slice(Options options, DataType type) {
        long step = index(options, "step");
        if (step == 0) {
            throw new ArgumentException("it must not be 0").at("option step");
        }
        long first = index(options, "start");
        long stop = options.find("stop") == null ? Long.signum(step) * FAR : index(options, "stop");
        // Backwards, a position names the far end of its character.
        long low = step > 0 ? first : after(stop);
        long high = step > 0 ? stop : after(first);
        Encoding unit = Encoding.of(type);
        DataType result = type instanceof FixedSizeBinaryType(int size)
                ? Types.fixedSizeBinary((int) Math.ceilDiv(covered(size, low, high), Math.abs(step)))
                : type;
        if (unit == Encoding.BYTES && step == 1) {
            return Kernels.edit(result, (_, _) -> (bytes, start, end, out, at) -> {
                long from = start + Positions.clamped(end - start, low);
                return out.copy(at, bytes, from, Math.max(from, start + Positions.clamped(end - start, high)));
            });
        }
        return Kernels.edit(result, (text, scratch) -> {
            Positions positions = Positions.of(unit, text, scratch);
            if (step != 1) {
                return stepping(low, high, step, positions);
            }
            return (_, start, end, out, at) -> {
                if (out instanceof Room.Quick && !positions.isQuick(start, end)) {
                    return Room.TOO_MUCH;
                }
                long from = positions.find(out instanceof Room.Quick, start, end, low);
                long to = positions.find(out instanceof Room.Quick, start, end, high);
                return out.copy(at, text.bytes(), from, Math.max(from, to));
            };
        });
    }

    private static Edit stepping(long low, long high, long step, Positions positions) {
        return (bytes, start, end, out, at) -> {
            long from = positions.find(false, start, end, low);
            long to = Math.max(from, positions.find(false, start, end, high));
            if (!positions.areBytes(from, to)) {
                return stepOverCharacters(bytes, from, to, step, out, at);
            }
            long count = Math.ceilDiv(to - from, Math.abs(step));
            long first = step > 0 ? from : to - 1;
            for (long done = 0; done < count && out.holds(at + count); done++) {
                out.bytes().setByte(at + done, bytes.getByte(first + done * step));
            }
            return at + count;
        };
    }

    private static long stepOverCharacters(Buffer bytes, long from, long to, long step, Room out, long position) {
        long size = position;
        for (long edge = step > 0 ? from : to; edge != (step > 0 ? to : from); ) {
            long at = step > 0 ? edge : Characters.previous(bytes, from, edge);
            size = out.copy(size, bytes, at, Encoding.UTF8.next(bytes, at, to));
            edge = step > 0 ? Characters.forward(bytes, edge, to, step) : Characters.back(bytes, from, edge, -step);
        }
        return size;
    }

    private static Kernel replace(Options options, DataType type, Encoding unit) {
        long low = index(options, "start");
        long high = index(options, "stop");
        Snippet replacement = Snippet.of(options, "replacement", type);

        DataType result = type instanceof FixedSizeBinaryType(int size)
                ? Types.fixedSizeBinary(Math.toIntExact(size - covered(size, low, high) + replacement.length()))
                : type;
        if (unit == Encoding.BYTES) {
            return Kernels.edit(result, (_, _) -> replacingBytes(low, high, replacement, type instanceof StringType));
        }
        return Kernels.edit(result, (text, scratch) -> {
            Positions positions = Positions.of(unit, text, scratch);
            return (bytes, start, end, out, at) -> {
                if (out instanceof Room.Quick && !positions.isQuick(start, end)) {
                    return Room.TOO_MUCH;
                }
                long from = positions.find(out instanceof Room.Quick, start, end, low);
                long to = Math.max(from, positions.find(out instanceof Room.Quick, start, end, high));
                return out.copy(out.put(out.copy(at, bytes, start, from), replacement), bytes, to, end);
            };
        });
    }

    private static Edit replacingBytes(long low, long high, Snippet replacement, boolean inString) {
        return (bytes, start, end, out, at) -> {
            long from = start + Positions.clamped(end - start, low);
            long to = Math.max(from, start + Positions.clamped(end - start, high));
            if (inString && (isInside(bytes, from, end) || isInside(bytes, to, end))) {
                throw new ValueException("the slice cuts a character; utf8_replace_slice counts whole ones");
            }
            return out.copy(out.put(out.copy(at, bytes, start, from), replacement), bytes, to, end);
        };
    }

    private static Kernel reverse(Options options, DataType type) {
        return Kernels.edit(type, (text, scratch) -> {
            if (!(type instanceof StringType)) {
                return Slices::reverseBytes;
            }
            Marks leads = Marks.of(Needle.LEAD, text, scratch);
            return (bytes, start, end, out, at) -> {
                long after = reverseBytes(bytes, start, end, out, at);
                if (leads.any(start, end) != 0 && out.holds(after)) {
                    restoreCharacters(bytes, start, end, leads, out.bytes(), at + end);
                }
                return after;
            };
        });
    }

    private static long reverseBytes(Buffer bytes, long start, long end, Room out, long at) {
        long after = at + end - start;
        if (end - start <= Room.BLOCK && end >= Room.BLOCK && out.holds(after)) {
            Buffer room = out.bytes();
            room.setLongAt(at, Long.reverseBytes(bytes.longAt(end - 8)));
            room.setLongAt(at + 8, Long.reverseBytes(bytes.longAt(end - 16)));
            room.setLongAt(at + 16, Long.reverseBytes(bytes.longAt(end - 24)));
            room.setLongAt(at + 24, Long.reverseBytes(bytes.longAt(end - 32)));
        } else if (out instanceof Room.Quick) {
            return Room.TOO_MUCH;
        } else if (out.holds(after)) {
            for (long done = 0; done < end - start; done += Long.BYTES) {
                out.bytes().setLongAt(at + done, Long.reverseBytes(Characters.wordBefore(bytes, end - done)));
            }
        }
        return after;
    }

    /// Puts the bytes of each longer character back in order. A position and its image add up to `mirror`.
    private static void restoreCharacters(Buffer bytes, long start, long end, Marks leads, Buffer room, long mirror) {
        for (long first = start; first < end; first += Marks.WINDOW) {
            for (long left = leads.window(first, Math.min(Marks.WINDOW, end - first)); left != 0; left &= left - 1) {
                long at = first + Long.numberOfTrailingZeros(left);
                int word = (int) Characters.word(bytes, at);
                long target = mirror - at - 2;
                if (!Characters.startsPair(word)) {
                    int size = Characters.size(word);
                    target -= size - 2;
                    room.setByte(target + 2, (byte) (word >> 16));
                    room.setByte(target + size - 1, (byte) (word >> ((size - 1) * Byte.SIZE)));
                }
                room.setByte(target, (byte) word);
                room.setByte(target + 1, (byte) (word >> Byte.SIZE));
            }
        }
    }

    private static long covered(long length, long low, long high) {
        return Math.max(0, Positions.clamped(length, high) - Positions.clamped(length, low));
    }

    private static boolean isInside(Buffer bytes, long at, long end) {
        return at < end && Characters.isContinuation(bytes.getByte(at));
    }

    private static long index(Options options, String name) {
        return Math.clamp(options.integer(name), -FAR, FAR);
    }

    private static long after(long index) {
        return index == -1 ? FAR : index + 1;
    }
}
