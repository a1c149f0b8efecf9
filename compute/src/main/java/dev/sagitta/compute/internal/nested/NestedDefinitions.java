package dev.sagitta.compute.internal.nested;

import dev.sagitta.compute.Occurrence;
import dev.sagitta.compute.internal.function.Definition;
import java.util.List;

/// The functions that reach into lists, structs and maps.
public final class NestedDefinitions {
    private NestedDefinitions() {}

    public static List<Definition> all() {
        return List.of(
                Definition.element("list_value_length", "How many elements each list has.", Lists::lengths)
                        .takes(Spans.ACCEPTED, "lists"),
                Definition.element(
                                "list_element",
                                "The element of each list at an index, from 0. A list that is too short is an error.",
                                Lists::element)
                        .takes(Lists.INDEXED, "lists", "index"),
                Definition.elementWith(
                                "list_slice",
                                "The elements of each list from `start` up to `stop`, as far as it has them.",
                                ListSlice::of)
                        .takes(Spans.ACCEPTED, "lists")
                        .required("start", Long.class)
                        .optional("stop", Long.class)
                        .option("step", 1L)
                        .optional("return_fixed_size_list", Boolean.class),
                Definition.of(
                                Definition.Kind.COLUMN,
                                "list_flatten",
                                "The elements of all the lists that are not null.",
                                call -> Lists.flatten(
                                        call.column(0), call.options().flag("recursive"), call.scope()))
                        .takes(Spans.ACCEPTED, "lists")
                        .option("recursive", false),
                Definition.of(
                                Definition.Kind.COLUMN,
                                "list_parent_indices",
                                "For each element that `list_flatten` gives, the row of its list.",
                                call -> Lists.parents(call.column(0), call.scope()))
                        .takes(Spans.ACCEPTED, "lists"),
                Definition.elementWith(
                                "make_struct",
                                "The arguments as the fields of a struct.",
                                options -> new MakeStruct(
                                        options.list("field_names", String.class),
                                        options.list("field_nullability", Boolean.class)))
                        .takes("any type", "values...")
                        .option("field_names", List.of())
                        .option("field_nullability", List.of()),
                Definition.elementWith(
                                "struct_field",
                                "The field at a name, a position or a list of those; null where its parent is.",
                                options -> new StructField(options.list("indices", Object.class)))
                        .takes(StructField.ACCEPTED)
                        .required("indices", List.class),
                Definition.elementWith(
                                "map_lookup",
                                "The item of each map that has this key, or null.",
                                options -> new MapLookup(
                                        options.get("query_key", Object.class),
                                        options.get("occurrence", Occurrence.class)))
                        .takes("maps", "maps")
                        .required("query_key", Object.class)
                        .option("occurrence", Occurrence.FIRST));
    }
}
