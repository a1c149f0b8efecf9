package dev.sagitta.text.internal.read;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.text.internal.infer.Doubts;
import dev.sagitta.text.internal.infer.Outline;
import dev.sagitta.text.internal.infer.Tally;
import dev.sagitta.text.internal.values.Form;
import dev.sagitta.text.internal.values.Style;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;

/// Settles the types of one document, or of several as if they were one.
final class Inference {
    private static final Style PLAIN = Style.of(true, false, TextReadOptions.defaults());

    private Inference() {}

    /// The surveys have run.
    static void settle(List<Document> documents) {
        Collection<List<Document>> groups = documents.stream()
                .collect(Collectors.groupingBy(
                        document -> document.survey.syntax.style(), LinkedHashMap::new, Collectors.toList()))
                .values();
        groups.forEach(Inference::settleAlike);
        if (groups.size() > 1) {
            agreeOnTypes(documents);
        }
        for (List<Document> group : groups) {
            Map<String, List<Tally>> tallies = new HashMap<>();
            group.forEach(document -> document.survey.addTallies(tallies, documents.size() > 1));
            Set<String> reported = new HashSet<>();
            for (Document document : group) {
                Doubts doubts = new Doubts(tallies, document::notice);
                document.blamed(() -> document.survey.outline().fields().forEach((name, outline) -> {
                    if (reported.add(name)) {
                        doubts.report(outline, name);
                    }
                }));
            }
        }
    }

    private static void settleAlike(List<Document> group) {
        Outline.Fields before = null;
        for (Outline.Fields joint = joint(group); !joint.equals(before); joint = joint(group)) {
            Outline.Fields wider = joint;
            Parallel.forEach(group.size(), index -> group.get(index).refine(wider));
            before = joint;
        }
    }

    private static Outline.Fields joint(List<Document> group) {
        return group.stream()
                .map(document -> document.survey.outline())
                .distinct()
                .reduce(Outline.Fields::with)
                .orElseThrow();
    }

    /// Files of different styles have different ladders, so each climbs its own to the widest type that any has.
    private static void agreeOnTypes(List<Document> documents) {
        for (boolean climbed = true; climbed; ) {
            Map<String, Outline.Leaf> widest = new HashMap<>();
            documents.forEach(
                    document -> leaves(document).forEach((name, leaf) -> widest.merge(name, leaf, Inference::wider)));
            climbed = false;
            for (Document document : documents) {
                SequencedMap<String, Outline> raised = new LinkedHashMap<>();
                leaves(document).forEach((name, leaf) -> {
                    Outline.Leaf goal = requireNonNull(widest.get(name));
                    if (rank(leaf) < rank(goal) && !leaf.type().equals(goal.type()) && !leaf.isUnknown()) {
                        raised.put(
                                name,
                                new Outline.Leaf(
                                        leaf.ladder(), leaf.ladder().rungOf(goal.type(), leaf.rung()), leaf.kinds()));
                    }
                });
                document.refine(new Outline.Fields(raised, false));
                climbed |= !raised.isEmpty();
            }
        }
    }

    private static Map<String, Outline.Leaf> leaves(Document document) {
        Map<String, Outline.Leaf> leaves = new HashMap<>();
        document.survey.outline().fields().forEach((name, outline) -> {
            if (outline instanceof Outline.Leaf leaf && !leaf.isGiven()) {
                leaves.put(name, leaf);
            }
        });
        return leaves;
    }

    private static Outline.Leaf wider(Outline.Leaf left, Outline.Leaf right) {
        return rank(right) > rank(left) ? right : left;
    }

    /// The place of its type on one ladder that serves for all. Nulls and their spellings come first.
    private static int rank(Outline.Leaf leaf) {
        return leaf.form() instanceof Form.Nothing
                ? leaf.rung()
                : PLAIN.inferred().rungOf(leaf.type(), 0);
    }
}
