package dev.sagitta.cli;

import dev.sagitta.core.internal.text.Escapes;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/// Parses a number of rows or batches.
final class Count implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw new TypeConversionException(Escapes.quoted(text) + " is not a whole number from 0 up");
        }
        return Long.valueOf(text);
    }
}
