package dev.sagitta.core.internal.records;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.records.JavaType.Component;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/// Works out what a record class holds, and gets the handles that take it apart and make it.
public final class Introspection {
    private static final ClassValue<JavaType.Struct> KNOWN = new ClassValue<>() {
        @Override
        protected JavaType.Struct computeValue(Class<?> type) {
            return of(type, MethodHandles.publicLookup());
        }
    };
    private static final Map<Class<?>, Class<?>> OPTIONAL_PRIMITIVES = Map.of(
            OptionalInt.class, Integer.class, OptionalLong.class, Long.class, OptionalDouble.class, Double.class);

    private final MethodHandles.Lookup lookup;
    private final Set<Class<?>> enclosing = new HashSet<>();

    private Introspection(MethodHandles.Lookup lookup) {
        this.lookup = lookup;
    }

    public static JavaType.Struct of(Class<?> record) {
        return KNOWN.get(record);
    }

    public static JavaType.Struct of(Class<?> record, MethodHandles.Lookup lookup) {
        if (!record.isRecord()) {
            throw new TypeException(record.getName() + " is not a record class");
        }
        return new Introspection(lookup).struct(record, List.of());
    }

    private JavaType describe(Type type, Map<Type, JavaType> variables) {
        return switch (type) {
            case Class<?> plain
            when plain.isArray() && plain != byte[].class ->
                new JavaType.Sequence(plain, describe(plain.getComponentType(), variables));
            case Class<?> plain -> describe(plain, List.of());
            case ParameterizedType generic ->
                describe(
                        (Class<?>) generic.getRawType(),
                        Stream.of(generic.getActualTypeArguments())
                                .map(argument -> describe(argument, variables))
                                .toList());
            case GenericArrayType array -> {
                JavaType element = describe(array.getGenericComponentType(), variables);
                yield new JavaType.Sequence(element.type().arrayType(), element);
            }
            case WildcardType wildcard -> describe(wildcard.getUpperBounds()[0], variables);
            default -> {
                JavaType argument = variables.get(type);
                if (argument == null) {
                    throw new TypeException("what " + type + " stands for is not known; use a record that names it");
                }
                yield argument;
            }
        };
    }

    private JavaType describe(Class<?> type, List<JavaType> arguments) {
        JavaType.Leaf leaf = new JavaType.Leaf(type);
        if (TypeChoice.usual(leaf) != null) {
            return leaf;
        }
        if (type.isRecord()) {
            return struct(type, arguments);
        }
        Class<?> optional = OPTIONAL_PRIMITIVES.get(type);
        if (optional != null) {
            return new JavaType.Maybe(type, new JavaType.Leaf(optional));
        }
        if (arguments.size() == 1 && type == Optional.class) {
            if (arguments.getFirst() instanceof JavaType.Maybe) {
                throw new TypeException("a column has one kind of null, so an Optional cannot hold another");
            }
            return new JavaType.Maybe(type, arguments.getFirst());
        }
        if (arguments.size() == 1 && Iterable.class.isAssignableFrom(type) && Containers.collection(type) != null) {
            return new JavaType.Sequence(type, arguments.getFirst());
        }
        if (arguments.size() == 2 && Containers.map(type) != null) {
            return new JavaType.Mapping(type, arguments.getFirst(), arguments.getLast());
        }
        boolean raw = arguments.size() < type.getTypeParameters().length;
        throw new TypeException("no Arrow type suits " + type.getName() + (raw ? " without type arguments" : ""));
    }

    private JavaType.Struct struct(Class<?> record, List<JavaType> arguments) {
        if (!enclosing.add(record)) {
            throw new TypeException(record.getSimpleName() + " contains itself, which no Arrow type can");
        }
        TypeVariable<?>[] parameters = record.getTypeParameters();
        Map<Type, JavaType> variables = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            variables.put(parameters[i], arguments.get(i));
        }
        RecordComponent[] declared = record.getRecordComponents();
        try {
            Constructor<?> canonical = record.getDeclaredConstructor(
                    Stream.of(declared).map(RecordComponent::getType).toArray(Class<?>[]::new));
            MethodHandle constructor = accessTo(canonical, record).unreflectConstructor(canonical);
            List<Component> components = new ArrayList<>();
            for (RecordComponent component : declared) {
                components.add(component(component, variables));
            }
            enclosing.remove(record);
            return new JavaType.Struct(record, List.copyOf(components), RecordReader.factory(constructor));
        } catch (ReflectiveOperationException _) {
            throw new ArgumentException(record.getName() + " is closed to Sagitta: pass MethodHandles.lookup() from "
                    + record.getModule() + " as the last argument, or add \"opens " + record.getPackageName()
                    + " to dev.sagitta.core;\" to its module-info.java");
        } catch (IllegalArgumentException _) {
            throw new TypeException(record.getSimpleName() + " has more components than a method handle can pass");
        }
    }

    private Component component(RecordComponent component, Map<Type, JavaType> variables)
            throws IllegalAccessException {
        Method accessor = component.getAccessor();
        MethodHandle getter = accessTo(accessor, component.getDeclaringRecord()).unreflect(accessor);
        try {
            return new Component(
                    component.getName(),
                    describe(component.getGenericType(), variables),
                    getter.asType(MethodType.genericMethodType(1)),
                    getter.asType(MethodType.methodType(Reader.carrier(component.getType()), Object.class)));
        } catch (SagittaException e) {
            throw e.at(component.getDeclaringRecord().getSimpleName() + "." + component.getName());
        }
    }

    private MethodHandles.Lookup accessTo(AccessibleObject member, Class<?> record) throws IllegalAccessException {
        return member.trySetAccessible() ? MethodHandles.lookup() : MethodHandles.privateLookupIn(record, lookup);
    }
}
