package dev.sagitta.text;

import dev.sagitta.core.internal.text.Escapes;
import java.lang.System.Logger.Level;

/// Something that a reader or writer decided, and that its user may want to decide otherwise.
///
/// @param message names the file, the column and the option that settles it, where there are such. An option such as
///     `date-format` is `withDateFormat` in Java, and `--date-format` for the command.
public record Notice(Kind kind, String message) {
    public enum Kind {
        /// How the file is written, such as its separator.
        DETECTED,
        /// Lines or columns that hold no data were left out, or cells were changed for safety.
        ADJUSTED,
        /// The text has more than one reading, and was kept as it is.
        DOUBT
    }

    public Notice {
        message = Escapes.visible(message);
    }

    /// Writes it to the system logger `dev.sagitta`, as a debug message, information or a warning. This is the default.
    public void log() {
        Level level = switch (kind) {
            case DETECTED -> Level.DEBUG;
            case ADJUSTED -> Level.INFO;
            case DOUBT -> Level.WARNING;
        };
        System.getLogger("dev.sagitta").log(level, message);
    }

    @Override
    public String toString() {
        return message;
    }
}
