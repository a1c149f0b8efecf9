/// SQL on tables, streams and files, with DuckDB embedded.
@org.jspecify.annotations.NullMarked
module dev.sagitta.duckdb {
    requires transitive dev.sagitta.adbc;
    requires transitive dev.sagitta.query;
    requires dev.sagitta.cdata;
    // For the native library in its jar.
    requires duckdb.jdbc;

    exports dev.sagitta.duckdb;
}
