package dev.sagitta.cdata.internal;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.memory.Buffer;
import java.util.Map;

/// Where buffers are. Sagitta works only on those of the CPU.
public final class Devices {
    private static final int CPU = 1;
    private static final Map<Integer, String> NAMES = Map.ofEntries(
            Map.entry(2, "CUDA"),
            Map.entry(3, "CUDA host memory"),
            Map.entry(4, "OpenCL"),
            Map.entry(7, "Vulkan"),
            Map.entry(8, "Metal"),
            Map.entry(9, "VPI"),
            Map.entry(10, "ROCm"),
            Map.entry(11, "ROCm host memory"),
            Map.entry(12, "an extension device"),
            Map.entry(13, "CUDA managed memory"),
            Map.entry(14, "oneAPI"),
            Map.entry(15, "WebGPU"),
            Map.entry(16, "Hexagon"));
    private static final int ID_AT = 80;
    private static final int TYPE_AT = 88;

    private Devices() {}

    /// Fills the fields that only the device's form of a struct has.
    public static void markCpu(Struct kind, Buffer struct) {
        if (kind == Struct.DEVICE_ARRAY) {
            struct.from(ID_AT).zeroed().setLong(0, -1);
            struct.from(TYPE_AT).setInt(0, CPU);
        } else if (kind == Struct.DEVICE_STREAM) {
            struct.setInt(0, CPU);
        }
    }

    /// A live struct for another device is released and refused.
    public static void requireCpu(Struct kind, Buffer struct) {
        kind.requireLive(struct);
        int type = switch (kind) {
            case DEVICE_ARRAY -> struct.from(TYPE_AT).getInt(0);
            case DEVICE_STREAM -> struct.getInt(0);
            default -> CPU;
        };
        if (type != CPU) {
            kind.release(struct);
            throw new ArgumentException("the data is on " + NAMES.getOrDefault(type, "the unknown device " + type)
                    + ", and Sagitta reads only the CPU's memory; copy it there first");
        }
    }
}
