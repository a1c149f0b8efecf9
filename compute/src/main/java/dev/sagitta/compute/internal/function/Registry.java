package dev.sagitta.compute.internal.function;

import dev.sagitta.compute.internal.aggregate.AggregateDefinitions;
import dev.sagitta.compute.internal.arithmetic.NumberDefinitions;
import dev.sagitta.compute.internal.cast.CastDefinitions;
import dev.sagitta.compute.internal.compare.LogicDefinitions;
import dev.sagitta.compute.internal.hash.HashDefinitions;
import dev.sagitta.compute.internal.nested.NestedDefinitions;
import dev.sagitta.compute.internal.select.ArrayDefinitions;
import dev.sagitta.compute.internal.sort.SortDefinitions;
import dev.sagitta.compute.internal.text.TextDefinitions;
import dev.sagitta.compute.internal.time.TimeDefinitions;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Spelling;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/// Every function, by name.
public final class Registry {
    private static final Map<String, List<Definition>> FAMILIES = new LinkedHashMap<>();
    private static final Map<String, Definition> BUILT_IN = new HashMap<>();
    private static final Map<String, Definition> USERS = new ConcurrentHashMap<>();

    static {
        FAMILIES.put("Numbers", NumberDefinitions.all());
        FAMILIES.put("Logic", LogicDefinitions.all());
        FAMILIES.put("Casts", CastDefinitions.all());
        FAMILIES.put("Strings", TextDefinitions.all());
        FAMILIES.put("Time", TimeDefinitions.all());
        FAMILIES.put("Aggregates", AggregateDefinitions.all());
        FAMILIES.put("Distinct values", HashDefinitions.all());
        FAMILIES.put("Order", SortDefinitions.all());
        FAMILIES.put("Whole arrays", ArrayDefinitions.all());
        FAMILIES.put("Lists, structs and maps", NestedDefinitions.all());
        FAMILIES.values().forEach(family -> family.forEach(function -> BUILT_IN.put(function.name(), function)));
    }

    private Registry() {}

    public static Definition find(String name) {
        Definition function = BUILT_IN.getOrDefault(name, USERS.get(name));
        if (function == null) {
            throw new ArgumentException("no function is called \"" + name + "\"; did you mean " + nearest(name) + "?");
        }
        return function;
    }

    /// The built-in functions under their headings.
    public static Map<String, List<Definition>> families() {
        return Collections.unmodifiableMap(FAMILIES);
    }

    public static List<String> names() {
        return Stream.concat(BUILT_IN.keySet().stream(), USERS.keySet().stream())
                .sorted()
                .toList();
    }

    /// Also for the spellings of the typed methods and of Arrow C++.
    private static String nearest(String given) {
        String wanted = given.replaceAll("([a-z])([A-Z])", "$1_$2").replaceAll("^(ascii_|array_)|_checked$", "");
        return Collections.min(
                names(),
                Comparator.comparingInt(name -> Math.min(
                        Spelling.distance(wanted, name), Spelling.distance(wanted, name.replace("utf8_", "")))));
    }

    public static void add(Definition function) {
        if (BUILT_IN.containsKey(function.name()) || USERS.putIfAbsent(function.name(), function) != null) {
            throw new ArgumentException("there is a function called \"" + function.name() + "\" already");
        }
    }

    public static void remove(Definition function) {
        USERS.remove(function.name(), function);
    }
}
