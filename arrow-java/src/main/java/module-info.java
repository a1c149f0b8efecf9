/// Exchanges batches with Arrow Java, without a copy.
@org.jspecify.annotations.NullMarked
module dev.sagitta.arrowjava {
    requires transitive dev.sagitta.core;
    requires transitive org.apache.arrow.c;
    requires transitive org.apache.arrow.memory.core;
    requires transitive org.apache.arrow.vector;
    requires dev.sagitta.cdata;

    exports dev.sagitta.arrowjava;
}
