package dev.sagitta.text.internal.json;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.text.internal.input.Block;
import java.util.concurrent.atomic.AtomicInteger;

/// Shows the JIT every way through the [Shredder] while it is being profiled.
///
/// A branch that was never taken is compiled as a trap. In a method this large HotSpot may then never compile again,
/// and so the first list after millions of flat records would make all later ones 30 times slower.
final class Rehearsal {
    /// It runs once for so many records, which is more often than a method can be profiled and compiled.
    static final int RECORDS = 128;

    private static final byte[] SAMPLE = Ascii.bytes("""
            {"a":[1,-2.5e-3,123456789012.123456789,null],"b":{"c":{}},"a rather long key":"\\u00e9\\n","d":[[],true]}
            { "a" : [ false , NaN ] , "a rather long key" : "%s" , "b" : { "e" : 0 , "c" : null } , "x" : {"y":[1]} }
            {"b":null,"d":[{"f":1E3}],"a rather long key":"","x":{"y":"z","w":{}}}
            """.formatted("long ".repeat(40)));
    private static final AtomicInteger RUNS_LEFT = new AtomicInteger(4000);

    private Rehearsal() {}

    static void run() {
        if (RUNS_LEFT.get() <= 0 || RUNS_LEFT.getAndDecrement() <= 0) {
            return;
        }
        try (Block block = Block.of(0, SAMPLE, 0, SAMPLE.length, true)) {
            Buffer stops = block.mark((byte) '\\').any(block.length(), block.scope);
            Shredder shredder = new Shredder(block, stops, _ -> null, name -> !name.equals("x"));
            for (int at = 0; at < block.length(); ) {
                at = shredder.skipSpace(shredder.record(at));
            }
        }
    }
}
