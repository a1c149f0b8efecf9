/// The `sagitta` command.
@org.jspecify.annotations.NullMarked
module dev.sagitta.cli {
    requires transitive dev.sagitta.core;
}
