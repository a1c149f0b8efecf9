package dev.sagitta.text.internal.values;

import dev.sagitta.type.DataType;
import java.util.List;

/// The forms that a column may have, in order. It gets the first that takes all its cells, so the answer does not
/// depend on the order in which they are seen.
///
/// An inferred ladder starts with nulls, and ends with text twice: while its cells are surveyed, and after.
public final class Ladder {
    private final List<Form> forms;
    private final List<Probe> probes;
    private final boolean given;

    /// A kind of value of which a column of text may have so many that the others look like mistakes.
    public record Probe(String plural, Form form) {}

    Ladder(List<Form> forms, List<Probe> probes, boolean given) {
        this.forms = List.copyOf(forms);
        this.probes = List.copyOf(probes);
        this.given = given;
    }

    public static Ladder given(Form only) {
        return new Ladder(List.of(only), List.of(), true);
    }

    public Form form(int rung) {
        return forms.get(rung);
    }

    /// Why no form takes a cell: the reason of the first that gets past its spelling.
    public String explain(Cells cells, int row, Scratch scratch) {
        String vague = "is not " + forms.getFirst().type();
        return forms.stream()
                .filter(form -> !(form instanceof Form.Doubtful))
                .map(form -> form.explain(cells, row, scratch))
                .filter(reason -> !reason.equals(vague))
                .findFirst()
                .orElse(vague);
    }

    public List<Probe> probes() {
        return probes;
    }

    /// Whether its forms are those of a type that the user gave.
    public boolean isGiven() {
        return given;
    }

    public int lastRung() {
        return forms.size() - 1;
    }

    public boolean isText(int rung) {
        return form(rung) instanceof Form.Verbatim;
    }

    /// Whether the rung is that of whole numbers in a type that has decimals, which leaves their mark open.
    public boolean saysNothing(int rung) {
        return form(rung) instanceof Parsed parsed && parsed.spelling() == NumberSpelling.WHOLE;
    }

    /// The first rung from `from` on that reads values as this type, or else the last.
    public int rungOf(DataType type, int from) {
        int rung = from;
        while (rung < lastRung()
                && !(form(rung) instanceof Parsed parsed && parsed.type().equals(type))) {
            rung++;
        }
        return rung;
    }

    /// The first rung from `from` on that takes a cell, or -1.
    public int firstTaking(int from, Cells cells, int row, Scratch scratch) {
        for (int rung = from; rung < forms.size(); rung++) {
            if (form(rung).takes(cells, row, scratch)) {
                return rung;
            }
        }
        return -1;
    }
}
