package dev.sagitta.bench;

import dev.sagitta.Sagitta;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.array.Datum;
import dev.sagitta.array.StructArray;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.FunctionInfo;
import dev.sagitta.compute.Option;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Sagitta's side of the sweep and of the differential test. It calls functions by name, as `calling.py` describes.
///
/// A job's first word is `timed`, or else the path to check it on: `vector` or `scalar`.
public final class Caller {
    private static final int JUNK_ROWS = 3;

    private Caller() {}

    /// Takes the folder in which each job's values are.
    public static void main(String[] args) throws Exception {
        List<Table> inputs = new ArrayList<>();
        Requests.serve(List.of("any"), name -> {
            inputs.forEach(Table::close);
            inputs.clear();
            return name.equals("functions")
                    ? () -> Table.fromRecords(FunctionInfo.class, Compute.functions())
                    : job(name.split(" ", -1), Path.of(args[0]), inputs);
        });
    }

    private static Supplier<Object> job(String[] words, Path folder, List<Table> inputs) {
        @Nullable Object[] values = new Object[words.length - 2];
        for (int i = 0; i < values.length; i++) {
            String[] word = words[i + 2].split(":", -1);
            inputs.add(Sagitta.read(
                    folder.resolve(i + ".arrows"), ReadOptions.defaults().withBatchBytes(Long.MAX_VALUE)));
            Object value = value(word[1], inputs.getLast().column(0));
            values[i] = word[0].isEmpty() ? value : Option.of(word[0], value);
        }
        Supplier<Datum> call = () -> Compute.call(words[1], values);
        return words[0].equals("timed") ? call::get : () -> checked(call, words[0].equals("vector"));
    }

    private static @Nullable Object value(String form, ChunkedArray column) {
        return switch (form) {
            case "array" -> column.chunkCount() == 1 ? column.chunk(0) : column.combine();
            case "sliced" -> column.combine().slice(JUNK_ROWS);
            case "table" -> Table.of(RecordBatch.fromStruct(column.combine().as(StructArray.class)));
            case "scalar" -> column.getScalar(0);
            case "literal" -> column.getObject(0);
            case "type" -> column.type();
            default -> column;
        };
    }

    /// The result, which must be valid. A first call, in memory that is dirty when fresh, must leak nothing.
    private static Datum checked(Supplier<Datum> call, boolean vectors) {
        Allocator allocator =
                Allocator.create(Allocator.Options.defaults().withDebug(true).withCollect(false));
        ExecutionContext context = ExecutionContext.current().withSimd(vectors).withAllocator(allocator);
        try (Datum first = context.call(call)) {
            if (first instanceof Column column) {
                column.validate();
            }
        } catch (InvalidDataException e) {
            throw new IllegalStateException(e);
        } catch (SagittaException _) {
            // The second call reports it.
        }
        if (!allocator.unclosed().isEmpty()) {
            throw new IllegalStateException("it leaked " + allocator.unclosed());
        }
        return context.call(call);
    }
}
