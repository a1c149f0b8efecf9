package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/// What a token is changed to.
///
/// @param cut how many bytes are left off its end, at most
record Frame(String before, int cut, String after) {
    static final Frame NONE = new Frame("", 0, "");
    static final Frame QUOTES = new Frame("\"", 0, "\"");

    static Frame instead(String text) {
        return new Frame(text, Integer.MAX_VALUE, "");
    }

    /// Each token, of at least one, in the frame whose number is its byte among `choices`.
    static List<Strand> around(Tokens tokens, Buffer choices, List<Frame> offered) {
        long others = tokens.count() - 1L;
        // Sides that are always the same become part of the literals next to them.
        boolean uniform = choices.slice(0, others).mismatch(choices.slice(1, others)) < 0;
        List<Frame> frames = uniform ? Collections.nCopies(offered.size(), offered.get(choices.getByte(0))) : offered;
        int[] cuts = frames.stream().mapToInt(Frame::cut).toArray();
        return List.of(
                side(choices, frames.stream().map(Frame::before).toList()),
                Arrays.stream(cuts).allMatch(cut -> cut == 0) ? tokens : new Strand.Cut(tokens, choices, cuts),
                side(choices, frames.stream().map(Frame::after).toList()));
    }

    /// Each token in this frame or, if its row is null, in the other.
    List<Strand> around(Tokens tokens, Bitmap valid, Frame ofNull, Scope scope) {
        return around(tokens, choices(valid, tokens.count(), scope), List.of(valid.isAllSet() ? this : ofNull, this));
    }

    /// A byte for each bit.
    static Buffer choices(Bitmap bits, int count, Scope scope) {
        Buffer choices = scope.allocate(count + (long) Long.BYTES);
        for (long row = 0; row < count; row += Long.BYTES) {
            choices.setLongAt(row, Long.expand(bits.word(row), Ascii.EACH_BYTE));
        }
        return choices;
    }

    private static Strand side(Buffer choices, List<String> texts) {
        return Collections.frequency(texts, texts.getFirst()) == texts.size()
                ? new Strand.Literal(texts.getFirst())
                : new Strand.Chosen(choices, texts);
    }
}
