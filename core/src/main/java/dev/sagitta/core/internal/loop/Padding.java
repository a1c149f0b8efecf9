package dev.sagitta.core.internal.loop;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessFlag;

/// Makes the public methods of a vector loop too long to inline, so that the JIT compiles each by itself.
///
/// Inlined into a caller, a loop shares that caller's limits on depth and size, perhaps with another loop. Past those,
/// its vectors become objects and it runs 30 to 1,000 times slower, in some runs and not in others.
final class Padding implements CodeTransform {
    /// HotSpot's `FreqInlineSize`.
    private static final int MOST_INLINED_BYTES = 325;

    private Padding() {}

    static byte[] added(byte[] classFile, MethodHandles.Lookup neighbour) {
        ClassFile format = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofClassLoading(neighbour.lookupClass().getClassLoader())));
        return format.transformClass(
                format.parse(classFile),
                ClassTransform.transformingMethodBodies(
                        method -> method.flags().has(AccessFlag.PUBLIC), new Padding()));
    }

    @Override
    public void atStart(CodeBuilder code) {
        for (int i = 0; i < MOST_INLINED_BYTES; i++) {
            code.nop();
        }
    }

    @Override
    public void accept(CodeBuilder code, CodeElement element) {
        code.with(element);
    }
}
