package dev.sagitta.type;

import dev.sagitta.core.TypeException;
import java.util.List;

/// Runs of equal values, each stored once with the row at which it ends.
public record RunEndType(Field runEnds, Field values) implements DataType {
    public RunEndType {
        if (!(runEnds.type() instanceof IntType ends) || !ends.signed() || ends.bits() < Short.SIZE) {
            throw new TypeException("run ends are int16, int32 or int64, not " + runEnds.type());
        }
    }

    @Override
    public List<Field> children() {
        return List.of(runEnds, values);
    }

    @Override
    public String toString() {
        return "run_end_encoded<" + runEnds.type() + ", " + values.type() + ">";
    }
}
