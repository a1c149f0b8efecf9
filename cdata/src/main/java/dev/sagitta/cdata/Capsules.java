package dev.sagitta.cdata;

import dev.sagitta.cdata.internal.Native;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Lets a Python capsule own a struct, for the Arrow PyCapsule interface. Sagitta's Python module uses it.
public final class Capsules {
    private static final Map<Long, CStruct> BY_ADDRESS = new ConcurrentHashMap<>();
    private static final long DESTRUCTOR = Native.releasing(capsule -> {
        CStruct struct = BY_ADDRESS.remove(capsule);
        if (struct != null) {
            struct.close();
        }
    });

    private Capsules() {}

    /// The address of a `PyCapsule_Destructor`, which closes the capsule's struct.
    public static long destructor() {
        return DESTRUCTOR;
    }

    /// `capsule` is the address of a capsule object that has the [#destructor].
    public static void own(long capsule, CStruct struct) {
        BY_ADDRESS.put(capsule, struct);
    }
}
