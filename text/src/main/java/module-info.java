/// CSV and JSON, read and written.
@org.jspecify.annotations.NullMarked
module dev.sagitta.text {
    requires transitive dev.sagitta.compute;
    requires dev.sagitta.codec;
    requires tools.jackson.core;
    requires static jdk.incubator.vector;

    exports dev.sagitta.text;
    exports dev.sagitta.text.internal.read to
            dev.sagitta.cli,
            dev.sagitta.query;
}
