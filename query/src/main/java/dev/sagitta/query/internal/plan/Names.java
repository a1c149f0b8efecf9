package dev.sagitta.query.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.Expression;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.type.Schema;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/// Sets of column names.
final class Names {
    private Names() {}

    /// The given names, and those that the expressions read.
    static Set<String> with(Collection<String> names, Collection<Expression> expressions) {
        Set<String> all = new HashSet<>(names);
        expressions.forEach(expression -> all.addAll(expression.columns()));
        return all;
    }

    /// The named columns, in the schema's order.
    static Schema keep(Schema schema, Set<String> names) {
        return new Schema(
                schema.fields().stream()
                        .filter(field -> names.contains(field.name()))
                        .toList(),
                schema.metadata());
    }

    /// Where each column of `part` is in `whole`.
    static int[] positions(Schema part, Schema whole) {
        Map<String, Integer> places = new HashMap<>();
        whole.names().forEach(name -> places.put(name, places.size()));
        return part.names().stream()
                .mapToInt(name -> requireNonNull(places.get(name)))
                .toArray();
    }

    static Schema requireDistinct(Schema schema) {
        Set<String> seen = new HashSet<>();
        for (String name : schema.names()) {
            if (!seen.add(name)) {
                throw new ArgumentException(
                        "the columns of a query need different names, but two are named \"" + name + '"');
            }
        }
        return schema;
    }

    /// `name`, or else that with as many primes as make it new.
    static String unused(String name, Collection<String> taken) {
        return taken.contains(name) ? unused(name + "'", taken) : name;
    }
}
