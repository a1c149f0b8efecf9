package dev.sagitta.query.internal.run;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Builds tasks out of other tasks.
public final class Flows {
    private Flows() {}

    /// Each task wrapped.
    public static <A, B> Tasks<B> wrap(Tasks<A> input, Function<Task<A>, Task<B>> wrapper) {
        return new Tasks<>() {
            @Override
            public @Nullable Task<B> next() {
                Task<A> task = input.next();
                return task == null ? null : wrapper.apply(task);
            }

            @Override
            public boolean isReady() {
                return input.isReady();
            }
        };
    }

    /// The same rows, in batches that stay in cache and can be dealt.
    public static Tasks<Batch> sliced(Tasks<Batch> input) {
        return wrap(input, task -> flatMap(task, Batch::slices));
    }

    /// Each batch turned into something else, and closed.
    public static <T> Tasks<T> map(Tasks<Batch> input, Function<ArrayData, T> function) {
        return wrap(
                input,
                task -> closing(
                        () -> {
                            try (Batch batch = task.next()) {
                                return batch == null ? null : function.apply(batch.rows());
                            }
                        },
                        task::close));
    }

    /// Each piece turned into any number of others. `function` takes the piece over.
    public static <A, B> Task<B> flatMap(Task<A> input, Function<A, Task<B>> function) {
        return closing(
                inTurn(() -> {
                    A piece = input.next();
                    return piece == null ? null : function.apply(piece);
                }),
                input::close);
    }

    /// The tasks one after the other, on one thread.
    public static <T> Task<T> inTurn(Tasks<T> tasks) {
        return new Task<>() {
            private @Nullable Task<T> current = Task.none();

            @Override
            public @Nullable T next() {
                while (current != null) {
                    T piece = current.next();
                    if (piece != null) {
                        return piece;
                    }
                    close();
                    current = tasks.next();
                }
                return null;
            }

            @Override
            public void close() {
                if (current != null) {
                    current.close();
                    current = null;
                }
            }
        };
    }

    /// A task that is made on the thread that first runs it.
    public static <T> Task<T> deferred(Supplier<Task<T>> task) {
        return inTurn(Tasks.numbered(1, _ -> task.get()));
    }

    /// A task that closes `resource` after itself.
    public static <T> Task<T> closing(Task<T> task, Piece resource) {
        return new Task<>() {
            @Override
            public @Nullable T next() {
                return task.next();
            }

            @Override
            public void close() {
                try (resource) {
                    task.close();
                }
            }
        };
    }

    /// The tasks of each stage in turn. `stages` may take long, and gives null at the end.
    public static <T> Tasks<T> staged(Supplier<@Nullable Tasks<T>> stages) {
        return new Tasks<>() {
            private @Nullable Tasks<T> current;

            @Override
            public @Nullable Task<T> next() {
                if (current == null && (current = stages.get()) == null) {
                    return null;
                }
                Task<T> task = current.next();
                if (task == null) {
                    current = null;
                }
                return task == null ? Task.none() : task;
            }

            @Override
            public boolean isReady() {
                return current != null && current.isReady();
            }
        };
    }

    /// As [#staged], where each stage is made only once those before it have handed out their tasks.
    public static <T> Tasks<T> concat(List<Supplier<Tasks<T>>> stages) {
        Iterator<Supplier<Tasks<T>>> left = stages.iterator();
        return staged(() -> left.hasNext() ? left.next().get() : null);
    }

    /// Tasks that exist only after `prepare`, which may take long.
    public static <T> Tasks<T> after(Supplier<Tasks<T>> prepare) {
        return concat(List.of(prepare));
    }

    /// A task for each batch, of which the next may take long to come.
    public static Tasks<Batch> each(Task<Batch> batches) {
        return slow(() -> {
            Batch batch = batches.next();
            return batch == null ? null : passing(batch);
        });
    }

    /// Tasks that take long to find, one by one.
    public static <T> Tasks<T> slow(Tasks<T> tasks) {
        return new Tasks<>() {
            @Override
            public @Nullable Task<T> next() {
                return tasks.next();
            }

            @Override
            public boolean isReady() {
                return false;
            }
        };
    }

    /// A task that hands on a batch that exists already.
    public static Task<Batch> passing(Batch batch) {
        return closing(Task.of(() -> Batch.holding(batch.rows())), batch);
    }

    /// Hands each piece to `use`, which takes it over.
    public static <T> void forEach(Task<T> pieces, Consumer<T> use) {
        try (pieces) {
            for (T piece = pieces.next(); piece != null; piece = pieces.next()) {
                use.accept(piece);
            }
        }
    }

    /// Shows each batch to `use`, and closes it.
    public static void consume(Task<Batch> batches, Consumer<ArrayData> use) {
        forEach(batches, batch -> {
            try (batch) {
                use.accept(batch.rows());
            }
        });
    }
}
