package dev.sagitta.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.core.internal.memory.OpenFiles;
import dev.sagitta.core.internal.memory.Scope;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class OpenFilesTest {
    @Test
    void forgottenFilesAreClosedBeforeTheyPileUp() {
        AtomicInteger open = new AtomicInteger();
        int most = 0;
        for (int i = 0; i < 20_000; i++) {
            most = Math.max(most, open.incrementAndGet());
            OpenFiles.adopt(open::decrementAndGet, Scope.lasting());
        }
        assertThat(most).isLessThan(9000);
    }

    @Test
    void closedFilesAskForNoCollection() {
        Allocator allocator = Allocator.create(Allocator.Options.defaults());
        ExecutionContext.current().withAllocator(allocator).run(() -> {
            for (int i = 0; i < 20_000; i++) {
                try (Scope scope = Scope.open()) {
                    OpenFiles.adopt(() -> {}, scope);
                }
            }
        });
        assertThat(allocator.stats().collections()).isLessThanOrEqualTo(1);
    }
}
