package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.text.scan.Characters;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.compute.internal.text.scan.Needle;
import dev.sagitta.compute.internal.text.search.Encoding;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
        Edit contiguous = (bytes, start, end, out) -> {
            long from = position(unit, bytes, start, end, low);
            out.append(bytes, from, Math.max(from, position(unit, bytes, start, end, high)));
        };
        Edit stepping = (bytes, start, end, out) -> step(
                unit,
                bytes,
                position(unit, bytes, start, end, low),
                position(unit, bytes, start, end, high),
                step,
                out);
        return Kernels.edit(result, (_, _) -> step == 1 ? contiguous : stepping);
    }

    private static void step(Encoding unit, Buffer bytes, long from, long to, long step, StringsWriter out) {
        Buffer room = out.reserve(Math.max(0, to - from));
        long size = out.size();
        long skipped = 0;
        for (long low = from, high = to; low < high; skipped = skipped == 0 ? Math.abs(step) - 1 : skipped - 1) {
            long at = step > 0 ? low : unit.previous(bytes, low, high);
            long length = (step > 0 ? unit.next(bytes, low, high) : high) - at;
            room.setLongAt(size, Characters.word(bytes, at));
            size += skipped == 0 ? length : 0;
            low += step > 0 ? length : 0;
            high -= step > 0 ? 0 : length;
        }
        out.setSize(size);
    }

    private static Kernel replace(Options options, DataType type, Encoding unit) {
        long low = index(options, "start");
        long high = index(options, "stop");
        Snippet replacement = Snippet.of(options, "replacement", type);
        boolean mayCut = unit == Encoding.BYTES && type instanceof StringType;
        DataType result = type instanceof FixedSizeBinaryType(int size)
                ? Types.fixedSizeBinary(Math.toIntExact(size - covered(size, low, high) + replacement.length()))
                : type;
        return Kernels.edit(result, (_, _) -> (bytes, start, end, out) -> {
            long from = position(unit, bytes, start, end, low);
            long to = Math.max(from, position(unit, bytes, start, end, high));
            if (mayCut && (isInside(bytes, from, end) || isInside(bytes, to, end))) {
                throw new ValueException("the slice cuts a character; utf8_replace_slice counts whole ones");
            }
            out.append(bytes, start, from);
            out.append(replacement);
            out.append(bytes, to, end);
        });
    }

    private static Kernel reverse(Options options, DataType type) {
        boolean characters = type instanceof StringType;
        return Kernels.writing(type, (work, text, out, scratch) -> {
            Marks leads = characters ? Marks.of(Needle.LEAD, text, scratch) : null;
            Kernels.edit(work, text, (bytes, start, end, _) -> reverse(bytes, start, end, leads, out), out);
        });
    }

    /// Reverses the bytes, and then puts those of each longer character back in order.
    private static void reverse(Buffer bytes, long start, long end, @Nullable Marks leads, StringsWriter out) {
        Buffer room = out.reserve(end - start);
        long mirror = out.size() + end;
        for (long at = end; at > start; at -= Long.BYTES) {
            room.setLongAt(mirror - at, Long.reverseBytes(Characters.wordBefore(bytes, at)));
        }
        for (long at = start; leads != null && (at = leads.next(at, end)) < end; ) {
            long after = Encoding.UTF8.next(bytes, at, end);
            for (long target = mirror - after; at < after; ) {
                room.setByte(target++, bytes.getByte(at++));
            }
        }
        out.setSize(mirror - start);
    }

    private static long position(Encoding unit, Buffer bytes, long start, long end, long index) {
        if (unit == Encoding.BYTES) {
            return start + clamped(end - start, index);
        }
        return index >= 0 ? Characters.forward(bytes, start, end, index) : Characters.back(bytes, start, end, -index);
    }

    private static long clamped(long length, long index) {
        return index >= 0 ? Math.min(length, index) : Math.max(0, length + index);
    }

    private static long covered(long length, long low, long high) {
        return Math.max(0, clamped(length, high) - clamped(length, low));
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
