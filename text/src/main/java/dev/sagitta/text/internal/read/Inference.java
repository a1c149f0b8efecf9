package dev.sagitta.text.internal.read;

import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.text.internal.infer.Doubts;
import dev.sagitta.text.internal.infer.Outline;
import dev.sagitta.text.internal.infer.Tally;
import dev.sagitta.type.StringType;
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
    private Inference() {}

    /// The surveys have run.
    static void settle(List<Document> documents) {
        Collection<List<Document>> groups = documents.stream()
                .collect(Collectors.groupingBy(
                        document -> document.survey.syntax.style(), LinkedHashMap::new, Collectors.toList()))
                .values();
        groups.forEach(Inference::settleAlike);
        if (groups.size() > 1) {
            agreeOnText(documents);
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

    /// Files of different styles have different ladders, but a column that is text in one must be text in all.
    private static void agreeOnText(List<Document> documents) {
        Set<String> texts = documents.stream()
                .flatMap(document -> document.survey.outline().fields().entrySet().stream())
                .filter(column -> column.getValue().type() instanceof StringType)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        for (Document document : documents) {
            SequencedMap<String, Outline> raised = new LinkedHashMap<>();
            document.survey.outline().fields().forEach((name, outline) -> {
                if (texts.contains(name)
                        && outline instanceof Outline.Leaf leaf
                        && !(leaf.type() instanceof StringType)
                        && !leaf.isGiven()) {
                    raised.put(
                            name, new Outline.Leaf(leaf.ladder(), leaf.ladder().lastRung(), leaf.kinds()));
                }
            });
            document.refine(new Outline.Fields(raised, false));
        }
    }
}
