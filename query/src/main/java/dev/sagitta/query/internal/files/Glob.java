package dev.sagitta.query.internal.files;

import dev.sagitta.core.ArgumentException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// What is left of a pattern on the way down from a folder. All that lies below a match matches too.
///
/// @param steps one for each name of the pattern, where null stands for any number of folders
/// @param reached the steps that the next name may take
record Glob(List<@Nullable PathMatcher> steps, BitSet reached) {
    static final Glob ALL = from(List.of());

    static boolean isPattern(Path name) {
        return name.toString().chars().anyMatch(letter -> "*?[{".indexOf(letter) >= 0);
    }

    static Glob of(Path pattern) {
        FileSystem system = pattern.getFileSystem();
        List<@Nullable PathMatcher> steps = new ArrayList<>();
        for (Path step : pattern) {
            String name = step.toString();
            if (name.startsWith("**")) {
                steps.add(null);
            }
            try {
                if (!name.equals("**")) {
                    steps.add(system.getPathMatcher("glob:" + name));
                }
            } catch (PatternSyntaxException e) {
                throw new ArgumentException(
                        "there is no such file, and \"" + name + "\" is not a glob: " + e.getDescription());
            }
        }
        return from(steps);
    }

    boolean isMatched() {
        return reached.get(steps.size());
    }

    boolean isDead() {
        return reached.isEmpty();
    }

    Glob after(Path name) {
        if (isMatched()) {
            return this;
        }
        BitSet next = new BitSet();
        reached.stream().forEach(at -> {
            PathMatcher step = steps.get(at);
            if (step == null || step.matches(name)) {
                reach(steps, step == null ? at : at + 1, next);
            }
        });
        return new Glob(steps, next);
    }

    private static Glob from(List<@Nullable PathMatcher> steps) {
        BitSet first = new BitSet();
        reach(steps, 0, first);
        return new Glob(steps, first);
    }

    private static void reach(List<@Nullable PathMatcher> steps, int at, BitSet reached) {
        reached.set(at);
        if (at < steps.size() && steps.get(at) == null) {
            reach(steps, at + 1, reached);
        }
    }
}
