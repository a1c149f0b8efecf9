package dev.sagitta.compute;

import dev.sagitta.testing.Shapes;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LoopShapesTest {
    @Test
    void everyLoopCanBeCopiedForItsConstants() {
        Shapes.assertCopyable(Path.of("target/classes"));
    }
}
