package dev.sagitta.ipc;

import java.nio.ByteOrder;

/// What a file or stream holds, from its metadata alone.
///
/// @param bytes the size of the file
/// @param dictionaryCount the number of dictionary messages, deltas and replacements included
/// @param compression that of the batches; if they differ, one of the codecs in use
/// @param metadataVersion 5, or 4 for data from before Arrow 1.0
/// @param byteOrder that of the stored values, which reading turns into the machine's
public record IpcInfo(
        IpcFormat format,
        long bytes,
        long rowCount,
        int batchCount,
        int dictionaryCount,
        Compression compression,
        int metadataVersion,
        ByteOrder byteOrder) {}
