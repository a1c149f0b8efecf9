package dev.sagitta.core.internal.memory;

/// The terms on which a handle has its memory: through which scope, and whether closing that is up to it.
public record Tenure(Scope scope, boolean lent) {

    /// References of its own to content that the caller keeps alive meanwhile.
    public static Tenure owning(Content content) {
        Scope scope = Scope.lasting();
        scope.hold(content);
        return new Tenure(scope, false);
    }
}
