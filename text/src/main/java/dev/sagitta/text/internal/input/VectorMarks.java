package dev.sagitta.text.internal.input;

import dev.sagitta.core.internal.memory.Buffer;
import java.nio.ByteOrder;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

final class VectorMarks implements MarkLoop {
    private static final VectorSpecies<Byte> BYTES =
            ByteVector.SPECIES_PREFERRED.length() >= Long.SIZE ? ByteVector.SPECIES_512 : ByteVector.SPECIES_256;
    private static final int LANES = BYTES.length();
    private static final int WIDTH = LANES / Byte.SIZE;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    @Override
    public void mark(Buffer text, Marks marks, long from, long to) {
        Buffer quotes = marks.quotes();
        Buffer others = marks.others();
        Buffer feeds = marks.feeds();
        Buffer returns = marks.returns();
        byte other = marks.other();
        for (long index = from / LANES; index < to / LANES; index++) {
            ByteVector bytes = ByteVector.fromMemorySegment(BYTES, Buffer.ALL, text.at(index * LANES, LANES), ORDER);
            quotes.set(index, WIDTH, bytes.eq((byte) '"').toLong());
            others.set(index, WIDTH, bytes.eq(other).toLong());
            feeds.set(index, WIDTH, bytes.eq((byte) '\n').toLong());
            returns.set(index, WIDTH, bytes.eq((byte) '\r').toLong());
        }
    }
}
