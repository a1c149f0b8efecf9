package dev.sagitta.core.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.SagittaException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// A loop written once and compiled once per set of constants.
///
/// A loop that many types and operations share is slow, because the JIT sees them all at each call. So each set of
/// constants gets its own hidden copy of the loop's class, which reads them into a `static final` field:
///
/// ```java
/// final class AddLoop implements BinaryLoop {
///     private static final Lane LANE = Shape.constants(MethodHandles.lookup(), Lane.class);
/// }
/// Shape<Lane, BinaryLoop> add = new Shape<>(MethodHandles.lookup(), "AddLoop", BinaryLoop.class);
/// ```
///
/// Such a class holds no lambda, which would fail verification, and no nested class or switch on an enum, which would
/// see the original class without its constants. It is named by a string so that a class which uses the Vector API is
/// never loaded without it. The name of such a class starts with `Vector`, and it gets [Padding].
///
/// @param <K> the constants, with `equals` and `hashCode`
/// @param <L> the interface that the loop implements
public final class Shape<K, L> {
    private final MethodHandles.Lookup neighbour;
    private final String className;
    private final Class<L> loopInterface;
    private final Map<K, L> copies = new ConcurrentHashMap<>();

    /// `neighbour` is the lookup of a class in the same package as the class called `className`.
    public Shape(MethodHandles.Lookup neighbour, String className, Class<L> loopInterface) {
        this.neighbour = neighbour;
        this.className = className;
        this.loopInterface = loopInterface;
    }

    /// The constants of the calling copy.
    public static <K> K constants(MethodHandles.Lookup copy, Class<K> type) {
        try {
            return requireNonNull(MethodHandles.classData(copy, "_", type), "only copies of a shape can run");
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /// The loop for these constants, defined at first use.
    public L of(K constants) {
        L loop = copies.get(constants);
        return loop != null ? loop : copies.computeIfAbsent(constants, this::define);
    }

    private L define(K constants) {
        try (InputStream classFile = neighbour.lookupClass().getResourceAsStream(className + ".class")) {
            byte[] bytes = requireNonNull(classFile, className).readAllBytes();
            MethodHandles.Lookup copy = neighbour.defineHiddenClassWithClassData(
                    className.startsWith("Vector") ? Padding.added(bytes, neighbour) : bytes, constants, true);
            return loopInterface.cast(copy.findConstructor(copy.lookupClass(), MethodType.methodType(void.class))
                    .invoke());
        } catch (Throwable e) {
            throw new SagittaException("could not define the loop " + className + " for " + constants, e);
        }
    }
}
