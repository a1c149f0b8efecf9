/// The `sagitta` command.
@org.jspecify.annotations.NullMarked
module dev.sagitta.cli {
    requires dev.sagitta;
    requires info.picocli;
}
