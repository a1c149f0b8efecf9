package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Text;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Joins strands into a text for each row.
///
/// A loop that went from strand to strand would be four times slower than this way: all sources are put in one buffer,
/// each strand lists its spans of that for some rows, and one loop copies the spans in order.
final class Weave {
    private static final int SPANS_AT_ONCE = 2048;
    private static final int FEWEST_ROWS_AT_ONCE = 16;

    private final List<Strand> strands;
    private final Buffer sources;
    // For each strand, the span of its tokens among the sources, or those of the texts that it chooses from.
    private final long[][] placed;
    // Row by row, the span of each strand.
    private final long[] spans;
    // Of each row, without the literals.
    private final int[] sizes;
    private int filled;

    private Weave(List<Strand> strands, int count, Scope scope) {
        this.strands = strands;
        List<List<MemorySegment>> all = strands.stream().map(Weave::sources).toList();
        long size = 0;
        for (List<MemorySegment> own : all) {
            for (MemorySegment source : own) {
                size += source.byteSize();
            }
        }
        this.sources = scope.allocate(Tokens.checked(size) + (long) Tokens.SPARE);
        this.placed = all.stream().map(this::place).toArray(long[][]::new);
        this.sizes = new int[Math.min(count, Math.max(FEWEST_ROWS_AT_ONCE, SPANS_AT_ONCE / strands.size()))];
        this.spans = new long[sizes.length * strands.size()];
    }

    static Tokens of(List<Strand> strands, int count, Scope scope) {
        if (strands.size() == 1 && strands.getFirst() instanceof Tokens whole) {
            return whole;
        }
        try (Scope scratch = Scope.open()) {
            return new Weave(withJoinedLiterals(strands), count, scratch).run(count, scope);
        }
    }

    /// At least one strand is left.
    private static List<Strand> withJoinedLiterals(List<Strand> strands) {
        List<Strand> joined = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        for (Strand strand : strands) {
            if (strand instanceof Strand.Literal(String text)) {
                literal.append(text);
                continue;
            }
            if (!literal.isEmpty()) {
                joined.add(new Strand.Literal(literal.toString()));
                literal.setLength(0);
            }
            joined.add(strand);
        }
        if (!literal.isEmpty() || joined.isEmpty()) {
            joined.add(new Strand.Literal(literal.toString()));
        }
        return joined;
    }

    private static List<MemorySegment> sources(Strand strand) {
        return switch (strand) {
            case Tokens tokens -> List.of(tokens.text().view());
            case Strand.Words words -> List.of(words.words().view());
            case Strand.Cut cut -> sources(cut.tokens());
            case Strand.Literal literal -> List.of(utf8(literal.text()));
            case Strand.Chosen chosen ->
                chosen.texts().stream().map(Weave::utf8).toList();
        };
    }

    private static MemorySegment utf8(String text) {
        return MemorySegment.ofArray(Ascii.bytes(text));
    }

    private long[] place(List<MemorySegment> texts) {
        long[] places = new long[texts.size()];
        for (int index = 0; index < places.length; index++) {
            int size = (int) texts.get(index).byteSize();
            sources.slice(filled, size).view().copyFrom(texts.get(index));
            places[index] = span(filled, size);
            filled += size;
        }
        return places;
    }

    private Tokens run(int count, Scope scope) {
        long literals = 0;
        long most = 0;
        for (int strand = 0; strand < strands.size(); strand++) {
            long longest = Arrays.stream(placed[strand]).max().orElseThrow() >> Integer.SIZE;
            switch (strands.get(strand)) {
                case Strand.Literal _ -> {
                    literals += longest;
                    for (int at = strand; at < spans.length; at += strands.size()) {
                        spans[at] = placed[strand][0];
                    }
                }
                case Strand.Chosen _ -> most += longest * count;
                case Tokens _, Strand.Words _, Strand.Cut _ -> most += longest;
            }
        }
        Tokens out = Tokens.allocate(count, most + literals * count, scope);
        Copying loop = Copying.loop();
        int least = (int) literals;
        for (int first = 0; first < count; first += sizes.length) {
            int from = first;
            int rows = Math.min(sizes.length, count - from);
            Apart.run(() -> list(from, rows, least));
            Apart.run(() -> loop.copy(sources, spans, rows * strands.size(), out.bytes(), out.start(from)));
            accumulate(out.start(from), rows);
            out.offsets().setInts(from + 1L, sizes, 0, rows);
        }
        return out;
    }

    private void list(int from, int rows, int literals) {
        Arrays.fill(sizes, literals);
        for (int strand = 0; strand < strands.size(); strand++) {
            listStrand(strand, from, rows);
        }
    }

    private void listStrand(int strand, int from, int rows) {
        int base = (int) placed[strand][0];
        switch (strands.get(strand)) {
            case Strand.Literal _ -> {}
            case Tokens tokens -> listTokens(strand, tokens.offsets().from((long) from * Integer.BYTES), base, rows);
            case Strand.Chosen chosen -> listChosen(strand, chosen.choices().from(from), rows);
            case Strand.Words _ -> listWords(strand, base + from * Long.BYTES, rows);
            case Strand.Cut cut -> listCut(strand, cut, from, base, rows);
        }
    }

    private void listTokens(int strand, Buffer offsets, int base, int rows) {
        long[] out = spans;
        int[] totals = sizes;
        for (int row = 0, at = strand, step = strands.size(), start = offsets.getInt(0);
                row < rows;
                row++, at += step) {
            int end = offsets.getInt(row + 1L);
            totals[row] += end - start;
            out[at] = span(base + start, end - start);
            start = end;
        }
    }

    private void listWords(int strand, int start, int rows) {
        long[] out = spans;
        int[] totals = sizes;
        Buffer words = sources.from(start);
        for (int row = 0, at = strand, step = strands.size(); row < rows; row++, at += step) {
            int size = Text.length(words.getLong(row));
            totals[row] += size;
            out[at] = span(start + row * Long.BYTES, size);
        }
    }

    private void listChosen(int strand, Buffer choices, int rows) {
        long[] out = spans;
        int[] totals = sizes;
        long[] texts = placed[strand];
        for (int row = 0, at = strand, step = strands.size(); row < rows; row++, at += step) {
            long span = texts[choices.getByte(row)];
            totals[row] += (int) (span >> Integer.SIZE);
            out[at] = span;
        }
    }

    private void listCut(int strand, Strand.Cut cut, int from, int base, int rows) {
        long[] out = spans;
        int[] totals = sizes;
        int[] cuts = cut.cuts();
        Buffer offsets = cut.tokens().offsets().from((long) from * Integer.BYTES);
        Buffer choices = cut.choices().from(from);
        for (int row = 0, at = strand, step = strands.size(), start = offsets.getInt(0);
                row < rows;
                row++, at += step) {
            int end = offsets.getInt(row + 1L);
            int size = end - start - cuts[choices.getByte(row)];
            size &= ~(size >> (Integer.SIZE - 1));
            totals[row] += size;
            out[at] = span(base + start, size);
            start = end;
        }
    }

    private void accumulate(int start, int rows) {
        for (int row = 0, end = start; row < rows; row++) {
            end += sizes[row];
            sizes[row] = end;
        }
    }

    private static long span(int start, int size) {
        return ((long) size << Integer.SIZE) + start;
    }
}
