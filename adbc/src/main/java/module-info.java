/// Native ADBC drivers, whose results are streams of batches.
@org.jspecify.annotations.NullMarked
module dev.sagitta.adbc {
    requires transitive dev.sagitta.core;
    requires dev.sagitta.cdata;

    exports dev.sagitta.adbc;
    exports dev.sagitta.adbc.internal to
            dev.sagitta.duckdb;
}
