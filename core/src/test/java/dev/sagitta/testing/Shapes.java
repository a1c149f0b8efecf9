package dev.sagitta.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.core.internal.loop.Shape;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.InvokeDynamicEntry;
import java.lang.classfile.constantpool.MethodRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/// Checks the rules that [Shape] sets for the classes it copies.
public final class Shapes {
    private Shapes() {}

    /// Fails unless there are loop classes under `classes`, such as `target/classes`, and all can be copied.
    public static void assertCopyable(Path classes) {
        Map<String, List<String>> faults = faults(classes);
        assertThat(faults).as("the classes that call Shape.constants").isNotEmpty();
        assertThat(faults)
                .allSatisfy((name, found) -> assertThat(found).as(name).isEmpty());
    }

    /// For each class that calls [Shape#constants], what it must not hold and does.
    public static Map<String, List<String>> faults(Path classes) {
        Map<String, List<String>> faults = new TreeMap<>();
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassModel model = ClassFile.of().parse(file);
                if (constants(model).anyMatch(Shapes::isCallForConstants)) {
                    String name = model.thisClass().asInternalName();
                    faults.put(
                            name,
                            constants(model)
                                    .flatMap(entry -> fault(name, entry).stream())
                                    .distinct()
                                    .toList());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return faults;
    }

    private static Stream<PoolEntry> constants(ClassModel model) {
        return StreamSupport.stream(model.constantPool().spliterator(), false);
    }

    private static boolean isCallForConstants(PoolEntry entry) {
        return entry instanceof MethodRefEntry method
                && method.owner().asInternalName().equals(Shape.class.getName().replace('.', '/'))
                && method.name().equalsString("constants");
    }

    /// javac keeps the table of a switch on an enum in a nested class.
    private static Optional<String> fault(String name, PoolEntry entry) {
        if (entry instanceof InvokeDynamicEntry call) {
            return switch (call.bootstrap().bootstrapMethod().reference().name().stringValue()) {
                case "metafactory", "altMetafactory" -> Optional.of("a lambda");
                case "enumSwitch" -> Optional.of("a nested class or a switch on an enum");
                default -> Optional.empty();
            };
        }
        return entry instanceof ClassEntry other && other.asInternalName().startsWith(name + "$")
                ? Optional.of("a nested class or a switch on an enum")
                : Optional.empty();
    }
}
