package dev.sagitta.compute;

/// Unicode's normalisation forms, for [Compute#normalize].
public enum NormalForm {
    /// Letters and their accents are composed.
    NFC,
    /// As NFC, after ligatures and other variants of a character become the plain one.
    NFKC,
    /// Letters and their accents are apart.
    NFD,
    /// As NFD, after ligatures and other variants of a character become the plain one.
    NFKD
}
