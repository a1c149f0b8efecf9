/// Vectorised, threaded kernels.
@org.jspecify.annotations.NullMarked
module dev.sagitta.compute {
    requires transitive dev.sagitta.core;
    requires ch.randelshofer.fastdoubleparser;
    requires static jdk.incubator.vector;

    exports dev.sagitta.compute;
    exports dev.sagitta.compute.internal.aggregate to
            dev.sagitta.query;
    exports dev.sagitta.compute.internal.cast to
            dev.sagitta.parquet,
            dev.sagitta.query,
            dev.sagitta.text;
    exports dev.sagitta.compute.internal.choose to
            dev.sagitta.query;
    exports dev.sagitta.compute.internal.compare to
            dev.sagitta.parquet,
            dev.sagitta.query,
            dev.sagitta.text;
    exports dev.sagitta.compute.internal.expression to
            dev.sagitta.parquet,
            dev.sagitta.query;
    exports dev.sagitta.compute.internal.function to
            dev.sagitta.parquet,
            dev.sagitta.query;
    exports dev.sagitta.compute.internal.hash to
            dev.sagitta.parquet,
            dev.sagitta.query;
    exports dev.sagitta.compute.internal.run to
            dev.sagitta.parquet,
            dev.sagitta.query,
            dev.sagitta.text;
    exports dev.sagitta.compute.internal.select to
            dev.sagitta.parquet,
            dev.sagitta.query,
            dev.sagitta.text;
    exports dev.sagitta.compute.internal.sort to
            dev.sagitta.query;
    exports dev.sagitta.compute.internal.text.scan to
            dev.sagitta.text;
    exports dev.sagitta.compute.internal.notation to
            dev.sagitta.text;
}
