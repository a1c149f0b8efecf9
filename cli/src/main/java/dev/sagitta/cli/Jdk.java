package dev.sagitta.cli;

import java.lang.reflect.InvocationTargetException;

/// The two things that the command takes from inside the JDK, which the launcher exports to it.
///
/// A JVM that starts with `--add-modules jdk.incubator.vector` prints a warning that no flag turns off, and cannot use
/// its ahead-of-time cache. Adding the module later has neither cost, and gives the same machine code.
final class Jdk {
    private Jdk() {}

    /// Takes effect only before the first use of [dev.sagitta.core.ExecutionContext].
    static void addVectorApi() {
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, "jdk.incubator.vector");
        } catch (ReflectiveOperationException _) {
            // Started without the launcher: the scalar loops give the same results.
        }
    }

    /// Does what `java FILE.java ARGS` does, in this JVM. What the program throws is thrown.
    static void runSource(String... fileAndArguments) throws Throwable {
        try {
            Class.forName("com.sun.tools.javac.launcher.SourceLauncher")
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) fileAndArguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
