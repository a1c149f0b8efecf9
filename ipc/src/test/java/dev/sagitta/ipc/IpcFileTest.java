package dev.sagitta.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.core.Allocator;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IpcFileTest {
    private static final Table TABLE = Samples.large(200_000);

    @TempDir
    Path folder;

    @Test
    void batchesAndColumnsAreReadInAnyOrder() throws IOException {
        for (IpcFormat format : IpcFormat.values()) {
            Path path =
                    write(format, WriteOptions.defaults().withBatchRows(60_000).withCompression(Compression.ZSTD));
            try (SeekableByteChannel channel = Files.newByteChannel(path)) {
                for (IpcFile file : List.of(IpcFile.open(path), IpcFile.map(path), IpcFile.open(channel))) {
                    assertThat(file.info())
                            .isEqualTo(new IpcInfo(
                                    format,
                                    Files.size(path),
                                    200_000,
                                    4,
                                    0,
                                    Compression.ZSTD,
                                    5,
                                    ByteOrder.nativeOrder()));
                    assertThat(Table.of(file.select("name", "id").select(1).batch(3)))
                            .isEqualTo(TABLE.select("id").slice(180_000, 20_000));
                    assertThatThrownBy(() -> file.batch(4)).isInstanceOf(ArgumentException.class);
                    file.close();
                }
                assertThat(Ipc.read(channel.position(0)).toTable()).isEqualTo(TABLE);
            }
        }
    }

    @Test
    void otherColumnsTakeNoMemory() throws IOException {
        Path path = write(IpcFormat.FILE, WriteOptions.defaults());
        assertThat(peakBytes(() -> IpcFile.open(path).select("id").toTable())).isEqualTo(8 * 200_000);
        assertThat(peakBytes(() ->
                        Ipc.read(path, ReadOptions.defaults().withColumns("id")).toTable()))
                .isEqualTo(8 * 200_000);
    }

    @Test
    void mappingCopiesNothing() throws IOException {
        for (IpcFormat format : IpcFormat.values()) {
            Path path = write(format, WriteOptions.defaults());
            assertThat(peakBytes(() -> assertThat(IpcFile.map(path).toTable()).isEqualTo(TABLE)))
                    .isZero();
        }
    }

    @Test
    void oneLargeBatchStreamsInLittleMemory() throws IOException {
        for (IpcFormat format : IpcFormat.values()) {
            Path path = write(format, WriteOptions.defaults());
            AtomicLong rows = new AtomicLong();
            long peak = peakBytes(() -> Ipc.read(path, ReadOptions.defaults().withBatchBytes(100_000))
                    .forEach(batch -> rows.addAndGet(batch.rowCount())));
            assertThat(rows).hasValue(200_000);
            assertThat(peak).isLessThan(100_000);
        }
    }

    @Test
    void whatComesFromAFileOutlivesIt() throws IOException {
        IpcFile file = IpcFile.map(write(IpcFormat.FILE, WriteOptions.defaults()));
        Table table = file.toTable();
        BatchStream stream = file.stream();
        file.close();
        assertThatThrownBy(() -> file.batch(0)).isInstanceOf(ClosedException.class);
        assertThat(List.of(stream.toTable(), table)).containsOnly(TABLE);
    }

    @Test
    void aSharedTableOutlivesItsNameAndItsReplacement() {
        String name = "test-" + ProcessHandle.current().pid();
        SharedMemory.publish(name, TABLE);
        Table first = SharedMemory.open(name);
        SharedMemory.publish(name, TABLE.slice(0, 1));
        assertThat(SharedMemory.open(name).rowCount()).isEqualTo(1);
        assertThat(SharedMemory.unpublish(name)).isTrue();
        assertThat(SharedMemory.unpublish(name)).isFalse();
        assertThat(first).isEqualTo(TABLE);
        assertThatThrownBy(() -> SharedMemory.open(name)).hasMessageContaining("no such file");
        assertThatThrownBy(() -> SharedMemory.path("../x")).isInstanceOf(ArgumentException.class);
    }

    private Path write(IpcFormat format, WriteOptions options) throws IOException {
        return Files.write(folder.resolve(format.name()), Ipc.toBytes(TABLE, format, options));
    }

    private static long peakBytes(Runnable work) {
        Allocator allocator = Allocator.create(Allocator.Options.defaults());
        ExecutionContext.current().withAllocator(allocator).run(work);
        return allocator.stats().peakBytes();
    }
}
