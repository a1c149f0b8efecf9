package dev.sagitta.text.internal.infer;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.text.Notice;
import dev.sagitta.text.internal.values.Cells;
import dev.sagitta.text.internal.values.Form;
import dev.sagitta.text.internal.values.Measures;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/// Says which columns stayed text though they look like something else, and what would settle each.
public final class Doubts {
    private final Map<String, List<Tally>> tallies;
    private final BiConsumer<Notice.Kind, String> notices;

    public Doubts(Map<String, List<Tally>> tallies, BiConsumer<Notice.Kind, String> notices) {
        this.tallies = tallies;
        this.notices = notices;
    }

    /// A column whose type was given cannot stay text, and so is an error.
    public void report(Outline outline, String path) {
        String column = "the column " + Escapes.quoted(path);
        switch (outline) {
            case Outline.Fields(var fields, boolean _) ->
                fields.forEach((name, field) -> report(field, Conversion.path(path, name)));
            case Outline.Items(var keys, Outline values, boolean _) -> {
                if (keys != null) {
                    report(keys, path);
                }
                report(values, path + "[]");
            }
            case Outline.Json(boolean given)
            when !given ->
                notices.accept(
                        Notice.Kind.DOUBT,
                        column + " stays JSON text: its values differ in shape, are very deep, or have over "
                                + Previews.grouped(Outline.MOST_FIELDS) + " keys; set its type, such as to a map");
            case Outline.Leaf leaf
            when leaf.form() instanceof Form.Doubtful(Form _, String doubt) -> {
                if (leaf.isGiven()) {
                    throw new InvalidDataException(column + " has two readings: " + doubt);
                }
                notices.accept(Notice.Kind.DOUBT, column + " stays text: " + doubt);
            }
            case Outline.Leaf leaf
            when !leaf.isGiven() && leaf.ladder().isText(leaf.rung()) -> text(leaf, path, column);
            default -> {}
        }
    }

    private void text(Outline.Leaf leaf, String path, String column) {
        List<Tally> counts =
                leaf.rung() == leaf.ladder().lastRung() ? List.of() : tallies.getOrDefault(path, List.of());
        int best = IntStream.range(0, counts.size())
                .filter(probe -> counts.get(probe).isMostlyFitting())
                .boxed()
                .min(Comparator.comparingLong(probe -> counts.get(probe).others()))
                .orElse(-1);
        String plural = best < 0 ? "" : leaf.ladder().probes().get(best).plural();
        // What JSON has in quotes is meant as text, but it has no other way to write a date.
        if (leaf.kinds() == Cells.STRING && !plural.equals("dates")) {
            if (best >= 0 && counts.get(best).others() == 0) {
                notices.accept(
                        Notice.Kind.DETECTED, column + " has " + plural + " as text; set its type to convert them");
            }
        } else if (best >= 0 && leaf.ladder().probes().get(best).form() instanceof Measures) {
            notices.accept(
                    Notice.Kind.DOUBT,
                    column + " stays text: it has " + plural + "; remove those and cast it, or set its type to string");
        } else if (best >= 0 && counts.get(best).others() > 0) {
            Tally tally = counts.get(best);
            notices.accept(
                    Notice.Kind.DOUBT,
                    column + " stays text: it has " + plural + " but for " + Previews.counted(tally.others(), "value")
                            + ", such as " + tally.example() + " on line " + tally.line() + tally.file()
                            + "; set nulls if that means no value, or else set its type");
        } else if ((leaf.kinds() & (Cells.NUMBER | Cells.BOOLEAN)) != 0) {
            notices.accept(
                    Notice.Kind.DOUBT,
                    column + " stays text: it mixes kinds of value, or has numbers that no type holds");
        } else if (best >= 0) {
            notices.accept(Notice.Kind.DOUBT, column + " stays text: no one type holds all its " + plural);
        }
    }
}
