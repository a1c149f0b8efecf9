package dev.sagitta.cli;

import dev.sagitta.core.internal.text.Escapes;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/// Passes UTF-8 on to a terminal line by line, with escapes for all control characters but line feeds and tabs.
final class EscapedLines extends OutputStream {
    private final OutputStream terminal;
    private final ByteArrayOutputStream cell = new ByteArrayOutputStream();

    EscapedLines(OutputStream terminal) {
        this.terminal = new BufferedOutputStream(terminal);
    }

    @Override
    public void write(int unit) throws IOException {
        if (unit != '\n' && unit != '\t') {
            cell.write(unit);
            return;
        }
        terminal.write(Escapes.visible(cell.toString(StandardCharsets.UTF_8)).getBytes(StandardCharsets.UTF_8));
        terminal.write(unit);
        cell.reset();
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int at = offset; at < offset + length; at++) {
            write(bytes[at]);
        }
        terminal.flush();
    }
}
