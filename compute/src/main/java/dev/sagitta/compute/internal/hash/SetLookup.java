package dev.sagitta.compute.internal.hash;

import dev.sagitta.array.Datum;
import dev.sagitta.compute.internal.compare.BytesOrder;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Portion;
import dev.sagitta.compute.internal.run.Room;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.values.JavaTypes;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// `is_in` and `index_in`. The set is hashed once, in memory that the scope of the options holds.
final class SetLookup implements ElementFunction {
    private final boolean givesPositions;
    private final boolean skipsNulls;
    private final Scope scope;
    // A column is pinned at once. Java values wait for the type of the column that they are compared with.
    private final Object given;
    private final Map<DataType, Members> prepared = new HashMap<>();

    /// `nullPosition` is the row of the set that a null matches, or -1.
    private record Members(KeyTable table, int nullPosition) {}

    SetLookup(Options options, boolean givesPositions) {
        this.givesPositions = givesPositions;
        this.skipsNulls = options.flag("skip_nulls");
        this.scope = options.scope();
        Object set = options.get("value_set", Object.class);
        this.given = switch (set) {
            case Collection<?> values -> new ArrayList<@Nullable Object>(values);
            case Datum _, Chunks _ -> Call.pin(set, null, scope);
            default -> List.of(set);
        };
    }

    @Override
    public DataType typeOfNulls() {
        DataType type = given instanceof Chunks set
                ? Decoding.valueType(set.type())
                : ((List<?>) given)
                        .stream()
                                .filter(Objects::nonNull)
                                .findFirst()
                                .map(JavaTypes::of)
                                .orElse(Types.nulls());
        return type instanceof NullType ? Types.bool() : type;
    }

    @Override
    public synchronized Kernel kernel(List<Argument> arguments) {
        Members members = prepared.computeIfAbsent(arguments.getFirst().type(), this::prepare);
        return new Kernel(givesPositions ? Types.int32() : Types.bool(), work -> fill(members, work)).withOwnNulls();
    }

    private Members prepare(DataType type) {
        KeyForm form = KeyForm.of(type, true);
        try (Scope scratch = Scope.open()) {
            List<Portion> portions = portions(type, scratch);
            if (BytesOrder.appliesTo(type)
                    && portions.stream()
                            .anyMatch(portion -> !portion.rows().type().equals(type))) {
                form = KeyForm.of(Types.binary(), true);
            }
            long nullPosition = -1;
            try (KeyTable table = new KeyTable(form);
                    Room ids = new Room()) {
                for (Portion portion : portions) {
                    ArrayData rows = Decoding.decode(portion.rows(), scratch);
                    if (nullPosition < 0 && !skipsNulls && Nulls.count(rows) > 0) {
                        nullPosition = portion.start() + rows.valid().next(false, 0, rows.length()) % rows.length();
                    }
                    table.add(
                            ExactValues.in(type, rows, scratch),
                            portion.start(),
                            ids.reserve(rows.length() * Integer.BYTES));
                }
                return new Members(scope.hold(table), (int) nullPosition);
            }
        }
    }

    private List<Portion> portions(DataType type, Scope scratch) {
        // Each number is rounded to a narrow float or not as it would be alone.
        if (given instanceof List<?> values && type instanceof FloatType(int bits) && bits < Double.SIZE) {
            return oneByOne(values, type, scratch);
        }
        Chunks set;
        try {
            set = Call.pin(given, type, scratch);
        } catch (TypeException | ValueException _) {
            // No one type holds them all, as with 1 and 2.5.
            return oneByOne((List<?>) given, type, scratch);
        }
        if (set.length() > Integer.MAX_VALUE) {
            throw new ArgumentException("it has more than " + Integer.MAX_VALUE + " rows").at("option value_set");
        }
        return set.length() == 0 ? List.of(new Portion(ArrayData.empty(set.type()), 0)) : Portion.of(set, Pieces.ROWS);
    }

    private static List<Portion> oneByOne(List<?> values, DataType type, Scope scratch) {
        List<Portion> each = new ArrayList<>();
        for (Object value : values) {
            each.add(new Portion(Call.pin(value, type, scratch).get(0), each.size()));
        }
        return each;
    }

    private void fill(Members members, Work work) {
        scope.checkOpen();
        try (Scope scratch = Scope.open()) {
            int rows = (int) work.length();
            Buffer ids = givesPositions ? work.out() : scratch.allocate(rows, Integer.BYTES);
            members.table.find(work.input(0), ids);
            Bitmap valid = work.input(0).valid();
            long nullsFound = members.nullPosition < 0 ? 0 : -1L;
            for (int first = 0; first < rows; first += Long.SIZE) {
                long present = valid.word(first);
                long found = (found(ids, first, Math.min(Long.SIZE, rows - first)) & present) | (nullsFound & ~present);
                found &= Bitmap.lowBits(rows - first);
                work.outValid().setLong(first / Long.SIZE, givesPositions ? found : Bitmap.lowBits(rows - first));
                if (!givesPositions) {
                    work.out().setLong(first / Long.SIZE, found);
                }
            }
            if (givesPositions) {
                toPositions(members, ids, valid, rows);
            }
        }
    }

    private static long found(Buffer ids, int first, int count) {
        long absent = 0;
        for (int i = first + count - 1; i >= first; i--) {
            absent = 2 * absent + (ids.getInt(i) >>> (Integer.SIZE - 1));
        }
        return ~absent;
    }

    private static void toPositions(Members members, Buffer ids, Bitmap valid, int rows) {
        Buffer positions = members.table.firstRows();
        if (positions.size() == 0) {
            ids.zeroed();
            return;
        }
        for (int row = 0; row < rows; row++) {
            int id = ids.getInt(row);
            ids.setInt(row, (int) positions.getLong(id & ~(id >> (Integer.SIZE - 1))));
        }
        for (long row = valid.next(false, 0, rows); row < rows; row = valid.next(false, row + 1, rows)) {
            ids.setInt(row, Math.max(0, members.nullPosition));
        }
    }
}
