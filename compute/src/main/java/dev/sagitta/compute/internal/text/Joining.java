package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.JoinNulls;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.compute.internal.text.scan.Room;
import dev.sagitta.compute.internal.text.scan.Snippet;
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
    private static long append(Strings text, long row, Room out, long at) {
        long own = Math.min(row, text.rows() - 1);
        return out.copy(at, text.bytes(), text.start(own), text.start(own + 1));
    }

    /// An argument with bytes to spare if it is a constant, so that it is copied by the block.
    private static Strings argument(Work work, int index, Scope scratch) {
        Strings text = Strings.of(work.input(index), scratch);
        if (text.rows() > 1 || text.size() > Room.BLOCK) {
            return text;
        }
        Room padded = Room.of(text.size(), scratch);
        padded.copy(0, text.bytes(), 0, text.size());
        return new Strings(padded.bytes(), text.offsets(), text.width(), text.base(), 1);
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
                    return build(work, result, scratch);
                }
            });
        }

        private static ArrayData build(Work work, DataType result, Scope scratch) {
            ArrayData lists = work.spread(0, scratch);
            ArrayData elements = Decoding.decode(elements(lists, scratch), scratch);
            Strings text = Strings.of(elements, scratch);
            Strings separators = argument(work, 1, scratch);
            Strings rows = rows(lists, scratch);
            Bitmap valid = elements.nullCount() == 0 ? work.valid() : withoutNulls(work, rows, elements.valid());
            StringsWriter out = new StringsWriter(result, work.length(), scratch);
            out.expect(text.size() + text.rows() * (separators.size() / separators.rows()));
            Runnable join = work.isConstant(1)
                    ? () -> out.edit(
                            rows,
                            valid,
                            withOne(text, Snippet.of(work.input(1).bytes(0).toBytes())))
                    : () -> out.write(work.length(), valid, withEach(text, rows, separators));
            return out.writeRows(work, join, () -> valid.rebased(work.length(), work.scope()));
        }

        /// The last element gets a separator too, which the next row overwrites.
        private static Edit withOne(Strings elements, Snippet separator) {
            return (_, first, end, out, position) -> {
                long at = position;
                for (long element = first, start = elements.start(first); element < end; element++) {
                    long next = elements.start(element + 1);
                    at = out.put(out.copy(at, elements.bytes(), start, next), separator);
                    start = next;
                }
                return Math.max(position, at - separator.length());
            };
        }

        private static Edit.ByRow withEach(Strings elements, Strings rows, Strings separators) {
            return (row, out, position) -> {
                long at = position;
                for (long element = rows.start(row), end = rows.start(row + 1); element < end; element++) {
                    at = Joining.append(elements, element, out, at);
                    at = element + 1 < end ? Joining.append(separators, row, out, at) : at;
                }
                return at;
            };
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

        /// The rows as spans of their [#elements], in place of bytes.
        private static Strings rows(ArrayData lists, Scope scratch) {
            if (lists.layout().kind() == Layout.Kind.LIST) {
                return new Strings(Buffer.EMPTY, lists.rows(0), lists.layout().width(), lists.start(0), lists.length());
            }
            Buffer starts = scratch.allocate(lists.length() + 1, Long.BYTES);
            starts.setLong(0, 0);
            for (long row = 0, end = 0; row < lists.length(); row++) {
                end += lists.size(row);
                starts.setLong(row + 1, end);
            }
            return new Strings(Buffer.EMPTY, starts, Long.BYTES, 0, lists.length());
        }

        /// The valid rows that have no null element.
        private static Bitmap withoutNulls(Work work, Strings rows, Bitmap present) {
            BitWriter valid = new BitWriter(work.scope().allocateBits(work.length()));
            for (long row = 0; row < work.length(); row++) {
                long end = rows.start(row + 1);
                valid.append(
                        present.next(false, rows.start(row), end) == end
                                ? work.valid().bit(row)
                                : 0,
                        1);
            }
            return new Bitmap(valid.finish(), 0);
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
                StringsWriter out = new StringsWriter(result, work.length(), scratch);
                out.expect(expected);
                Edit.ByRow join = nulls == JoinNulls.EMIT_NULL && last == 2
                        ? pairs(values[0], values[1], values[2])
                        : (row, room, at) -> join(values, present, row, replacement, room, at);
                Runnable rows = () -> out.write(work.length(), valid, join);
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

        /// The common case, without a loop.
        private static Edit.ByRow pairs(Strings first, Strings second, Strings separator) {
            return (row, out, at) -> Joining.append(
                    second, row, out, Joining.append(separator, row, out, Joining.append(first, row, out, at)));
        }

        private long join(Strings[] values, Bitmap[] present, long row, Snippet replacement, Room out, long position) {
            long at = position;
            boolean started = false;
            for (int index = 0; index < present.length; index++) {
                boolean hasValue = present[index].get(row);
                if (hasValue || nulls != JoinNulls.SKIP) {
                    at = started ? Joining.append(values[present.length], row, out, at) : at;
                    at = hasValue ? Joining.append(values[index], row, out, at) : out.put(at, replacement);
                    started = true;
                }
            }
            return at;
        }
    }
}
