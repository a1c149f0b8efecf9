package dev.sagitta.query.internal.files;

import java.nio.file.Path;
import java.util.List;

/// A file that a listing found.
///
/// @param folders the names of the folders between the listed one and the file
/// @param linked whether one of those is a symbolic link
record DataFile(Path path, long size, List<String> folders, boolean linked) {}
