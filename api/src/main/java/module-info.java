/// The front door: everything that most programs need, and reading and writing in one line.
@org.jspecify.annotations.NullMarked
module dev.sagitta {
    requires transitive dev.sagitta.core;
    requires transitive dev.sagitta.cdata;
    requires transitive dev.sagitta.compute;
    requires transitive dev.sagitta.ipc;
    requires transitive dev.sagitta.parquet;
    requires transitive dev.sagitta.query;
    requires transitive dev.sagitta.text;

    exports dev.sagitta;
}
