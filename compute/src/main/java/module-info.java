/// Vectorised, threaded kernels.
@org.jspecify.annotations.NullMarked
module dev.sagitta.compute {
    requires transitive dev.sagitta.core;
}
