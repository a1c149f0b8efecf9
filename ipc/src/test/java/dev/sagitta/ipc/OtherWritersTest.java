package dev.sagitta.ipc;

import static dev.sagitta.ipc.Crafted.hex;
import static dev.sagitta.ipc.Crafted.ints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.sagitta.array.Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Interval;
import dev.sagitta.array.StructArray;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.internal.format.WireSchema;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;
import org.junit.jupiter.api.Test;

/// Legal input that our own writer never makes, and inputs on which other implementations have failed.
class OtherWritersTest {
    private static final byte[] NONE = {};
    private static final long[] NO_VIEWS = {};

    @Test
    void anEmptyCompressedBufferMayBeABareSizeAndAnotherMayBeRaw() {
        for (Compression codec : List.of(Compression.LZ4, Compression.ZSTD)) {
            Crafted stream = new Crafted(Types.string())
                    .batch(
                            5,
                            codec,
                            Metadata.EMPTY,
                            NO_VIEWS,
                            new long[] {2, 0},
                            NONE,
                            ints(-1, -1, 0, 0, 0),
                            ints(0, 0));
            assertThat(stream.values()).containsExactly("", "");
        }
    }

    @Test
    void anEmptyChildMayLackOffsetsButIsWrittenWithOne() {
        DataType type = Types.list(Types.list(Types.int32()));
        Crafted stream =
                new Crafted(type).batch(new long[] {1, 0, 0, 0, 0, 0}, NONE, ints(0, 0), NONE, NONE, NONE, NONE);
        assertThat(stream.values()).containsExactly(List.of());

        byte[] ours = Ipc.toBytes(Ipc.read(stream.bytes()).toTable(), IpcFormat.STREAM);
        try (Scope scope = Scope.open()) {
            ArrayData child = scope.pin(Ipc.read(ours).next()).child(0).child(0);
            assertThat(child.buffer(0).toBytes()).isEqualTo(ints(0));
        }
    }

    @Test
    void offsetsMayStartAboveZero() {
        Crafted stream = new Crafted(Types.list(Types.int32()))
                .batch(new long[] {1, 0, 5, 0}, NONE, ints(2, 5), NONE, ints(1, 2, 3, 4, 5));
        Table back = Ipc.read(Ipc.toBytes(Ipc.read(stream.bytes()).toTable(), IpcFormat.FILE))
                .toTable();
        assertThat(back.column(0).getObject(0)).isEqualTo(List.of(3, 4, 5));
    }

    @Test
    void childrenMayShareAName() {
        DataType type = Types.struct(Field.of("a", Types.int32()), Field.of("a", Types.int32()));
        Table table = Table.of("x", Array.from(type, List.of(List.of(1, 2))));
        StructArray back = (StructArray)
                Ipc.read(Ipc.toBytes(table, IpcFormat.FILE)).next().column(0);
        assertThat(List.of(back.field(0), back.field(1))).containsExactly(Int32Array.of(1), Int32Array.of(2));
    }

    @Test
    void aUnionWithoutTypeIdsUsesItsChildrensPositions() {
        FlatBufferBuilder out = new FlatBufferBuilder();
        int[] children = {Samples.flatField(out, Type.Null, 0), Samples.flatField(out, Type.Bool, 0)};
        int union = Samples.flatField(out, Type.Union, Union.createUnion(out, UnionMode.Dense, 0), children);
        Crafted stream = new Crafted()
                .message(Samples.flatSchema(out, union))
                .batch(new long[] {2, 0, 1, 1, 1, 0}, hex("0100"), ints(0, 0), NONE, hex("01"));
        assertThat(stream.values()).containsExactly(true, null);
    }

    @Test
    void version4MayNameItsCodecInMetadata() {
        byte[] frame = hex("0400000000000000 04224d18604082 04000080 07000000 00000000");
        Metadata named = Metadata.of("ARROW:experimental_compression", "LZ4");
        Crafted stream = new Crafted(WireSchema.of(Schema.of(Field.of("x", Types.int32()))), 4)
                .batch(4, Compression.NONE, named, NO_VIEWS, new long[] {1, 0}, NONE, frame);
        assertThat(stream.values()).containsExactly(7);
        assertThat(IpcFile.open(stream.bytes()).info())
                .extracting(IpcInfo::compression, IpcInfo::metadataVersion)
                .containsExactly(Compression.LZ4, 4);
    }

    @Test
    void bigEndianViewsSwapOnlyTheirNumbers() {
        byte[] views = hex("00000002 68690000 00000000 00000000  0000000d 61626364 00000000 00000001");
        byte[] data = "-abcdefghijklm".getBytes(StandardCharsets.US_ASCII);
        Crafted stream = bigEndian(Types.stringView())
                .batch(5, Compression.NONE, Metadata.EMPTY, new long[] {1}, new long[] {2, 0}, NONE, views, data);
        assertThat(stream.values()).containsExactly("hi", "abcdefghijklm");
    }

    @Test
    void bigEndianRunsAndIntervalsSwapEachNumber() {
        DataType type = Types.runEndEncoded(Types.int16(), Types.interval(IntervalType.Unit.MONTH_DAY_NANO));
        Crafted stream = bigEndian(type)
                .batch(
                        new long[] {2, 0, 1, 0, 1, 0},
                        NONE,
                        hex("0002"),
                        NONE,
                        hex("00000001 00000002 0000000000000003"));
        assertThat(stream.values()).containsExactly(new Interval(1, 2, 3), new Interval(1, 2, 3));
    }

    @Test
    void anAllNullColumnMayPrecedeItsDictionary() {
        DataType type = Types.dictionary(Types.int8(), Types.string());
        assertThat(new Crafted(type)
                        .batch(new long[] {1, 1}, hex("00"), hex("09"))
                        .values())
                .containsOnlyNulls();
        assertThatThrownBy(new Crafted(type).batch(new long[] {1, 0}, NONE, hex("00"))::values)
                .hasMessage("batch 0, column \"x\": its dictionary, number 0, has not been given");
    }

    private static Crafted bigEndian(DataType type) {
        WireSchema wire = WireSchema.of(Schema.of(Field.of("x", type)));
        return new Crafted(new WireSchema(wire.schema(), wire.columns(), ByteOrder.BIG_ENDIAN), 5);
    }
}
