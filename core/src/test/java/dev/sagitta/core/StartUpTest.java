package dev.sagitta.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.UuidArray;
import dev.sagitta.testing.ChildJvm;
import dev.sagitta.testing.RandomData;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/// What depends on how the JVM was started.
class StartUpTest {
    private static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

    static final class Work {
        public static void main(String[] arguments) {
            for (int seed = 0; seed < 20; seed++) {
                RandomData data = new RandomData(seed);
                data.table(data.schema(4, 2), 300).combine().validate(Validation.STRICT);
            }
            ExecutionContext context = ExecutionContext.current();
            System.out.print("simd " + context.simd() + ", threads " + context.threads() + ", limit "
                    + context.allocator().limit());
        }
    }

    static final class Plain {
        public static void main(String[] arguments) {
            System.out.print(UuidArray.of(new UUID(0, 1)).get(0));
        }
    }

    @Test
    void everythingWorksWithoutTheVectorModuleAndSettingsApply() {
        assertThat(ChildJvm.run(Work.class, NATIVE_ACCESS, "-Dsagitta.threads=3", "-Dsagitta.memory.limit=64m"))
                .isEqualTo("simd false, threads 3, limit 67108864");
    }

    @Test
    void deniedNativeAccessNamesTheFlag() {
        assertThat(ChildJvm.run(Plain.class, "--illegal-native-access=deny"))
                .contains("SagittaException: ")
                .contains("start Java with " + NATIVE_ACCESS);
    }

    @Test
    void aMistypedSettingIsAnError() {
        assertThat(ChildJvm.run(Plain.class, NATIVE_ACCESS, "-Dsagitta.memory.limit=lots"))
                .contains("sagitta.memory.limit must be a size such as 512m or 4g, not \"lots\"");
    }

    @Test
    void theJsonParserLoadsOnlyForMetadataThatNeedsIt() {
        assertThat(ChildJvm.run(Plain.class, NATIVE_ACCESS, "-verbose:class"))
                .contains("00000000-0000-0000-0000-000000000001")
                .doesNotContain("] tools.jackson");
    }
}
