package dev.sagitta.parquet.internal.write;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;

/// The part of one leaf that goes into one page.
///
/// @param levels as they start the page
/// @param values those that are not null: a dictionary array, or as [Conversions#toOrdered] gives them
record Shred(long rows, int entries, Buffer levels, ArrayData values) {}
