/// The Arrow IPC stream and file formats.
@org.jspecify.annotations.NullMarked
module dev.sagitta.ipc {
    requires transitive dev.sagitta.core;
    requires dev.sagitta.codec;
    requires org.apache.arrow.format;

    exports dev.sagitta.ipc;
}
