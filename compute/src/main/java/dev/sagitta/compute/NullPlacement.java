package dev.sagitta.compute;

/// Where nulls go in an order. NaN goes between them and the other values.
public enum NullPlacement {
    AT_START,
    AT_END
}
