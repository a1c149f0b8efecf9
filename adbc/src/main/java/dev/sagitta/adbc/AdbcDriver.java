package dev.sagitta.adbc;

import dev.sagitta.adbc.internal.DriverTable;
import dev.sagitta.adbc.internal.Link;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.table.BatchStream;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A native ADBC driver, of version 1.0 or 1.1. It stays loaded, so there is nothing to close.
///
/// ```java
/// AdbcDriver sqlite = AdbcDriver.load(Path.of("/usr/lib/libadbc_driver_sqlite.so"));
/// try (AdbcConnection db = sqlite.connect(Map.of("uri", "trips.db"))) {
///     Table dear = db.query("select * from trips where fare > ?", 100).toTable();
/// }
/// ```
@SuppressWarnings("restricted")
public final class AdbcDriver {
    private static final Map<Long, DriverTable> LOADED = new ConcurrentHashMap<>();

    private final DriverTable table;
    private final UnaryOperator<BatchStream> conversion;

    private AdbcDriver(DriverTable table, UnaryOperator<BatchStream> conversion) {
        this.table = table;
        this.conversion = conversion;
    }

    /// With the usual entry point: `AdbcDriverSqliteInit` for `libadbc_driver_sqlite.so`, or else `AdbcDriverInit`.
    public static AdbcDriver load(Path library) {
        String stem = String.valueOf(library.getFileName()).replaceAll("^(lib)?(adbc_?)?|\\..*", "");
        String words = Pattern.compile("(?:^|[_-])(.)")
                .matcher(stem)
                .replaceAll(word -> Matcher.quoteReplacement(word.group(1).toUpperCase(Locale.ROOT)));
        return load(library, List.of("Adbc" + words + "Init", "AdbcDriverInit"));
    }

    /// Loading runs the library's code in this process, so it must be one that you trust.
    public static AdbcDriver load(Path library, String entryPoint) {
        return load(library, List.of(entryPoint));
    }

    /// For a driver that misreads some types: the rows and parameters that its connections send go through this first.
    public AdbcDriver converting(UnaryOperator<BatchStream> conversion) {
        return new AdbcDriver(table, conversion);
    }

    /// Opens the database that the options name, as with `uri`, and connects to it.
    public AdbcConnection connect(Map<String, String> databaseOptions) {
        return connect(databaseOptions, Map.of());
    }

    /// For a driver that needs options of the connection before it connects.
    public AdbcConnection connect(Map<String, String> databaseOptions, Map<String, String> connectionOptions) {
        return new AdbcConnection(new Link(table, databaseOptions, connectionOptions), conversion);
    }

    private static AdbcDriver load(Path library, List<String> entryPoints) {
        SymbolLookup symbols;
        try {
            symbols = SymbolLookup.libraryLookup(library, Arena.global());
        } catch (IllegalArgumentException _) {
            throw new ArgumentException(
                            Files.exists(library)
                                    ? "it is not a library for this system, or one that it needs is missing"
                                    : "there is no such library")
                    .at(library.toString());
        }
        return entryPoints.stream()
                .flatMap(name -> symbols.find(name).stream())
                .findFirst()
                .map(function -> LOADED.computeIfAbsent(function.address(), DriverTable::new))
                .map(table -> new AdbcDriver(table, UnaryOperator.identity()))
                .orElseThrow(() -> new ArgumentException("it has no entry point " + String.join(" or ", entryPoints))
                        .at(library.toString()));
    }
}
