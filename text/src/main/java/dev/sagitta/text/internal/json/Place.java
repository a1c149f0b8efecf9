package dev.sagitta.text.internal.json;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.text.internal.infer.Node;
import dev.sagitta.text.internal.infer.Outline;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.values.Cells;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// The values that a block has at one place in its records. A slot that gets none is null.
final class Place implements Node {
    /// A type may be 64 deep, and some formats add levels of their own.
    private static final int MOST_DEPTH = 30;

    private static final int FIRST_SLOTS = 32;
    private static final int GROWTH = 4;

    /// Its key as it was first written: where, how long with its quotes, and its first two words.
    int keyAt;

    int keyLength;
    long keyWord;
    long keyMask;
    long secondWord;
    long secondMask;

    /// The field that came first in its last object, and the one that followed it in its parent's.
    @Nullable
    Place first;

    @Nullable
    Place next;

    final List<Place> members = new ArrayList<>();
    /// How many slots there are up to the last that has a value, or a `null`.
    int count;

    boolean escaped;
    boolean wanted = true;

    private final Block block;
    private final @Nullable Outline known;
    private final int depth;
    private final SequencedMap<String, Place> byName = new LinkedHashMap<>();
    // Whether its objects and lists are only checked.
    private boolean opaque;
    private int kinds;
    private Buffer starts = Buffer.EMPTY;
    private Buffer ends = Buffer.EMPTY;
    // For each slot with a list, how many items there are up to its end.
    private Buffer reaches = Buffer.EMPTY;
    private @Nullable Place keys;
    private @Nullable Place values;

    Place(Block block, @Nullable Outline known, int depth) {
        this.block = block;
        this.known = known;
        this.depth = depth;
        this.opaque = known instanceof Outline.Json
                || ((known != null && known.isGiven()) ? known instanceof Outline.Leaf : depth > MOST_DEPTH);
    }

    boolean isOpaque() {
        return opaque;
    }

    boolean isMap() {
        return known instanceof Outline.Items items && items.keys() != null;
    }

    void set(int slot, int start, int end, int kind) {
        if (slot >= starts.size() / Integer.BYTES) {
            grow(slot + 1);
        }
        starts.setInt(slot, start);
        ends.setInt(slot, end);
        kinds |= kind;
        count = slot + 1;
    }

    /// After [#set], for a list or a map.
    void endItems(int slot) {
        if (reaches.size() < starts.size()) {
            reaches = larger(reaches, starts.size());
        }
        reaches.setInt(slot, values().count);
    }

    Place values() {
        if (values == null) {
            values = new Place(block, known instanceof Outline.Items items ? items.values() : null, depth + 1);
        }
        return values;
    }

    Place keys() {
        if (keys == null) {
            keys = new Place(block, null, depth + 1);
        }
        return keys;
    }

    @Nullable
    Place member(String name) {
        return byName.get(name);
    }

    /// A field whose key is first seen at `at`. With too many, this place keeps its objects as text.
    Place addMember(String name, int at, int length, @Nullable Outline outline, boolean isWanted) {
        Place member = new Place(block, outline, depth + 1);
        member.keyAt = at;
        member.keyLength = length;
        member.keyMask = Bitmap.lowBits(length * (long) Byte.SIZE);
        member.keyWord = block.text.longAt(at) & member.keyMask;
        member.secondMask = length <= Long.BYTES ? 0 : Bitmap.lowBits((length - Long.BYTES) * (long) Byte.SIZE);
        member.secondWord = block.text.longAt(at + (long) Long.BYTES) & member.secondMask;
        member.wanted = isWanted && !opaque;
        members.add(member);
        byName.put(name, member);
        opaque |= depth > 0 && members.size() > Outline.MOST_FIELDS && (known == null || !known.isGiven());
        return member;
    }

    @Nullable
    Outline knownMember(String name) {
        return known instanceof Outline.Fields struct ? struct.fields().get(name) : null;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public int kinds() {
        return kinds;
    }

    @Override
    public int position(int row) {
        return starts.getInt(row);
    }

    @Override
    public Cells cells() {
        if (starts.size() < (long) count * Integer.BYTES) {
            grow(count);
        }
        if (!escaped) {
            return new Cells(block.text, starts, ends, count, kinds);
        }
        Cells plain = copy();
        for (int row = 0; row < count; row++) {
            if (block.marks().hasOther(plain.start(row), plain.end(row)) && plain.kind(row) == Cells.STRING) {
                int start = block.openAnnex();
                int end = Strings.unescape(block.text, plain.start(row), plain.end(row), start);
                block.closeAnnex(end);
                plain.set(row, start, end);
            }
        }
        return plain;
    }

    @Override
    public Cells json() {
        Cells whole = copy();
        for (int row = 0; row < count; row++) {
            if (!whole.isNull(row) && whole.kind(row) == Cells.STRING) {
                whole.set(row, whole.start(row) - 1, whole.end(row) + 1);
            }
        }
        return whole;
    }

    @Override
    public @Nullable SequencedMap<String, Node> fields() {
        SequencedMap<String, Node> fields = new LinkedHashMap<>();
        byName.forEach((name, member) -> {
            member.count = count;
            if (member.wanted) {
                fields.put(name, member);
            }
        });
        return opaque || isMap() ? null : fields;
    }

    @Override
    public @Nullable Items items() {
        if (opaque) {
            return null;
        }
        Buffer offsets = block.scope.allocate(count + 1L, Integer.BYTES);
        int reach = 0;
        offsets.setInt(0, 0);
        for (int slot = 0; slot < count; slot++) {
            reach = slot < reaches.size() / Integer.BYTES ? Math.max(reach, reaches.getInt(slot)) : reach;
            offsets.setInt(slot + 1L, reach);
        }
        return new Items(offsets, isMap() ? keys() : null, values());
    }

    private Cells copy() {
        long bytes = (long) count * Integer.BYTES;
        return new Cells(block.text, larger(starts, bytes), larger(ends, bytes), count, kinds);
    }

    private void grow(int slots) {
        long bytes = Math.max(Math.max(slots, FIRST_SLOTS) * (long) Integer.BYTES, GROWTH * starts.size());
        starts = larger(starts, bytes);
        ends = larger(ends, bytes);
    }

    private Buffer larger(Buffer old, long bytes) {
        Buffer fresh = block.scope.allocate(bytes);
        long kept = Math.min(old.size(), bytes);
        old.copyTo(0, fresh, 0, kept);
        fresh.from(kept).zeroed();
        return fresh;
    }
}
