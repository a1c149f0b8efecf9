package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The three ways in which tokens are made of other tokens.
final class Weave {
    private static final Shape<Boolean, Copying> LOOP =
            new Shape<>(MethodHandles.lookup(), "CopyingLoop", Copying.class);

    private Weave() {}

    /// For each row, the first literal, the first column's token, the second literal, and so on to the last literal.
    static Tokens rows(int count, List<Tokens> columns, List<String> literals, Scope scope) {
        List<String> withQuotes = new ArrayList<>(literals);
        long size = 0;
        for (int index = 0; index < columns.size(); index++) {
            size += columns.get(index).size();
            if (columns.get(index).quoted()) {
                withQuotes.set(index, withQuotes.get(index) + '"');
                withQuotes.set(index + 1, '"' + withQuotes.get(index + 1));
            }
        }
        Tokens between = Tokens.of(withQuotes, scope);
        Tokens out = Tokens.allocate(count, size + (long) count * between.size(), scope);
        Tokens[] all = columns.toArray(Tokens[]::new);
        Copying loop = loop();
        Strides.forEach(loop, count, (from, to) -> loop.weave(all, between, (int) from, (int) to, out));
        return out;
    }

    /// Each token in the frame whose number is its byte among `choices`.
    static Tokens framed(Tokens tokens, Buffer choices, List<Frame> frames, Scope scope) {
        Tokens sides = Tokens.of(
                frames.stream()
                        .flatMap(frame -> Stream.of(frame.before(), frame.after()))
                        .toList(),
                scope);
        int[] cuts = frames.stream().mapToInt(Frame::cut).toArray();
        int most = 0;
        for (int frame = 0; frame < cuts.length; frame++) {
            most = Math.max(most, sides.size(2 * frame) + sides.size(2 * frame + 1));
        }
        Tokens out = Tokens.allocate(tokens.count(), tokens.size() + (long) most * tokens.count(), scope);
        Copying loop = loop();
        Strides.forEach(
                loop,
                tokens.count(),
                (from, to) -> loop.frame(tokens, choices, sides, cuts, (int) from, (int) to, out));
        return out;
    }

    /// Each token in one frame or, if its row is null, in the other.
    static Tokens framed(Tokens tokens, Bitmap valid, Frame ofValue, Frame ofNull, Scope scope) {
        int count = tokens.count();
        Buffer choices = scope.allocate(count + (long) Long.BYTES);
        for (long row = 0; row < count; row += Long.BYTES) {
            choices.setLongAt(row, Long.expand(valid.word(row), Ascii.EACH_BYTE));
        }
        return framed(tokens, choices, List.of(ofNull, ofValue), scope);
    }

    /// The tokens with an escape in place of each marked byte.
    ///
    /// @param escapes for each ASCII byte, up to seven bytes from the lowest on, and their number in the highest
    static Tokens escaped(Tokens tokens, Marks marks, long[] escapes, Scope scope) {
        long count = marks.count(0, tokens.size());
        if (count == 0) {
            return tokens;
        }
        long longest = Arrays.stream(escapes).max().orElseThrow() >>> Copying.LENGTH_SHIFT;
        Tokens out = Tokens.allocate(tokens.count(), tokens.size() + count * (longest - 1), scope);
        Copying loop = loop();
        Strides.forEach(
                loop, tokens.count(), (from, to) -> loop.escape(tokens, marks, escapes, (int) from, (int) to, out));
        return out;
    }

    /// The table that [#escaped] takes.
    static long[] escapes(IntFunction<String> ofAscii) {
        return IntStream.range(0, 0x80)
                .mapToObj(ofAscii)
                .mapToLong(escape -> ByteBuffer.wrap(Arrays.copyOf(Ascii.bytes(escape), Long.BYTES))
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .getLong()
                        | ((long) escape.length() << Copying.LENGTH_SHIFT))
                .toArray();
    }

    private static Copying loop() {
        return LOOP.of(Lanes.useMasks(Lane.signed(1)));
    }
}
