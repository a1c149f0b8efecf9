package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.JoinNulls;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.BitWriter;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BinaryKind;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.Types;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Joins values with a separator, which is the last argument. Layouts may be mixed.
abstract sealed class Joining implements ElementFunction {
    static List<Definition> all() {
        return List.of(
                Definition.element(
                                "binary_join", "The elements of a list, with `separator` between them.", new Elements())
                        .takes(Elements.ACCEPTED, "strings", "separator"),
                Definition.elementWith(
                                "binary_join_element_wise",
                                "The arguments of a row, with the last one between the others.",
                                Arguments::new)
                        .takes(Arguments.ACCEPTED, "strings...")
                        .option("null_handling", JoinNulls.EMIT_NULL)
                        .option("null_replacement", ""));
    }

    @Override
    public @Nullable DataType literalType(Object literal, DataType beside) {
        return literal instanceof Collection ? Types.list(Types.string()) : null;
    }

    /// A binary if any of the types is one, in the layout of `model`.
    private static DataType resultType(List<DataType> types, DataType model) {
        BinaryKind kind = switch (model) {
            case StringType string -> string.kind();
            case BinaryType binary -> binary.kind();
            default -> BinaryKind.PLAIN;
        };
        return types.stream().allMatch(Accepted.STRINGS::includes) ? new StringType(kind) : new BinaryType(kind);
    }

    /// A constant has one row, which stands for all.
    private static void append(Strings text, long row, StringsWriter out) {
        long own = Math.min(row, text.rows() - 1);
        out.append(text.bytes(), text.start(own), text.start(own + 1));
    }

    /// An argument with bytes to spare if it is a constant, so that it is copied by the block.
    private static Strings argument(Work work, int index, Scope scratch) {
        Strings text = Strings.of(work.input(index), scratch);
        if (text.rows() > 1 || text.size() > Strings.BLOCK) {
            return text;
        }
        Buffer block = scratch.allocate(Strings.BLOCK);
        text.bytes().copyTo(0, block, 0, text.size());
        return new Strings(block, text.offsets(), text.width(), text.base(), 1);
    }

    private static final class Elements extends Joining {
        static final String ACCEPTED = "lists of strings or binaries, and a separator";

        @Override
        public DataType typeBeside(int index, List<@Nullable DataType> types) {
            return index == 0 ? Types.list(Types.string()) : Types.string();
        }

        @Override
        public Kernel kernel(List<Argument> arguments) {
            DataType lists = arguments.getFirst().type();
            DataType element = lists instanceof ListType || lists instanceof FixedSizeListType
                    ? Decoding.valueType(lists.children().getFirst().type())
                    : Types.nulls();
            List<DataType> types = List.of(element, arguments.getLast().type());
            if (!types.stream().allMatch(Accepted.BOTH::includes)) {
                throw Failures.wrongTypes(Argument.types(arguments), ACCEPTED);
            }
            DataType result = resultType(types, element);
            return Kernel.building(result, work -> {
                try (Scope scratch = Scope.open()) {
                    ArrayData elements = Decoding.decode(elements(work.input(0), scratch), scratch);
                    Strings text = Strings.of(elements, scratch);
                    Strings separators = argument(work, 1, scratch);
                    long expected = text.size() + text.rows() * (separators.size() / separators.rows());
                    StringsWriter out = new StringsWriter(result, work.length(), expected, scratch);
                    BitWriter valid = new BitWriter(work.scope().allocateBits(work.length()));
                    return out.writeRows(
                            work, () -> join(work, text, elements.valid(), separators, out, valid), valid::finish);
                }
            });
        }

        /// Those of all the rows, in order.
        private static ArrayData elements(ArrayData lists, Scope scratch) {
            ArrayData child = lists.child(0);
            if (lists.layout().kind() != Layout.Kind.LIST_VIEW) {
                return child.slice(lists.start(0), lists.start(lists.length()) - lists.start(0));
            }
            try (Ranges ranges = new Ranges()) {
                for (long row = 0; row < lists.length(); row++) {
                    ranges.add(0, lists.start(row), lists.size(row));
                }
                return Gather.copy(child.type(), List.of(child), ranges, scratch);
            }
        }

