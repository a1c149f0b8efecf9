package dev.sagitta.compute.internal.cast;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Reads a minus, digits and a point, each lane as the scalar parsers read one word.
final class VectorNumerals implements NumeralLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final int WIDTH = SPEC.width();
    private static final boolean VIEWS = WIDTH == Views.WIDTH;
    private static final int TO_WIDTH = SPEC.to().width();
    private static final boolean TO_FLOAT = SPEC.to().isFloat();
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final long LANES = LONGS.length();
    private static final int BYTES = LONGS.vectorByteSize();
    private static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED;
    private static final Lane WIDE = new Lane(SPEC.to().kind(), Long.BYTES);
    private static final VectorSpecies<Object> OFFSETS =
            Species.feeding(Lane.signed(Math.min(WIDTH, Long.BYTES)), Species.of(WIDE));
    private static final VectorSpecies<Object> TO = Species.feeding(SPEC.to(), Species.of(WIDE));
    private static final VectorOperators.Conversion<Object, Object> NARROW = Species.widening(WIDE, SPEC.to());
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long BIAS_BITS = Double.doubleToRawLongBits(Species.INTEGER_BIAS);

    @Override
    public void gather(Buffer offsets, Buffer text, Buffer words, Buffer marks, long from, long to) {
        for (long row = from; row < to; row++) {
            if (VIEWS) {
                words.setLong(row, offsets.longAt(row * WIDTH + Integer.BYTES));
                marks.setLong(row, Views.length(offsets, row));
            } else {
                words.setLong(row, text.longAt(offsets.getSigned(row, WIDTH)));
            }
        }
    }

    @Override
    public void align(Buffer offsets, Buffer words, Buffer marks, Buffer left, long from, long to) {
        for (long row = from; row < to; row += LANES) {
            long offsetsAt = VIEWS ? 0 : offsets.at(row * WIDTH, (LANES + 1) * WIDTH);
            long wordsAt = words.at(row * Long.BYTES, BYTES);
            long marksAt = marks.at(row * Long.BYTES, BYTES);
            long leftAt = left.at((row >> 6) * Long.BYTES, Long.BYTES);
            Vector<?> sizes = VIEWS
                    ? LongVector.fromMemorySegment(LONGS, Buffer.ALL, marksAt, ORDER)
                    : OFFSETS.fromMemorySegment(Buffer.ALL, offsetsAt + WIDTH, ORDER)
                            .sub(OFFSETS.fromMemorySegment(Buffer.ALL, offsetsAt, ORDER));
            LongVector length = (LongVector)
                    (WIDTH >= Long.BYTES ? sizes : ((IntVector) sizes).convertShape(VectorOperators.I2L, LONGS, 0));
            LongVector text = LongVector.fromMemorySegment(LONGS, Buffer.ALL, wordsAt, ORDER);
            // A minus becomes a leading zero.
            LongVector minus = text.and(0xFF).lanewise(XOR, '-').sub(1).lanewise(LSHR, Long.SIZE - 1);
            LongVector word = text.add(minus.lanewise(LSHL, 1).or(minus))
                    .lanewise(XOR, '0' * EACH_BYTE)
                    .lanewise(LSHL, length.neg().lanewise(LSHL, 3));
            LongVector others =
                    word.add(0x76 * EACH_BYTE).or(word).lanewise(LSHR, 7).and(EACH_BYTE);
            LongVector wrong = others;
            LongVector digits = length.sub(minus);
            if (TO_FLOAT) {
                LongVector pointed = others.neg().lanewise(LSHR, Long.SIZE - 1);
                LongVector rest = word.lanewise(XOR, others.mul('.' ^ '0'));
                LongVector earlier = others.sub(pointed);
                wrong = rest.and(others.lanewise(LSHL, Byte.SIZE).sub(others)).or(earlier.and(others));
                digits = digits.sub(pointed);
                // The digits before the point move one along, over it.
                LongVector before = rest.and(earlier);
                word = rest.sub(before).add(before.lanewise(LSHL, Byte.SIZE));
            }
            word.intoMemorySegment(Buffer.ALL, wordsAt, ORDER);
            others.or(minus.lanewise(LSHL, Long.SIZE - 1)).intoMemorySegment(Buffer.ALL, marksAt, ORDER);
            long sound = wrong.eq(0)
                    .and(length.lt(Long.BYTES + 1))
                    .and(digits.compare(VectorOperators.GT, 0))
                    .toLong();
            Buffer.ALL.set(WORD, leftAt, Buffer.ALL.get(WORD, leftAt) & ~(sound << row));
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public void convert(Buffer words, Buffer marks, Buffer out, long from, long to) {
        for (long row = from; row < to; row += LANES) {
            long outAt = out.at(row * TO_WIDTH, LANES * TO_WIDTH);
            LongVector mark = LongVector.fromMemorySegment(LONGS, Buffer.ALL, marks.at(row * Long.BYTES, BYTES), ORDER);
            LongVector magnitude =
                    value(LongVector.fromMemorySegment(LONGS, Buffer.ALL, words.at(row * Long.BYTES, BYTES), ORDER));
            Vector<?> result;
            if (TO_FLOAT) {
                // A 1 in the place of the point is the power of ten to divide by.
                LongVector power = value(mark.and(Long.MAX_VALUE)).max(1);
                result = magnitude
                        .or(BIAS_BITS)
                        .reinterpretAsDoubles()
                        .sub(Species.INTEGER_BIAS)
                        .div(power.or(BIAS_BITS).reinterpretAsDoubles().sub(Species.INTEGER_BIAS))
                        .reinterpretAsLongs()
                        .or(mark.and(Long.MIN_VALUE))
                        .reinterpretAsDoubles();
            } else {
                LongVector minus = mark.lanewise(LSHR, Long.SIZE - 1);
                result = magnitude.lanewise(XOR, minus.neg()).add(minus);
            }
            (TO_WIDTH == Long.BYTES ? result : ((Vector<Object>) result).convertShape(NARROW, TO, 0))
                    .intoMemorySegment(Buffer.ALL, outAt, ORDER);
        }
    }

    private static LongVector value(LongVector digits) {
        LongVector pairs = digits.mul(10 * 256 + 1).lanewise(LSHR, 8).and(0x00FF00FF00FF00FFL);
        LongVector fours = pairs.mul(100 * 65_536 + 1).lanewise(LSHR, 16).and(0x0000FFFF0000FFFFL);
        return fours.mul(10_000 * (1L << 32) + 1).lanewise(LSHR, 32);
    }
}
