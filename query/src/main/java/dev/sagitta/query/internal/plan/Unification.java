package dev.sagitta.query.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import dev.sagitta.core.TypeException;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Finds one schema for several inputs. Columns go by name, in order of first appearance.
public final class Unification {
    private final Map<String, Field> fields = new LinkedHashMap<>();
    // For each column, the input that gave it its type so far.
    private final Map<String, String> origins = new HashMap<>();
    private @Nullable Metadata metadata;

    /// `origin` names the input in a failure.
    public void add(Schema schema, String origin) {
        Set<String> names = Set.copyOf(schema.names());
        if (names.size() < schema.size()) {
            Set<String> seen = new HashSet<>();
            String twice = schema.names().stream()
                    .filter(name -> !seen.add(name))
                    .findFirst()
                    .orElseThrow();
            throw new TypeException("columns go by name, but two are called \"" + twice + "\"").at(origin);
        }
        fields.replaceAll((name, field) -> names.contains(name) ? field : field.withNullable(true));
        for (Field field : schema.fields()) {
            Field before = fields.get(field.name());
            DataType type = before == null ? field.type() : Widening.of(before.type(), field.type());
            if (type == null) {
                throw new TypeException("the column \"" + field.name() + "\" is "
                        + requireNonNull(before).type() + " in " + origins.get(field.name()) + ", but " + field.type()
                        + " in " + origin);
            }
            if (before == null || !type.equals(before.type())) {
                origins.put(field.name(), origin);
            }
            boolean nullable = field.nullable() || (before == null ? metadata != null : before.nullable());
            fields.put(
                    field.name(),
                    Objects.requireNonNullElse(before, field).withType(type).withNullable(nullable));
        }
        metadata = metadata == null ? schema.metadata() : metadata;
    }

    /// It has the metadata of the first input.
    public Schema schema() {
        return new Schema(List.copyOf(fields.values()), Objects.requireNonNullElse(metadata, Metadata.EMPTY));
    }

    /// What turns rows of one input into rows of the common schema, or of some of its columns.
    public static List<Expression> conforming(Schema input, Schema common) {
        Map<String, DataType> types = input.fields().stream().collect(Collectors.toMap(Field::name, Field::type));
        return common.fields().stream()
                .map(field -> {
                    DataType own = types.get(field.name());
                    Expression column = own == null ? Expressions.lit(null) : Expressions.col(field.name());
                    return field.type().equals(own)
                            ? column
                            : column.cast(field.type()).as(field.name());
                })
                .toList();
    }
}
