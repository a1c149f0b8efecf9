package dev.sagitta.adbc.internal;

import dev.sagitta.adbc.DatabaseException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;

/// The functions of a loaded driver: an `AdbcDriver` struct, which lasts as long as the JVM.
public final class DriverTable {
    private static final long VERSION_1_0 = 1_000_000;
    private static final long VERSION_1_1 = 1_001_000;
    private static final int WORDS = 58;
    private static final int NOT_IMPLEMENTED = 2;
    // Of an AdbcError, in bytes.
    private static final int ERROR_SIZE = 48;
    private static final int VENDOR_CODE = 8;
    private static final int SQL_STATE = 12;
    private static final int SQL_STATE_LENGTH = 5;
    private static final int ERROR_RELEASE = 24;

    private final long table =
            Arena.global().allocate(ValueLayout.JAVA_LONG, WORDS).address();

    /// The functions that are used, with their places in the struct.
    public enum Entry {
        DATABASE_INIT(3),
        DATABASE_NEW(4),
        DATABASE_SET_OPTION(5),
        DATABASE_RELEASE(6),
        CONNECTION_COMMIT(7),
        CONNECTION_GET_INFO(8),
        CONNECTION_GET_OBJECTS(9),
        CONNECTION_GET_TABLE_SCHEMA(10),
        CONNECTION_GET_TABLE_TYPES(11),
        CONNECTION_INIT(12),
        CONNECTION_NEW(13),
        CONNECTION_SET_OPTION(14),
        CONNECTION_RELEASE(16),
        CONNECTION_ROLLBACK(17),
        STATEMENT_BIND_STREAM(19),
        STATEMENT_EXECUTE_QUERY(20),
        STATEMENT_NEW(23),
        STATEMENT_PREPARE(24),
        STATEMENT_RELEASE(25),
        STATEMENT_SET_OPTION(26),
        STATEMENT_SET_SQL_QUERY(27),
        ERROR_FROM_ARRAY_STREAM(31),
        CONNECTION_CANCEL(39),
        STATEMENT_CANCEL(49);

        private final int word;

        Entry(int word) {
            this.word = word;
        }
    }

    public DriverTable(long entryPoint) {
        try {
            check(entryPoint, VERSION_1_1, table);
        } catch (DatabaseException e) {
            if (e.status() != DatabaseException.Status.NOT_IMPLEMENTED) {
                throw e;
            }
            check(entryPoint, VERSION_1_0, table);
        }
    }

    /// An empty `AdbcDatabase`, `AdbcConnection` or `AdbcStatement`.
    public long handle(Resources resources) {
        return Foreign.words(resources.arena(), 0, table);
    }

    /// Adds the last argument, which is the place for an error.
    public void call(Entry entry, long... arguments) {
        long function = Foreign.word(table, entry.word);
        if (function == 0) {
            String name = entry.name().toLowerCase(Locale.ROOT).replace('_', ' ');
            throw new DatabaseException("the driver has no function " + name, status(NOT_IMPLEMENTED), null, 0);
        }
        check(function, arguments);
    }

    /// For cancelling and releasing, whose failure leaves nothing more to try.
    public boolean attempt(Entry entry, long handle) {
        try {
            call(entry, handle);
            return true;
        } catch (DatabaseException _) {
            return false;
        }
    }

    /// The driver's own account of a stream's failure, if it has one.
    public DatabaseException failure(long stream, String message) {
        long function = Foreign.word(table, Entry.ERROR_FROM_ARRAY_STREAM.word);
        try (Arena arena = Arena.ofConfined()) {
            long status = Foreign.words(arena, 0);
            long error = function == 0 ? 0 : Foreign.call(function, stream, status);
            return error == 0
                    ? new DatabaseException(message, DatabaseException.Status.UNKNOWN, null, 0)
                    : exception(error, message, (int) Foreign.word(status, 0));
        }
    }

    private static void check(long function, long... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            long error = arena.allocate(ERROR_SIZE, Long.BYTES).address();
            long[] all = Arrays.copyOf(arguments, arguments.length + 1);
            all[arguments.length] = error;
            int status = Byte.toUnsignedInt((byte) Foreign.call(function, all));
            try {
                if (status != 0) {
                    throw exception(error, Foreign.string(Foreign.word(error, 0)), status);
                }
            } finally {
                long release = Foreign.word(error + ERROR_RELEASE, 0);
                if (release != 0) {
                    Foreign.call(release, error);
                }
            }
        }
    }

    private static DatabaseException exception(long error, String message, int code) {
        byte[] letters =
                Foreign.MEMORY.asSlice(error + SQL_STATE, SQL_STATE_LENGTH).toArray(ValueLayout.JAVA_BYTE);
        int vendorCode = Foreign.MEMORY.get(ValueLayout.JAVA_INT, error + VENDOR_CODE);
        return new DatabaseException(
                message.isBlank() ? "the driver failed with the status " + status(code) : message,
                status(code),
                letters[0] == 0 ? null : new String(letters, StandardCharsets.US_ASCII),
                // The least integer only marks an error that has details.
                vendorCode == Integer.MIN_VALUE ? 0 : vendorCode);
    }

    private static DatabaseException.Status status(int code) {
        DatabaseException.Status[] all = DatabaseException.Status.values();
        return code >= 1 && code <= all.length ? all[code - 1] : DatabaseException.Status.UNKNOWN;
    }
}
