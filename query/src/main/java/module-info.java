/// Streaming queries over files and tables.
@org.jspecify.annotations.NullMarked
module dev.sagitta.query {
    requires transitive dev.sagitta.compute;
    requires transitive dev.sagitta.ipc;

    exports dev.sagitta.query;
}
