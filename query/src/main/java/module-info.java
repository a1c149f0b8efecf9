/// Streaming queries over files and tables.
@org.jspecify.annotations.NullMarked
module dev.sagitta.query {
    requires transitive dev.sagitta.compute;
    requires transitive dev.sagitta.ipc;
    requires transitive dev.sagitta.parquet;
    requires transitive dev.sagitta.text;

    exports dev.sagitta.query;
    exports dev.sagitta.query.internal.formats to
            dev.sagitta,
            dev.sagitta.cli;
}
