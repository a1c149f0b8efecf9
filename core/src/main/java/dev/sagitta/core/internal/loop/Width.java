package dev.sagitta.core.internal.loop;

import dev.sagitta.core.internal.memory.Buffer;

/// Reads and writes signed integers of one width, for a loop in which that width is a constant.
///
/// The JIT inlines a call only if the branch that holds it is taken often, counted over the whole program. So in
/// [Buffer#getSigned], a width that the program has seldom used stays a call. Here no call stands in a branch.
public enum Width {
    ONE {
        @Override
        public long get(Buffer values, long index) {
            return values.getByte(index);
        }

        @Override
        public void set(Buffer values, long index, long value) {
            values.setByte(index, (byte) value);
        }
    },
    TWO {
        @Override
        public long get(Buffer values, long index) {
            return values.getShort(index);
        }

        @Override
        public void set(Buffer values, long index, long value) {
            values.setShort(index, (short) value);
        }
    },
    FOUR {
        @Override
        public long get(Buffer values, long index) {
            return values.getInt(index);
        }

        @Override
        public void set(Buffer values, long index, long value) {
            values.setInt(index, (int) value);
        }
    },
    EIGHT {
        @Override
        public long get(Buffer values, long index) {
            return values.getLong(index);
        }

        @Override
        public void set(Buffer values, long index, long value) {
            values.setLong(index, value);
        }
    };

    public static Width of(int bytes) {
        return bytes == 8 ? EIGHT : bytes == 4 ? FOUR : bytes == 2 ? TWO : ONE;
    }

    public abstract long get(Buffer values, long index);

    /// Stores the low bytes of `value`.
    public abstract void set(Buffer values, long index, long value);
}
