package dev.sagitta.array;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.DataType;
import dev.sagitta.type.MapType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Builds lists of any kind, and maps. Append a whole list as an object, or its elements without boxing:
///
/// ```java
/// ListBuilder<ListArray> lists = ListArray.builder(Types.int32());
/// IntegerBuilder<?> elements = lists.elements().asIntegers();
/// elements.append(1).append(2);
/// lists.endList();
/// ```
public final class ListBuilder<A extends Array> extends ArrayBuilder<A> {
    private final Layout layout;
    private final ArrayBuilder<?> elements;
    private final @Nullable GrowingOffsets offsets;
    private final @Nullable GrowingBuffer sizes;

    ListBuilder(DataType type) {
        super(type);
        layout = Layout.of(type);
        elements = addChild(type.children().getFirst());
        offsets = layout.kind() == Layout.Kind.FIXED_LIST ? null : new GrowingOffsets(addBuffer(), layout);
        sizes = layout.kind() == Layout.Kind.LIST_VIEW ? addBuffer() : null;
    }

    /// The builder of the elements; for a map, of its key and value structs.
    public ArrayBuilder<?> elements() {
        return elements;
    }

    /// Appends one list of the elements that were appended since the last. If they do not fit, they are dropped.
    public ListBuilder<A> endList() {
        checkOpen();
        allOrNothing(this::writeEnd);
        length++;
        return this;
    }

    @Override
    void write(Object value) {
        checkEnded();
        switch (value) {
            case Map<?, ?> map when type instanceof MapType -> map.entrySet().forEach(elements::append);
            case Iterable<?> values -> values.forEach(elements::append);
            case Object javaArray when javaArray.getClass().isArray() -> elements.appendElements(javaArray);
            default -> throw JavaValues.wrongClass(value, type);
        }
        writeEnd();
    }

    @Override
    void writeEmpty() {
        checkEnded();
        for (int i = 0; offsets == null && i < layout.width(); i++) {
            elements.appendFiller();
        }
        writeEnd();
    }

    @Override
    void cut(long rows) {
        elements.truncate(end(rows));
        if (offsets != null) {
            offsets.truncate(rows);
        }
        if (sizes != null) {
            sizes.truncate(rows * layout.width());
        }
    }

    @Override
    void prepare() {
        checkEnded();
        if (offsets != null) {
            offsets.start();
        }
        super.prepare();
    }

    private void writeEnd() {
        long size = elements.length - end(length);
        if (offsets != null) {
            offsets.append(elements.length);
        } else if (size != layout.width()) {
            throw JavaValues.doesNotFit("a list of " + size, type);
        }
        if (sizes != null) {
            sizes.append(size, layout.width());
        }
    }

    private long end(long rows) {
        return offsets == null ? rows * layout.width() : offsets.end(rows);
    }

    private void checkEnded() {
        if (elements.length != end(length)) {
            throw new ArgumentException("elements were appended, but endList was not called");
        }
    }
}