        private static void join(
                Work work, Strings elements, Bitmap present, Strings separators, StringsWriter out, BitWriter valid) {
            ArrayData lists = work.input(0);
            for (long row = 0, end = 0; row < work.length(); row++) {
                long first = row < lists.length() ? end : 0;
                end = first + lists.size(Math.min(row, lists.length() - 1));
                boolean whole = work.valid().get(row) && present.next(false, first, end) == end;
                for (long element = first; whole && element < end; element++) {
                    if (element > first) {
                        Joining.append(separators, row, out);
                    }
                    Joining.append(elements, element, out);
                }
                out.endValue();
                valid.append(whole ? 1 : 0, 1);
            }
        }
    }

    private static final class Arguments extends Joining {
        static final String ACCEPTED = "strings or binaries";

        private final Options options;
        private final JoinNulls nulls;

        Arguments(Options options) {
            this.options = options;
            this.nulls = options.get("null_handling", JoinNulls.class);
        }

        @Override
        public DataType typeOfNulls() {
            return Types.string();
        }

        @Override
        public Kernel kernel(List<Argument> arguments) {
            List<DataType> types = Argument.types(arguments);
            if (!types.stream().allMatch(Accepted.BOTH::includes)) {
                throw Failures.wrongTypes(types, ACCEPTED);
            }
            Argument model = arguments.stream()
                    .filter(argument -> !argument.constant())
                    .findFirst()
                    .orElse(arguments.getFirst());
            DataType result = resultType(types, model.type());
            Snippet replacement = Snippet.of(options, "null_replacement", result);
            Kernel kernel = Kernel.building(result, work -> build(work, result, replacement));
            return nulls == JoinNulls.EMIT_NULL ? kernel : kernel.withOwnNulls();
        }

        private ArrayData build(Work work, DataType result, Snippet replacement) {
            try (Scope scratch = Scope.open()) {
                int last = work.inputs().size() - 1;
                Strings[] values = new Strings[last + 1];
                Arrays.setAll(values, index -> argument(work, index, scratch));
                long expected = 0;
                for (int index = 0; index <= last; index++) {
                    long bytes = values[index].size() * (work.length() / values[index].rows());
                    expected += index < last ? bytes : bytes * Math.max(0, last - 1);
                }
                Bitmap valid = nulls == JoinNulls.EMIT_NULL ? work.valid() : validity(work, last, work.scope());
                Bitmap[] present = new Bitmap[last];
                Arrays.setAll(present, index -> validity(work, index, scratch));
                StringsWriter out =
                        new StringsWriter(result, work.length(), Math.min(expected, Integer.MAX_VALUE), scratch);
                Runnable rows = () -> {
                    for (long row = 0; row < work.length(); row++) {
                        if (valid.get(row)) {
                            join(values, present, row, replacement, out);
                        }
                        out.endValue();
                    }
                };
                return out.writeRows(work, rows, () -> valid.rebased(work.length(), work.scope()));
            }
        }

        /// An argument's validity, with a bit for each row even if it is a constant.
        private static Bitmap validity(Work work, int index, Scope scope) {
            ArrayData input = work.input(index);
            if (!work.isConstant(index)) {
                return input.valid();
            }
            return input.isValid(0)
                    ? Bitmap.ALL_SET
                    : new Bitmap(scope.allocateBits(work.length()).zeroed(), 0);
        }

        private void join(Strings[] values, Bitmap[] present, long row, Snippet replacement, StringsWriter out) {
            boolean started = false;
            for (int index = 0; index < present.length; index++) {
                boolean hasValue = present[index].get(row);
                if (!hasValue && nulls == JoinNulls.SKIP) {
                    continue;
                }
                if (started) {
                    Joining.append(values[present.length], row, out);
                }
                if (hasValue) {
                    Joining.append(values[index], row, out);
                } else {
                    out.append(replacement);
                }
                started = true;
            }
        }
    }
}
