package dev.sagitta.text.internal.infer;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.input.Fault;
import dev.sagitta.text.internal.values.Cells;
import dev.sagitta.text.internal.values.Form;
import dev.sagitta.text.internal.values.Ladder;
import dev.sagitta.text.internal.values.NullWords;
import dev.sagitta.text.internal.values.Scratch;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.MapType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Turns the rows of one block into arrays, each in the first form from the known one on that takes all its values.
public final class Conversion {
    private final Block block;
    private final Rules rules;
    private final Cells rows;
    private final Rejects rejects;
    private final Scope scope;
    private final Scratch scratch;
    private final Map<String, List<Tally>> tallies = new HashMap<>();

    /// What holds for all the blocks of a pass.
    ///
    /// @param unknown the outline of a column of which nothing is known
    /// @param nulls the user's spellings of null
    /// @param fixed if the outline may not widen, what to say of a value that would widen it
    /// @param keepsValues false if only the outline is wanted
    public record Rules(
            Outline.Leaf unknown,
            @Nullable NullWords nulls,
            @Nullable String fixed,
            boolean keepsValues) {}

    /// Values, and the outline of just these.
    public record Part(Outline outline, ArrayData values) {}

    /// A row with a value that does not fit a given type goes to `rejects`, and the result is then of no use.
    public Conversion(Block block, Rules rules, Cells rows, Rejects rejects, Scope scope) {
        this.block = block;
        this.rules = rules;
        this.rows = rows;
        this.rejects = rejects;
        this.scope = scope;
        this.scratch = Scratch.in(block.scope);
    }

    /// For each column that is being surveyed, a tally for each probe of its ladder.
    public Map<String, List<Tally>> tallies() {
        return tallies;
    }

    /// A struct of the rows.
    public Part columns(Node all, Function<String, @Nullable Outline> known) {
        return struct(all, known, false, "");
    }

    public static String path(String parent, String name) {
        return parent.isEmpty() ? name : parent + "." + name;
    }

    private Part convert(Node node, Outline known, String path) {
        if (known instanceof Outline.Json) {
            return json(node, known);
        }
        int kinds = node.kinds();
        if (kinds == 0) {
            return nulls(node.count());
        }
        boolean open = known.isUnknown() && rules.fixed == null;
        if (known instanceof Outline.Leaf leaf && (leaf.isGiven() || (kinds & ~Cells.SCALARS) == 0)) {
            return leaf(node, leaf, path);
        }
        if (kinds == Cells.OBJECT && node.fields() != null && (open || known instanceof Outline.Fields)) {
            return known instanceof Outline.Fields(var fields, boolean given)
                    ? struct(node, fields::get, given, path)
                    : struct(node, _ -> null, false, path);
        }
        Outline.Items items = known instanceof Outline.Items own ? own : new Outline.Items(null, rules.unknown, false);
        int listKind = items.keys() == null ? Cells.LIST : Cells.OBJECT;
        Node.Items inside = node.items();
        if (kinds == listKind && inside != null && (open || known instanceof Outline.Items)) {
            return list(node.cells(), inside, items, path);
        }
        if (!known.isGiven() && rules.fixed == null) {
            return json(node, new Outline.Json(false));
        }
        int wanted = known instanceof Outline.Leaf
                ? Cells.SCALARS
                : known instanceof Outline.Fields ? Cells.OBJECT : listKind;
        Cells cells = node.cells();
        for (int row = 0; row < cells.count(); row++) {
            if (!cells.isNull(row) && ((cells.kind(row) & wanted) == 0 || (kinds & ~wanted) == 0)) {
                refuse(node, row, path, cells.excerpt(row) + " is not " + known.type(), known.isGiven());
            }
        }
        return nulls(node.count());
    }

    private Part struct(Node node, Function<String, @Nullable Outline> known, boolean given, String path) {
        SequencedMap<String, Outline> outlines = new LinkedHashMap<>();
        List<Field> fields = new ArrayList<>();
        List<ArrayData> children = new ArrayList<>();
        requireNonNull(node.fields()).forEach((name, child) -> {
            Outline before = known.apply(name);
            if (before == null && (given || rules.fixed != null)) {
                Cells cells = child.json();
                IntStream.range(0, cells.count())
                        .filter(row -> !cells.isNull(row))
                        .forEach(row -> refuse(child, row, path(path, name), "there is no such field", given));
                return;
            }
            Part part = convert(child, before == null ? rules.unknown : before, path(path, name));
            outlines.put(name, part.outline);
            fields.add(Field.of(name, part.values.type()));
            children.add(part.values);
        });
        Cells cells = node.cells();
        return new Part(
                new Outline.Fields(outlines, given),
                cells.array(new StructType(fields), cells.valid(scope), List.of(), children, scope));
    }

