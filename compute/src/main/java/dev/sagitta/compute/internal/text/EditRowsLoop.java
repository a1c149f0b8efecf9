package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.text.scan.Room;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class EditRowsLoop implements EditRows {
    private static final boolean QUICK =
            Shape.constants(MethodHandles.lookup(), Spec.class).quick();

    @Override
    public long edit(Strings text, Bitmap valid, Edit edit, long from, long to, StringsWriter out) {
        Buffer bytes = text.bytes();
        Room room = QUICK ? new Room.Quick(out.bytes()) : new Room.Full(out.bytes());
        Buffer ends = out.nextEnds(to - from);
        int width = out.width();
        long at = out.size();
        int done = 0;
        try {
            for (long start = text.start(from); done < (int) (to - from); done++) {
                long end = text.start(from + done + 1);
                at = valid.get(from + done) ? edit.write(bytes, start, end, room, at) : at;
                if (!room.holds(at)) {
                    break;
                }
                store(ends, width, done, at);
                start = end;
            }
        } finally {
            out.addValues(done);
        }
        return at;
    }

    @Override
    public long write(Bitmap valid, Edit.ByRow edit, long from, long to, StringsWriter out) {
        Room room = QUICK ? new Room.Quick(out.bytes()) : new Room.Full(out.bytes());
        Buffer ends = out.nextEnds(to - from);
        int width = out.width();
        long at = out.size();
        int done = 0;
        try {
            for (; done < (int) (to - from); done++) {
                at = valid.get(from + done) ? edit.write(from + done, room, at) : at;
                if (!room.holds(at)) {
                    break;
                }
                store(ends, width, done, at);
            }
        } finally {
            out.addValues(done);
        }
        return at;
    }

    private static void store(Buffer integers, int width, long index, long value) {
        if (width == Integer.BYTES) {
            integers.setInt(index, (int) value);
        } else {
            integers.setLong(index, value);
        }
    }
}
