package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.List;

/// Logic in which null means unknown, as in SQL: an answer is known if either value of an unknown argument gives it.
public enum Kleene implements ElementFunction {
    AND_KLEENE(Logic.AND, false, false),
    OR_KLEENE(Logic.OR, true, true),
    AND_NOT_KLEENE(Logic.AND_NOT, false, true);

    private final Logic known;
    private final boolean leftDecides;
    private final boolean rightDecides;

    Kleene(Logic known, boolean leftDecides, boolean rightDecides) {
        this.known = known;
        this.leftDecides = leftDecides;
        this.rightDecides = rightDecides;
    }

    @Override
    public Kernel kernel(List<Argument> arguments) {
        Logic.requireBooleans(arguments);
        return Kernel.building(Types.bool(), work -> {
                    Bits bits = new Bits(work.length(), work.scope());
                    ArrayData left = work.input(0);
                    ArrayData right = work.input(1);
                    Bitmap valid = bits.and(bits.valid(left), bits.valid(right));
                    if (!valid.isAllSet()) {
                        valid = bits.or(
                                valid, bits.or(bits.holding(leftDecides, left), bits.holding(rightDecides, right)));
                    }
                    return bits.booleans(bits.combine(known.operation(), bits.values(left), bits.values(right)), valid);
                })
                .withOwnNulls();
    }

    @Override
    public DataType typeOfNulls() {
        return Types.bool();
    }

    @Override
    public Bitmap rowsThatUse(List<ArrayData> earlier, Bits bits) {
        return bits.not(bits.holding(leftDecides, earlier.getFirst()));
    }
}
