/// Batches from and to any database that has a JDBC driver.
@org.jspecify.annotations.NullMarked
module dev.sagitta.jdbc {
    requires transitive dev.sagitta.core;
    requires transitive java.sql;

    exports dev.sagitta.jdbc;
}
