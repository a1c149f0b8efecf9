package dev.sagitta.bench;

import dev.sagitta.Sagitta;
import dev.sagitta.array.Array;
import dev.sagitta.array.Column;
import dev.sagitta.array.Datum;
import dev.sagitta.compute.Compute;
import dev.sagitta.table.RecordBatch;
import java.nio.file.Path;
import java.util.function.Supplier;

/// Sagitta's side of `sweep.py`. A job's name is a function and its arguments.
public final class Sweep {
    private Sweep() {}

    /// Takes the file of the columns.
    public static void main(String[] args) throws Exception {
        RecordBatch columns = Sagitta.read(Path.of(args[0])).combine();
        Requests.serve(columns.schema().names(), name -> job(name.split(" ", -1), columns));
    }

    private static Supplier<Object> job(String[] words, RecordBatch columns) {
        Array left = columns.column(words[1]);
        String last = words[words.length - 1];
        Datum right = last.startsWith("=") ? columns.column(last.substring(1)).getScalar(0) : columns.column(last);
        return switch (words[0]) {
            case "add" -> () -> Compute.add(left, right);
            case "subtract" -> () -> Compute.subtract(left, right);
            case "multiply" -> () -> Compute.multiply(left, right);
            case "divide" -> () -> Compute.divide(left, right);
            case "equal" -> () -> Compute.equal(left, right);
            case "less" -> () -> Compute.less(left, right);
            case "and" -> () -> Compute.and(left, right);
            case "xor" -> () -> Compute.xor(left, right);
            case "invert" -> () -> Compute.not(left);
            case "filter" -> () -> Compute.filter(left, (Column) right);
            case "take" -> () -> Compute.take(left, (Column) right);
            case "sum" -> () -> Compute.sum(left);
            case "mean" -> () -> Compute.mean(left);
            case "min_max" -> () -> Compute.minMax(left);
            default -> throw new IllegalArgumentException("no function is called " + words[0]);
        };
    }
}
