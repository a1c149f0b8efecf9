/// Memory, types, arrays, builders, tables and streams of batches.
@org.jspecify.annotations.NullMarked
module dev.sagitta.core {
    requires transitive org.jspecify;
    requires jdk.management;
    requires tools.jackson.core;
    requires static jdk.incubator.vector;

    exports dev.sagitta.array;
    exports dev.sagitta.core;
    exports dev.sagitta.table;
    exports dev.sagitta.type;
    exports dev.sagitta.core.internal.values to
            dev.sagitta.compute,
            dev.sagitta.parquet,
            dev.sagitta.text;
    exports dev.sagitta.core.internal.text to
            dev.sagitta.cdata,
            dev.sagitta.cli,
            dev.sagitta.compute,
            dev.sagitta.ipc,
            dev.sagitta.parquet,
            dev.sagitta.query,
            dev.sagitta.text;
    exports dev.sagitta.core.internal.check to
            dev.sagitta.cdata,
            dev.sagitta.compute,
            dev.sagitta.ipc,
            dev.sagitta.parquet,
            dev.sagitta.query,
            dev.sagitta.text;
    exports dev.sagitta.core.internal.data to
            dev.sagitta.arrowjava,
            dev.sagitta.cdata,
            dev.sagitta.cli,
            dev.sagitta.compute,
            dev.sagitta.duckdb,
            dev.sagitta.ipc,
            dev.sagitta.parquet,
            dev.sagitta.query,
            dev.sagitta.text;
    exports dev.sagitta.core.internal.io to
            dev.sagitta.cli,
            dev.sagitta.ipc,
            dev.sagitta.parquet,
            dev.sagitta.query,
            dev.sagitta.text;
    exports dev.sagitta.core.internal.loop to
            dev.sagitta.cli,
            dev.sagitta.codec,
            dev.sagitta.compute,
            dev.sagitta.ipc,
            dev.sagitta.parquet,
            dev.sagitta.query,
            dev.sagitta.text;
    exports dev.sagitta.core.internal.memory to
            dev.sagitta.arrowjava,
            dev.sagitta.cdata,
            dev.sagitta.cli,
            dev.sagitta.codec,
            dev.sagitta.compute,
            dev.sagitta.duckdb,
            dev.sagitta.ipc,
            dev.sagitta.parquet,
            dev.sagitta.query,
            dev.sagitta.text;
}
