/// Parquet files, straight to and from Arrow.
@org.jspecify.annotations.NullMarked
module dev.sagitta.parquet {
    requires transitive dev.sagitta.compute;
    requires dev.sagitta.codec;
    requires dev.sagitta.ipc;
    requires tools.jackson.core;
    requires static jdk.incubator.vector;

    exports dev.sagitta.parquet;
}
