package dev.sagitta.core.internal.loop;

import dev.sagitta.core.internal.memory.Buffer;
import java.util.List;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/// The machine's widest vectors for a lane. Loads only when the Vector API is in use.
public final class Species {
    /// AVX2 cannot convert 64-bit integers to doubles. Added to this number's bits, one becomes its lowest digits.
    public static final double INTEGER_BIAS = 0x1.8p52;

    /// The greatest magnitude that [#INTEGER_BIAS] converts.
    public static final long BIASED_MAGNITUDE = (1L << 51) - 1;

    private Species() {}

    /// The length of the machine's vectors.
    public static int bits() {
        return LongVector.SPECIES_PREFERRED.vectorBitSize();
    }

    /// The element type is erased, so that one loop's source serves all of them.
    @SuppressWarnings("unchecked")
    public static VectorSpecies<Object> of(Lane lane) {
        VectorSpecies<?> species = switch (lane.width()) {
            case 1 -> ByteVector.SPECIES_PREFERRED;
            case 2 -> ShortVector.SPECIES_PREFERRED;
            case 4 -> lane.isFloat() ? FloatVector.SPECIES_PREFERRED : IntVector.SPECIES_PREFERRED;
            default -> lane.isFloat() ? DoubleVector.SPECIES_PREFERRED : LongVector.SPECIES_PREFERRED;
        };
        return (VectorSpecies<Object>) species;
    }

    /// The vectors to load `lane` in when they are to be widened to `wide`: as many lanes, but at least 64 bits.
    public static VectorSpecies<Object> feeding(Lane lane, VectorSpecies<Object> wide) {
        return of(lane).withShape(VectorShape.forBitSize(Math.max(Long.SIZE, wide.length() * lane.bits())));
    }

    /// The conversion that keeps each value. Unsigned integers can only become wider integers.
    @SuppressWarnings("unchecked")
    public static VectorOperators.Conversion<Object, Object> widening(Lane from, Lane to) {
        Class<?> domain = of(from).elementType();
        Class<?> range = of(to).elementType();
        VectorOperators.Conversion<?, ?> conversion = VectorOperators.Conversion.ofCast(domain, range);
        for (VectorOperators.Conversion<?, ?> unsigned : List.of(
                VectorOperators.ZERO_EXTEND_B2S,
                VectorOperators.ZERO_EXTEND_B2I,
                VectorOperators.ZERO_EXTEND_B2L,
                VectorOperators.ZERO_EXTEND_S2I,
                VectorOperators.ZERO_EXTEND_S2L,
                VectorOperators.ZERO_EXTEND_I2L)) {
            if (from.isUnsigned() && unsigned.domainType() == domain && unsigned.rangeType() == range) {
                conversion = unsigned;
            }
        }
        return (VectorOperators.Conversion<Object, Object>) conversion;
    }

    /// The first of `values` in every lane. Cast it to the species' vector type, which tells the JIT its class.
    public static Vector<?> broadcast(Lane lane, Buffer values) {
        Vector<?> bits = of(Lane.signed(lane.width())).broadcast(values.getSigned(0, lane.width()));
        return lane.isFloat() ? bits.viewAsFloatingLanes() : bits;
    }
}
