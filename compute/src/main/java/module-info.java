/// Vectorised, threaded kernels.
@org.jspecify.annotations.NullMarked
module dev.sagitta.compute {
    requires transitive dev.sagitta.core;
    requires ch.randelshofer.fastdoubleparser;
    requires static jdk.incubator.vector;

    exports dev.sagitta.compute;
}
