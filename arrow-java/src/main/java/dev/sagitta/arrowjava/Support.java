package dev.sagitta.arrowjava;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import dev.sagitta.type.UnionType;
import java.util.List;
import java.util.Locale;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/// Refuses, by name, what Arrow Java would misread or fail on halfway.
final class Support {
    private Support() {}

    static void requireTypes(Schema schema, boolean hasDictionaries) {
        for (Field field : schema.fields()) {
            try {
                require(field.type(), hasDictionaries);
            } catch (SagittaException e) {
                throw e.at("column \"" + field.name() + "\"");
            }
        }
    }

    static void requireDictionaries(
            List<org.apache.arrow.vector.types.pojo.Field> fields, @Nullable DictionaryProvider dictionaries) {
        for (var field : fields) {
            var encoding = field.getDictionary();
            if (encoding != null && (dictionaries == null || dictionaries.lookup(encoding.getId()) == null)) {
                throw new ArgumentException(
                        "pass the DictionaryProvider that holds the dictionary of \"" + field.getName() + "\"");
            }
            requireDictionaries(field.getChildren(), dictionaries);
        }
    }

    /// Arrow Java finds the children of a union by ids and names of its own, whatever the type says.
    @SuppressWarnings("EnumOrdinal") // Its ids are those ordinals.
    static void requireUnions(List<org.apache.arrow.vector.types.pojo.Field> fields) {
        for (var field : fields) {
            var children = field.getChildren();
            for (int index = 0; field.getType() instanceof ArrowType.Union union && index < children.size(); index++) {
                var child = children.get(index);
                MinorType kind = org.apache.arrow.vector.types.Types.getMinorTypeForArrowType(child.getType());
                boolean dense = union.getMode() == UnionMode.Dense;
                int id = dense ? index : kind.ordinal();
                String name = dense ? child.getName() : kind.name().toLowerCase(Locale.ROOT);
                if (union.getTypeIds()[index] != id || !child.getName().equals(name)) {
                    throw new TypeException(
                            "in the union \"%s\", Arrow Java needs \"%s\" to have the id %d and the name \"%s\""
                                    .formatted(field.getName(), child.getName(), id, name));
                }
            }
            requireUnions(children);
        }
    }

    private static void require(DataType type, boolean hasDictionaries) {
        switch (type.storage()) {
            case DecimalType decimal
            when decimal.bits() < 128 ->
                throw new TypeException("Arrow Java has no " + type + "; cast it to decimal128");
            case StructType struct
            when struct.fields().stream().map(Field::name).distinct().count()
                    < struct.fields().size() ->
                throw new TypeException("Arrow Java keeps only one of the fields that share a name in " + type);
            case DictionaryType _
            when !hasDictionaries ->
                throw new ArgumentException("pass a CDataDictionaryProvider, to receive the dictionary");
            case DictionaryType dictionary
            when hasUnion(dictionary.values()) ->
                throw new TypeException("Arrow Java misreads a union inside a dictionary; decode it first");
            case DictionaryType dictionary -> require(dictionary.values(), true);
            default -> type.children().forEach(child -> require(child.type(), hasDictionaries));
        }
    }

    private static boolean hasUnion(DataType type) {
        return type.storage() instanceof UnionType
                || type.children().stream().anyMatch(child -> hasUnion(child.type()));
    }
}
