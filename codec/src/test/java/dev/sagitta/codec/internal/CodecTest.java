package dev.sagitta.codec.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.core.Allocator;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import io.airlift.compress.v3.lz4.Lz4FrameJavaCompressor;
import io.airlift.compress.v3.lz4.Lz4FrameJavaDecompressor;
import io.airlift.compress.v3.lz4.Lz4JavaCompressor;
import io.airlift.compress.v3.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodecTest {
    private static final List<Codec> CODECS = List.of(Codec.lz4Frame(), Codec.zstd());

    private final Scope scope = Scope.open();

    @AfterEach
    void close() {
        scope.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 13, 65_536, 262_144, 262_145, 1_048_576, 4_500_000})
    void whatIsCompressedComesBack(int size) {
        byte[] data = sample(size);
        for (Codec codec : CODECS) {
            assertSame(codec.decompress(copy(compress(codec, data)), size, scope), data);
        }
    }

    @Test
    void anotherImplementationAgreesOnLz4Frames() {
        byte[] data = sample(3_000_000);
        byte[] ours = compress(Codec.lz4Frame(), data);
        byte[] expanded = new byte[data.length];
        new Lz4FrameJavaDecompressor().decompress(ours, 0, ours.length, expanded, 0, expanded.length);
        assertSame(copy(expanded), data);
        assertThat(ours.length).isLessThan(data.length * 3 / 4);

        byte[] theirs = new byte[2 * data.length];
        int size = new Lz4FrameJavaCompressor().compress(data, 0, data.length, theirs, 0, theirs.length);
        assertSame(Codec.lz4Frame().decompress(copy(Arrays.copyOf(theirs, size)), data.length, scope), data);
    }

    @Test
    void aLinkedBlockReachesIntoTheOneBefore() {
        // A stored block, then 8 bytes from 8 back and 5 literals.
        String linked = "04224d18 4040c0 08000080 6162636465666768 09000000 040800 503132333435 00000000";
        assertThat(Codec.lz4Frame().decompress(hex(linked), 21, scope).toBytes())
                .asString()
                .isEqualTo("abcdefghabcdefgh12345");
        assertThatThrownBy(() -> Codec.lz4Frame().decompress(hex(linked.replace("4040c0", "604082")), 21, scope))
                .hasMessageContaining("a block is malformed");

        Buffer output = copy(Arrays.copyOf("abcdefgh".getBytes(StandardCharsets.US_ASCII), 21));
        assertThat(Lz4Block.decompressInJava(hex("040800 503132333435"), output, 8))
                .isEqualTo(13);
        assertThat(output.toBytes()).asString().isEqualTo("abcdefghabcdefgh12345");
    }

    @Test
    void theJavaDecoderReadsBlocksAndRefusesCutOnes() {
        byte[] data = sample(200_000);
        byte[] block = new byte[2 * data.length];
        int size = new Lz4JavaCompressor().compress(data, 0, data.length, block, 0, block.length);
        Buffer output = scope.allocate(data.length);
        assertThat(Lz4Block.decompressInJava(copy(block).slice(0, size), output, 0))
                .isEqualTo(data.length);
        assertSame(output, data);
        assertThat(Lz4Block.decompressInJava(copy(block).slice(0, size - 1), output, 0))
                .isNegative();
        assertThat(Lz4Block.decompressInJava(copy(block).slice(0, size), output.from(1), 0))
                .isNegative();
    }

    @Test
    void aZstandardFrameNeedNotStateItsSize() throws IOException {
        byte[] data = sample(9_000_000);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream stream = ZstdOutputStream.create(bytes)) {
            stream.write(data);
        }
        assertSame(Codec.zstd().decompress(copy(bytes.toByteArray()), data.length, scope), data);

        Buffer output = scope.allocate(data.length);
        assertThat(Zstd.expandStreaming(copy(bytes.toByteArray()), output)).isEqualTo(data.length);
        assertSame(output, data);
    }

    @Test
    void aWrongSizeIsRefusedAndAnImpossibleOneAllocatesNothing() {
        Allocator none = Allocator.create(Allocator.Options.defaults().withLimit(0));
        for (Codec codec : CODECS) {
            Buffer packed = copy(compress(codec, sample(1000)));
            for (long size : new long[] {999, 1001}) {
                assertThatThrownBy(() -> codec.decompress(packed, size, scope))
                        .isInstanceOf(InvalidDataException.class);
            }
            ExecutionContext.current()
                    .withAllocator(none)
                    .run(() -> assertThatThrownBy(() -> codec.decompress(packed, 1 << 30, scope))
                            .hasMessageContaining("does not expand to the 1073741824 bytes"));
        }
    }

    /// Stretches of noise, of zeros and of repeats.
    private static byte[] sample(int size) {
        Random random = new Random(size);
        byte[] data = new byte[size];
        for (int at = 0; at < size; ) {
            int kind = random.nextInt(3);
            int distance = 1 + random.nextInt(300);
            for (int end = Math.min(size, at + random.nextInt(size > 1_000_000 && at == 0 ? 600_000 : 900));
                    at < end;
                    at++) {
                data[at] = kind == 0 || at < distance ? (byte) random.nextInt() : kind == 1 ? 0 : data[at - distance];
            }
        }
        return data;
    }

    private byte[] compress(Codec codec, byte[] data) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        codec.compress(copy(data), scope).forEach(part -> bytes.writeBytes(part.toBytes()));
        return bytes.toByteArray();
    }

    private void assertSame(Buffer actual, byte[] expected) {
        assertThat(actual.mismatch(copy(expected))).isNegative();
    }

    private Buffer hex(String digits) {
        return copy(HexFormat.of().parseHex(digits.replace(" ", "")));
    }

    private Buffer copy(byte[] bytes) {
        return scope.copyOf(MemorySegment.ofArray(bytes));
    }
}
