package dev.sagitta.cli;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/// Rewrites the launcher's own copy of a jar from Java 5's class format to Java 8's, with the same code.
///
/// The JVM caches no class that lacks stack maps, as picocli's do, and loading them takes a third of a short command.
final class JarRenewal {
    private JarRenewal() {}

    /// The one argument is the jar, which is also on the class path.
    public static void main(String[] arguments) throws IOException {
        Path path = Path.of(arguments[0]);
        ClassTransform renewal = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
                .andThen((type, part) -> {
                    if (part instanceof ClassFileVersion) {
                        type.withVersion(ClassFile.JAVA_8_VERSION, 0);
                    } else {
                        type.with(part);
                    }
                });
        try (FileSystem jar = FileSystems.newFileSystem(path);
                Stream<Path> entries = Files.walk(jar.getPath("/"))) {
            ClassFile format = ClassFile.of(
                    ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
                    ClassFile.ClassHierarchyResolverOption.of(
                            ClassHierarchyResolver.ofClassLoading(ClassLoader.getSystemClassLoader())));
            for (Path entry :
                    entries.filter(file -> file.toString().endsWith(".class")).toList()) {
                var old = format.parse(entry);
                if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
                    Files.write(entry, format.transformClass(old, renewal));
                }
            }
        }
    }
}
