package dev.sagitta.text;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// A row that was skipped.
///
/// @param file null for a caller's stream
/// @param line where the row starts, counted from 1
/// @param text the whole row as it is in the file, without its line end
/// @param cause what the error would have said
public record BadRow(@Nullable Path file, long line, String text, String cause) {}
