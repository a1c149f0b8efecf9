/// The C data, stream and device interfaces, by which two systems in one process share buffers.
@org.jspecify.annotations.NullMarked
module dev.sagitta.cdata {
    requires transitive dev.sagitta.core;

    exports dev.sagitta.cdata;
}
