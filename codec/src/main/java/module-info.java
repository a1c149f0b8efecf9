/// Compression of buffers.
@org.jspecify.annotations.NullMarked
module dev.sagitta.codec {
    requires transitive dev.sagitta.core;
}
