package dev.sagitta.text.internal.write;

import dev.sagitta.core.internal.memory.Buffer;
import java.util.List;

/// A part of each row's text. A column is some strands, and [Weave] joins them.
sealed interface Strand permits Tokens, Strand.Literal, Strand.Words, Strand.Chosen, Strand.Cut {
    /// The same in every row.
    record Literal(String text) implements Strand {}

    /// A word for each row, without the zeros at its top.
    record Words(Buffer words) implements Strand {}

    /// The text whose number is the row's byte among `choices`.
    record Chosen(Buffer choices, List<String> texts) implements Strand {}

    /// Each token without as many bytes at its end as the row's choice among `cuts` says, or without all that it has.
    @SuppressWarnings("ArrayRecordComponent") // Strands are never compared.
    record Cut(Tokens tokens, Buffer choices, int[] cuts) implements Strand {}
}
