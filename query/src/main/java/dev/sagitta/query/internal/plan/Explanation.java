package dev.sagitta.query.internal.plan;

import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.core.internal.text.Widths;
import dev.sagitta.query.internal.run.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Draws a plan as a tree, with the last step on top.
public final class Explanation {
    private static final int WIDEST_STEP = 200;

    private Explanation() {}

    /// `meters` has what each step did, or nothing before a run.
    public static String of(Plan plan, Map<Object, Meter> meters) {
        List<String> lines = new ArrayList<>();
        draw(plan, meters, "", "", lines);
        return String.join("\n", lines);
    }

    private static void draw(Plan step, Map<Object, Meter> meters, String branch, String indent, List<String> lines) {
        Meter meter = meters.get(step);
        lines.add(branch
                + Widths.cut(Escapes.visible(step.describe()), WIDEST_STEP)
                + (meter == null ? "" : "  [" + meter + "]"));
        List<Plan> inputs = step.inputs();
        for (int i = 0; i < inputs.size(); i++) {
            boolean last = i == inputs.size() - 1;
            draw(inputs.get(i), meters, indent + (last ? "└─ " : "├─ "), indent + (last ? "   " : "│  "), lines);
        }
    }
}
