package dev.sagitta.duckdb.internal;

import dev.sagitta.adbc.internal.Foreign;
import dev.sagitta.core.SagittaException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/// Java code and state that DuckDB holds, and calls on its own threads. No exception escapes to it.
@SuppressWarnings("restricted")
final class Callbacks {
    private static final long INVALID_INPUT = 2001;
    private static final ThreadLocal<Api> APIS = ThreadLocal.withInitial(Api::new);
    private static final Map<Long, AutoCloseable> STATES = new ConcurrentHashMap<>();
    private static final AtomicLong NUMBERS = new AtomicLong();
    private static final long DESTROY = function((number, _, _, _) -> destroy(number));

    private Callbacks() {}

    /// A C function of up to four pointers. Those that it does not have hold anything.
    interface Body {
        void call(long first, long second, long third, long fourth);
    }

    /// The address of a function that lasts as long as the JVM.
    static long function(Body body) {
        ValueLayout pointer = ValueLayout.JAVA_LONG;
        FunctionDescriptor signature = FunctionDescriptor.ofVoid(pointer, pointer, pointer, pointer);
        try {
            MethodHandle call = MethodHandles.lookup().findVirtual(Body.class, "call", signature.toMethodType());
            return Linker.nativeLinker()
                    .upcallStub(call.bindTo(body), signature, Arena.global())
                    .address();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /// Does a callback's work, and reports a failure in the place that DuckDB gave for it.
    static void guarded(long error, Consumer<Api> work) {
        try {
            work.accept(APIS.get());
        } catch (Throwable e) {
            try (Arena arena = Arena.ofConfined()) {
                Foreign.call(Api.function("error_info_set_code"), Foreign.word(error, 0), INVALID_INPUT);
                String message = e instanceof SagittaException known ? known.getMessage() : e.toString();
                Foreign.call(Api.function("error_info_set_text"), Foreign.word(error, 0), Api.strings(arena, message));
            } catch (Throwable _) {
                // With no memory for the message, the code has to do.
            }
        }
    }

    /// Gives DuckDB a state, which it closes when it is done with it.
    static void hand(Api api, String setter, long holder, AutoCloseable state) {
        long number = NUMBERS.incrementAndGet();
        STATES.put(number, state);
        try (Arena arena = Arena.ofConfined()) {
            api.run(setter, holder, Foreign.words(arena, number, DESTROY, 0));
        }
    }

    static <S> S state(Api api, String getter, long holder, Class<S> kind) {
        return kind.cast(Objects.requireNonNull(STATES.get(api.get(getter, holder))));
    }

    private static void destroy(long number) {
        try {
            Objects.requireNonNull(STATES.remove(number)).close();
        } catch (Throwable e) {
            System.getLogger("dev.sagitta").log(System.Logger.Level.WARNING, "could not end a scan", e);
        }
    }
}
