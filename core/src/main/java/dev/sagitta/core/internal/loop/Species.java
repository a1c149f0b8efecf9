package dev.sagitta.core.internal.loop;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;

/// The machine's widest vectors for a lane. Loads only when the Vector API is in use.
public final class Species {
    private Species() {}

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
}
