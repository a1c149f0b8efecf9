package dev.sagitta.core.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.testing.Shapes;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class ShapeTest {
    static final class Width implements LongSupplier {
        private static final Lane LANE = Shape.constants(MethodHandles.lookup(), Lane.class);

        @Override
        public long getAsLong() {
            return LANE.width();
        }
    }

    static final class Unruly {
        private static final Lane LANE = Shape.constants(MethodHandles.lookup(), Lane.class);

        LongSupplier sign() {
            return () -> switch (LANE.kind()) {
                case SIGNED -> -1;
                case UNSIGNED, FLOAT -> 1;
            };
        }

        static final class Inner {}
    }

    @Test
    void everyLoopOfTheCoreCanBeCopied() {
        Shapes.assertCopyable(Path.of("target/classes"));
    }

    @Test
    void theCheckFindsWhatCannotBeCopied() {
        assertThat(Shapes.faults(Path.of("target/test-classes")).get("dev/sagitta/core/internal/loop/ShapeTest$Unruly"))
                .containsExactlyInAnyOrder("a lambda", "a nested class or a switch on an enum");
    }

    @Test
    void eachSetOfConstantsHasOneCopy() {
        Shape<Lane, LongSupplier> shape = new Shape<>(MethodHandles.lookup(), "ShapeTest$Width", LongSupplier.class);
        assertThat(shape.of(Lane.signed(2)).getAsLong()).isEqualTo(2);
        assertThat(shape.of(Lane.signed(8)).getAsLong()).isEqualTo(8);
        assertThat(shape.of(Lane.signed(2))).isSameAs(shape.of(Lane.signed(2)));
    }
}