    private Part list(Cells cells, Node.Items inside, Outline.Items known, String path) {
        Part values = convert(inside.values(), known.values(), path + "[]");
        Outline keys = known.keys();
        DataType type = Types.list(values.values.type());
        ArrayData child = values.values;
        if (keys != null) {
            Node written = requireNonNull(inside.keys());
            Part names = convert(written, keys, path);
            ArrayData plain =
                    Given.completed(names.values, names.outline.isUnknown() ? keys.type() : names.values.type(), scope);
            if (!names.outline.isUnknown() && plain.nullCount() > 0) {
                refuse(written, (int) plain.valid().next(false, 0, plain.length()), path, "a key is null", true);
            }
            keys = names.outline;
            MapType map = Types.map(plain.type(), child.type());
            type = map;
            child = Structs.of(map.entries().type(), child.length(), List.of(plain, child));
        }
        Buffer offsets = scope.hold(inside.offsets());
        return new Part(
                new Outline.Items(keys, values.outline, known.isGiven()),
                cells.array(type, cells.valid(scope), List.of(offsets), List.of(child), scope));
    }

    private Part json(Node node, Outline outline) {
        return node.kinds() == 0
                ? nulls(node.count())
                : new Part(outline, node.json().strings(outline.type(), scope));
    }

    private Part nulls(int count) {
        return new Part(rules.unknown, Gather.nulls(Types.nulls(), count, scope));
    }

    private Part leaf(Node node, Outline.Leaf known, String path) {
        Cells cells = node.cells();
        if (rules.nulls != null) {
            rules.nulls.clear(cells);
        }
        Ladder ladder = known.ladder();
        int rung = known.rung();
        boolean mayWiden = rules.fixed == null || ladder.saysNothing(rung);
        ArrayData values;
        while ((values = read(ladder, rung, cells)) == null) {
            int row = ladder.form(rung).firstMisfit(cells, 0, scratch);
            int next = mayWiden ? ladder.firstTaking(rung + 1, cells, row, scratch) : -1;
            if (next < 0 || (ladder.isGiven() && hasHopeless(ladder, cells))) {
                refuseMisfits(node, cells, ladder, rung, path);
                return nulls(cells.count());
            }
            rung = next;
        }
        if (rules.fixed != null && rung != known.rung() && ladder.form(rung) instanceof Form.Doubtful) {
            refuseMisfits(node, cells, ladder, known.rung(), path);
        }
        if (ladder.isText(rung)
                && rung < ladder.lastRung()
                && rules.fixed == null
                && !survey(node, cells, ladder, path)) {
            rung++;
        }
        return new Part(new Outline.Leaf(ladder, rung, cells.kinds()), values);
    }

    private @Nullable ArrayData read(Ladder ladder, int rung, Cells cells) {
        return ladder.isText(rung) && !rules.keepsValues
                ? nulls(cells.count()).values
                : ladder.form(rung).read(cells, scope);
    }

    private boolean hasHopeless(Ladder ladder, Cells cells) {
        return IntStream.range(0, cells.count()).anyMatch(row -> isHopeless(ladder, cells, row));
    }

    private boolean isHopeless(Ladder ladder, Cells cells, int row) {
        return !cells.isNull(row) && ladder.firstTaking(0, cells, row, scratch) < 0;
    }

    /// Only a value that no form takes makes a bad row, so that which rows those are does not depend on the others.
    private void refuseMisfits(Node node, Cells cells, Ladder ladder, int rung, String path) {
        Form form = ladder.form(rung);
        if (hasHopeless(ladder, cells)) {
            IntStream.range(0, cells.count())
                    .filter(row -> isHopeless(ladder, cells, row))
                    .forEach(row -> refuse(
                            node, row, path, cells.excerpt(row) + " " + ladder.explain(cells, row, scratch), true));
            return;
        }
        int row = form.firstMisfit(cells, 0, scratch);
        String cause = ladder.isGiven()
                ? " is not written as the other values are; set decimal-mark or date-format"
                : " " + form.explain(cells, row, scratch);
        refuse(node, row, path, cells.excerpt(row) + cause, false);
    }

    private void refuse(Node node, int row, String path, String cause, boolean badRow) {
        int position = node.position(row);
        String more = badRow || rules.fixed == null ? "" : rules.fixed;
        Fault fault = new Fault(position, "in the column " + Escapes.quoted(path) + ", " + cause + more);
        if (!badRow) {
            throw fault;
        }
        int low = 0;
        for (int high = rows.count() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            low = rows.start(middle) <= position ? middle : low;
            high = rows.start(middle) <= position ? high : middle - 1;
        }
        rejects.add(rows.start(low), rows.end(low), fault);
    }

    /// Whether the cells may yet turn out to be mostly of another kind.
    private boolean survey(Node node, Cells cells, Ladder ladder, String path) {
        List<Tally> counts = ladder.probes().stream()
                .map(probe -> Tally.of(
                        probe.form(),
                        cells,
                        Objects.requireNonNullElse(rules.nulls, NullWords.USUAL),
                        scratch,
                        row -> block.marks().lines(0, node.position(row))))
                .toList();
        tallies.put(path, counts);
        return counts.stream().anyMatch(tally -> tally.others() <= Tally.MOST_OTHERS);
    }
}
