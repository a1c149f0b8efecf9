package dev.sagitta.bench;

import dev.sagitta.array.Int64Array;
import dev.sagitta.array.IntegerBuilder;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/// Builds 10 million int64 one at a time without knowing how many, and reads them one at a time, beside Arrow Java.
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
        value = 2,
        jvmArgs = {
            "--enable-native-access=ALL-UNNAMED",
            // Arrow Java needs the rest to start.
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-Dio.netty.tryReflectionSetAccessible=true",
            "-Dio.netty.noUnsafe=false"
        })
public class ValuesBenchmark {
    private static final int COUNT = 10_000_000;

    private final RootAllocator allocator = new RootAllocator();
    private final Int64Array array = sagittaArray();
    private final BigIntVector vector = arrowJavaVector();

    @Benchmark
    public void buildSagitta() {
        sagittaArray().close();
    }

    @Benchmark
    public void buildArrowJava() {
        arrowJavaVector().close();
    }

    @Benchmark
    public long readSagitta() {
        long sum = 0;
        for (int row = 0; row < COUNT; row++) {
            sum += array.get(row);
        }
        return sum;
    }

    @Benchmark
    public long readArrowJava() {
        long sum = 0;
        for (int row = 0; row < COUNT; row++) {
            sum += vector.get(row);
        }
        return sum;
    }

    private static Int64Array sagittaArray() {
        IntegerBuilder<Int64Array> builder = Int64Array.builder();
        for (int row = 0; row < COUNT; row++) {
            builder.append(row);
        }
        return builder.build();
    }

    private BigIntVector arrowJavaVector() {
        BigIntVector values = new BigIntVector("values", allocator);
        for (int row = 0; row < COUNT; row++) {
            values.setSafe(row, row);
        }
        values.setValueCount(COUNT);
        return values;
    }
}
