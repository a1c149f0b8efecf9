/// Compression of buffers.
@org.jspecify.annotations.NullMarked
module dev.sagitta.codec {
    requires transitive dev.sagitta.core;
    requires aircompressor.v3;
    requires dec;

    exports dev.sagitta.codec.internal to
            dev.sagitta.ipc,
            dev.sagitta.parquet,
            dev.sagitta.text;
}
