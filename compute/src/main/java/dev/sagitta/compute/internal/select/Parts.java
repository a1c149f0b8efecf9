package dev.sagitta.compute.internal.select;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import java.util.List;

/// What a selected array has besides its validity.
record Parts(List<Buffer> buffers, List<ArrayData> children) {}
