package dev.sagitta.ipc.internal.read;

import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.ipc.internal.format.BatchHeader;
import dev.sagitta.ipc.internal.format.Footer;
import dev.sagitta.ipc.internal.format.Message;

/// A message, where it was found, and its body, which need not have been read yet.
record Frame(Message message, Footer.Block block, Storage body) {
    /// The layout of the body of a batch or dictionary.
    BatchHeader batch() {
        return message.header() instanceof Message.OfDictionary dictionary
                ? dictionary.batch()
                : ((Message.OfBatch) message.header()).batch();
    }

    String place() {
        return place(block.offset());
    }

    static String place(long offset) {
        return "byte " + offset;
    }
}
