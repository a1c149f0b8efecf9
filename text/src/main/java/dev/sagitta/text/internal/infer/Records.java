package dev.sagitta.text.internal.infer;

/// The whole rows of a block.
///
/// @param rows its cells are the rows themselves, and its fields the columns
/// @param consumed where the row starts that the block has only a part of, or else the block's length
/// @param emptyTail how many of the last rows have nothing but separators
public record Records(Node rows, int consumed, int emptyTail) {}
