package dev.sagitta.text.internal.write;

import static java.util.Objects.requireNonNull;

import dev.sagitta.array.Array;
import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.cast.TextCasts;
import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.compute.internal.notation.Formats;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.data.Unions;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.ValueFormat;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.CanonicalExtension;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/// Turns a column of any type into finished text.
final class Columns {
    private Columns() {}

    static List<Strand> strands(ArrayData data, Notation notation, Scope scope) {
        int count = Tokens.checked(data.length());
        if (count == 0) {
            return List.of();
        }
        return switch (data.type()) {
            case DictionaryType _, RunEndType _ -> strands(Decoding.decode(data, scope), notation, scope);
            case ExtensionType type -> extension(data, type, notation, scope);
            case NullType _ -> strands(Gather.nulls(Types.bool(), count, scope), notation, scope);
            case UnionType _ -> union(data, notation, scope);
            case StringType _ -> notation.finish(Notation.Kind.TEXT, List.of(Tokens.of(data, scope)), data, scope);
            case BinaryType _, FixedSizeBinaryType _ ->
                text(data, row -> Base64.getEncoder().encode(data.bytes(row).toBytes()), notation, scope);
            case IntervalType _ -> intervals(data, notation, scope);
            case StructType _ -> notation.finish(Notation.Kind.NESTED, Nesting.objects(data, scope), data, scope);
            case ListType _, FixedSizeListType _, MapType _ ->
                notation.finish(Notation.Kind.NESTED, Nesting.lists(data, scope), data, scope);
            case DateType _, TimeType _, TimestampType _ -> formatted(Notation.Kind.TIME, data, notation, scope);
            case BooleanType _, IntType _, FloatType _, DecimalType _, DurationType _ -> {
                List<Strand> texts = ShortNumbers.of(data, scope);
                yield texts == null
                        ? formatted(Notation.Kind.NUMBER, data, notation, scope)
                        : notation.finish(Notation.Kind.NUMBER, texts, data, scope);
            }
        };
    }

    private static List<Strand> formatted(Notation.Kind kind, ArrayData data, Notation notation, Scope scope) {
        return formatted(
                kind,
                requireNonNull(Formats.forFiles(data.type(), notation.beforeTime()))
                        .apply(data),
                data,
                notation,
                scope);
    }

    private static List<Strand> formatted(
            Notation.Kind kind, ValueFormat format, ArrayData data, Notation notation, Scope scope) {
        ArrayData texts = TextCasts.format(format, Types.string(), data.length(), data.valid(), scope);
        return notation.finish(kind, List.of(Tokens.of(texts, scope)), data, scope);
    }

    private static List<Strand> extension(ArrayData data, ExtensionType type, Notation notation, Scope scope) {
        return switch (type.findCanonical().orElse(null)) {
            case CanonicalExtension.Uuid _ -> formatted(Notation.Kind.TEXT, Formats.uuids(data), data, notation, scope);
            case CanonicalExtension.Bool8 _ -> strands(Extensions.plain(data, scope), notation, scope);
            case CanonicalExtension.Json _ ->
                notation.finish(Notation.Kind.TEXT, List.of(Tokens.of(data, scope)), data, scope);
            case null, default -> strands(data.withType(type.storage()), notation, scope);
        };
    }

    private static List<Strand> intervals(ArrayData data, Notation notation, Scope scope) {
        Array array = Handles.borrowed(data);
        return text(data, row -> Ascii.bytes(String.valueOf(array.getObject(row))), notation, scope);
    }

    private static List<Strand> text(ArrayData data, IntFunction<byte[]> ofRow, Notation notation, Scope scope) {
        List<byte[]> texts = IntStream.range(0, (int) data.length())
                .mapToObj(row -> data.isValid(row) ? ofRow.apply(row) : new byte[0])
                .toList();
        return notation.finish(Notation.Kind.TEXT, List.of(Tokens.ofBytes(texts, scope)), data, scope);
    }

    /// Each child is written for the rows that it is active in, and its other rows have no text.
    private static List<Strand> union(ArrayData data, Notation notation, Scope scope) {
        Unions union = new Unions(data);
        int count = (int) data.length();
        List<Strand> children = new ArrayList<>();
        for (int index = 0; index < data.children().size(); index++) {
            ArrayData child = data.child(index);
            int[] earlier = new int[count + 1];
            try (Ranges active = new Ranges()) {
                for (int row = 0; row < count; row++) {
                    active.add(0, union.position(row), union.child(row) == index ? 1 : 0);
                    earlier[row + 1] = (int) active.rows();
                }
                ArrayData own = Gather.copy(child.type(), List.of(child), active, scope);
                children.add(Weave.of(strands(own, notation, scope), earlier[count], scope)
                        .grouped(earlier, scope));
            }
        }
        return List.of(Weave.of(children, count, scope));
    }
}
