/// The `sagitta` command.
@org.jspecify.annotations.NullMarked
module dev.sagitta.cli {
    requires dev.sagitta;
    requires dev.sagitta.duckdb;
    requires info.picocli;
}
