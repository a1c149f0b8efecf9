package dev.sagitta.parquet.internal.format;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.parquet.internal.thrift.Struct;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A column or group of a file's schema.
///
/// @param physical null for a group
/// @param length the bytes of a value of fixed length
public record Element(
        String name,
        Repetition repetition,
        @Nullable Physical physical,
        int length,
        Annotation annotation,
        @Nullable Integer id,
        List<Element> children) {
    public enum Repetition {
        REQUIRED,
        OPTIONAL,
        REPEATED
    }

    public static Element group(String name, Repetition repetition, Annotation annotation, List<Element> children) {
        return new Element(name, repetition, null, 0, annotation, null, children);
    }

    public boolean isRepeated() {
        return repetition == Repetition.REPEATED;
    }

    /// The tree that a list of elements describes, depth first. A list or map takes two levels.
    static Element read(Iterator<Struct> flat, int depth) {
        if (!flat.hasNext()) {
            throw new InvalidDataException("its schema has fewer columns than it says");
        }
        if (depth > 2 * Validator.MAX_DEPTH + 1) {
            throw new InvalidDataException("its types are nested more than " + Validator.MAX_DEPTH + " deep");
        }
        Struct element = flat.next();
        List<Element> children = new ArrayList<>();
        while (children.size() < element.number(5, 0)) {
            children.add(read(flat, depth + 1));
        }
        return new Element(
                element.text(4),
                Codes.find(Repetition.values(), element.number(3, 0), "repetition"),
                children.isEmpty() && depth > 0 && element.has(1)
                        ? Codes.find(Physical.values(), element.number(1), "type")
                        : null,
                (int) element.number(2, 0),
                Annotation.read(element),
                element.number(9, -1) < 0 ? null : element.count(9),
                children);
    }

    void flatten(List<Struct> flat) {
        flat.add(annotation.addTo(new Struct()
                .with(1, physical == null ? null : Codes.of(physical))
                .with(2, physical == Physical.FIXED_LEN_BYTE_ARRAY ? length : null)
                .with(3, flat.isEmpty() ? null : Codes.of(repetition))
                .with(4, name)
                .with(5, physical == null ? children.size() : null)
                .with(9, id)));
        children.forEach(child -> child.flatten(flat));
    }
}
