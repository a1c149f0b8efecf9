package dev.sagitta.text.internal.write;

import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Field;
import dev.sagitta.type.MapType;
import dev.sagitta.type.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Structs, lists and maps as JSON. The texts of their nulls mean nothing.
final class Nesting {
    private static final Frame ARRAY = new Frame("[", 1, "]");
    private static final Frame OBJECT = new Frame("{", 1, "}");

    private Nesting() {}

    /// Refuses a struct, at any depth, that would be an object with the same key twice.
    static void requireDistinctKeys(DataType type) {
        DataType stored = type.storage();
        if (stored instanceof DictionaryType dictionary) {
            requireDistinctKeys(dictionary.values());
        } else if (stored instanceof MapType map) {
            requireDistinctKeys(map.key().type());
            requireDistinctKeys(map.value().type());
        } else {
            Set<String> names = new HashSet<>();
            for (Field field : stored.children()) {
                if (!names.add(field.name()) && stored instanceof StructType) {
                    throw new TypeException("two fields are named " + Escapes.quoted(field.name())
                            + ", and an object in JSON cannot have a key twice; rename one");
                }
                requireDistinctKeys(field.type());
            }
        }
    }

    static List<Strand> objects(ArrayData struct, Scope scope) {
        List<Field> fields = struct.type().children();
        List<Strand> strands = new ArrayList<>(List.of(new Strand.Literal("{")));
        for (int index = 0; index < fields.size(); index++) {
            strands.add(new Strand.Literal((index == 0 ? "" : ",")
                    + JsonNotation.string(fields.get(index).name())
                    + ':'));
            strands.addAll(Columns.strands(struct.field(index), JsonNotation.VALUES, scope));
        }
        strands.add(new Strand.Literal("}"));
        return strands;
    }

    /// Each element gets a comma, so that a list is a span of those with a bracket in place of its last comma.
    static List<Strand> lists(ArrayData lists, Scope scope) {
        int[] firsts = new int[(int) lists.length() + 1];
        ArrayData elements = elements(lists, firsts, scope);
        boolean isMap = lists.type() instanceof MapType;
        List<Strand> strands = new ArrayList<>();
        if (isMap) {
            strands.addAll(Columns.strands(elements.field(0), JsonNotation.KEYS, scope));
            strands.add(new Strand.Literal(":"));
        }
        strands.addAll(Columns.strands(isMap ? elements.field(1) : elements, JsonNotation.VALUES, scope));
        strands.add(new Strand.Literal(","));
        Tokens items = Weave.of(strands, (int) elements.length(), scope);
        return (isMap ? OBJECT : ARRAY).around(items.grouped(firsts, scope), Bitmap.ALL_SET, Frame.NONE, scope);
    }

    /// The elements in order, of which `firsts` gets the first of each list, and then their number.
    private static ArrayData elements(ArrayData lists, int[] firsts, Scope scope) {
        ArrayData child = lists.child(0);
        if (lists.layout().kind() != Layout.Kind.LIST_VIEW) {
            long base = lists.start(0);
            int count = Tokens.checked(lists.start(lists.length()) - base);
            for (int row = 0; row < firsts.length; row++) {
                firsts[row] = (int) (lists.start(row) - base);
            }
            return child.slice(base, count);
        }
        try (Ranges ranges = new Ranges()) {
            for (int row = 0; row < lists.length(); row++) {
                ranges.add(0, lists.start(row), lists.isValid(row) ? lists.size(row) : 0);
                firsts[row + 1] = Tokens.checked(ranges.rows());
            }
            return Gather.copy(child.type(), List.of(child), ranges, scope);
        }
    }
}
